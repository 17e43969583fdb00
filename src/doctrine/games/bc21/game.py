"""The bc21 entry point."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from doctrine.games.bc21.chassis.habits import EDITIONS, Habits
from doctrine.games.bc21.chassis.orders import Orders
from doctrine.games.bc21.chassis.scaffold import ScaffoldPlayer
from doctrine.games.bc21.chassis.standard import StandardPlayer
from doctrine.games.bc21.knobs import Bc21Knobs, Bc21Options
from doctrine.games.bc21.map_generator import GENERATOR
from doctrine.games.bc21.maps import CampaignMap, parse_map
from doctrine.games.bc21.official_maps import parse_official_map
from doctrine.games.bc21.play import DEFEATS, ENDINGS, STATISTICS, Bc21Play
from doctrine.games.bc21.rules import constants
from doctrine.games.bc21.rules.economy import center_income, slanderer_payment
from doctrine.games.bc21.rules.engine import Engine
from doctrine.games.bc21.rules.events import Happening
from doctrine.games.bc21.scene import Bc21Scene
from doctrine.kit.battlecode.game import BattlecodeGame
from doctrine.kit.battlecode.play import LIMIT_HEADLINE
from doctrine.kit.game import SCAFFOLD, STANDARD


class Bc21(BattlecodeGame[Bc21Knobs, CampaignMap]):
    name = "bc21"
    digest_in_0_1 = "d5da0db6b2ec7826"
    title = "Battlecode 2021, Campaign"
    knobs = Bc21Knobs
    options = Bc21Options
    generator = GENERATOR
    habits = EDITIONS
    edition = "v2"
    official_suffix = ".map21"
    parse_official_map = staticmethod(parse_official_map)
    scaffold_player = ScaffoldPlayer
    rules_version = 1
    endings: ClassVar[Mapping[str, str]] = ENDINGS
    defeats: ClassVar[Mapping[str, str]] = DEFEATS
    statistics: ClassVar[Mapping[str, str]] = STATISTICS
    headlines: ClassVar[Mapping[str, str]] = {
        Happening.LAST_CENTER_LOST.value: "",
        Happening.MAJORITY.value: "",
        **LIMIT_HEADLINE,
    }
    aliases: ClassVar[Mapping[str, str]] = {
        "california-roll": STANDARD,
        "examplefuncsplayer21": SCAFFOLD,
    }
    question_options: ClassVar[Mapping[str, Sequence[int]]] = {
        "round_limit": (150, 200, 300, 400),
        "slanderer_pay_percent": (50, 70, 150),
        "center_income_percent": (50, 400, 1000),
        "exposure_buff_percent": (0, 1000),
        "muckraker_conviction_percent": (10, 300),
        "neutral_influence_percent": (15, 500, 2000),
        "speech_tax": (0, 50, 120),
        "camouflage_age": (60, 900),
    }
    scene = Bc21Scene()

    def brief_facts(self, options: Bc21Options) -> Mapping[str, object]:
        rules, payments = options.house_rules(), constants.LAST_PAYING_AGE + 1
        facts = {
            "majority": options.round_limit // 2 + 1,
            "first_income": center_income(1, rules),
            "last_income": center_income(options.round_limit, rules),
            "payments": payments,
            "returns": {size: payments * slanderer_payment(size, rules) for size in (130, 949)},
            "buff": constants.BUFF_PER_POINT * options.exposure_buff_percent,
        }
        return vars(constants) | options.model_dump() | facts

    def parse_map(self, document: Any, source: str) -> CampaignMap:
        return parse_map(document, source)

    def start(self, game_map: CampaignMap, seed: int, sides: int, options: Bc21Options) -> Bc21Play:
        engine = Engine(game_map.layout, seed, options.round_limit, options.house_rules())
        return Bc21Play(engine, engine.world)

    def standard_player(
        self, seed: int, habits: Habits, knobs: dict[str, Any], options: Bc21Options
    ) -> StandardPlayer:
        rules = options.house_rules()
        orders = Orders(habits=habits, rules=rules, round_limit=options.round_limit, **knobs)
        return StandardPlayer(orders, seed)


GAME = Bc21()
