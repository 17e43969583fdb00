"""The blossom entry point."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from doctrine.games.blossom.chassis.orders import Orders
from doctrine.games.blossom.chassis.standard import INTENTS, StandardStrategy
from doctrine.games.blossom.knobs import BlossomKnobs
from doctrine.games.blossom.maps import BEDS, Bed
from doctrine.games.blossom.rules import constants
from doctrine.games.blossom.rules.position import FULL_BOARD, LONE_SURVIVOR, TURN_CAP, Blossom
from doctrine.kit.boards.game import BoardGame, BoardOptions, played
from doctrine.kit.boards.play import TURN, Mover
from doctrine.kit.boards.scene import BoardScene
from doctrine.kit.bundled import Bundled
from doctrine.kit.knobs import Value
from doctrine.kit.scene import Gauge, Mark
from doctrine.kit.sim.position import Position, Strategy
from doctrine.kit.text import plural

_SWEEP, _ELIMINATION = "sweep", "elimination"
_SWEEP_STONES = 8


class BlossomScene(BoardScene):
    gauges = (Gauge("stones", "stones"), Gauge("captured", "captured"))
    marks: ClassVar[Mapping[str, Mark]] = {
        _SWEEP: Mark("A large capture", "major"),
        _ELIMINATION: Mark("A base falls", "pivotal"),
    }
    deciding: ClassVar[Mapping[str, Sequence[Gauge]]] = dict.fromkeys(
        (FULL_BOARD, TURN_CAP), gauges
    )
    figures = (*BoardScene.figures, "placementsLeft")
    pace = 4
    painter = files("doctrine.games.blossom.painter")
    symbols = "abcd"
    legend = "a to d: each side's stones, in the order of play; A to D: bases; *: doomed"
    intents = INTENTS
    remarks_on_turns = False  # a turn has several placements, each with its own intent

    def facts(self) -> Mapping[str, Any]:
        marks = {name.lower(): getattr(constants, name) for name in ("BASE", "FRESH", "DOOMED")}
        return {**super().facts(), "marks": marks}

    def own_figures(self, position: Position) -> Sequence[int]:
        assert isinstance(position, Blossom)
        return [position.placements_left]

    def standing(self, position: Position) -> str:
        return f"{plural(self.own_figures(position)[0], 'placement')} left"

    def symbol_at(self, position: Position, x: int, y: int) -> str:
        mark, symbol = position.mark_at(x, y), super().symbol_at(position, x, y)
        return (
            "*" if mark & constants.DOOMED else symbol.upper() if mark & constants.BASE else symbol
        )


class BlossomGame(Bundled[Any, Any, Mover], BoardGame):
    name = "blossom"
    digest_in_0_1 = "afa89c4161567f63"
    title = "Blossom"
    knobs = BlossomKnobs
    pair_options: ClassVar[Mapping[str, Value]] = {"opening_plies": 6}
    sides = ("first", "second", "third", "fourth")
    endings: ClassVar[Mapping[str, str]] = {
        LONE_SURVIVOR: "the last base standing",
        FULL_BOARD: "the count on a full board",
        TURN_CAP: "the count at the cap on turns",
    }
    defeats: ClassVar[Mapping[str, str]] = {
        LONE_SURVIVOR: "its own base fell",
        FULL_BOARD: "behind in the count on a full board",
        TURN_CAP: "behind in the count at the cap on turns",
    }
    statistics: ClassVar[Mapping[str, str]] = {
        "stones": "stones on the board",
        "captured": "rival stones captured",
        "by_circle": "stones captured by circles",
        "by_cut": "stones captured by cuts",
        "by_territory": "stones captured in territories",
        "cells_claimed": "empty cells claimed in territories",
        "overlays": "overlays",
        "bonuses": "bonus placements",
    }
    scorecard = ("by_circle", "by_cut", "by_territory")
    headlines: ClassVar[Mapping[str, str]] = {_ELIMINATION: ""}
    scene = BlossomScene()
    boards = BEDS

    def position(self, board: Bed, seed: int, sides: int, options: BoardOptions) -> Position:
        return Blossom(board.width, board.height, board.homes(seed, sides))

    def strategy(self, knobs: BlossomKnobs, options: BoardOptions) -> Strategy:
        return StandardStrategy(Orders(**knobs.model_dump()))

    def tell_turn(
        self, before: Position, after: Position, moves: Sequence[int]
    ) -> Iterator[tuple[str, str]]:
        old, new = before.stats(before.mover), after.stats(before.mover)
        gains = [
            f"{new[name] - old[name]} {name.replace('_', ' ')}"
            for name in self.scorecard
            if new[name] > old[name]
        ]
        text = played(before, moves) + (f", capturing {' and '.join(gains)}" if gains else "")
        if claimed := new["cells_claimed"] - old["cells_claimed"]:
            text += f", claiming {plural(claimed, 'empty cell')}"
        if _sides_left(after) < _sides_left(before):
            yield _ELIMINATION, f"{text}, and took a base"
        else:
            yield _SWEEP if new["captured"] - old["captured"] >= _SWEEP_STONES else TURN, text

    def brief_facts(self, options: BoardOptions) -> Mapping[str, object]:
        return vars(constants)


def _sides_left(position: Position) -> int:
    return sum(stats["stones"] > 0 for stats in map(position.stats, range(position.sides)))


GAME = BlossomGame()
