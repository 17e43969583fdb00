"""The relic entry point."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from doctrine.games.relic.chassis.orders import Orders
from doctrine.games.relic.chassis.standard import RandomPlayer, StandardPlayer
from doctrine.games.relic.knobs import RelicKnobs, RelicOptions
from doctrine.games.relic.maps import ARENAS, Arena
from doctrine.games.relic.play import ENDINGS, STATISTICS, OwnPlayer, Player, RelicPlay
from doctrine.games.relic.rules import constants
from doctrine.games.relic.scene import RelicScene
from doctrine.games.relic.wording import SIDES, TITLE
from doctrine.kit.bundled import Bundled
from doctrine.kit.game import SCAFFOLD
from doctrine.kit.listed_maps import ListedMaps
from doctrine.kit.live import Host

if TYPE_CHECKING:
    from fastapi import APIRouter


def _duel_routes(host: Host) -> "APIRouter":
    from doctrine.games.relic.duel.routes import DuelRoutes  # a plain match needs no web framework

    return DuelRoutes(host).router()


class Relic(Bundled[Any, Any, Player], ListedMaps[Player]):
    name = "relic"
    digest_in_0_1 = "e962f44965ced0d3"
    title = TITLE
    knobs = RelicKnobs
    options = RelicOptions
    sides = SIDES
    rules_version = 1
    endings: ClassVar[Mapping[str, str]] = ENDINGS
    defeats: ClassVar[Mapping[str, str]] = {"relic_home": "the rival brought the relic home"}
    statistics: ClassVar[Mapping[str, str]] = {"health": "health left", **STATISTICS}
    scene = RelicScene()
    boards = ARENAS
    usual_boards = len(ARENAS)
    live = staticmethod(_duel_routes)

    def brief_facts(self, options: RelicOptions) -> Mapping[str, object]:
        return vars(constants)

    def start(self, game_map: Arena, seed: int, sides: int, options: RelicOptions) -> RelicPlay:
        return RelicPlay(game_map.layout())

    def player(
        self, chassis: str | type, knobs: RelicKnobs, seed: int, options: RelicOptions
    ) -> Player:
        if isinstance(chassis, type):
            return OwnPlayer(chassis, knobs, seed)
        if chassis == SCAFFOLD:
            return RandomPlayer(seed)
        return StandardPlayer(Orders(**knobs.model_dump()), seed)


GAME = Relic()
