"""Where a drone waits, out of everybody's way."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis.flying import Wings
from doctrine.games.bc20.chassis.robot import Robot
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.sim.grid import NOWHERE, STRIDE, distance_squared, steps_between, x_of, y_of


@final
class Perching:
    """An idle drone's search for a tile to wait on."""

    def __init__(self, robot: Robot, wings: Wings) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._rc = robot.rc
        self._wings = wings
        self._perch = NOWHERE
        self._heading_for = NOWHERE
        self._patience: i64 = 0
        self._searched: i64 = 0

    def is_settled(self) -> bool:
        return self._rc.tile == self._perch

    def settle(self, is_guard: bool) -> None:
        rc = self._rc
        self._robot.declare(intents.GUARD)
        if rc.tile == self._perch:
            return
        self._patience -= 1
        if self._perch == NOWHERE or self._patience < 0 or rc.sense_tile(self._perch) & c.OCCUPIED:
            self._perch = self._best_in_sight(is_guard)
            self._patience = self._habits.perch_grace
            if self._perch != NOWHERE:
                self._patience += steps_between(rc.tile, self._perch)
        if self._perch != NOWHERE:
            self._wings.fly_to(self._perch)
        elif is_guard:
            self._wings.fly_to(self._robot.estate.home)
        else:
            self._search()

    def _search(self) -> None:
        """Look for room on this side of the map, ever farther out."""
        rc = self._rc
        robot = self._robot
        habits = self._habits
        self._searched += 1
        is_there = steps_between(rc.tile, self._heading_for) <= habits.perch_search_range
        if self._heading_for == NOWHERE or is_there:
            span = robot.estate.reach + habits.perch_search_margin
            span += self._searched // habits.perch_search_turns_per_ring
            dx = robot.random.between(-span, span)
            dy = robot.random.between(-span, span)
            if habits.perches_outwards and self._crosses_home(dx, dy):
                dx, dy = -dx, -dy
            self._heading_for = robot.estate.at_offset(dx, dy)
        is_clear = self._heading_for != NOWHERE and not self._is_rivals(self._heading_for)
        if not is_clear or not self._wings.fly_to(self._heading_for):
            self._heading_for = NOWHERE

    def _crosses_home(self, dx: i64, dy: i64) -> bool:
        """Tell whether the way to an offset from the HQ leads back through the lattice."""
        here = self._rc.tile
        home = self._robot.estate.home
        is_choosy = self._searched <= self._habits.perch_search_patience
        return is_choosy and dx * (x_of(here) - x_of(home)) + dy * (y_of(here) - y_of(home)) < 0

    def _is_rivals(self, tile: i64) -> bool:
        rival = self._robot.ledger.rival
        home = self._robot.ledger.home
        is_choosy = rival != NOWHERE and self._searched <= self._habits.perch_search_patience
        return is_choosy and distance_squared(tile, rival) < distance_squared(tile, home)

    def _best_in_sight(self, is_guard: bool) -> i64:
        rc = self._rc
        estate = self._robot.estate
        words = self._robot.shared.words
        rc.sense_tiles(words)
        offsets = disc(rc.sight)
        best = NOWHERE
        least: i64 = 1 << 20
        for index in range(len(offsets)):
            tile = rc.tile + offsets[index]
            if words[index] & (c.OCCUPIED | c.OFF_MAP) and tile != rc.tile:
                continue
            effort = self._robot.ranked(distance_squared(rc.tile, tile), tile)
            if effort < least and self._is_perch(tile, estate.ring(tile), is_guard):
                best = tile
                least = effort
        return best

    def _is_perch(self, tile: i64, ring: i64, is_guard: bool) -> bool:
        """Guards hover over pits. The rest wait outside, on one colour of a chessboard."""
        estate = self._robot.estate
        habits = self._habits
        if is_guard:
            is_near = habits.innermost_perch <= ring <= estate.core + habits.guard_perch_margin
            return is_near and estate.is_pit(tile)
        if ring <= estate.reach or self._is_rivals(tile) or self._wings.is_netted(tile):
            return False
        if estate.contains(tile):
            return estate.is_pit(tile)
        orders = self._robot.orders
        if orders.fences and self._rc.round < orders.crowding_round and ring == estate.reach + 1:
            return not self._is_gate(tile)
        is_spaced = (x_of(tile) + y_of(tile)) & 1 == 0
        is_outside = ring > estate.reach + habits.perch_margin
        return is_outside and (is_spaced or self._searched > habits.perch_search_patience)

    def _is_gate(self, tile: i64) -> bool:
        """A fence has gaps in line with the HQ, where the nets reach farthest, for its own side."""
        offset = tile - self._robot.estate.home
        return abs(offset) <= self._robot.estate.reach + 1 or offset % STRIDE == 0
