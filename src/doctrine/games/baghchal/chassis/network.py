"""A small network as the evaluation. It uses integers alone, so every machine plays alike.

Its inputs are 0 or 1: a tiger or a sheep on each point, the number killed, the number in hand and
whose move it is. One layer of rectified units leads to one output, which is for the tigers.
"""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.baghchal.rules.position import TIGERS, Baghchal
from doctrine.kit.sim.bits import first_bit
from doctrine.kit.sim.search import Evaluation, Searchable

# The places of the inputs. A point's is its bit, so a few are never used.
SHEEP_INPUTS: Final[i64] = 30
KILLED_INPUTS: Final[i64] = 60
IN_HAND_INPUTS: Final[i64] = 65
MOVER_INPUTS: Final[i64] = 86
INPUTS: Final[i64] = 88
UNITS: Final[i64] = 48
WEIGHTS: Final[i64] = (INPUTS + 1) * UNITS  # a row for each input, and then the output's

SCALE_BITS: Final[i64] = 10  # a weight of 1.0 is 1,024, and so is an output of 1.0
WEIGHT_LIMIT: Final[i64] = 1 << 15
_VALUE_LIMIT: Final[i64] = 100_000


@final
class Network(Evaluation):
    """Keeps each unit's sum from one position to the next, which differs in few inputs."""

    def __init__(self, weights: list[int]) -> None:
        self._weights = vec[i64](weights)
        self._sums = vec[i64]([0] * UNITS)
        self._pieces: i64 = 0
        self._counts: i64 = 0

    def value(self, position: Searchable) -> i64:
        board = cast(Baghchal, position)
        pieces, counts = inputs_of(board)
        self._update(self._pieces, pieces, 0)
        self._update(self._counts, counts, KILLED_INPUTS)
        self._pieces, self._counts = pieces, counts
        weights, sums = self._weights, self._sums
        output: i64 = 0
        for unit in range(UNITS):
            output += max(sums[unit], 0) * weights[INPUTS * UNITS + unit]
        value = max(-_VALUE_LIMIT, min(output >> SCALE_BITS, _VALUE_LIMIT))
        return value if board.mover == TIGERS else -value

    def _update(self, old: i64, new: i64, first_input: i64) -> None:
        weights, sums = self._weights, self._sums
        changed = old ^ new
        while changed:
            index = first_bit(changed)
            sign = 2 * (new >> index & 1) - 1
            row = (first_input + index) * UNITS
            for unit in range(UNITS):
                sums[unit] += sign * weights[row + unit]
            changed &= changed - 1


def inputs_of(board: Baghchal) -> tuple[i64, i64]:
    """Give the inputs as two sets of bits: the pieces', and those from KILLED_INPUTS on."""
    one: i64 = 1
    counts = one << board.killed | one << (IN_HAND_INPUTS - KILLED_INPUTS + board.in_hand)
    counts |= one << (MOVER_INPUTS - KILLED_INPUTS + board.mover)
    return board.tigers | board.sheep << SHEEP_INPUTS, counts
