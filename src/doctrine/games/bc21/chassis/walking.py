"""Getting about: routes that weigh passability, scouting, and settling on a grid."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis.routes import FORWARD, IMPASSABLE, TURNS, Router
from doctrine.games.bc21.chassis.unit import Unit
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import BEYOND_THE_EDGE
from doctrine.games.bc21.rules.geometry import (
    NO_PLACE,
    STEP,
    distance_squared,
    place_at,
    steps_between,
    x_of,
    y_of,
)
from doctrine.kit.sim.grid import COMPASS, DX, DY

_DIAGONALS: Final = vec[i64]([1, 3, 5, 7])
# A slope of 5 in 12 lies halfway between a row and a diagonal.
_RISE: Final = 5
_RUN: Final = 12


def heading(origin: i64, goal: i64) -> i64:
    dx = x_of(goal) - x_of(origin)
    dy = y_of(goal) - y_of(origin)
    if _RISE * abs(dx) >= _RUN * abs(dy):
        return 2 if dx > 0 else 6
    if _RISE * abs(dy) >= _RUN * abs(dx):
        return 0 if dy > 0 else 4
    if dy > 0:
        return 1 if dx > 0 else 7
    return 3 if dx > 0 else 5


def displaced(place: i64, direction: i64, steps: i64) -> i64:
    return place + steps * STEP[direction & 7]


@final
class Legs:
    """Chooses a unit's steps: to a goal, away from danger, or to a post."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._rc = unit.rc
        self._habits = unit.habits
        self._turn_costs = unit.orders.turn_costs
        self._router = Router(unit.rc, unit.habits)
        self._came_from = NO_PLACE
        self._horizon = NO_PLACE
        self.blocked: i64 = 0  # turns in a row

    def _rounds_on(self, place: i64) -> float:
        passability = self._rc.passability(place)
        return 1.0 / passability if passability > 0.0 else IMPASSABLE

    def walk_to(self, goal: i64) -> bool:
        """Take the step that starts the quickest two steps towards a goal."""
        rc = self._rc
        here = rc.place
        if here == goal:
            return False
        straight = heading(here, goal)
        is_close = steps_between(here, goal) <= self._habits.close_distance
        if self._habits.route_steps > 0 and not is_close:
            return self._step(self._router.first_step(goal, straight, self._came_from))
        ground_weight = self._habits.close_ground_weight
        onward_limit = self._habits.onward_cost_limit
        best = c.NOBODY
        least = IMPASSABLE
        for index in range(len(TURNS)):
            direction = (straight + TURNS[index]) & 7
            cost = self._turn_costs[index]
            step = here + STEP[direction]
            if cost + 1.0 >= least or not rc.can(c.MOVE, direction):
                continue
            if is_close:
                cost = ground_weight * self._rounds_on(step) + float(distance_squared(step, goal))
                cost = IMPASSABLE if rc.passability(step) == 0.0 else cost
            elif step != self._came_from:
                cost += self._rounds_on(step) + min(self._best_onward(step, straight), onward_limit)
            else:
                continue
            if cost < least:
                best = direction
                least = cost
        return self._step(best)

    def _best_onward(self, place: i64, straight: i64) -> float:
        least = IMPASSABLE
        for index in range(len(FORWARD)):
            rounds = self._rounds_on(place + STEP[(straight + FORWARD[index]) & 7])
            least = min(least, rounds + self._turn_costs[index])
        return least

    def _step(self, direction: i64) -> bool:
        if direction == c.NOBODY:
            self.blocked += 1
            self._came_from = NO_PLACE
            return False
        self.blocked = 0
        self._came_from = self._rc.place
        return self._rc.do(c.MOVE, direction)

    def flee(self, danger: i64) -> bool:
        rc = self._rc
        best = c.NOBODY
        most = float(distance_squared(rc.place, danger))
        for direction in COMPASS:
            step = rc.place + STEP[direction]
            safety = float(distance_squared(step, danger)) + 1.0 - self._rounds_on(step)
            if safety > most and rc.can(c.MOVE, direction):
                best = direction
                most = safety
        return self._step(best)

    def is_cut_off_from(self, goal: i64) -> bool:
        """Tell whether an edge of the map lies near, between here and a goal."""
        here = self._rc.place
        ahead = self._habits.edge_lookahead
        dx = max(-ahead, min(x_of(goal) - x_of(here), ahead))
        dy = max(-ahead, min(y_of(goal) - y_of(here), ahead))
        return self._rc.passability(here + place_at(dx, dy)) == BEYOND_THE_EDGE

    def scout(self) -> None:
        """Walk straight on, at first away from home, and bounce off the edges at random."""
        here = self._rc.place
        random = self._unit.random
        habits = self._habits
        far = habits.horizon
        if self._horizon == NO_PLACE and here != self._unit.home:
            direction = heading(self._unit.home, here)
            # On a mirrored map the rival lies straight along a row or a column.
            is_straight = self._unit.born < habits.straight_scout_round and direction & 1 == 0
            sway: i64 = i64(0) if is_straight else habits.horizon_sway
            dx = far * DX[direction] + random.between(-sway, sway)
            self._horizon = here + place_at(dx, far * DY[direction] + random.between(-sway, sway))
        arrival = habits.horizon_arrival
        patience = habits.scout_patience
        for _ in COMPASS:
            is_good = self._horizon != NO_PLACE and steps_between(here, self._horizon) > arrival
            if is_good and self.blocked < patience and not self.is_cut_off_from(self._horizon):
                break
            self._horizon = here + place_at(random.between(-far, far), random.between(-far, far))
            self.blocked = 0
        self.walk_to(self._horizon)

    def take_post(self, anchor: i64, spacing: i64, clearance: i64) -> None:
        """Stand on a grid near an anchor, at least `clearance` (squared) from home.

        Posts share one colour of a chessboard, so that the other stays free to walk on.
        """
        rc = self._rc
        here = rc.place
        home = self._unit.home
        has_arrived = steps_between(here, anchor) <= self._habits.post_arrival
        is_near = has_arrived or self.is_cut_off_from(anchor)
        if is_near or distance_squared(here, home) > distance_squared(anchor, home):
            if self._is_post(here, spacing, clearance):
                return
            for direction in COMPASS:
                is_post = self._is_post(here + STEP[direction], spacing, clearance)
                if is_post and rc.can(c.MOVE, direction):
                    self._step(direction)
                    return
            self.scout()
        elif not self.walk_to(anchor):
            self.scout()

    def huddle(self, anchor: i64, clearance: i64) -> bool:
        """Move from a post to a free one that is nearer the anchor."""
        rc = self._rc
        here = rc.place
        if not self._is_post(here, 1, clearance):
            return False
        best = c.NOBODY
        least = distance_squared(here, anchor)
        for direction in _DIAGONALS:
            step = here + STEP[direction]
            distance = distance_squared(step, anchor)
            if distance < least and rc.can(c.MOVE, direction) and self._is_post(step, 1, clearance):
                best = direction
                least = distance
        return best != c.NOBODY and self._step(best)

    def _is_post(self, place: i64, spacing: i64, clearance: i64) -> bool:
        x = x_of(place)
        y = y_of(place)
        if (x + y) & 1 or (spacing > 1 and x & 1) or self._rc.passability(place) <= 0.0:
            return False
        return distance_squared(place, self._unit.home) >= clearance
