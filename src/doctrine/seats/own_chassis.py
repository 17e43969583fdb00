"""A chassis that is named on the command line: an edition of the shipped one, or a user's class.

No sheet or replay can name a class.
"""

import pkgutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from doctrine._util.text import find_name, quoted
from doctrine.errors import ChassisError, UsageError
from doctrine.kit.game import STANDARD, AnyGame
from doctrine.match.editions import editions_of
from doctrine.match.entry import Entry


@dataclass(frozen=True)
class ChosenChassis:
    """The edition for a whole match, and the seats that play with something else."""

    edition: str
    by_seat: Mapping[int, str | type]

    def seated(self, entries: Sequence[Entry]) -> list[Entry]:
        """A class takes over any seat. An edition means nothing to a bot that has none."""
        return [
            replace(entry, chassis=chassis)
            if isinstance(chassis, type) or entry.chassis == STANDARD
            else entry
            for seat, entry in enumerate(entries)
            for chassis in [self.by_seat.get(seat, entry.chassis)]
        ]


def choose_chassis(game: AnyGame, choices: Sequence[str], seats: int) -> ChosenChassis:
    """Read each `INDEX=EDITION` and `INDEX=module:Class`."""
    chosen: dict[int, str | type] = {}
    editions = editions_of(game)
    for choice in choices:
        index, _, name = (part.strip() for part in choice.partition("="))
        edition = find_name(name, editions)
        if index not in map(str, range(seats)) or not (edition or ":" in name):
            raise UsageError(
                f"--chassis takes INDEX=EDITION or INDEX=module:Class, not {quoted(choice)}. The "
                f"seats are 0 to {seats - 1}, and {game.name} has {' and '.join(editions)}."
            )
        if int(index) in chosen:
            raise UsageError(f"--chassis names seat {index} twice; keep one.")
        chosen[int(index)] = edition or load_class(name)
    for edition in editions:
        if [*chosen.values()] == [edition] * seats:
            return ChosenChassis(edition, {})
    return ChosenChassis(game.chassis_version(), chosen)


def load_class(name: str) -> type:
    if "" not in sys.path:
        sys.path.append("")  # the working folder; last, so that it shadows nothing
    try:
        found = pkgutil.resolve_name(name)
    except Exception as error:
        raise ChassisError(f"Cannot load the chassis {name}: {error!r}.") from error
    if not isinstance(found, type):
        raise ChassisError(f"The chassis {name} is not a class.")
    return found
