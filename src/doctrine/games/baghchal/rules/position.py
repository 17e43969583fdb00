"""A baghchal position. A move is 32 times its first point plus its last; a placement has one."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.baghchal.rules.geometry import (
    BOARD,
    LINE_STEPS,
    POINT_LIMIT,
    RIM,
    ROW,
    SIZE,
    SYMMETRIES,
    free_tigers,
    image_of_pieces,
    image_of_point,
    neighbours,
    on_line,
    point,
    source_of_point,
)
from doctrine.kit.sim.bits import count_bits, first_bit
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.position import NOBODY, Position
from doctrine.kit.sim.search import UNDECIDED, WIN, Searchable

SHEEP: Final[i64] = 0
TIGERS: Final[i64] = 1
FLOCK: Final[i64] = 20
KILLS_TO_WIN: Final[i64] = 5
NO_LIMIT: Final[i64] = 10_000

FIVE_KILLS: Final = "five_kills"
TIGERS_STUCK: Final = "tigers_stuck"
SHEEP_STUCK: Final = "sheep_stuck"
REPETITION: Final = "repetition"
ROUND_LIMIT: Final = "round_limit"

_PLY_WORTH: Final[i64] = 50  # in a verdict, so that a quicker win is a better one
_SHEEP_SHIFT: Final[i64] = 30
_POINT_BITS: Final[i64] = 5
_POINT_MASK: Final[i64] = POINT_LIMIT - 1


@final
class Baghchal(Searchable):
    """A position: where the tigers and sheep stand, and who is to move."""

    def __init__(
        self, tigers: i64, sheep: i64, in_hand: i64, mover: i64, ply_limit: i64 = NO_LIMIT
    ) -> None:
        super().__init__(SIZE, SIZE)
        self.tigers = tigers
        self.sheep = sheep
        self.in_hand = in_hand
        self.killed = FLOCK - in_hand - count_bits(sheep)
        self.mover = mover
        self.plies: i64 = 0
        self._ply_limit = ply_limit
        self._reversible: i64 = 0  # plies since the last placement or kill
        self._layouts = vec[i64]()  # before each ply
        self._counters = vec[i64]()

    def copy(self) -> Position:
        twin = Baghchal(self.tigers, self.sheep, self.in_hand, self.mover, self._ply_limit)
        twin.plies, twin._reversible = self.plies, self._reversible
        twin._layouts, twin._counters = self._layouts[: self.plies], self._counters[: self.plies]
        return twin

    def _layout(self) -> i64:
        return self.tigers | self.sheep << _SHEEP_SHIFT

    def list_moves(self, moves: vec[i64], start: i64) -> i64:
        empty = BOARD ^ self.tigers ^ self.sheep
        end = start
        if self.mover == SHEEP and self.in_hand > 0:
            return _list_moves(empty & ~RIM, 0, moves, _list_moves(empty & RIM, 0, moves, end))
        pieces = self.sheep if self.mover == SHEEP else self.tigers
        if self.mover == TIGERS:
            for step in LINE_STEPS:
                able = on_line(pieces, step)
                ahead = able & self.sheep >> step & empty >> 2 * step
                behind = able & self.sheep << step & empty << 2 * step
                end = _list_moves(
                    behind, -2 * step, moves, _list_moves(ahead, 2 * step, moves, end)
                )
        for step in LINE_STEPS:
            able = on_line(pieces, step)
            end = _list_moves(able & empty >> step, step, moves, end)
            end = _list_moves(able & empty << step, -step, moves, end)
        return end

    def is_capture(self, move: i64) -> bool:
        distance = (move >> _POINT_BITS) - (move & _POINT_MASK)
        return distance == 2 or distance == -2 or distance > ROW + 1 or distance < -ROW - 1

    def play(self, move: i64) -> None:
        self._save()
        origin, target = move >> _POINT_BITS, move & _POINT_MASK
        self._reversible += 1
        if origin == target:
            self.sheep |= point(target)
            self.in_hand -= 1
            self._reversible = 0
        elif self.mover == SHEEP:
            self.sheep ^= point(origin) | point(target)
        else:
            self.tigers ^= point(origin) | point(target)
            if self.is_capture(move):
                self.sheep ^= point((origin + target) >> 1)
                self.killed += 1
                self._reversible = 0
        self.mover ^= 1

    def _save(self) -> None:
        if self.plies == len(self._layouts):
            self._layouts = append(self._layouts, 0)
            self._counters = append(self._counters, 0)
        self._layouts[self.plies] = self._layout()
        self._counters[self.plies] = self._reversible << 16 | self.in_hand << 8 | self.killed
        self.plies += 1

    def undo(self) -> None:
        self.plies -= 1
        layout, counters = self._layouts[self.plies], self._counters[self.plies]
        self.tigers, self.sheep = layout & BOARD, layout >> _SHEEP_SHIFT
        self._reversible, self.in_hand = counters >> 16, counters >> 8 & 0xFF
        self.killed = counters & 0xFF
        self.mover ^= 1

    def _earlier_occurrences(self) -> i64:
        found: i64 = 0
        layout = self._layout()
        ply = self.plies - 4
        while ply >= self.plies - self._reversible:
            if self._layouts[ply] == layout:
                found += 1
            ply -= 2
        return found

    def _mover_has_lost(self) -> bool:
        if self.mover == TIGERS:
            return free_tigers(self.tigers, self.sheep) == 0
        if self.killed >= KILLS_TO_WIN:
            return True
        return self.in_hand == 0 and neighbours(self.sheep) & ~(self.sheep | self.tigers) == 0

    def verdict(self) -> i64:
        """To a search a first repetition is a draw, since the side that chose it can again."""
        if self._mover_has_lost():
            return -WIN - _PLY_WORTH * max(0, NO_LIMIT - self.plies)
        is_drawn = self.plies >= self._ply_limit or self._earlier_occurrences() > 0
        return 0 if is_drawn else UNDECIDED

    def ending(self) -> str:
        if self.killed >= KILLS_TO_WIN:
            return FIVE_KILLS
        if self._mover_has_lost():
            return TIGERS_STUCK if self.mover == TIGERS else SHEEP_STUCK
        if self._earlier_occurrences() >= 2:
            return REPETITION
        return ROUND_LIMIT if self.plies >= self._ply_limit else ""

    def winner(self) -> i64:
        return self.mover ^ 1 if self._mover_has_lost() else NOBODY

    def key(self) -> tuple[i64, i64]:
        least_tigers, least_sheep = self.tigers, self.sheep
        chosen: i64 = 0
        for symmetry in range(1, SYMMETRIES):
            tigers = image_of_pieces(self.tigers, symmetry)
            if tigers <= least_tigers:
                sheep = image_of_pieces(self.sheep, symmetry)
                if tigers < least_tigers or sheep < least_sheep:
                    least_tigers, least_sheep, chosen = tigers, sheep, symmetry
        return fold(fold(fold(self.mover, least_tigers), least_sheep), self.in_hand), chosen

    def image_of(self, move: i64, symmetry: i64) -> i64:
        origin = image_of_point(move >> _POINT_BITS, symmetry)
        return origin << _POINT_BITS | image_of_point(move & _POINT_MASK, symmetry)

    def source_of(self, image: i64, symmetry: i64) -> i64:
        origin = source_of_point(image >> _POINT_BITS, symmetry)
        return origin << _POINT_BITS | source_of_point(image & _POINT_MASK, symmetry)

    def digest(self) -> i64:
        return fold(fold(fold(self.mover, self.tigers), self.sheep), self.in_hand)

    def trapped(self) -> i64:
        return count_bits(self.tigers ^ free_tigers(self.tigers, self.sheep))

    def points(self) -> list[int]:
        winner = self.winner()
        tigers = 50 + 5 * (self.killed - self.trapped())
        if winner != NOBODY:
            tigers = 100 - 10 * self.trapped() if winner == TIGERS else 10 * self.killed
        return [100 - tigers, tigers]

    def stats(self, side: i64) -> dict[str, int]:
        is_tiger = side == TIGERS
        return {
            "kills": self.killed if is_tiger else 0,
            "trapped": 0 if is_tiger else self.trapped(),
            "in_hand": 0 if is_tiger else self.in_hand,
        }

    def owner_at(self, x: i64, y: i64) -> i64:
        if not (0 <= x < SIZE and 0 <= y < SIZE):
            return NOBODY
        here = point(ROW * y + x)
        return TIGERS if self.tigers & here else SHEEP if self.sheep & here else NOBODY

    def mark_at(self, x: i64, y: i64) -> i64:
        """Give 1 for a tiger that cannot move."""
        return (self.tigers ^ free_tigers(self.tigers, self.sheep)) >> (ROW * y + x) & 1

    def squares_of(self, move: i64) -> list[tuple[int, int]]:
        origin, target = move >> _POINT_BITS, move & _POINT_MASK
        if not 0 <= origin < POINT_LIMIT or (point(origin) | point(target)) & ~BOARD:
            return []
        last = (int(target % ROW), int(target // ROW))
        return [last] if origin == target else [(int(origin % ROW), int(origin // ROW)), last]


def _list_moves(origins: i64, step: i64, moves: vec[i64], end: i64) -> i64:
    while origins:
        origin = first_bit(origins)
        moves[end] = origin << _POINT_BITS | origin + step
        end += 1
        origins &= origins - 1
    return end
