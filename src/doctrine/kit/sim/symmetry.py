"""The three symmetries that a Battlecode map can have."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.kit.sim.grid import tile_at, x_of, y_of

ROTATIONAL: Final = 0
HORIZONTAL: Final = 1
VERTICAL: Final = 2
SYMMETRIES: Final = vec[i64]([ROTATIONAL, HORIZONTAL, VERTICAL])
SYMMETRY_NAMES: Final = ("rotational", "horizontal", "vertical")


def x_sign(symmetry: i64) -> i64:
    """Give -1 if the symmetry mirrors x, else 1."""
    return 1 if symmetry == HORIZONTAL else -1


def y_sign(symmetry: i64) -> i64:
    return 1 if symmetry == VERTICAL else -1


def mirrored(tile: i64, symmetry: i64, width: i64, height: i64) -> i64:
    x = x_of(tile)
    y = y_of(tile)
    return tile_at(
        x if symmetry == HORIZONTAL else width - 1 - x,
        y if symmetry == VERTICAL else height - 1 - y,
    )
