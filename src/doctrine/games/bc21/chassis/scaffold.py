"""The scaffold chassis: a deliberately weak bot that ignores its sheet."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller, Survey
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.random import Random

_UNIT_SIZE: Final = 50


@final
class ScaffoldPlayer(Player):
    """Gives every robot of a team a mind that acts at random."""

    def __init__(self, seed: i64) -> None:
        self._seed = seed
        self._survey = Survey()

    def new_mind(self, rc: Controller) -> Mind:
        return Drifter(Random(fold(self._seed, rc.id)), self._survey)


@final
class Drifter(Mind):
    """Builds and walks at random, attacks whatever it bumps into, and never bids."""

    def __init__(self, random: Random, survey: Survey) -> None:
        self._random = random
        self._survey = survey

    def take_turn(self, rc: Controller) -> None:
        if not rc.ready:
            return
        direction = self._random.below(8)
        size = _UNIT_SIZE + rc.house_rules.speech_tax - c.SPEECH_TAX
        rc.attempt(self._random.between(c.POLITICIAN, c.MUCKRAKER), direction, size)
        rc.sense_robots(self._survey, 1 << (1 - rc.team), c.SPEECH_REACH)
        if self._survey.count > 0:
            rc.attempt(c.EXPOSE, self._survey.robots[0].id)
            rc.attempt(c.EMPOWER, c.SPEECH_REACH)
        rc.attempt(c.MOVE, direction)
