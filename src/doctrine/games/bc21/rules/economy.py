"""The formulas of income and conviction, which every player knows."""

import math
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc21.rules.constants import MUCKRAKER
from doctrine.kit.sim.floats import float32

_INCOME_RATE: Final = float32(0.2)
_YIELD: Final = float32(0.03)
_DECAY: Final = float32(0.001)
_MUCKRAKER_RATIO: Final = float32(0.7)


def center_income(round_: i64) -> i64:
    return math.ceil(_INCOME_RATE * math.sqrt(float(round_)))


def slanderer_payment(influence: i64) -> i64:
    decay = math.exp(-float32(_DECAY * float32(float(influence))))
    return i64(float(influence) * (0.02 + _YIELD * decay))


def starting_conviction(kind: i64, influence: i64) -> i64:
    ratio = _MUCKRAKER_RATIO if kind == MUCKRAKER else 1.0
    return math.ceil(float32(ratio * float32(float(influence))))


def breakpoints(largest: i64) -> vec[i64]:
    """List the cheapest slanderer for each payment."""
    sizes = vec[i64]()
    for influence in range(largest + 1):
        if slanderer_payment(influence) > len(sizes):
            sizes = append(sizes, influence)
    return sizes
