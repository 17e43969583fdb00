"""What a robot knows of rat traps: its team's, which it sees, and the rival's, which it guesses."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc26.rules.controller import Controller
from doctrine.kit.sim.grid import NOWHERE, STEP, bearing, steps_between

_MOST_OWN: Final[i64] = 4
_MOST_SUSPECTS: Final[i64] = 8


@final
class Traps:
    """The last few places of each kind, in two rings."""

    def __init__(self) -> None:
        self._own = vec[i64]([NOWHERE] * _MOST_OWN)
        self._next_own: i64 = 0
        self._knows_own = False
        self._suspects = vec[i64]([NOWHERE] * _MOST_SUSPECTS)
        self._suspected_until = vec[i64]([0] * _MOST_SUSPECTS)
        self._next_suspect: i64 = 0
        self._wary_until: i64 = 0

    def remember(self, tile: i64) -> None:
        self._own[self._next_own] = tile
        self._next_own = (self._next_own + 1) % _MOST_OWN
        self._knows_own = True

    def forget_those_in_sight(self, rc: Controller) -> None:
        if not self._knows_own:
            return
        self._knows_own = False
        for index in range(_MOST_OWN):
            if rc.sees(self._own[index]):
                self._own[index] = NOWHERE
            self._knows_own = self._knows_own or self._own[index] != NOWHERE

    def guard(self, tile: i64) -> bool:
        """Tell whether a rival that stepped on this tile would spring one of the team's traps."""
        if self._knows_own:
            for trap in self._own:
                if steps_between(trap, tile) <= 1:
                    return True
        return False

    def suspect(self, rival: i64, victim: i64, until: i64) -> None:
        """Take it that a rival has left a trap on its victim's side."""
        place = rival + STEP[bearing(rival, victim)]
        slot = self._next_suspect
        for index in range(_MOST_SUSPECTS):
            if self._suspects[index] == place:
                slot = index
        if slot == self._next_suspect:
            self._next_suspect = (slot + 1) % _MOST_SUSPECTS
        self._suspects[slot] = place
        self._suspected_until[slot] = until
        self._wary_until = max(self._wary_until, until)

    def are_feared(self, round_: i64, tile: i64, reach: i64) -> bool:
        """Tell whether a rival's trap may lie within some steps of a tile."""
        if round_ >= self._wary_until:
            return False
        for index in range(_MOST_SUSPECTS):
            fresh = self._suspected_until[index] > round_
            if fresh and steps_between(self._suspects[index], tile) <= reach:
                return True
        return False
