"""Judges a position by the sheet's weights for the role that it plays."""

from typing import Final, cast, final

from mypy_extensions import i64

from doctrine.games.baghchal.rules.geometry import (
    BOARD,
    MIDDLE,
    RIM,
    STRONG,
    endangered,
    free_tigers,
    neighbours,
)
from doctrine.games.baghchal.rules.position import TIGERS, Baghchal
from doctrine.kit.sim.bits import count_bits
from doctrine.kit.sim.position import Position, Strategy
from doctrine.kit.sim.random import Random
from doctrine.kit.sim.search import Evaluation, Search, Searchable

KILL_WORTH: Final[i64] = 400
WHIM: Final[i64] = 6


@final
class Weights(Evaluation):
    """Each term is written as the tigers see it."""

    def __init__(self, *, threats: i64, room: i64, traps: i64, centre: i64, rim: i64) -> None:
        self._threats = threats
        self._room = room
        self._traps = traps
        self._centre = centre
        self._rim = rim

    def value(self, position: Searchable) -> i64:
        board = cast(Baghchal, position)
        tigers, sheep = board.tigers, board.sheep
        empty = BOARD ^ tigers ^ sheep
        value = KILL_WORTH * board.killed + self._room * count_bits(neighbours(tigers) & empty)
        threatened = endangered(tigers, sheep, empty)
        if threatened:
            # A sheep that can be jumped now is nearly lost; otherwise the flock may save one.
            value += self._threats * (count_bits(threatened) + (2 if board.mover == TIGERS else 0))
        trapped = tigers ^ free_tigers(tigers, sheep)
        if trapped:
            value -= self._traps * count_bits(trapped)
        if self._centre:
            value += self._centre * (count_bits(tigers & STRONG) + count_bits(tigers & MIDDLE))
        if self._rim:
            value -= self._rim * count_bits(sheep & RIM)
        return value if board.mover == TIGERS else -value


@final
class StandardStrategy(Strategy):
    """Chooses a move by search, with one search for the sheep and one for the tigers."""

    def __init__(self, as_sheep: Search, as_tigers: Search) -> None:
        super().__init__()
        self._as_sheep = as_sheep
        self._as_tigers = as_tigers

    def next_placement(self, state: Position, random: Random) -> i64:
        search = self._as_tigers if state.mover == TIGERS else self._as_sheep
        move = search.next_placement(state, random)
        self.nodes, self.depth, self.value = search.nodes, search.depth, search.value
        return move
