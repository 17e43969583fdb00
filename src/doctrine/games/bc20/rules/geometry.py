"""The tiles within a squared radius, in the order in which they are sensed."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.kit.sim.grid import STRIDE

WIDEST: Final = 48


def _disc(radius: int) -> vec[i64]:
    span = range(-6, 7)
    return vec[i64]([dx + dy * STRIDE for dx in span for dy in span if dx * dx + dy * dy <= radius])


_DISCS: Final = vec[vec[i64]]([_disc(radius) for radius in range(WIDEST + 1)])
MOST_IN_SIGHT: Final = len(_DISCS[WIDEST])


def disc(radius: i64) -> vec[i64]:
    return _DISCS[radius]
