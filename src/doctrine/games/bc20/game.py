"""The bc20 entry point."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from doctrine.games.bc20.chassis.habits import EDITIONS, Habits
from doctrine.games.bc20.chassis.orders import Orders
from doctrine.games.bc20.chassis.scaffold import ScaffoldPlayer
from doctrine.games.bc20.chassis.standard import StandardPlayer
from doctrine.games.bc20.knobs import Bc20Knobs, Bc20Options
from doctrine.games.bc20.map_generator import GENERATOR
from doctrine.games.bc20.maps import SoupMap, parse_map
from doctrine.games.bc20.official_maps import parse_official_map
from doctrine.games.bc20.play import DEFEATS, ENDINGS, STATISTICS, Bc20Play
from doctrine.games.bc20.rules import constants
from doctrine.games.bc20.rules.engine import Engine
from doctrine.games.bc20.rules.events import Happening
from doctrine.games.bc20.rules.house_rules import HouseRules
from doctrine.games.bc20.scene import Bc20Scene
from doctrine.kit.battlecode.game import BattlecodeGame
from doctrine.kit.battlecode.play import LIMIT_HEADLINE
from doctrine.kit.game import SCAFFOLD, STANDARD

_TOLD_ELEVATIONS = (*range(1, 11), 15, 25, 50, 100, 1000)


def _house_rules(options: Bc20Options) -> HouseRules:
    return HouseRules(**options.model_dump(exclude={"round_limit"}))


def _floods(options: Bc20Options) -> str:
    """Tell the water's timetable."""
    rules = _house_rules(options)
    safe = rules.dry_elevation(max(options.round_limit, constants.ROUND_LIMIT))
    passed = (
        f"elevation {n} in round {rules.flood_round(n)}" for n in _TOLD_ELEVATIONS if n < safe
    )
    text = f"It passes {', '.join(passed)}."
    if safe <= _TOLD_ELEVATIONS[-1]:
        text += f" Ground at elevation {safe} never floods."
    return text


class Bc20(BattlecodeGame[Bc20Knobs, SoupMap]):
    """Battlecode 2020 as the harness finds it: its knobs, maps, rules, chassis and scene."""

    name = "bc20"
    digest_in_0_1 = "90a81f68fd60c5a4"
    title = "Battlecode 2020, Soup"
    knobs = Bc20Knobs
    options = Bc20Options
    generator = GENERATOR
    habits = EDITIONS
    edition = "v2"
    official_suffix = ".map20"
    parse_official_map = staticmethod(parse_official_map)
    scaffold_player = ScaffoldPlayer
    rules_version = 1
    endings: ClassVar[Mapping[str, str]] = ENDINGS
    defeats: ClassVar[Mapping[str, str]] = DEFEATS
    statistics: ClassVar[Mapping[str, str]] = STATISTICS
    timings: ClassVar[Mapping[str, str]] = {"siege_round": "began to bury the other HQ"}
    headlines: ClassVar[Mapping[str, str]] = {
        Happening.SIEGE.value: "",
        Happening.HQ_LOST.value: "",
        **LIMIT_HEADLINE,
    }
    aliases: ClassVar[Mapping[str, str]] = {
        "bowl-of-chowder": STANDARD,
        "examplefuncsplayer": SCAFFOLD,
    }
    question_options: ClassVar[Mapping[str, Sequence[int]]] = {
        "round_limit": (300, 400, 500, 700),
        "flood_speed": (60, 140),
        "vaporator_yield": (1, 4, 5),
        "mining_rate": (2, 4, 25),
        "landscaper_cost": (50, 80, 350),
        "drone_cost": (50, 80, 450),
        "net_gun_cost": (60, 700),
        "hq_dirt_limit": (5, 15, 250),
    }
    scene = Bc20Scene()

    def brief_facts(self, options: Bc20Options) -> Mapping[str, object]:
        facts = {
            "last_round": options.round_limit - 1,
            "floods": _floods(options),
            "payback": -(-constants.COST[constants.VAPORATOR] // options.vaporator_yield),
        }
        return vars(constants) | options.model_dump() | facts

    def map_card(self, game_map: SoupMap, options: Bc20Options) -> str:
        round_limit = max(options.round_limit, constants.ROUND_LIMIT)
        return game_map.card(_house_rules(options), round_limit)

    def parse_map(self, document: Any, source: str) -> SoupMap:
        return parse_map(document, source)

    def start(self, game_map: SoupMap, seed: int, sides: int, options: Bc20Options) -> Bc20Play:
        engine = Engine(game_map.layout, seed, options.round_limit, _house_rules(options))
        return Bc20Play(engine, engine.world)

    def standard_player(
        self, seed: int, habits: Habits, knobs: dict[str, Any], options: Bc20Options
    ) -> StandardPlayer:
        rules = _house_rules(options)
        orders = Orders(habits=habits, rules=rules, round_limit=options.round_limit, **knobs)
        return StandardPlayer(orders, seed)


GAME = Bc20()
