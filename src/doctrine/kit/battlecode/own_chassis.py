"""A user's plain Python class as a team's chassis, with one instance for each robot."""

from contextlib import AbstractContextManager
from typing import Any

from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.knobs import Knobs
from doctrine.kit.own_chassis import blaming
from doctrine.kit.sim.random import Random, derive_seed


class OwnPlayer(Player):
    """Plays a team with the class that `--chassis` names."""

    def __init__(self, program: type, knobs: Knobs, seed: int) -> None:
        self._program, self._knobs, self._seed = program, knobs, seed

    def new_mind(self, rc: Any) -> Mind:
        with _blamed(self._program, rc):
            return _OwnMind(self._program(self._knobs, Random(derive_seed(self._seed, rc.id))))


class _OwnMind(Mind):
    def __init__(self, instance: Any) -> None:
        self._instance = instance

    def take_turn(self, rc: Any) -> None:
        with _blamed(type(self._instance), rc):
            self._instance.take_turn(rc)


def _blamed(program: type, rc: Any) -> AbstractContextManager[None]:
    return blaming(program, f"in round {rc.round}", "__init__(knobs, random) and take_turn(rc)")
