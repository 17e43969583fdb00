"""What the placement games have in common: a position, and a strategy that picks a move in one."""

from copy import copy, deepcopy
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.random import Random

PASS: Final[i64] = -1
NOBODY: Final[i64] = -1


@mypyc_attr(allow_interpreted_subclasses=True)
class Position:
    """A game's rules and state. Moves are numbers, and squares are (x, y) from the bottom left."""

    def __init__(self, width: i64, height: i64, sides: i64 = 2) -> None:
        self.width = width
        self.height = height
        self.sides = sides
        self.mover: i64 = 0

    def legal_moves(self) -> list[int]:
        """Give no move if the mover must pass."""
        raise NotImplementedError

    def play(self, move: i64) -> None:
        """Make a move that `is_legal`."""
        raise NotImplementedError

    def owner_at(self, x: i64, y: i64) -> i64:
        """Give the side whose piece is on a square, or NOBODY."""
        raise NotImplementedError

    def ending(self) -> str:
        """Give the reason why the game is over, or "" while it goes on."""
        raise NotImplementedError

    def winner(self) -> i64:
        """Give the side that won a finished game, or NOBODY."""
        raise NotImplementedError

    def is_legal(self, move: i64) -> bool:
        moves = self.legal_moves()
        return move in moves if moves else move == PASS

    def copy(self) -> "Position":
        """This serves a subclass in plain Python. A compiled one copies its own members."""
        twin = copy(self)
        vars(twin).update(deepcopy(vars(self)))
        return twin

    def after(self, move: i64) -> "Position":
        if self.ending() or not self.is_legal(move):
            raise ValueError(f"move {move} is not legal here")
        later = self.copy()
        later.play(move)
        return later

    def points(self) -> list[int]:
        winner = self.winner() if self.ending() else NOBODY
        if winner == NOBODY:
            return [100 // int(self.sides)] * int(self.sides)
        return [100 if side == winner else 0 for side in range(self.sides)]

    def stats(self, side: i64) -> dict[str, int]:
        return {}

    def digest(self) -> i64:
        state = fold(0, self.mover)
        for y in range(self.height):
            for x in range(self.width):
                state = fold(state, self.owner_at(x, y) + 1)
        return state

    def mark_at(self, x: i64, y: i64) -> i64:
        """Give what is special about a square, in the game's own codes, or 0."""
        return 0

    def squares_of(self, move: i64) -> list[tuple[int, int]]:
        """Give a move's square, or the two that it goes between; none if it names no square."""
        if move < 0 or move >= self.width * self.height:
            return []
        return [(move % self.width, move // self.width)]

    def row_name(self, y: i64) -> str:
        return str(y + 1)

    def name_of(self, move: i64) -> str:
        if move == PASS:
            return "pass"
        names = [chr(ord("a") + x) + self.row_name(y) for x, y in self.squares_of(move)]
        return "".join(names)


@mypyc_attr(allow_interpreted_subclasses=True)
class Strategy:
    """After each move, its members say how that move was found."""

    def __init__(self) -> None:
        self.intent: i64 = 0  # 0 for none, or from 1, a place in the game's `intents`
        self.nodes: i64 = 0
        self.depth: i64 = 0
        self.value: i64 = 0

    def next_placement(self, state: Position, random: Random) -> i64:
        """Give a legal move, or PASS if there is none.

        It leaves `state` as it is, and draws from no stream but `random`.
        """
        raise NotImplementedError


def random_move(state: Position, random: Random) -> i64:
    moves = state.legal_moves()
    return moves[random.below(len(moves))] if moves else PASS


@final
class RandomStrategy(Strategy):
    def next_placement(self, state: Position, random: Random) -> i64:
        return random_move(state, random)
