"""The formulas of income and conviction, which every player knows."""

import math
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc21.rules.constants import IN_FULL, MUCKRAKER
from doctrine.games.bc21.rules.house_rules import OFFICIAL, HouseRules
from doctrine.kit.sim.floats import float32

_INCOME_RATE: Final = float32(0.2)
_YIELD: Final = float32(0.03)
_DECAY: Final = float32(0.001)


def rate(percent: i64) -> float:
    return float(percent) / float(IN_FULL)


def center_income(round_: i64, rules: HouseRules = OFFICIAL) -> i64:
    return math.ceil(_INCOME_RATE * math.sqrt(float(round_)) * rate(rules.center_income_percent))


def slanderer_payment(influence: i64, rules: HouseRules = OFFICIAL) -> i64:
    decay = math.exp(-float32(_DECAY * float32(float(influence))))
    return i64(float(influence) * (0.02 + _YIELD * decay) * rate(rules.slanderer_pay_percent))


def starting_conviction(kind: i64, influence: i64, rules: HouseRules = OFFICIAL) -> i64:
    ratio = float32(rate(rules.muckraker_conviction_percent)) if kind == MUCKRAKER else 1.0
    return math.ceil(float32(ratio * float32(float(influence))))


def breakpoints(largest: i64, rules: HouseRules = OFFICIAL) -> vec[i64]:
    """List the cheapest slanderer for each payment."""
    sizes = vec[i64]()
    for influence in range(largest + 1):
        if slanderer_payment(influence, rules) > len(sizes):
            sizes = append(sizes, influence)
    return sizes
