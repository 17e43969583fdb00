"""A user's plain Python class as a placement game's strategy."""

from contextlib import AbstractContextManager

from doctrine.kit.boards.play import Note, as_move
from doctrine.kit.knobs import Knobs
from doctrine.kit.own_chassis import blaming
from doctrine.kit.sim.position import Position, Strategy
from doctrine.kit.sim.random import Random


class OwnMover:
    """It is given a copy of the position, so that it cannot change the game."""

    def __init__(self, strategy: type, knobs: Knobs, seed: int) -> None:
        self._class = strategy
        self._random = Random(seed)
        with self._blamed("at the start"):
            takes_knobs = any(
                "__init__" in vars(base)
                for base in strategy.__mro__
                if base not in (Strategy, object)
            )
            self._instance = strategy(knobs) if takes_knobs else strategy()

    def choose(self, position: Position) -> tuple[int, Note]:
        with self._blamed("to move"):
            answer = self._instance.next_placement(position.copy(), self._random)
        return as_move(position, answer), Note()

    def _blamed(self, when: str) -> AbstractContextManager[None]:
        needs = "next_placement(state, random), and any __init__ takes the knobs"
        return blaming(self._class, when, needs)
