"""A reversi position. A move is a square's bit, from 0 for a1 to 63 for h8; row 1 is at the top."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.reversi.rules.geometry import (
    C_SQUARES,
    CENTRE,
    CORNERS,
    INNER,
    SIDES,
    X_SQUARES,
    anchored,
    moves_of,
    square,
    turned_by,
)
from doctrine.kit.sim.bits import count_bits, first_bit
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.position import NOBODY, PASS, Position
from doctrine.kit.sim.search import UNDECIDED, WIN, Searchable

BLACK: Final[i64] = 0
WHITE: Final[i64] = 1
SQUARES: Final[i64] = 64
DISC_WORTH: Final[i64] = 100  # in a verdict, for each disc of the final margin
MOST_DISCS: Final = "most_discs"
LEVEL_DISCS: Final = "level_discs"

_SAVED: Final[i64] = 3  # numbers a ply, for `undo`
_BIAS: Final[i64] = square(63)  # makes a set of squares fit a vec, also when interpreted
_LOW_HALF: Final[i64] = 0xFFFF_FFFF


@final
class Reversi(Searchable):
    """A position: both sides' discs, and who is to move."""

    def __init__(self, board: str, mover: i64 = BLACK) -> None:
        """`board` has X for black, O for white or another sign, for a1, b1, ... h8."""
        super().__init__(8, 8)
        self.mover = mover
        self.own: i64 = 0
        self.rival: i64 = 0
        for index, sign in enumerate(board):
            if sign == "XO"[mover]:
                self.own |= square(index)
            elif sign == "OX"[mover]:
                self.rival |= square(index)
        self.legal: i64 = 0
        self._history = vec[i64]([0] * (2 * SQUARES * _SAVED))
        self._saved: i64 = 0
        self._find_moves()

    def copy(self) -> Position:
        """The copy cannot undo what came before it."""
        twin = Reversi("", self.mover)
        twin.own, twin.rival, twin.legal = self.own, self.rival, self.legal
        return twin

    def is_in_opening(self) -> bool:
        return (self.own | self.rival) & CENTRE != CENTRE

    def _find_moves(self) -> None:
        free_centre = CENTRE & ~(self.own | self.rival)
        self.legal = free_centre if free_centre else moves_of(self.own, self.rival)

    def is_legal(self, move: i64) -> bool:
        if move == PASS:
            return self.legal == 0
        return 0 <= move < SQUARES and self.legal & square(move) != 0

    def list_moves(self, moves: vec[i64], start: i64) -> i64:
        legal = self.legal
        if legal == 0:
            moves[start] = PASS
            return start + 1
        end = _list_squares(legal & CORNERS, moves, start)
        end = _list_squares(legal & SIDES, moves, end)
        end = _list_squares(legal & INNER & ~X_SQUARES, moves, end)
        return _list_squares(legal & (C_SQUARES | X_SQUARES), moves, end)

    def play(self, move: i64) -> None:
        own, rival = self.own, self.rival
        self._history[self._saved] = own - _BIAS
        self._history[self._saved + 1] = rival - _BIAS
        self._history[self._saved + 2] = self.legal - _BIAS
        self._saved += _SAVED
        if move != PASS:
            disc = square(move)
            turned = 0 if disc & CENTRE else turned_by(disc, own, rival)
            own |= disc | turned
            rival ^= turned
        self.own, self.rival = rival, own
        self.mover ^= 1
        self._find_moves()

    def undo(self) -> None:
        self._saved -= _SAVED
        self.own = self._history[self._saved] + _BIAS
        self.rival = self._history[self._saved + 1] + _BIAS
        self.legal = self._history[self._saved + 2] + _BIAS
        self.mover ^= 1

    def _is_over(self) -> bool:
        return self.legal == 0 and moves_of(self.rival, self.own) == 0

    def _margin(self) -> i64:
        """Give the mover's lead in discs. At the end, the empty squares go to the winner."""
        own, rival = count_bits(self.own), count_bits(self.rival)
        if own == rival or not self._is_over():
            return own - rival
        return SQUARES - 2 * rival if own > rival else 2 * own - SQUARES

    def verdict(self) -> i64:
        if not self._is_over():
            return UNDECIDED
        margin = self._margin()
        return DISC_WORTH * margin + (WIN if margin > 0 else -WIN if margin < 0 else 0)

    def key(self) -> tuple[i64, i64]:
        return self.digest(), 0

    def digest(self) -> i64:
        state = fold(fold(self.mover, self.own & _LOW_HALF), (self.own >> 32) & _LOW_HALF)
        return fold(fold(state, self.rival & _LOW_HALF), (self.rival >> 32) & _LOW_HALF)

    def ending(self) -> str:
        if not self._is_over():
            return ""
        return LEVEL_DISCS if self._margin() == 0 else MOST_DISCS

    def winner(self) -> i64:
        margin = self._margin()
        return NOBODY if margin == 0 else self.mover if margin > 0 else self.mover ^ 1

    def points(self) -> list[int]:
        lead = self._margin() if self.mover == BLACK else -self._margin()
        gain = round(50 * int(lead) / int(SQUARES))
        return [50 + gain, 50 - gain]

    def stats(self, side: i64) -> dict[str, int]:
        own = self.own if side == self.mover else self.rival
        return {
            "discs": count_bits(own),
            "corners": count_bits(own & CORNERS),
            "edge_discs": count_bits(own & (SIDES | C_SQUARES)),
            "stable_discs": count_bits(anchored(own)),
        }

    def owner_at(self, x: i64, y: i64) -> i64:
        if not (0 <= x < 8 and 0 <= y < 8):
            return NOBODY
        disc = square(8 * (7 - y) + x)
        return self.mover if self.own & disc else self.mover ^ 1 if self.rival & disc else NOBODY

    def squares_of(self, move: i64) -> list[tuple[int, int]]:
        return [(move % 8, 7 - move // 8)] if 0 <= move < SQUARES else []

    def row_name(self, y: i64) -> str:
        return str(8 - y)


def _list_squares(bits: i64, moves: vec[i64], end: i64) -> i64:
    while bits:
        moves[end] = first_bit(bits)
        end += 1
        bits &= bits - 1
    return end
