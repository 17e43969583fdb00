"""Places: absolute coordinates as one integer, which tell nothing of where the map's edges are."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.kit.sim.grid import COMPASS_AND_CENTER, DX, DY, STRIDE

NO_PLACE: Final[i64] = 0
_WIDEST: Final = 40
_ROW: Final = 1 << 16
STEP: Final = vec[i64]([DX[d] + DY[d] * _ROW for d in COMPASS_AND_CENTER])


def place_at(x: i64, y: i64) -> i64:
    return x + y * _ROW


def x_of(place: i64) -> i64:
    return place & (_ROW - 1)


def y_of(place: i64) -> i64:
    return place >> 16


def distance_squared(a: i64, b: i64) -> i64:
    dx = x_of(a) - x_of(b)
    dy = y_of(a) - y_of(b)
    return dx * dx + dy * dy


def steps_between(a: i64, b: i64) -> i64:
    return max(abs(x_of(a) - x_of(b)), abs(y_of(a) - y_of(b)))


def _disc(radius: int) -> vec[i64]:
    span = range(-6, 7)
    return vec[i64](
        [dx + dy * STRIDE for dx in span for dy in span if 0 < dx * dx + dy * dy <= radius]
    )


_DISCS: Final = vec[vec[i64]]([_disc(radius) for radius in range(_WIDEST + 1)])
MOST_IN_SIGHT: Final = len(_DISCS[_WIDEST])


def tiles_around(radius: i64) -> vec[i64]:
    """Give the offsets, on the engine's own grid, of the other tiles within a squared radius."""
    return _DISCS[max(0, radius)]
