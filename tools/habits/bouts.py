"""Pairs in which two rows of habits play the same sheet against each other."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from doctrine.batch.worker import play_pair
from doctrine.games import load_game
from doctrine.kit.battlecode.game import BattlecodeGame
from doctrine.kit.sim.random import derive_seed
from doctrine.lab.trials import read_setting
from doctrine.match.pairs import BareEntry, Pair, PlayedPair, Setting
from doctrine.seats.local import local_entry, shipped_names

MAP_SETS = ("named", "tuning", "unseen")


def year(name: str) -> BattlecodeGame[Any, Any]:
    game = load_game(name)
    if not isinstance(game, BattlecodeGame):
        raise SystemExit(f"{name} has no habits.")
    return game


def map_set(game: BattlecodeGame[Any, Any], name: str) -> list[str]:
    """Give the named maps; or those with half the official ones; or the other half, unseen."""
    if name == "named":
        return list(game.map_names())
    if "DOCTRINE_REFERENCE" not in os.environ:
        raise SystemExit("Set DOCTRINE_REFERENCE to a folder with the official maps in GAME/maps.")
    official = sorted(Path(os.environ["DOCTRINE_REFERENCE"], game.name, "maps").iterdir())
    half = [str(path) for path in official[name == "unseen" :: 2]]
    return half if name == "unseen" else [*half, *game.map_names()]


def add_row(game: BattlecodeGame[Any, Any], edition: str, changes: Mapping[str, int]) -> str:
    """Let a variant of an edition be seated in this process, and give its name."""
    row = game.habits[edition]
    name = ",".join([edition, *(f"{habit}={value}" for habit, value in changes.items())])
    game.habits[name] = replace(row, **{k: type(getattr(row, k))(v) for k, v in changes.items()})
    return name


@dataclass(frozen=True)
class Bouts:
    """An endless list of pairs. The maps take turns, and so do the sheets."""

    setting: Setting
    sheets: Sequence[str]
    seed: int

    @classmethod
    def read(
        cls, game: str, maps: Sequence[str], sheets: Sequence[str], options: list[str], seed: int
    ) -> "Bouts":
        """By default the sheets are the shipped ones, and a third as many random ones."""
        rules = year(game)
        names = [each for m in maps for each in (map_set(rules, m) if m in MAP_SETS else [m])]
        shipped = [name for name in shipped_names(rules) if name != "scaffold"]
        drawn = ["random"] * (len(shipped) // 3)
        return cls(read_setting(game, names, options), sheets or [*shipped, *drawn], seed)

    def sheet(self, number: int) -> str:
        return self.sheets[(number + number // len(self.setting.maps)) % len(self.sheets)]

    def play(self, number: int, own: str, rival: str, *, is_watched: bool = False) -> PlayedPair:
        game, seed = self.setting.game, derive_seed("bout", self.seed, number)
        typed = f"random{seed}" if self.sheet(number) == "random" else self.sheet(number)
        knobs = local_entry(game, typed).settled(game).sheet.sheet
        map_text = self.setting.map_texts[number % len(self.setting.maps)]
        entries = BareEntry(knobs, own), BareEntry(knobs, rival)
        return play_pair(Pair(self.setting.stored, map_text, seed, *entries, is_watched))
