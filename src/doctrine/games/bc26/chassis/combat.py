"""How a baby rat meets rivals: when it fights, chases or runs."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels, intents
from doctrine.games.bc26.chassis.duelling import back_away, duel, lay_rat_trap
from doctrine.games.bc26.chassis.foes import gap
from doctrine.games.bc26.chassis.reporting import Reporter
from doctrine.games.bc26.chassis.roaming import Roamer
from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.chassis.skirmishing import Skirmisher
from doctrine.games.bc26.chassis.walking import Walker
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import NOWHERE, bearing, rotated, steps_between

_STRIKING_RANGE: Final = 2  # a step and a blow
_MOST_HELPERS: Final = 3  # comrades in view beyond which a rat grows no bolder


@final
class Combatant:
    """One baby rat's dealings with rivals."""

    def __init__(self, robot: Robot, walker: Walker, roamer: Roamer, reporter: Reporter) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._walker = walker
        self._roamer = roamer
        self._reporter = reporter
        self._skirmisher = Skirmisher(robot)
        self._health = robot.rc.health
        self._king: i64 = NOWHERE
        self._homeward = False
        self._chase_turns: i64 = 0
        self._chase_resumes: i64 = 0

    def watch_back(self, king: i64, homeward: bool) -> None:
        """Turn towards a rival that a comrade has called out, or that bit from behind."""
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        self._king = king
        self._homeward = homeward
        bitten = rc.health < self._health and not robot.cat_is_about()
        self._health = rc.health
        if robot.rivals > 0 or not robot.at_war() or self._is_in_skirmish():
            return
        warning = self._reporter.warning
        fresh = rc.round - self._reporter.warning_round <= habits.warning_memory
        if fresh and steps_between(rc.tile, warning) <= habits.warning_range:
            robot.face_tile(warning)
            robot.look_at_bodies()
        elif bitten:
            robot.face(rotated(rc.facing, 4))
            robot.look_at_bodies()

    def look_again(self) -> None:
        """A step or a turn may have brought a rival into view; get the first blow in."""
        robot = self._robot
        if robot.rc.kind != c.RAT or robot.rc.passenger_team != c.NOBODY:
            return
        robot.look_at_bodies()
        if self._habits.skirmishes:
            self.skirmish()
            return
        distance = steps_between(robot.rc.tile, robot.nearest_rival)
        near = robot.rivals > 0 and distance <= self._habits.rat_trap_range
        if near and not (distance <= 1 and duel(robot)):
            lay_rat_trap(robot, 1)
            robot.face(bearing(robot.rc.tile, robot.nearest_rival))

    def answer_rivals(self) -> bool:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        if self.skirmish():
            return True
        if robot.rivals == 0 or not robot.at_war():
            self._chase_turns = 0
            return False
        distance = steps_between(rc.tile, robot.nearest_rival)
        if not robot.hostile:
            return distance <= habits.flee_range and self._flee()
        if not habits.skirmishes and self._brawl(distance):
            return True
        if rc.cheese >= habits.fair_load or rc.round < self._chase_resumes:
            return False
        return self._chase()

    def _brawl(self, distance: i64) -> bool:
        robot = self._robot
        if distance <= self._habits.duel_range and duel(robot):
            robot.declare(intents.FIGHT, robot.nearest_rival)
            return True
        near = distance <= self._habits.rat_trap_range
        return near and robot.rival_king_round != robot.rc.round and lay_rat_trap(robot, 1)

    def _is_in_skirmish(self) -> bool:
        robot = self._robot
        rc = robot.rc
        if robot.foes.count == 0 or not (robot.hostile and rc.on_foot):
            return False
        foe = robot.foes.nearest(rc.tile)
        distance = gap(rc.tile, foe)
        tired = rc.round < self._chase_resumes  # of a standoff, so that only a threat counts
        if distance > self._habits.skirmish_range or (tired and distance > _STRIKING_RANGE):
            return False
        return foe.is_king or not robot.chart.is_walled_off(rc.tile, foe.tile)

    def skirmish(self) -> bool:
        """Fight with care, if a rival is near enough for that."""
        if not self._is_in_skirmish():
            return False
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        robot.declare(intents.FIGHT, robot.foes.nearest(rc.tile).tile)
        pull = habits.comrade_pull * min(robot.comrades, _MOST_HELPERS)
        if steps_between(rc.tile, channels.nearest_king(rc, rc.tile, True)) <= habits.guard_range:
            pull += habits.guard_pull
        refuge: i64 = NOWHERE
        if rc.cheese >= habits.fair_load or (self._homeward and rc.cheese > 0):
            refuge = self._king
        self._chase_turns += 1
        if self._skirmisher.fight(pull, refuge):
            self._chase_turns = 0
        elif self._chase_turns > habits.standoff_patience:
            self._chase_turns = 0
            self._chase_resumes = rc.round + habits.standoff_rest
        return True

    def _flee(self) -> bool:
        self._robot.declare(intents.FLEE, self._king)
        self._roamer.shun_goal()
        back_away(self._robot, self._king)
        return True

    def _chase(self) -> bool:
        robot = self._robot
        habits = self._habits
        if robot.chart.is_walled_off(robot.rc.tile, robot.nearest_rival):
            return False
        self._chase_turns += 1
        if self._chase_turns > habits.chase_patience:
            self._chase_turns = 0
            self._chase_resumes = robot.rc.round + habits.chase_rest
        robot.declare(intents.FIGHT, robot.nearest_rival)
        self._walker.go(robot.nearest_rival, 1)
        return True
