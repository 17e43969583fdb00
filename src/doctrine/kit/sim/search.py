"""Alpha-beta with iterative deepening under a budget of nodes, for two sides that alternate.

A game supplies a `Searchable` position, and a player is only an `Evaluation`.
"""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from doctrine.kit.sim.position import PASS, Position, Strategy
from doctrine.kit.sim.random import Random

WIN: Final[i64] = 1_000_000  # and more, for a better win; no evaluation reaches it
UNDECIDED: Final[i64] = 1 << 40
MOST_MOVES: Final[i64] = 64
MOST_DEPTH: Final[i64] = 64
LEVEL_NODES: Final = (30, 300, 2_500, 15_000, 100_000)

_INFINITY: Final[i64] = 1 << 30
_NO_MOVE: Final[i64] = -2
_EXACT: Final[i64] = 0
_AT_LEAST: Final[i64] = 1
_AT_MOST: Final[i64] = 2
# An entry of the table is these six numbers.
_KEY: Final[i64] = 0
_PASS_NUMBER: Final[i64] = 1
_DEPTH: Final[i64] = 2
_BOUND: Final[i64] = 3
_VALUE: Final[i64] = 4
_MOVE: Final[i64] = 5
_ENTRY: Final[i64] = 6
_MOST_ENTRIES: Final[i64] = 1 << 17


@mypyc_attr(allow_interpreted_subclasses=True)
class Searchable(Position):
    """A position in which the search can list, make and undo moves quickly."""

    def list_moves(self, moves: vec[i64], start: i64) -> i64:
        """Write the moves, or PASS, from `start`: captures first. Give the index after the last."""
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def verdict(self) -> i64:
        """Give UNDECIDED, or for the mover: 0 for a draw, and beyond WIN or -WIN otherwise."""
        raise NotImplementedError

    def key(self) -> tuple[i64, i64]:
        """Give a hash that all images of the position share, and the symmetry that leads to it."""
        raise NotImplementedError

    def image_of(self, move: i64, symmetry: i64) -> i64:
        return move

    def source_of(self, image: i64, symmetry: i64) -> i64:
        return image

    def is_capture(self, move: i64) -> bool:
        return False

    def legal_moves(self) -> list[int]:
        moves = vec[i64]([0] * MOST_MOVES)
        end = self.list_moves(moves, 0)
        return [moves[index] for index in range(end) if moves[index] != PASS]


@mypyc_attr(allow_interpreted_subclasses=True)
class Evaluation:
    """Judges a position at the end of a search."""

    def value(self, position: Searchable) -> i64:
        """Judge an undecided position for its mover."""
        raise NotImplementedError


@final
class Search(Strategy):
    """`whim` bounds a random bonus for each first move; `draw` is its side's value of a draw."""

    def __init__(self, evaluation: Evaluation, budget: i64, whim: i64, draw: i64 = 0) -> None:
        super().__init__()
        self._evaluation = evaluation
        self._budget = budget
        self._whim = whim
        self._draw = draw
        self._entries: i64 = 64
        while self._entries < min(budget // 2, _MOST_ENTRIES):
            self._entries *= 2
        self._table = vec[i64]([0] * (self._entries * _ENTRY))
        self._moves = vec[i64]([0] * (MOST_MOVES * (MOST_DEPTH + 1)))
        self._bonuses = vec[i64]([0] * MOST_MOVES)
        self._killers = vec[i64]([0] * (2 * MOST_DEPTH + 2))
        self._searcher: i64 = 0
        self._limit: i64 = 0
        self._is_spent = False
        self._met_horizon = False
        self._pass_number: i64 = 0  # counts deepening passes, and so dates the table's entries
        self._first_pass: i64 = 0  # of this move; older entries are ignored

    def next_placement(self, state: Position, random: Random) -> i64:
        position = cast(Searchable, state.copy())
        count = self._prepare(position, random)
        for depth in range(1, MOST_DEPTH):
            # The first pass always ends, so that there is a move.
            self._limit = _INFINITY if depth == 1 else self._budget
            self._search_root(position, count, depth)
            if self._is_spent or not self._met_horizon or count == 1:
                break
        return self._moves[0]

    def solve(self, state: Searchable) -> i64:
        """Give the exact verdict with best play, in one pass and with no budget."""
        position = cast(Searchable, state.copy())
        self._prepare(position, Random(0))
        self._limit = UNDECIDED
        self._pass_number += 1
        return self._negamax(position, MOST_DEPTH - 1, 1, -_INFINITY, _INFINITY)

    def _prepare(self, position: Searchable, random: Random) -> i64:
        self._searcher = position.mover
        self.nodes = 0
        self._is_spent = False
        self._first_pass = self._pass_number + 1
        for index in range(len(self._killers)):
            self._killers[index] = _NO_MOVE
        count = position.list_moves(self._moves, 0)
        for index in range(count):
            self._bonuses[index] = random.below(self._whim + 1)
        return count

    def _search_root(self, position: Searchable, count: i64, depth: i64) -> None:
        """Bring the best move to the front, unless the budget runs out first."""
        self._pass_number += 1
        self._met_horizon = False
        best: i64 = 0
        alpha = -_INFINITY
        for index in range(count):
            bonus = self._bonuses[index]
            position.play(self._moves[index])
            value = bonus - self._negamax(position, depth - 1, 1, -_INFINITY, bonus - alpha)
            position.undo()
            if self._is_spent:
                return
            if value > alpha:
                alpha, best = value, index
        self.depth = depth
        self.value = alpha - self._bonuses[best]
        _bring_forward(self._moves, best, 0)
        _bring_forward(self._bonuses, best, 0)

    def _negamax(self, position: Searchable, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        # 1. Count the node, and see whether the line ends here.
        if self.nodes >= self._limit:
            self._is_spent = True
            return 0
        self.nodes += 1
        verdict = position.verdict()
        if verdict == 0:
            return self._draw if position.mover == self._searcher else -self._draw
        if verdict != UNDECIDED:
            return verdict
        if depth == 0:
            self._met_horizon = True
            return self._evaluation.value(position)

        # 2. Look the position up.
        key, symmetry = position.key()
        entry = (key & (self._entries - 1)) * _ENTRY
        hint = _NO_MOVE
        if (
            self._table[entry + _KEY] == key
            and self._table[entry + _PASS_NUMBER] >= self._first_pass
        ):
            if self._settles(entry, depth, alpha, beta):
                return self._table[entry + _VALUE]
            hint = position.source_of(self._table[entry + _MOVE], symmetry)

        # 3. Try the moves, until one is too good for the rival to allow.
        start = ply * MOST_MOVES
        end = self._list_in_order(position, ply, hint)
        best = -_INFINITY
        best_move = _NO_MOVE
        for index in range(start, end):
            move = self._moves[index]
            position.play(move)
            value = -self._negamax(position, depth - 1, ply + 1, -beta, -max(alpha, best))
            position.undo()
            if self._is_spent:
                return 0
            if value > best:
                best, best_move = value, move
                if best >= beta:
                    self._note_killer(position, ply, move)
                    break

        # 4. Remember the result.
        table = self._table
        table[entry + _KEY] = key
        table[entry + _PASS_NUMBER] = self._pass_number
        table[entry + _DEPTH] = depth
        table[entry + _BOUND] = _AT_LEAST if best >= beta else _AT_MOST if best <= alpha else _EXACT
        table[entry + _VALUE] = best
        table[entry + _MOVE] = position.image_of(best_move, symmetry)
        return best

    def _settles(self, entry: i64, depth: i64, alpha: i64, beta: i64) -> bool:
        bound, value = self._table[entry + _BOUND], self._table[entry + _VALUE]
        if self._table[entry + _DEPTH] < depth:
            return False
        if (bound == _AT_LEAST and value < beta) or (bound == _AT_MOST and value > alpha):
            return False
        if self._table[entry + _PASS_NUMBER] != self._pass_number:
            self._met_horizon = True  # an earlier pass may have
        return True

    def _list_in_order(self, position: Searchable, ply: i64, hint: i64) -> i64:
        """Put the table's move first, then captures, then this ply's two killer moves."""
        moves = self._moves
        start = ply * MOST_MOVES
        end = position.list_moves(moves, start)
        quiet = start
        while quiet < end and position.is_capture(moves[quiet]):
            quiet += 1
        _promote(moves, self._killers[2 * ply + 1], quiet, end)
        _promote(moves, self._killers[2 * ply], quiet, end)
        _promote(moves, hint, start, end)
        return end

    def _note_killer(self, position: Searchable, ply: i64, move: i64) -> None:
        if move != self._killers[2 * ply] and not position.is_capture(move):
            self._killers[2 * ply + 1] = self._killers[2 * ply]
            self._killers[2 * ply] = move


def _promote(moves: vec[i64], move: i64, start: i64, end: i64) -> None:
    if move != _NO_MOVE:
        for index in range(start, end):
            if moves[index] == move:
                _bring_forward(moves, index, start)
                return


def _bring_forward(items: vec[i64], index: i64, start: i64) -> None:
    item = items[index]
    while index > start:
        items[index] = items[index - 1]
        index -= 1
    items[start] = item
