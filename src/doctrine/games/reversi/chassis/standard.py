"""Judges a position by the sheet's weights, and leaves the rest to the shared search."""

from typing import Final, cast, final

from mypy_extensions import i64

from doctrine.games.reversi.rules.geometry import (
    ALL,
    C_SQUARES,
    CORNERS,
    SIDES,
    X_SQUARES,
    anchored,
    around,
    moves_of,
)
from doctrine.games.reversi.rules.position import DISC_WORTH, Reversi
from doctrine.kit.sim.bits import count_bits
from doctrine.kit.sim.position import Position, Strategy, random_move
from doctrine.kit.sim.random import Random
from doctrine.kit.sim.search import Evaluation, Search, Searchable

DRAWN_OPENING: Final[i64] = 1
_WHIM: Final[i64] = 12
_CORNER_SCALE: Final[i64] = 10
_X_SQUARE_SCALE: Final[i64] = 4
_C_SQUARE_SCALE: Final[i64] = 2


@final
class Weights(Evaluation):
    """Values a position as a sum of its features, each weighted by the sheet."""

    def __init__(
        self,
        *,
        mobility: i64,
        corners: i64,
        x_squares: i64,
        c_squares: i64,
        edges: i64,
        frontier: i64,
        stability: i64,
        discs: i64,
        count_discs_at: i64,
    ) -> None:
        self._mobility = mobility
        self._corners = _CORNER_SCALE * corners
        self._x_squares = _X_SQUARE_SCALE * x_squares
        self._c_squares = _C_SQUARE_SCALE * c_squares
        self._edges = edges
        self._frontier = frontier
        self._stability = stability
        self._discs = discs
        self._count_discs_at = count_discs_at

    def value(self, position: Searchable) -> i64:
        board = cast(Reversi, position)
        own, rival = board.own, board.rival
        empty = ALL ^ own ^ rival
        if count_bits(empty) <= self._count_discs_at:
            return DISC_WORTH * _lead(own, rival, ALL)
        beside_free_corners = around(empty & CORNERS)
        value = self._mobility * (count_bits(board.legal) - count_bits(moves_of(rival, own)))
        value -= self._x_squares * _lead(own, rival, beside_free_corners & X_SQUARES)
        value -= self._c_squares * _lead(own, rival, beside_free_corners & C_SQUARES)
        value -= self._frontier * _lead(own, rival, around(empty))
        value += self._edges * _lead(own, rival, SIDES) + self._discs * _lead(own, rival, ALL)
        if CORNERS & ~empty:
            value += self._corners * _lead(own, rival, CORNERS)
            value += self._stability * (count_bits(anchored(own)) - count_bits(anchored(rival)))
        return value


def _lead(own: i64, rival: i64, squares: i64) -> i64:
    if (own | rival) & squares == 0:
        return 0
    return count_bits(own & squares) - count_bits(rival & squares)


@final
class StandardStrategy(Strategy):
    """Chooses a move by search, or at random in an opening that it does not search."""

    def __init__(self, weights: Weights, nodes: i64, searches_opening: bool) -> None:
        super().__init__()
        self._search = Search(weights, nodes, _WHIM)
        self._searches_opening = searches_opening

    def next_placement(self, state: Position, random: Random) -> i64:
        if cast(Reversi, state).is_in_opening() and not self._searches_opening:
            self.intent, self.nodes, self.depth, self.value = DRAWN_OPENING, 0, 0, 0
            return random_move(state, random)
        search = self._search
        move = search.next_placement(state, random)
        self.intent, self.nodes, self.depth, self.value = (
            0,
            search.nodes,
            search.depth,
            search.value,
        )
        return move
