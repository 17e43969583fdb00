"""The bc20 entry point."""

from collections.abc import Mapping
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
from doctrine.games.bc20.rules.water import dry_elevation, flood_round
from doctrine.games.bc20.scene import Bc20Scene
from doctrine.kit.battlecode.game import BattlecodeGame
from doctrine.kit.battlecode.play import LIMIT_HEADLINE
from doctrine.kit.game import SCAFFOLD, STANDARD


class Bc20(BattlecodeGame[Bc20Knobs, SoupMap]):
    """Battlecode 2020 as the harness finds it: its knobs, maps, rules, chassis and scene."""

    name = "bc20"
    digest_in_0_1 = "90a81f68fd60c5a4"
    title = "Battlecode 2020, Soup"
    knobs = Bc20Knobs
    options = Bc20Options
    generator = GENERATOR
    habits = EDITIONS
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
    scene = Bc20Scene()

    def brief_facts(self, options: Bc20Options) -> Mapping[str, object]:
        safe = dry_elevation(constants.ROUND_LIMIT)
        floods = ", ".join(f"elevation {n} in round {flood_round(n)}" for n in range(1, safe))
        facts = {"last_round": options.round_limit - 1, "floods": floods, "safe_elevation": safe}
        return vars(constants) | facts

    def parse_map(self, document: Any, source: str) -> SoupMap:
        return parse_map(document, source)

    def start(self, game_map: SoupMap, seed: int, sides: int, options: Bc20Options) -> Bc20Play:
        engine = Engine(game_map.layout, seed, options.round_limit)
        return Bc20Play(engine, engine.world)

    def standard_player(
        self, seed: int, habits: Habits, knobs: dict[str, Any], options: Bc20Options
    ) -> StandardPlayer:
        return StandardPlayer(Orders(habits=habits, round_limit=options.round_limit, **knobs), seed)


GAME = Bc20()
