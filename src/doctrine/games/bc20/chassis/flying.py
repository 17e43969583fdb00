"""A drone's way through the air, clear of the nets that it knows of."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.robot import Robot
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Survey
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.sim.grid import NOWHERE, STEP, bearing, distance_squared, rotated, steps_between
from doctrine.kit.sim.symmetry import SYMMETRIES

# Turns from a heading, in eighths of a circle, in the order in which they are tried
_DIRECT: Final = vec[i64]([0, 1, -1, 2, -2])
_SKIRTING: Final = vec[i64]([0, 1, 2, 3, 4, 5])
_RIGHT_ANGLE: Final = 2


@final
class Wings:
    """How a drone gets about, round obstacles and clear of the rival's nets."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._rc = robot.rc
        self._hand: i64 = 1 if robot.rc.id & 1 else -1
        self._came_from = NOWHERE
        self._skirted: i64 = 0
        self.water = NOWHERE
        self.reckless = False

    def note_nets(self, rivals: Survey) -> None:
        """Keep the rival's nets on the chain, or each new drone would find them by being shot."""
        rc = self._rc
        ledger = self._robot.ledger
        habits = self._habits
        if len(ledger.rival_nets) > 0 and rc.round % habits.net_check_period == 0:
            ledger.rival_nets = [
                net
                for net in ledger.rival_nets
                if rc.sense_tile(net.tile) & (c.UNSEEN | c.BUILDING)
            ]
        for index in range(rivals.count):
            rival = rivals.robots[index]
            if rival.kind == c.NET_GUN:
                net = ledger.rival_net_at(rival.tile)
                period = habits.net_report_period
                is_due = rc.round > net.round + period + rc.id % period
                if is_due and ledger.post(news.RIVAL_NET, net.tile):
                    net.round = rc.round

    def leave_new_net(self, rivals: Survey) -> bool:
        """Get out of the range of a net gun that has been built nearby, before it can shoot."""
        if self.reckless:
            return False
        here = self._rc.tile
        for index in range(rivals.count):
            rival = rivals.robots[index]
            is_armed = rival.kind == c.NET_GUN and i64(rival.cooldown) < self._habits.net_warning
            if is_armed and distance_squared(here, rival.tile) <= c.GUN_REACH:
                for turn in _DIRECT:
                    if self._rc.attempt(c.MOVE, rotated(bearing(rival.tile, here), turn)):
                        return True
        return False

    def is_netted(self, tile: i64) -> bool:
        for net in self._robot.ledger.rival_nets:
            if distance_squared(net.tile, tile) <= c.GUN_REACH:
                return True
        ledger = self._robot.ledger
        if ledger.rival != NOWHERE:
            return distance_squared(ledger.rival, tile) <= c.GUN_REACH
        for symmetry in SYMMETRIES:
            possible = ledger.symmetries >> symmetry & 1 != 0
            if (
                possible
                and distance_squared(self._robot.mirror_of_home(symmetry), tile) <= c.GUN_REACH
            ):
                return True
        return False

    def find_water(self) -> i64:
        """Give the nearest free water in sight, or else the last that is known."""
        rc = self._rc
        words = self._robot.shared.words
        rc.sense_tiles(words)
        offsets = disc(rc.sight)
        least: i64 = 1 << 20
        if self.water != NOWHERE and rc.sees(self.water):
            self.water = NOWHERE
        for index in range(len(offsets)):
            if words[index] & (c.FLOODED | c.OCCUPIED) == c.FLOODED:
                tile = rc.tile + offsets[index]
                distance = self._robot.ranked(distance_squared(rc.tile, tile), tile)
                if distance < least:
                    self.water = tile
                    least = distance
        return self.water or self._robot.ledger.water

    def fly_to(self, goal: i64) -> bool:
        """Head for a goal, and follow the edge of whatever is in the way with one hand."""
        here = self._rc.tile
        if here == goal:
            return False
        heading = bearing(here, goal)
        if self._skirted == 0:
            for turn in _DIRECT:
                if abs(turn) < _RIGHT_ANGLE and self._flap(rotated(heading, turn * self._hand)):
                    return True
        for turn in _SKIRTING:
            direction = rotated(heading, turn * self._hand)
            if here + STEP[direction] != self._came_from and self._flap(direction):
                self._skirted = i64(0) if turn == 0 else self._skirted + 1
                if self._skirted > self._habits.skirt_steps:
                    self._turn_about()
                return True
            if not self._rc.on_map(here + STEP[direction]):
                break
        self._turn_about()
        return False

    def close_in(self, goal: i64) -> bool:
        """Fly only if that brings the goal nearer, so that a crowd settles."""
        here = self._rc.tile
        if here == goal:
            return False
        for turn in _DIRECT:
            direction = rotated(bearing(here, goal), turn * self._hand)
            nearer = distance_squared(here + STEP[direction], goal) < distance_squared(here, goal)
            if nearer and self._flap(direction):
                return True
        return False

    def approach(self, goal: i64, near: i64) -> None:
        """Fly to within some steps of a goal, and from there on join the crowd."""
        if steps_between(self._rc.tile, goal) > near:
            self.fly_to(goal)
        else:
            self.close_in(goal)

    def _turn_about(self) -> None:
        self._hand = -self._hand
        self._skirted = 0
        self._came_from = NOWHERE

    def _is_rash(self, direction: i64) -> bool:
        """Tell whether a step leads under the nets, or from there deeper into the rival's base."""
        here = self._rc.tile
        there = here + STEP[direction]
        if not self.is_netted(here):
            return self.is_netted(there)
        rival = self._robot.ledger.rival
        return rival != NOWHERE and distance_squared(there, rival) < distance_squared(here, rival)

    def _flap(self, direction: i64) -> bool:
        rc = self._rc
        here = rc.tile
        if not rc.can(c.MOVE, direction):
            return False
        if not self.reckless and self._is_rash(direction):
            return False
        estate = self._robot.estate
        if here + STEP[direction] == estate.gate and rc.round >= self._robot.orders.crowding_round:
            return False  # the HQ builds miners there
        self._came_from = here
        rc.do(c.MOVE, direction)
        if self._habits.looks_after_flying and estate.ring(here) > estate.dam:
            self.note_nets(self._robot.look_at_rivals())  # it may not live to see another turn
        return True
