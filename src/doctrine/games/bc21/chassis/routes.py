"""A short search for the quickest way over the ground in sight."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis.habits import Habits
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import OUT_OF_SIGHT, Controller
from doctrine.games.bc21.rules.geometry import STEP, steps_between, x_of, y_of
from doctrine.kit.sim.grid import DX, DY

TURNS: Final = vec[i64]([0, 1, -1, 2, -2])  # from the straight way, the best first
FORWARD: Final = vec[i64]([0, 1, -1])
IMPASSABLE: Final = 1000.0  # rounds
_NO_ROUTE: Final = 100_000.0  # rounds
_SHORT_SIDE: Final = 0.25  # of a step, for each tile along the shorter axis: it keeps options open
# The search counts tiles in floats, since compiled code is slow to convert an i64.
_DX: Final = vec[float]([float(each) for each in DX])
_DY: Final = vec[float]([float(each) for each in DY])


@final
class Router:
    """Tries the routes of a few steps, and guesses the rest of the way by its length."""

    def __init__(self, rc: Controller, habits: Habits) -> None:
        self._rc = rc
        self._depth = habits.route_steps
        self._pace = float(habits.unseen_pace_percent) / 100.0  # rounds a step, out of sight
        self._straight: i64 = 0
        self._least = _NO_ROUTE

    def first_step(self, goal: i64, straight: i64, came_from: i64) -> i64:
        rc = self._rc
        here = rc.place
        self._straight = straight
        self._least = _NO_ROUTE
        dx = float(x_of(goal) - x_of(here))
        dy = float(y_of(goal) - y_of(here))
        depth = float(min(self._depth, steps_between(here, goal) - 1))
        best = c.NOBODY
        for turn in TURNS:
            direction = (straight + turn) & 7
            if here + STEP[direction] != came_from and rc.can(c.MOVE, direction):
                least = self._least
                # A sidestep is extra, or putting off the mud would always look quicker.
                self._try(here, dx, dy, direction, 0.0, depth if abs(turn) > 1 else depth - 1.0)
                if self._least < least:
                    best = direction
        return best

    def _try(
        self, place: i64, dx: float, dy: float, direction: i64, rounds: float, steps_left: float
    ) -> None:
        """Step from a place that lies (dx, dy) short of the goal, and go on from there."""
        place += STEP[direction]
        dx -= _DX[direction]
        dy -= _DY[direction]
        long_side = max(abs(dx), abs(dy)) - steps_left
        short_side = max(0.0, min(abs(dx), abs(dy)) - steps_left)
        rest = steps_left + self._pace * long_side + self._pace * _SHORT_SIDE * short_side
        if rounds + 1.0 + rest >= self._least:
            return
        passability = self._rc.passability(place)
        if passability > 0.0:
            rounds += 1.0 / passability
        elif passability == OUT_OF_SIGHT:
            rounds += self._pace
        else:
            return
        if rounds + rest >= self._least:
            return
        if steps_left == 0.0:
            self._least = rounds + rest
            return
        for turn in FORWARD:
            self._try(place, dx, dy, (self._straight + turn) & 7, rounds, steps_left - 1.0)
