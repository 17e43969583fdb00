"""The bc20 entry point."""

from collections.abc import Mapping
from typing import Any, ClassVar

from doctrine.games.bc20.chassis.orders import Orders
from doctrine.games.bc20.chassis.scaffold import ScaffoldCrew
from doctrine.games.bc20.chassis.standard import StandardCrew
from doctrine.games.bc20.knobs import Bc20Knobs, Bc20Options
from doctrine.games.bc20.map_generator import GENERATOR
from doctrine.games.bc20.maps import SoupMap, parse_map
from doctrine.games.bc20.own_chassis import OwnCrew
from doctrine.games.bc20.play import ENDINGS, STATISTICS, Bc20Play
from doctrine.games.bc20.rules import constants
from doctrine.games.bc20.rules.controller import Crew
from doctrine.games.bc20.rules.engine import Engine
from doctrine.games.bc20.rules.events import Happening
from doctrine.games.bc20.rules.water import dry_elevation, flood_round
from doctrine.games.bc20.scene import Bc20Scene
from doctrine.kit.battlecode.game import TeamGame
from doctrine.kit.game import SCAFFOLD, STANDARD


class Bc20(TeamGame[Bc20Knobs, SoupMap, Crew]):
    name = "bc20"
    digest_in_0_1 = "90a81f68fd60c5a4"
    title = "Battlecode 2020, Soup"
    knobs = Bc20Knobs
    options = Bc20Options
    generator = GENERATOR
    official_suffix = ".map20"
    rules_version = 1
    endings: ClassVar[Mapping[str, str]] = ENDINGS
    statistics: ClassVar[Mapping[str, str]] = STATISTICS
    headlines: ClassVar[Mapping[str, str]] = {
        Happening.SIEGE.value: "",
        Happening.HQ_LOST.value: "",
        Happening.ROUND_LIMIT.value: "",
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

    def parse_official_map(self, data: bytes, source: str) -> SoupMap:
        from doctrine.games.bc20.official_maps import parse_official_map

        return parse_official_map(data, source)

    def parse_map(self, document: Any, source: str) -> SoupMap:
        return parse_map(document, source)

    def start(self, game_map: SoupMap, seed: int, sides: int, options: Bc20Options) -> Bc20Play:
        return Bc20Play(Engine(game_map.layout, seed, options.round_limit))

    def player(
        self, chassis: str | type, knobs: Bc20Knobs, seed: int, options: Bc20Options
    ) -> Crew:
        if isinstance(chassis, type):
            return OwnCrew(chassis, knobs, seed)
        if chassis == SCAFFOLD:
            return ScaffoldCrew(seed)
        return StandardCrew(Orders(round_limit=options.round_limit, **knobs.model_dump()), seed)


GAME = Bc20()
