"""A miner walks to the rival HQ and builds a design school beside it."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.robot import Robot
from doctrine.games.bc20.chassis.walking import ADJACENT, Legs
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Survey
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.sim.grid import NOWHERE, STEP, distance_squared, steps_between
from doctrine.kit.sim.symmetry import SYMMETRIES, mirrored


@final
class Rush:
    """One miner's attempt to build a design school beside the rival HQ."""

    def __init__(self, robot: Robot, legs: Legs) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._rc = robot.rc
        self._legs = legs
        self._give_up_round = robot.rc.round + robot.habits.rush_patience
        self._dead_ends: i64 = 0
        self._rounds_near: i64 = 0
        self._has_school = False
        self._has_gun = False
        self._stage: i64 = 0

    def work(self, rivals: Survey) -> bool:
        """Take a turn, or give False once the rush is over."""
        robot = self._robot
        rc = self._rc
        habits = self._habits
        if rc.round > self._give_up_round or self._dead_ends > habits.rush_dead_ends:
            self._announce(news.GIVEN_UP)
            return False
        self._announce(news.ARRIVED if self._has_school else news.SETTING_OUT)
        if robot.ledger.rival == NOWHERE:
            self._compare_mirrors()
        target = robot.rival_home()
        robot.declare(intents.RUSH, target)
        if target == robot.ledger.rival and self._build_near(target, rivals):
            return True
        if self._has_school:
            if steps_between(rc.tile, target) <= 1:  # a landscaper needs the place more
                self._legs.wander()
        elif steps_between(rc.tile, target) <= 1 and self._rounds_near > habits.rush_shuffle_turns:
            self._legs.wander()
        elif not self._legs.walk_to(target, 1):
            self._dead_ends += 1
        return True

    def _announce(self, stage: i64) -> None:
        if stage != self._stage and self._robot.ledger.post(news.RUSH, self._rc.tile, stage):
            self._stage = stage

    def _compare_mirrors(self) -> None:
        """Rule a symmetry out when two tiles that it pairs differ, before anyone has dug much."""
        rc = self._rc
        legs = self._legs
        if rc.round > self._habits.mirror_check_until:
            return
        for symmetry in SYMMETRIES:
            if self._robot.ledger.symmetries >> symmetry & 1:
                for offset in disc(rc.sight):
                    tile = rc.tile + offset
                    twin = mirrored(tile, symmetry, rc.width, rc.height)
                    known = rc.on_map(tile) and legs.knows(twin)
                    if known and legs.height(twin) != legs.height(tile):
                        self._robot.rule_out(symmetry)
                        break

    def _build_near(self, target: i64, rivals: Survey) -> bool:
        rc = self._rc
        habits = self._habits
        if steps_between(rc.tile, target) > habits.rush_build_range:
            return False
        self._rounds_near += 1
        if not self._has_school:
            is_fussy = self._rounds_near < habits.rush_fussy_turns
            reach: i64 = ADJACENT if is_fussy else habits.rush_school_range
            self._has_school = self._build(c.SCHOOL, target, reach)
            if self._has_school:
                self._give_up_round = rc.round + habits.rush_stay
            return self._has_school
        if self._has_gun or self._robot.orders.net_guns == 0:
            return False
        for index in range(rivals.count):
            if rivals.robots[index].kind in (c.DRONE, c.CENTER):
                self._has_gun = self._build(c.NET_GUN, target, habits.rush_net_range)
                return self._has_gun
        return False

    def _build(self, kind: i64, target: i64, reach: i64) -> bool:
        rc = self._rc
        best = c.NOBODY
        for direction in self._robot.compass:
            distance = distance_squared(rc.tile + STEP[direction], target)
            if distance <= reach and rc.can(c.BUILD, direction, kind):
                best = direction
                reach = distance - 1
        return best != c.NOBODY and self._robot.build(kind, best, announce=False)
