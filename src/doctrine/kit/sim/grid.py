"""Tiles as integers on a padded grid, and the eight directions.

Adding an offset to a tile gives another tile. The padding is wider than any sight radius, so a
scan near the edge reads off-map tiles and needs no bounds test.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

PADDING: Final = 8
STRIDE: Final = 128
AREA: Final = STRIDE * (64 + 2 * PADDING)
NOWHERE: Final[i64] = 0  # in the padding, so never on a map

NORTH: Final = 0
NORTHEAST: Final = 1
EAST: Final = 2
SOUTHEAST: Final = 3
SOUTH: Final = 4
SOUTHWEST: Final = 5
WEST: Final = 6
NORTHWEST: Final = 7
CENTER: Final = 8
DIRECTION_NAMES: Final = (
    "north",
    "northeast",
    "east",
    "southeast",
    "south",
    "southwest",
    "west",
    "northwest",
    "center",
)

COMPASS: Final = vec[i64](range(8))
COMPASS_AND_CENTER: Final = vec[i64](range(9))
DX: Final = vec[i64]([0, 1, 1, 1, 0, -1, -1, -1, 0])
DY: Final = vec[i64]([1, 1, 0, -1, -1, -1, 0, 1, 0])
STEP: Final = vec[i64]([DX[d] + DY[d] * STRIDE for d in COMPASS_AND_CENTER])
NEIGHBOURS: Final = STEP[:8]


def tile_at(x: i64, y: i64) -> i64:
    return x + PADDING + (y + PADDING) * STRIDE


def x_of(tile: i64) -> i64:
    return (tile & (STRIDE - 1)) - PADDING


def y_of(tile: i64) -> i64:
    return (tile >> 7) - PADDING


def distance_squared(a: i64, b: i64) -> i64:
    dx = x_of(a) - x_of(b)
    dy = y_of(a) - y_of(b)
    return dx * dx + dy * dy


def steps_between(a: i64, b: i64) -> i64:
    """Count the steps over open ground, diagonals included."""
    return max(abs(x_of(a) - x_of(b)), abs(y_of(a) - y_of(b)))


def distance_between(a: i64, b: i64) -> i64:
    """Approximate the straight-line distance."""
    dx = abs(x_of(a) - x_of(b))
    dy = abs(y_of(a) - y_of(b))
    return max(dx, dy) + (min(dx, dy) * 3 >> 3)


def bearing(origin: i64, target: i64) -> i64:
    """Give the nearest direction, with Battlecode's 2.414 for tan(67.5 degrees)."""
    dx = x_of(target) - x_of(origin)
    dy = y_of(target) - y_of(origin)
    if dx == 0 and dy == 0:
        return CENTER
    if abs(dx) * 1000 >= 2414 * abs(dy):
        return EAST if dx > 0 else WEST
    if abs(dy) * 1000 >= 2414 * abs(dx):
        return NORTH if dy > 0 else SOUTH
    if dy > 0:
        return NORTHEAST if dx > 0 else NORTHWEST
    return SOUTHEAST if dx > 0 else SOUTHWEST


def rotated(direction: i64, eighths: i64) -> i64:
    """Turn clockwise; a negative count turns the other way."""
    return (direction + eighths) & 7


def eighths_between(a: i64, b: i64) -> i64:
    """Measure the angle between two directions, from 0 to 4."""
    return min((a - b) & 7, (b - a) & 7)
