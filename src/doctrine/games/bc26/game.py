"""The bc26 entry point."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from doctrine.games.bc26.chassis.habits import EDITIONS, Habits
from doctrine.games.bc26.chassis.orders import Orders
from doctrine.games.bc26.chassis.scaffold import ScaffoldPlayer
from doctrine.games.bc26.chassis.standard import StandardPlayer
from doctrine.games.bc26.knobs import Bc26Knobs, Bc26Options
from doctrine.games.bc26.map_generator import GENERATOR
from doctrine.games.bc26.maps import RatMap, parse_map
from doctrine.games.bc26.official_maps import parse_official_map
from doctrine.games.bc26.play import DEFEATS, ENDINGS, STATISTICS, Bc26Play
from doctrine.games.bc26.rules import constants
from doctrine.games.bc26.rules.engine import Engine
from doctrine.games.bc26.rules.events import Happening
from doctrine.games.bc26.rules.house_rules import HouseRules
from doctrine.games.bc26.scene import Bc26Scene
from doctrine.kit.battlecode.game import BattlecodeGame
from doctrine.kit.battlecode.play import LIMIT_HEADLINE
from doctrine.kit.game import STANDARD
from doctrine.kit.knobs import house_rules


class Bc26(BattlecodeGame[Bc26Knobs, RatMap]):
    """Battlecode 2026 as the harness sees it: knobs, maps, rules and chassis."""

    name = "bc26"
    digest_in_0_1 = "ada43f21b56a9fe1"
    title = "Battlecode 2026, Uneasy Alliances"
    knobs = Bc26Knobs
    options = Bc26Options
    generator = GENERATOR
    habits = EDITIONS
    edition = "v2"
    official_suffix = ".map26"
    parse_official_map = staticmethod(parse_official_map)
    scaffold_player = ScaffoldPlayer
    rules_version = 1
    endings: ClassVar[Mapping[str, str]] = ENDINGS
    defeats: ClassVar[Mapping[str, str]] = DEFEATS
    statistics: ClassVar[Mapping[str, str]] = STATISTICS
    timings: ClassVar[Mapping[str, str]] = {"backstab_round": "broke the truce"}
    headlines: ClassVar[Mapping[str, str]] = {
        Happening.BACKSTAB.value: "The truce held.",
        Happening.KING_DEATH.value: "",
        Happening.LAST_CAT_DEATH.value: "",
        **LIMIT_HEADLINE,
    }
    aliases: ClassVar[Mapping[str, str]] = {"awu": STANDARD}
    question_options: ClassVar[Mapping[str, Sequence[int]]] = {
        "round_limit": (200, 300, 400, 600),
        "cat_health": (800, 1500, 12000),
        "cat_trap_damage": (10, 30, 250),
        "rat_trap_price": (3, 80),
        "rat_price_step": (4, 20, 30),
        "mine_yield": (8, 12, 45),
        "king_upkeep": (1, 4, 6),
        "cheese_weight": (0, 50, 80),
    }
    scene = Bc26Scene()

    def brief_facts(self, options: Bc26Options) -> Mapping[str, object]:
        rules = _house_rules(options)
        weights = {"truce_weights": rules.weights(True), "war_weights": rules.weights(False)}
        return vars(constants) | options.model_dump() | weights

    def parse_map(self, document: Any, source: str) -> RatMap:
        return parse_map(document, source)

    def start(self, game_map: RatMap, seed: int, sides: int, options: Bc26Options) -> Bc26Play:
        engine = Engine(game_map.layout(), seed, options.round_limit, _house_rules(options))
        return Bc26Play(engine, engine.world)

    def standard_player(
        self, seed: int, habits: Habits, knobs: dict[str, Any], options: Bc26Options
    ) -> StandardPlayer:
        return StandardPlayer(Orders(habits=habits, round_limit=options.round_limit, **knobs), seed)


def _house_rules(options: Bc26Options) -> HouseRules:
    return HouseRules(**{name: int(value) for name, value in house_rules(options).items()})


GAME = Bc26()
