"""The scaffold chassis: a deliberately weak random walker that ignores its sheet."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.controller import Controller
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.grid import STEP
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.random import Random

_DEAREST_RAT: Final = 30


@final
class ScaffoldPlayer(Player):
    """One team's scaffold chassis: makes each new robot a random walker."""

    def __init__(self, seed: i64) -> None:
        self._seed = seed

    def new_mind(self, rc: Controller) -> Mind:
        return RandomWalker(Random(fold(self._seed, rc.id)))


@final
class RandomWalker(Mind):
    """A rat that wanders and takes the cheese ahead, or a king that builds cheap rats."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def take_turn(self, rc: Controller) -> None:
        if rc.kind == c.KING:
            if rc.rat_price <= _DEAREST_RAT:
                rc.attempt(c.BUILD_RAT, rc.tile + 2 * STEP[self._random.below(8)])
            return
        ahead = rc.tile + STEP[rc.facing]
        rc.attempt(c.PICK_UP_CHEESE, ahead, c.ALL_CHEESE)
        rc.attempt(c.TRANSFER_CHEESE, ahead, rc.cheese)
        if self._random.below(4) == 0 or not rc.attempt(c.MOVE, rc.facing):
            rc.attempt(c.TURN, self._random.below(8))
