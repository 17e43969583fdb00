"""The bc21 entry point."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, ClassVar

from doctrine.files import KB, read_bytes, read_typed_json
from doctrine.game import SCAFFOLD, STANDARD, Game
from doctrine.games.bc21.chassis.orders import Orders
from doctrine.games.bc21.chassis.scaffold import ScaffoldParty
from doctrine.games.bc21.chassis.standard import StandardParty
from doctrine.games.bc21.knobs import Bc21Knobs, Bc21Options
from doctrine.games.bc21.map_generator import NAMED_MAPS, named_map
from doctrine.games.bc21.maps import CampaignMap, parse_map
from doctrine.games.bc21.own_chassis import OwnParty
from doctrine.games.bc21.play import ENDINGS, STATISTICS, Bc21Play
from doctrine.games.bc21.rules import constants
from doctrine.games.bc21.rules.controller import Party
from doctrine.games.bc21.rules.engine import Engine
from doctrine.games.bc21.rules.events import Happening
from doctrine.games.bc21.scene import Bc21Scene
from doctrine.native import chassis_digest

MAP_SIZE_LIMIT = 512 * KB


class Bc21(Game[Bc21Knobs, CampaignMap, Party]):
    name = "bc21"
    title = "Battlecode 2021, Campaign"
    knobs = Bc21Knobs
    options = Bc21Options
    sides = ("A", "B")
    rules_version = 1
    endings: ClassVar[Mapping[str, str]] = ENDINGS
    statistics: ClassVar[Mapping[str, str]] = STATISTICS
    headlines: ClassVar[Mapping[str, str]] = {
        Happening.LAST_CENTER_LOST.value: "",
        Happening.MAJORITY.value: "",
        Happening.ROUND_LIMIT.value: "",
    }
    aliases: ClassVar[Mapping[str, str]] = {
        "california-roll": STANDARD,
        "examplefuncsplayer21": SCAFFOLD,
    }
    shipped = files("doctrine.doctrines") / name
    scene = Bc21Scene()

    def brief(self, options: Bc21Options) -> str:
        template = Path(__file__).with_name("brief.md").read_text(encoding="utf-8")
        facts = {"round_limit": options.round_limit, "majority": options.round_limit // 2 + 1}
        return template.strip().format_map(vars(constants) | facts)

    def chassis_version(self) -> str:
        return chassis_digest(self.name)

    def map_names(self) -> Sequence[str]:
        return list(NAMED_MAPS)

    def named_map(self, name: str) -> CampaignMap | None:
        return named_map(name)

    def read_map(self, path: Path) -> CampaignMap:
        if path.suffix.lower() != ".map21":
            return parse_map(read_typed_json(path, MAP_SIZE_LIMIT, "map"), str(path))
        from doctrine.games.bc21.official_maps import parse_official_map

        return parse_official_map(read_bytes(path, MAP_SIZE_LIMIT, "map"), str(path))

    def parse_map(self, document: Any, source: str) -> CampaignMap:
        return parse_map(document, source)

    def start(self, game_map: CampaignMap, seed: int, sides: int, options: Bc21Options) -> Bc21Play:
        return Bc21Play(Engine(game_map.layout, seed, options.round_limit))

    def player(
        self, chassis: str | type, knobs: Bc21Knobs, seed: int, options: Bc21Options
    ) -> Party:
        if isinstance(chassis, type):
            return OwnParty(chassis, knobs, seed)
        if chassis == SCAFFOLD:
            return ScaffoldParty(seed)
        settled, _ = knobs.settled()
        return StandardParty(Orders(round_limit=options.round_limit, **settled.model_dump()), seed)


GAME = Bc21()
