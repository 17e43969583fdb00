"""The scaffold chassis: a deliberately weak bot that ignores its sheet and the water."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.grid import COMPASS
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.random import Random

_LAST_MINER_ROUND: Final = 150


@final
class ScaffoldPlayer(Player):
    """Gives each new robot of a team a mind that acts at random."""

    def __init__(self, seed: i64) -> None:
        self._seed = seed

    def new_mind(self, rc: Controller) -> Mind:
        return Dabbler(Random(fold(self._seed, rc.id)))


@final
class Dabbler(Mind):
    """Does the first thing that happens to be legal, and otherwise moves at random."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def take_turn(self, rc: Controller) -> None:
        heading = self._random.below(8)
        if rc.kind == c.HQ and rc.round <= _LAST_MINER_ROUND:
            rc.attempt(c.BUILD, heading, c.MINER)
        for direction in COMPASS:
            rc.attempt(c.DEPOSIT_SOUP, direction, rc.soup)
            rc.attempt(c.MINE, direction)
        rc.attempt(c.BUILD, heading, c.DRONE)
        if self._random.below(20) == 0:
            rc.attempt(c.BUILD, heading, c.CENTER)
        rc.attempt(c.MOVE, heading)
