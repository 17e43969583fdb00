"""The standard chassis: one bot, steered by any sheet."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc26.chassis.cat_hunting import clear_spent_traps
from doctrine.games.bc26.chassis.king import King
from doctrine.games.bc26.chassis.orders import Orders
from doctrine.games.bc26.chassis.rat import Rat
from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.rules.constants import KING
from doctrine.games.bc26.rules.controller import Controller, Survey
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.paths import PathFinder
from doctrine.kit.sim.random import Random


@final
class StandardPlayer(Player):
    """One team's standard chassis: gives each new robot a mind with the sheet's orders."""

    def __init__(self, orders: Orders, seed: i64) -> None:
        self._orders = orders
        self._seed = seed
        self._survey = Survey()
        self._finder = PathFinder()

    def new_mind(self, rc: Controller) -> Mind:
        random = Random(fold(self._seed, rc.id))
        return StandardMind(Robot(rc, self._orders, random, self._survey, self._finder))


@final
class StandardMind(Mind):
    """Plays one robot: as a baby rat, and as a king once it is one."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._rat: Rat | None = None
        self._king: King | None = None

    def take_turn(self, rc: Controller) -> None:
        self._robot.wake()
        clear_spent_traps(self._robot)
        if rc.kind != KING:
            if self._rat is None:
                self._rat = Rat(self._robot)
            self._rat.take_turn()
        if rc.kind == KING and rc.on_foot:  # perhaps since this very turn
            if self._king is None:
                self._king = King(self._robot)
            self._king.take_turn()
