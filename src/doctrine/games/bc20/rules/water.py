"""The water's timetable, which every player knows."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.rules.constants import OFFICIAL_ROUND_LIMIT
from doctrine.kit.sim.floats import float32


def exact_level(round_: i64) -> float:
    time = float(round_)
    return (
        math.exp(0.0028 * time - 1.38 * math.sin(0.00157 * time - 1.73) + 1.38 * math.sin(-1.73))
        - 1
    )


# No round's level is near a float32 rounding boundary (a test shows it), so the last bits of a
# platform's exp and sin cannot change one.
_LEVELS: Final = vec[float]([float32(exact_level(n)) for n in range(OFFICIAL_ROUND_LIMIT + 1)])


def level_after(round_: i64) -> float:
    return _LEVELS[min(round_, OFFICIAL_ROUND_LIMIT)]


def dry_elevation(round_: i64) -> i64:
    """Give the lowest elevation that cannot have flooded by the end of a round."""
    return math.ceil(level_after(round_))


def flood_round(elevation: i64) -> i64:
    """Give the first round in which a tile can flood."""
    return _EARLY_FLOODS[elevation] if 0 <= elevation < len(_EARLY_FLOODS) else _search(elevation)


def _search(elevation: i64) -> i64:
    low: i64 = 1
    high: i64 = OFFICIAL_ROUND_LIMIT
    while low < high:
        middle = (low + high) >> 1
        if _LEVELS[middle] > float(elevation):
            high = middle
        else:
            low = middle + 1
    return low


_EARLY_FLOODS: Final = vec[i64]([_search(elevation) for elevation in range(64)])
