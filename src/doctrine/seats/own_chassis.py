"""A user's own chassis class, named on the command line and never by a sheet or a replay."""

import pkgutil
import sys
from collections.abc import Sequence
from dataclasses import replace

from doctrine._util.text import quoted
from doctrine.errors import ChassisError, UsageError
from doctrine.match.entry import Entry


def load_own_chassis(choices: Sequence[str], seats: int) -> dict[int, type]:
    """Load each `INDEX=module:Class`."""
    chosen: dict[int, type] = {}
    for choice in choices:
        index, _, name = (part.strip() for part in choice.partition("="))
        if index not in map(str, range(seats)) or ":" not in name:
            raise UsageError(
                f"--chassis takes INDEX=module:Class, with a seat from 0 to {seats - 1}, "
                f"not {quoted(choice)}."
            )
        if int(index) in chosen:
            raise UsageError(f"--chassis names seat {index} twice; keep one.")
        chosen[int(index)] = load_class(name)
    return chosen


def with_own_chassis(entries: Sequence[Entry], chosen: dict[int, type]) -> list[Entry]:
    return [replace(e, chassis=chosen.get(seat, e.chassis)) for seat, e in enumerate(entries)]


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
