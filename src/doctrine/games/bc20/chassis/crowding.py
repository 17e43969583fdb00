"""The last part of a game, which the count of robots decides.

A miner is the cheapest robot, but the lattice has little room and a new one blocks its birthplace
for ten rounds. So idle drones queue at the HQ, and each takes an extra miner away and holds it.
"""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis.flying import Wings
from doctrine.games.bc20.chassis.orders import NEVER
from doctrine.games.bc20.chassis.robot import Robot, height_in
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.battlecode.rules.players import Mind
from doctrine.kit.sim.grid import NEIGHBOURS, STEP, steps_between

_QUEUE_RANGE: Final = 8  # squared distance from the gate


def build_extra(hq: Robot) -> None:
    """Build an extra miner beside a waiting drone, or anywhere once there is little work left."""
    rc = hq.rc
    is_late = rc.round >= hq.orders.filling_round
    if not is_late and _miners_in_sight(hq) >= hq.habits.most_loose_miners:
        return
    for direction in hq.compass:
        tile = rc.tile + STEP[direction]
        if rc.can(c.BUILD, direction, c.MINER) and (is_late or _has_porter(hq, tile)):
            hq.build(c.MINER, direction, announce=False)
            return


def _miners_in_sight(hq: Robot) -> i64:
    survey = hq.shared.survey
    hq.rc.sense_robots(survey, 1 << hq.rc.team)
    miners: i64 = 0
    for index in range(survey.count):
        if survey.robots[index].kind == c.MINER:
            miners += 1
    return miners


def _has_porter(hq: Robot, tile: i64) -> bool:
    seen = hq.shared.sighting
    for offset in NEIGHBOURS:
        if hq.has_comrade_on(tile + offset, c.DRONE) and seen.passenger == c.NOBODY:
            return True
    return False


@final
class Porter:
    """An idle drone's trip to the HQ for an extra miner."""

    def __init__(self, robot: Robot, wings: Wings) -> None:
        self._robot = robot
        self._wings = wings
        self._extra = c.NOBODY
        self._waited: i64 = 0
        self._sets_out = robot.rc.round
        if robot.orders.crowding_round == NEVER:
            self._sets_out = NEVER
        elif self._sets_out < robot.orders.crowding_round:
            self._put_off(robot.orders.crowding_round)

    def holds_extra(self) -> bool:
        return self._robot.rc.passenger == self._extra

    def fetch(self) -> bool:
        robot = self._robot
        rc = robot.rc
        if rc.round < self._sets_out:
            return False
        home = robot.estate.home
        ring = robot.estate.ring(rc.tile)
        robot.declare(intents.FERRY, home)
        if ring <= 2 and self._lift():
            return True
        if ring <= robot.estate.dam:
            self._waited += 1
        is_jammed = 2 < ring <= robot.estate.dam and self._sees_a_queue()
        if is_jammed or self._waited > robot.habits.porter_patience or robot.ledger.alarm() != 0:
            self._put_off(rc.round)
            return False
        gate = robot.estate.gate
        if ring == 1:  # where miners are born
            self._wings.fly_to(rc.tile + 2 * (rc.tile - home))
        elif steps_between(rc.tile, gate) > 1:
            self._wings.fly_to(2 * gate - home)
        return True

    def _sees_a_queue(self) -> bool:
        robot = self._robot
        queue: i64 = 0
        for offset in disc(_QUEUE_RANGE):
            if robot.rc.sense_tile(robot.estate.gate + offset) & c.HOVERED:
                queue += 1
        return queue >= robot.habits.longest_queue

    def _put_off(self, earliest: i64) -> None:
        """Drones come at random times, so that the queue stays short."""
        robot = self._robot
        self._waited = 0
        self._sets_out = earliest + robot.random.below(robot.habits.porter_period)

    def _lift(self) -> bool:
        """Lift a newborn miner, unless the team has just asked for one to work."""
        robot = self._robot
        rc = robot.rc
        if rc.round <= robot.ledger.miner_at_hq_round + c.WARM_UP or robot.budget.wants(c.MINER):
            return False
        seen = robot.shared.sighting
        for offset in NEIGHBOURS:
            tile = rc.tile + offset
            is_miner = robot.estate.ring(tile) == 1 and robot.has_comrade_on(tile, c.MINER)
            if is_miner and seen.cooldown >= 2 and rc.attempt(c.PICK_UP, seen.id):
                self._extra = seen.id
                return True
        return False


@final
class Extra(Mind):
    """An extra miner that no drone took. It makes room for the next, and stays dry."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot

    def take_turn(self, rc: Controller) -> None:
        if not rc.ready:
            return
        robot = self._robot
        ring = robot.estate.ring(rc.tile)
        robot.declare(intents.IDLE)
        is_hunted = self._is_hunted(rc.tile)
        if not is_hunted and ring > robot.habits.extra_ring and not self._is_pressed(ring):
            return
        dry = robot.dry_elevation_in(robot.orders.round_limit - rc.round)
        outermost: i64 = ring - (2 if is_hunted else 1)
        heading = c.NOBODY
        first = robot.random.below(8)
        for turn in robot.compass:
            direction = (first + turn) & 7
            tile = rc.tile + STEP[direction]
            word = rc.sense_tile(tile)
            is_safe = not word & c.FLOODED and (height_in(word) >= dry or ring < robot.estate.core)
            is_better = is_safe and robot.estate.ring(tile) > outermost
            if is_better and rc.can(c.MOVE, direction) and not self._is_hunted(tile):
                heading = direction
                outermost = robot.estate.ring(tile)
        if heading != c.NOBODY:
            rc.do(c.MOVE, heading)

    def _is_hunted(self, tile: i64) -> bool:
        rc = self._robot.rc
        rival_drone = c.HOVERED | c.HELD_BY_A << (1 - rc.team)
        for offset in NEIGHBOURS:
            if rc.sense_tile(tile + offset) & rival_drone == rival_drone:
                return True
        return False

    def _is_pressed(self, ring: i64) -> bool:
        robot = self._robot
        for offset in NEIGHBOURS:
            tile = robot.rc.tile + offset
            if robot.estate.ring(tile) < ring and robot.has_comrade_on(tile, c.MINER):
                return True
        return False
