"""Sheets that are the same as others, or nearly so."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from scipy.cluster.hierarchy import DisjointSet

from doctrine.games import game_names, load_game
from doctrine.kit.game import STANDARD
from doctrine.kit.knobs import Knob, Value, describe
from doctrine.league.cells import Unit
from doctrine.league.evidence import Evidence
from doctrine.league.roster import StoredEntry
from doctrine.match.pairs import BareEntry
from doctrine.match.record import key_of
from doctrine.seats.local import local_entry, shipped_files

_NEAR = 0.05  # of a number's range


def without_copies(evidence: Evidence, entrants: Sequence[int]) -> list[int]:
    """Keep one of the entrants that have the same sheets: a fixed one, or else the first."""
    sheets: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    for unit, entry in evidence.sheets.items():
        if entry.is_rated:
            sheets[unit.entrant].append((unit.map_set, _play_key(entry)))
    originals: dict[frozenset[tuple[tuple[int, str], float]], int] = {}
    for entrant in sorted(entrants, key=lambda number: evidence.names[number] in evidence.models):
        own = sheets[entrant]
        originals.setdefault(frozenset((key, own.count(key) / len(own)) for key in own), entrant)
    return sorted(originals.values())


def alike_groups(evidence: Evidence) -> list[list[Unit]]:
    """Group the sheets of different entrants that are equal, near, or never played differently."""
    usable = {unit: entry for unit, entry in evidence.sheets.items() if entry.failure is None}
    groups, firsts = DisjointSet(usable), dict[tuple[int, str], Unit]()
    for unit, entry in usable.items():
        groups.merge(firsts.setdefault((unit.map_set, _play_key(entry)), unit), unit)
    for first, second in evidence.played_alike:
        groups.merge(first, second)
    bare = {unit: entry.bare() for unit, entry in usable.items()}
    for first, second, _ in evidence.played:
        if _are_near(evidence.game, bare[first], bare[second]):
            groups.merge(first, second)
    found = (sorted(group) for group in groups.subsets())
    return sorted(group for group in found if len(entrants_of(evidence, group)) > 1)


def entrants_of(evidence: Evidence, units: Iterable[Unit]) -> list[str]:
    return list(dict.fromkeys(map(evidence.name_of, units)))


def shipped_original(game: str, entry: StoredEntry) -> tuple[str, bool] | None:
    """Name the shipped sheet that a sheet copies, if any, and say whether it does so exactly."""
    if entry.failure is not None:
        return None
    own = entry.bare()
    near = [(name, own == each) for name, each in _shipped(game) if _are_near(game, own, each)]
    return max(near, key=lambda found: found[1], default=None)


def _play_key(entry: StoredEntry) -> str:
    return "" if entry.failure else key_of(entry.bare())


@cache
def _shipped(game_name: str) -> list[tuple[str, BareEntry]]:
    if game_name not in game_names():
        return []
    game = load_game(game_name)
    names = [STANDARD, *sorted(shipped_files(game, ".json"))]
    return [(name, BareEntry.of(local_entry(game, name).settled(game))) for name in names]


@cache
def known_knobs(game: str) -> Mapping[str, Knob]:
    """Describe a game's knobs. A store may hold a game that is no longer installed."""
    return describe(load_game(game).knobs) if game in game_names() else {}


def _are_near(game: str, one: BareEntry, other: BareEntry) -> bool:
    knobs = known_knobs(game)
    return one._replace(knobs={}) == other._replace(knobs={}) and all(
        is_near(knobs.get(name), value, other.knobs.get(name)) for name, value in one.knobs.items()
    )


def is_near(knob: Knob | None, value: Value, other: Value | None) -> bool:
    if knob is None or other is None or knob.kind not in ("integer", "number"):
        return value == other
    return abs(float(value) - float(other)) <= _NEAR * (knob.high - knob.low)
