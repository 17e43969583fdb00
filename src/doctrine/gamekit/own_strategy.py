"""A user's plain Python class as a placement game's strategy."""

from contextlib import AbstractContextManager
from numbers import Integral

from doctrine.gamekit.board_play import MOVE_LIMIT, NONSENSE, Note
from doctrine.gamekit.own_program import blaming
from doctrine.knobs import Knobs
from doctrine.sim.position import PASS, Position
from doctrine.sim.random import Random


class OwnMover:
    """It is given a copy of the position, so that it cannot change the game."""

    def __init__(self, strategy: type, knobs: Knobs, seed: int) -> None:
        self._class = strategy
        self._random = Random(seed)
        with self._blamed("at the start"):
            takes_knobs = any("__init__" in vars(base) for base in strategy.__mro__[:-1])
            self._instance = strategy(knobs) if takes_knobs else strategy()

    def choose(self, position: Position) -> tuple[int, Note]:
        with self._blamed("to move"):
            answer = self._instance.next_placement(position.copy(), self._random)
        return _as_move(position, answer), Note()

    def _blamed(self, when: str) -> AbstractContextManager[None]:
        needs = "next_placement(state, random), and any __init__ takes the knobs"
        return blaming(self._class, when, needs)


def _as_move(position: Position, answer: object) -> int:
    """Take a move's number or name, or None for a pass."""
    if answer is None:
        return PASS
    if isinstance(answer, str):
        named = {position.name_of(move): move for move in [PASS, *position.legal_moves()]}
        return named.get(answer.strip().lower(), NONSENSE)
    if isinstance(answer, bool) or not isinstance(answer, Integral):
        return NONSENSE
    return int(answer) if PASS <= int(answer) < MOVE_LIMIT else NONSENSE
