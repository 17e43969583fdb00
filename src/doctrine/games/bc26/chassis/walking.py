"""Getting somewhere: plan on the chart, follow the route, dig, and step round bodies and cats."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import (
    CENTER,
    COMPASS,
    NOWHERE,
    STEP,
    bearing,
    eighths_between,
    rotated,
    steps_between,
)
from doctrine.kit.sim.paths import IMPASSABLE, Route

_DETOURS: Final = vec[i64]([1, -1, 2, -2, 3, -3])  # in eighths of a turn
_SHORT_DETOURS: Final = _DETOURS[:4]


@final
class Walker:
    """Plans one robot's route and follows it."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._route = Route()
        self._goal: i64 = NOWHERE
        self._route_start: i64 = NOWHERE
        self._checked_revision: i64 = 0
        self._jams: i64 = 0
        self._dead_end: i64 = NOWHERE

    def gave_up_on(self, goal: i64) -> bool:
        """Tell, once, that the goal is walled off or that the way to it stays jammed."""
        if goal != self._dead_end:
            return False
        self._dead_end = NOWHERE
        return True

    def next_direction(self, goal: i64, within: i64, budget: i64) -> i64:
        """Give the next step of a route to within some steps of the goal, or CENTER."""
        robot = self._robot
        here = robot.rc.tile
        distance = steps_between(here, goal)
        if distance <= within:
            return CENTER
        route = self._route
        slack = distance * self._habits.goal_drift_percent // 100
        drifted = steps_between(goal, self._goal) > slack
        if drifted or route.length == 0 or here != self._route_start or self._is_cut():
            robot.finder.find(robot.chart.costs, here, goal, within, budget, route)
            self._goal = goal
            self._route_start = here
            self._checked_revision = robot.chart.revision
        if route.length == 0:
            self._dead_end = goal
            return CENTER
        return i64(route.directions[route.length - 1])

    def advance(self) -> None:
        """Note that the next step of the route has been taken."""
        self._route.length -= 1
        self._route_start = self._robot.rc.tile
        self._jams = max(0, self._jams - self._habits.jam_relief)

    def _is_cut(self) -> bool:
        chart = self._robot.chart
        if self._checked_revision == chart.revision:
            return False
        self._checked_revision = chart.revision
        tile = self._route_start
        index = self._route.length
        while index > 0:
            index -= 1
            tile += STEP[i64(self._route.directions[index])]
            if chart.costs[tile] == IMPASSABLE:
                return True
        return False

    def go(self, goal: i64, within: i64, errand: bool = False) -> None:
        """Take a baby rat one step on its way. An errand is not worth a long search."""
        robot = self._robot
        if not robot.rc.ready_to_move:
            return
        budget = self._habits.errand_search if errand else self._habits.journey_search
        direction = self.next_direction(goal, within, budget)
        if direction == CENTER:
            return
        if robot.cat_is_about() and self._dodge_cat(direction):
            return
        if self._skirt_trap(direction):
            return
        if robot.stride(direction):
            self.advance()
        elif robot.chart.holds(robot.rc.tile + STEP[direction], c.DIRT):
            self._dig(direction, goal)
        elif not robot.rc.sees(robot.rc.tile + STEP[direction]):
            robot.face(direction)
        else:
            self._step_round(direction, goal)

    def _skirt_trap(self, wanted: i64) -> bool:
        """Step round the likely place of a rival's trap, if it is in the way and there is room."""
        robot = self._robot
        rc = robot.rc
        if not robot.traps.are_feared(rc.round, rc.tile + STEP[wanted], 1):
            return False
        for turn in _SHORT_DETOURS:
            direction = rotated(wanted, turn)
            is_safe = not robot.traps.are_feared(rc.round, rc.tile + STEP[direction], 1)
            if is_safe and robot.stride(direction):
                return True
        return False

    def _dig(self, direction: i64, goal: i64) -> None:
        robot = self._robot
        robot.face(direction)
        tile = robot.rc.tile + STEP[direction]
        if robot.rc.attempt(c.REMOVE_DIRT, tile):
            if robot.step(direction):
                self.advance()
        elif robot.rc.ready_to_act:
            self._step_round(direction, goal)

    def _step_round(self, direction: i64, goal: i64) -> None:
        robot = self._robot
        habits = self._habits
        self._jams += habits.jam_per_block
        if self._jams > habits.jam_limit:
            self._jams = 0
            self._dead_end = goal
        side = 2 * robot.random.below(2) - 1
        blocked = robot.rc.tile + STEP[direction]
        for index in range(min(len(_DETOURS), self._jams)):
            if index == habits.detours_before_swap and self._swap_with_comrade(direction):
                return
            if robot.stride(rotated(direction, side * _DETOURS[index])):
                self._rejoin(blocked)
                return

    def _swap_with_comrade(self, direction: i64) -> bool:
        """Two rats that meet in a corridor pass by one lifting the other over its back."""
        robot = self._robot
        ahead = robot.rc.tile + STEP[direction]
        robot.look_at_bodies()
        for index in range(robot.survey.body_count):
            other = robot.survey.bodies[index]
            oncoming = eighths_between(other.facing, direction) >= self._habits.oncoming_angle
            if other.tile == ahead and other.team == robot.team and oncoming:
                if not (robot.face_tile(ahead) and robot.rc.attempt(c.LIFT, ahead)):
                    return False
                if robot.step(direction):
                    self.advance()
                return True
        return False

    def set_down_comrade(self, behind: i64) -> None:
        rc = self._robot.rc
        back = bearing(rc.tile, behind)
        if not rc.attempt(c.DROP, back):
            for turn in _SHORT_DETOURS:
                rc.attempt(c.DROP, rotated(back, turn))

    def _rejoin(self, blocked: i64) -> None:
        """Mend the route after a sidestep if it is one step away, which saves a search."""
        route = self._route
        here = self._robot.rc.tile
        if route.length < 2:
            return
        beyond = blocked + STEP[i64(route.directions[route.length - 2])]
        if steps_between(here, beyond) == 1:
            route.length -= 1
            route.directions[route.length - 1] = u8(bearing(here, beyond))
            self._route_start = here

    def _dodge_cat(self, wanted: i64) -> bool:
        """Take a safer step than the wanted one if there is any, or wait for the cat to pass."""
        robot = self._robot
        habits = self._habits
        here = robot.rc.tile
        least = robot.cat_hazard(here + STEP[wanted])
        if least <= habits.tolerated_hazard:
            return False
        best = wanted
        if robot.cat_hazard(here) + habits.dodge_wait_cost < least:
            best = CENTER
            least = robot.cat_hazard(here) + habits.dodge_wait_cost
        for direction in COMPASS:
            cost = robot.cat_hazard(here + STEP[direction])
            cost += habits.dodge_turn_cost * eighths_between(direction, wanted)
            if cost < least and robot.rc.can(c.MOVE, direction):
                best = direction
                least = cost
        if best != wanted and best != CENTER:
            robot.stride(best)
        return best != wanted
