"""The reversi entry point."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from doctrine.games.reversi.chassis.standard import StandardStrategy, Weights
from doctrine.games.reversi.knobs import ReversiKnobs
from doctrine.games.reversi.maps import STARTS, Start
from doctrine.games.reversi.rules.position import LEVEL_DISCS, MOST_DISCS
from doctrine.games.reversi.speed import playouts_a_second
from doctrine.kit.boards.game import BoardGame, SearchOptions, played
from doctrine.kit.boards.play import TURN, Mover
from doctrine.kit.boards.scene import BoardScene
from doctrine.kit.boards.search_speed import search_speed
from doctrine.kit.bundled import Bundled
from doctrine.kit.knobs import Value
from doctrine.kit.scene import Gauge, Mark
from doctrine.kit.sim.position import Position, Strategy

_CORNER = "corner"
_TOP_LEVEL = 5


class ReversiScene(BoardScene):
    gauges = (Gauge("discs", "discs"), Gauge("stable_discs", "stable discs"))
    marks: ClassVar[Mapping[str, Mark]] = {_CORNER: Mark("A corner is taken", "major")}
    deciding: ClassVar[Mapping[str, Sequence[Gauge]]] = dict.fromkeys(
        (MOST_DISCS, LEVEL_DISCS), gauges[:1]
    )
    pace = 1.5
    painter = files("doctrine.games.reversi.painter")
    legend = "X black, O white"
    intents = ("an opening drawn at random",)

    def facts(self) -> Mapping[str, Any]:
        return {**super().facts(), "rowsCountDown": True}


class ReversiGame(Bundled[Any, Any, Mover], BoardGame):
    name = "reversi"
    digest_in_0_1 = "dbc71b4f1a004c1a"
    title = "Reversi"
    knobs = ReversiKnobs
    options = SearchOptions
    seat_options = ("level",)
    pair_options: ClassVar[Mapping[str, Value]] = {"opening_plies": 8}
    sides = ("black", "white")
    endings: ClassVar[Mapping[str, str]] = {MOST_DISCS: "more discs", LEVEL_DISCS: "level discs"}
    defeats: ClassVar[Mapping[str, str]] = {MOST_DISCS: "fewer discs"}
    statistics: ClassVar[Mapping[str, str]] = {
        "discs": "discs",
        "corners": "corners",
        "edge_discs": "other discs on an edge",
        "stable_discs": "discs in blocks that can never be turned",
    }
    scene = ReversiScene()
    boards = STARTS

    def position(self, board: Start, seed: int, sides: int, options: SearchOptions) -> Position:
        return board.position()

    def strategy(self, knobs: ReversiKnobs, options: SearchOptions) -> Strategy:
        weights = Weights(**knobs.model_dump())
        return StandardStrategy(weights, options.nodes, options.level == _TOP_LEVEL)

    def tell_turn(
        self, before: Position, after: Position, moves: Sequence[int]
    ) -> Iterator[tuple[str, str]]:
        old, new = before.stats(before.mover), after.stats(before.mover)
        turned = new["discs"] - old["discs"] - 1
        text = played(before, moves) + (f", turning {turned}" if turned > 0 else "")
        yield (_CORNER, f"{text}: a corner") if new["corners"] > old["corners"] else (TURN, text)

    def brief_facts(self, options: SearchOptions) -> Mapping[str, object]:
        return {"nodes": options.nodes}

    def measure(self) -> Mapping[str, int | None]:
        return search_speed(self) | playouts_a_second()


GAME = ReversiGame()
