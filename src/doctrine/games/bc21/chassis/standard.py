"""The standard chassis: one bot, steered by any sheet."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc21.chassis.center import Center
from doctrine.games.bc21.chassis.citizen import Citizen
from doctrine.games.bc21.chassis.muckraker import Muckraker
from doctrine.games.bc21.chassis.orders import Orders
from doctrine.games.bc21.chassis.unit import Shared, Unit
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.random import Random


@final
class StandardPlayer(Player):
    """Gives each new robot of a team the standard mind for its kind."""

    def __init__(self, orders: Orders, seed: i64) -> None:
        self._shared = Shared(orders)
        self._seed = seed

    def new_mind(self, rc: Controller) -> Mind:
        random = Random(fold(self._seed, rc.id))
        if rc.kind == c.CENTER:
            return Center(rc, self._shared, random)
        unit = Unit(rc, self._shared, random)
        return Muckraker(unit) if rc.kind == c.MUCKRAKER else Citizen(unit)
