"""The standard chassis: one bot, steered by any sheet."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc20.chassis.buildings import Headquarters, Maker, Outbuilding
from doctrine.games.bc20.chassis.crowding import Extra
from doctrine.games.bc20.chassis.drone import Drone
from doctrine.games.bc20.chassis.landscaper import Landscaper
from doctrine.games.bc20.chassis.miner import Miner
from doctrine.games.bc20.chassis.orders import Orders
from doctrine.games.bc20.chassis.robot import Robot, Shared
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.random import Random


@final
class StandardPlayer(Player):
    """Gives each new robot of a team the mind for its kind."""

    def __init__(self, orders: Orders, seed: i64) -> None:
        self._shared = Shared(orders, secret=fold(seed, 0))
        self._seed = seed

    def new_mind(self, rc: Controller) -> Mind:
        robot = Robot(rc, self._shared, Random(fold(self._seed, rc.id + 1)))
        if rc.kind == c.HQ:
            return Headquarters(robot)
        if rc.kind == c.MINER:
            is_extra = robot.number == c.NOBODY and rc.round > robot.orders.crowding_round
            return Extra(robot) if is_extra else Miner(robot)
        if rc.kind == c.LANDSCAPER:
            return Landscaper(robot)
        if rc.kind == c.DRONE:
            return Drone(robot)
        return Maker(robot) if rc.kind in (c.SCHOOL, c.CENTER) else Outbuilding(robot)
