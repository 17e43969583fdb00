"""Mirrored pairs, the unit of evidence in leagues and the lab.

A pair is two matches of one game each, with the same map and seed and the seats exchanged. So each
sheet has each side once, and with it the same random stream as its rival had.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from pydantic import ValidationInfo, field_validator

from doctrine.errors import UsageError
from doctrine.games import load_game, load_map
from doctrine.kit.game import STANDARD, AnyGame, GameMap
from doctrine.kit.knobs import Knobs, Value, stored_options
from doctrine.kit.sim.random import derive_seed
from doctrine.match.course import Course
from doctrine.match.editions import edition_named, editions_of, name_in_keys
from doctrine.match.entry import Entry
from doctrine.match.plan import Plan, make_plan
from doctrine.match.record import Record
from doctrine.match.results import GameResult

SEATS = 2


class StoredSetting(Record):
    """A setting without its maps, as stores keep it, with the versions that play it."""

    game: str
    options: dict[str, Value]
    rules_version: int
    chassis_version: str

    @field_validator("chassis_version")
    @classmethod
    def _as_edition(cls, stored: str, known: ValidationInfo) -> str:
        return edition_named(known.data.get("game", ""), stored)

    def in_keys(self) -> dict[str, Any]:
        """Give what stands for the setting in a league store's keys."""
        edition = name_in_keys(self.game, self.chassis_version)
        return self.model_dump() | {"chassis_version": edition}

    def is_installed(self, game: AnyGame) -> bool:
        return self.rules_version == game.rules_version and self.chassis_version in editions_of(
            game
        )


class BareEntry(NamedTuple):
    """As much of an entry as affects play."""

    knobs: dict[str, Value]
    chassis: str = STANDARD
    options: tuple[tuple[str, Value], ...] = ()
    weights: tuple[int, ...] = ()

    @classmethod
    def of(cls, entry: Entry) -> "BareEntry":
        return cls(
            entry.sheet.sheet, entry.chassis_name, (*entry.options.items(),), (*entry.weights,)
        )


class Pair(NamedTuple):
    """All that a worker needs to play two games with the sides swapped."""

    setting: StoredSetting
    map_text: str
    seed: int
    first: BareEntry
    second: BareEntry
    is_watched: bool = False  # whether to record the games' courses


def watched(pairs: Iterable[Pair]) -> list[Pair]:
    return [pair._replace(is_watched=True) for pair in pairs]


class PlayedPair(NamedTuple):
    """The first entry has seat 0 in game 0, and seat 1 in game 1."""

    games: tuple[GameResult, GameResult]
    seconds: float  # of CPU, in the games themselves
    courses: tuple[Course, Course] | None = None

    def scores(self) -> list[float]:
        """Give the first entry's result in each game: 1, 0, or a half for a draw."""
        return [0.5 if g.winner is None else float(g.winner == s) for s, g in enumerate(self.games)]

    @property
    def score(self) -> float:
        return sum(self.scores()) / 2

    @property
    def lead(self) -> float:
        """The first entry's mean lead in points."""
        return sum(g.points[s] - g.points[1 - s] for s, g in enumerate(self.games)) / 2


@dataclass(frozen=True)
class Setting:
    """A game with its options, and the maps on which pairs are played."""

    game: AnyGame
    options: Knobs
    maps: Sequence[GameMap]
    edition: str  # of the chassis, for the seats that name no other

    @cached_property
    def stored(self) -> StoredSetting:
        return StoredSetting(
            game=self.game.name,
            options=stored_options(self.options),
            rules_version=self.game.rules_version,
            chassis_version=self.edition,
        )

    @cached_property
    def map_texts(self) -> list[str]:
        return [json.dumps(game_map.document(), separators=(",", ":")) for game_map in self.maps]

    def drawn_pair(self, first: BareEntry, second: BareEntry, *labels: int | str) -> Pair:
        """Draw a map and a seed from the labels, so that pairs are independent and alike."""
        map_text = self.map_texts[derive_seed("map", *labels) % len(self.maps)]
        return Pair(self.stored, map_text, derive_seed("pair", *labels), first, second)


def make_setting(game: AnyGame, options: Knobs, maps: Sequence[GameMap] = ()) -> Setting:
    """Without maps, take all the named ones."""
    if game.fewest_seats > SEATS:
        raise UsageError(f"{game.name} needs {game.fewest_seats} seats, and a pair has {SEATS}.")
    maps = list(maps) or [load_map(game, name) for name in game.map_names()]
    return Setting(game, options, maps, game.chassis_version())


def plan_of(setting: StoredSetting, map_text: str, seed: int) -> Plan:
    """Plan either game of a pair. `match --seed SEED --map MAP --games 1` plans the same."""
    game = load_game(setting.game)
    game_map = _parsed_map(setting.game, map_text)
    options = game.options(**setting.options)
    return make_plan(game, SEATS, seed, [game_map], 1, options, setting.chassis_version)


@lru_cache(maxsize=256)
def _parsed_map(game_name: str, map_text: str) -> GameMap:
    game_map: GameMap = load_game(game_name).parse_map(json.loads(map_text), "a stored map")
    return game_map
