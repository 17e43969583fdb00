"""What the lab's commands have in common: a setting, a seed, and a way to get pairs played."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from doctrine.errors import UsageError
from doctrine.games import load_game, load_map
from doctrine.kit.game import STANDARD
from doctrine.kit.sim.random import derive_seed
from doctrine.match.entry import Entry
from doctrine.match.pairs import BareEntry, Pair, PlayedPair, Setting, make_setting
from doctrine.match.plan import check_seed
from doctrine.seats.local import local_entry
from doctrine.seats.seating import Asking, fill_pair_seats, read_seats
from doctrine.sheets.reading import read_options

GAME_LIMIT = 10_000_000
FEWEST_TUNING_GAMES = 100

PlayPairs = Callable[[Iterable[Pair]], Iterator[PlayedPair]]
# Shows the progress of a stage with so many steps, and gives the function that counts them.
Stage = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


def unshown(_noun: str, _total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda _: None)


@dataclass(frozen=True)
class Trials:
    """Plays sheets against rivals in one setting, on seeds that derive from one."""

    setting: Setting
    seed: int
    play: PlayPairs

    def __post_init__(self) -> None:
        check_seed(self.seed)

    def pairs(
        self, bare_entry: BareEntry, rivals: Sequence[BareEntry], stream: str, count: int
    ) -> Iterator[Pair]:
        """The rivals take turns, and so do the maps, in an order that the stream shuffles.

        No two streams share a seed.
        """
        maps = sorted(self.setting.map_texts, key=lambda m: derive_seed(m, self.seed, stream))
        cycle = math.lcm(len(maps), len(rivals))
        for n in range(count):
            # Slipping by one map after each cycle brings every rival to every map.
            map_text, rival = maps[(n + n // cycle) % len(maps)], rivals[n % len(rivals)]
            seed = derive_seed("pair", self.seed, stream, n)
            yield Pair(self.setting.stored, map_text, seed, bare_entry, rival)

    def run(
        self,
        bare_entries: Sequence[BareEntry],
        rivals: Sequence[BareEntry],
        stream: str,
        pairs: int,
    ) -> Iterator[Iterator[PlayedPair]]:
        """Play each entry on the same seeds. Use up its results before taking the next's."""
        played = self.play(
            pair for each in bare_entries for pair in self.pairs(each, rivals, stream, pairs)
        )
        return (islice(played, pairs) for _ in bare_entries)

    def watch(
        self, bare_entry: BareEntry, rivals: Sequence[BareEntry], stream: str, pairs: int
    ) -> Iterator[PlayedPair]:
        """Play as `run` does, and record each game's course."""
        planned = self.pairs(bare_entry, rivals, stream, pairs)
        return self.play(pair._replace(is_watched=True) for pair in planned)

    def scores(
        self, bare_entry: BareEntry, rivals: Sequence[BareEntry], stream: str, pairs: int
    ) -> list[float]:
        return [pair.score for pair in next(self.run([bare_entry], rivals, stream, pairs))]


def pairs_in(games: int, flag: str, fewest: int = 2) -> int:
    if not fewest <= games <= GAME_LIMIT:
        raise UsageError(f"{flag} must be from {fewest:,} to {GAME_LIMIT:,}, not {games:,}.")
    return games // 2


def whole_rounds(pairs: int, rivals: int) -> int:
    """Meet every rival equally often, if there are pairs enough."""
    return pairs - pairs % rivals or pairs


def counting(play: PlayPairs, advance: Callable[[int], None]) -> PlayPairs:
    def counted(pairs: Iterable[Pair]) -> Iterator[PlayedPair]:
        for played in play(pairs):
            advance(len(played.games))
            yield played

    return counted


def read_setting(game_name: str, maps: Sequence[str], options: Sequence[str]) -> Setting:
    game = load_game(game_name)
    chosen = [load_map(game, name) for name in maps]
    return make_setting(game, read_options(game, options, game.pair_options), chosen)


def read_own_sheet(setting: Setting, typed: str, tell: Callable[[str], None]) -> Entry:
    """Read a sheet whose knobs are to be varied."""
    entry = local_entry(setting.game, typed)
    if entry.chassis != STANDARD:
        raise UsageError(f"{entry.name} does not play from knobs. Name a sheet, such as standard.")
    entry = entry.settled(setting.game)
    _tell_repairs(entry, tell)
    return entry


def _tell_repairs(entry: Entry, tell: Callable[[str], None]) -> None:
    for repair in entry.repairs:
        tell(f"{entry.name}: repaired: {repair}")


class Rivals(NamedTuple):
    """The sheets to play against, and what to record of them in a sheet's origin."""

    names: list[str]
    bare_entries: list[BareEntry]

    def origin(self, setting: Setting, seed: int) -> dict[str, Any]:
        """Say, for a saved sheet, where its score was measured."""
        maps = [game_map.name for game_map in setting.maps]
        return {"against": self.names, "maps": maps, "seed": seed, **setting.stored.model_dump()}


def read_rivals(setting: Setting, typed: Sequence[str], tell: Callable[[str], None]) -> Rivals:
    entries = fill_pair_seats(setting, read_seats(setting.game, typed), Asking(), tell)
    for entry in entries:
        _tell_repairs(entry, tell)
    return Rivals([entry.name for entry in entries], [BareEntry.of(entry) for entry in entries])
