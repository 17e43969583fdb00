"""The baghchal entry point."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from doctrine.games.baghchal.chassis import network
from doctrine.games.baghchal.chassis.standard import KILL_WORTH, WHIM, StandardStrategy, Weights
from doctrine.games.baghchal.knobs import BaghchalKnobs, BaghchalOptions
from doctrine.games.baghchal.maps import LAIRS, Lair
from doctrine.games.baghchal.rules import position as rules
from doctrine.kit.boards.game import BoardGame, played
from doctrine.kit.boards.play import TURN, Mover, StrategyMover
from doctrine.kit.boards.scene import BoardScene
from doctrine.kit.boards.search_speed import search_speed
from doctrine.kit.bundled import Bundled
from doctrine.kit.game import Learner
from doctrine.kit.scene import Gauge, Mark
from doctrine.kit.sim.position import Position, Strategy
from doctrine.kit.sim.search import Search

_KILL = "kill"


class BaghchalScene(BoardScene):
    gauges = (Gauge("kills", "sheep killed"), Gauge("trapped", "tigers trapped"))
    marks: ClassVar[Mapping[str, Mark]] = {_KILL: Mark("A sheep is killed", "major")}
    deciding: ClassVar[Mapping[str, Sequence[Gauge]]] = dict.fromkeys(
        (rules.FIVE_KILLS, rules.TIGERS_STUCK), gauges
    )
    figures = (*BoardScene.figures, "inHand")
    pace = 1.5
    painter = files("doctrine.games.baghchal.painter")
    symbols = "ST"
    legend = "S sheep, T tiger"

    def own_figures(self, position: Position) -> Sequence[int]:
        return [position.stats(rules.SHEEP)["in_hand"]]

    def standing(self, position: Position) -> str:
        return f"{self.own_figures(position)[0]} sheep in hand"

    def diagonal_at(self, position: Position, x: int, y: int) -> str:
        return "/" if (x + y) % 2 == 1 else "\\"


class BaghchalLearner(Learner[Mover]):
    weight_count = network.WEIGHTS
    weight_limit = network.WEIGHT_LIMIT

    def train(self, generations: int, seed: int) -> Iterator[list[int]]:
        from doctrine.games.baghchal.training import train

        return train(generations, seed)

    def player(self, weights: Sequence[int], seed: int, options: BaghchalOptions) -> Mover:
        return StrategyMover(Search(network.Network(list(weights)), options.nodes, WHIM), seed)


class BaghchalGame(Bundled[Any, Any, Mover], BoardGame):
    name = "baghchal"
    digest_in_0_1 = "38fd0e8e2fc988e4"
    title = "Bagh-Chal, Tigers and Sheep"
    knobs = BaghchalKnobs
    options = BaghchalOptions
    seat_options = ("level",)
    sides = ("sheep", "tigers")
    endings: ClassVar[Mapping[str, str]] = {
        rules.FIVE_KILLS: "five sheep killed",
        rules.TIGERS_STUCK: "no tiger can move",
        rules.SHEEP_STUCK: "no sheep can move",
        rules.REPETITION: "a position came up three times",
        rules.ROUND_LIMIT: "the limit on moves was reached",
    }
    defeats: ClassVar[Mapping[str, str]] = {
        rules.FIVE_KILLS: "five of its sheep were killed",
        rules.TIGERS_STUCK: "none of its tigers can move",
        rules.SHEEP_STUCK: "none of its sheep can move",
    }
    statistics: ClassVar[Mapping[str, str]] = {
        "kills": "sheep that it killed, as tigers",
        "trapped": "tigers that it holds trapped, as sheep",
        "in_hand": "sheep in its hand",
    }
    sided_statistics: ClassVar[Mapping[str, str]] = {
        "kills": "tigers",
        "trapped": "sheep",
        "in_hand": "sheep",
    }
    scene = BaghchalScene()
    boards = LAIRS
    learner = BaghchalLearner()

    def position(self, board: Lair, seed: int, sides: int, options: BaghchalOptions) -> Position:
        return board.position(options.round_limit)

    def strategy(self, knobs: BaghchalKnobs, options: BaghchalOptions) -> Strategy:
        as_sheep = Weights(
            threats=knobs.sheep_caution,
            room=knobs.sheep_squeeze,
            traps=knobs.sheep_trapping,
            centre=0,
            rim=knobs.sheep_rim,
        )
        as_tigers = Weights(
            threats=knobs.tiger_threats,
            room=knobs.tiger_room,
            traps=knobs.tiger_trap_fear,
            centre=knobs.tiger_centre,
            rim=0,
        )
        return StandardStrategy(
            Search(as_sheep, options.nodes, WHIM, knobs.sheep_draw),
            Search(as_tigers, options.nodes, WHIM, knobs.tiger_draw),
        )

    def tell_turn(
        self, before: Position, after: Position, moves: Sequence[int]
    ) -> Iterator[tuple[str, str]]:
        old, new = (each.stats(rules.TIGERS)["kills"] for each in (before, after))
        text = played(before, moves)
        yield (_KILL, f"{text}, killing sheep number {new}") if new > old else (TURN, text)

    def brief_facts(self, options: BaghchalOptions) -> Mapping[str, object]:
        return {"nodes": options.nodes, "round_limit": options.round_limit, "kill": KILL_WORTH}

    def measure(self) -> Mapping[str, int | None]:
        return search_speed(self)


GAME = BaghchalGame()
