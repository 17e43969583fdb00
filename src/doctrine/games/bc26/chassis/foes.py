"""What a robot remembers of the rivals near it."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc26.chassis.habits import Habits
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.controller import Controller, Sighting
from doctrine.kit.sim.grid import NOWHERE, steps_between

TILE_MASK: Final = 16383  # a warning holds a rival's tile, and above it these fields
_FACING_SHIFT: Final = 14
_FACING_MASK: Final = 7
_HEALTH_SHIFT: Final = 17
_HEALTH_MASK: Final = 127
_LADEN_SHIFT: Final = 24

_STUN_ROUNDS: Final = c.RAT_TRAP_STUN // c.TURN_LENGTH


@final
class Foe:
    """A rival rat or king, as it was last seen or heard of."""

    def __init__(self) -> None:
        self.id: i64 = c.NOBODY
        self.is_king = False
        self.tile: i64 = NOWHERE
        self.facing: i64 = 0
        self.health: i64 = 0
        self.laden = False  # with a passenger
        self.round: i64 = 0
        self.walks_again: i64 = 0  # the round, if it seems to have sprung a trap

    def as_warning(self) -> i64:
        word = self.tile | self.facing << _FACING_SHIFT | self.health << _HEALTH_SHIFT
        return word | 1 << _LADEN_SHIFT if self.laden else word


@final
class Foes:
    """A rat sees only a narrow cone, so it keeps in mind the rivals that have just left it."""

    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self.known = vec[Foe]()  # only the first `count` are in use
        self.count: i64 = 0

    def forget(self, rc: Controller, seen: vec[Sighting], seen_count: i64) -> None:
        """Drop those that are stale, or missing from a place that is in view."""
        index: i64 = 0
        while index < self.count:
            foe = self.known[index]
            kept = rc.round - foe.round <= self._habits.foe_memory and not rc.sees(foe.tile)
            for other in range(seen_count):
                kept = kept or seen[other].id == foe.id
            if kept:
                index += 1
            else:
                self.count -= 1
                self.known[index] = self.known[self.count]
                self.known[self.count] = foe

    def see(self, rc: Controller, rival: Sighting) -> None:
        foe = self._entry(rival.id, rival.tile)
        if foe.health - rival.health >= c.RAT_TRAP_DAMAGE:
            foe.walks_again = rc.round + _STUN_ROUNDS
        foe.id = rival.id
        foe.is_king = rival.kind == c.KING
        foe.tile = rival.tile
        foe.facing = rival.facing
        foe.health = rival.health
        foe.laden = rival.passenger != c.NOBODY
        foe.round = rc.round

    def hear(self, rc: Controller, warning: i64) -> None:
        tile = warning & TILE_MASK
        health = warning >> _HEALTH_SHIFT & _HEALTH_MASK
        if health == 0 or rc.sees(tile) or steps_between(rc.tile, tile) > self._habits.heed_range:
            return
        for index in range(self.count):
            foe = self.known[index]
            if (
                foe.round == rc.round
                and foe.health == health
                and steps_between(foe.tile, tile) <= 1
            ):
                return
        foe = self._entry(c.NOBODY, tile)
        foe.tile = tile
        foe.facing = warning >> _FACING_SHIFT & _FACING_MASK
        foe.health = health
        foe.laden = warning >> _LADEN_SHIFT != 0
        foe.round = rc.round

    def nearest(self, tile: i64) -> Foe:
        best = self.known[0]
        for index in range(self.count):
            if gap(tile, self.known[index]) < gap(tile, best):
                best = self.known[index]
        return best

    def _entry(self, id_: i64, tile: i64) -> Foe:
        for index in range(self.count):
            foe = self.known[index]
            if foe.tile == tile if id_ == c.NOBODY else foe.id == id_:
                return foe
        if self.count == len(self.known):
            self.known = append(self.known, Foe())
        foe = self.known[self.count]
        self.count += 1
        foe.id = c.NOBODY
        foe.is_king = False
        foe.tile = NOWHERE
        foe.health = 0
        foe.walks_again = 0
        return foe


def gap(tile: i64, foe: Foe) -> i64:
    """Give the steps from a tile to the nearest part of a foe."""
    return steps_between(tile, foe.tile) - 1 if foe.is_king else steps_between(tile, foe.tile)
