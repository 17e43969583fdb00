"""Where a drone waits, out of everybody's way."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis.flying import Wings
from doctrine.games.bc20.chassis.robot import Robot
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.sim.grid import NOWHERE, distance_squared, steps_between, x_of, y_of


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

    def is_in_fence(self) -> bool:
        estate = self._robot.estate
        is_on_line = estate.ring(self._perch) == estate.reach + 1
        return self._robot.orders.fences and is_on_line and self.is_settled()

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
            self._heading_for = self._draw_place(span)
        is_clear = self._heading_for != NOWHERE and not self._is_rivals(self._heading_for)
        if not is_clear or not self._wings.fly_to(self._heading_for):
            self._heading_for = NOWHERE

    def _draw_place(self, span: i64) -> i64:
        """Of a few random places, take the nearest that lies beyond the lattice."""
        estate = self._robot.estate
        random = self._robot.random
        dx = random.between(-span, span)
        best = estate.at_offset(dx, random.between(-span, span))
        least: i64 = 1 << 20
        outside = max(estate.reach + self._habits.perch_margin, estate.ring(self._rc.tile))
        for _ in range(self._habits.perch_draws):
            dx = random.between(-span, span)
            place = estate.at_offset(dx, random.between(-span, span))
            distance = steps_between(self._rc.tile, place)
            is_outside = place != NOWHERE and estate.ring(place) > outside
            if is_outside and distance < least and not self._is_rivals(place):
                best = place
                least = distance
        return best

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
        if self._robot.orders.fences and ring == estate.reach + 1:
            return not self._is_gate(tile)
        is_spaced = (x_of(tile) + y_of(tile)) & 1 == 0
        is_outside = ring > estate.reach + habits.perch_margin
        return is_outside and (is_spaced or self._searched > habits.perch_search_patience)

    def _is_gate(self, tile: i64) -> bool:
        """A fence has gaps in line with the HQ, where the nets reach farthest, for its own side."""
        home = self._robot.estate.home
        aside = min(abs(x_of(tile) - x_of(home)), abs(y_of(tile) - y_of(home)))
        return aside <= self._habits.gate_margin
