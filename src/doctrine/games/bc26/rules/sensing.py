"""Which bodies an observer can list."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from doctrine.games.bc26.rules.bodies import Body
from doctrine.games.bc26.rules.constants import KING_SIGHT, RAT
from doctrine.games.bc26.rules.geometry import FLIP_X, FLIP_Y, footprint, in_sight
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.grid import STRIDE, distance_squared, y_of

MOST_IN_SIGHT: Final = 81

_REACH: Final = 5  # a scan reads columns of 2 * _REACH + 1 tiles
_WINDOW: Final = (1 << 2 * _REACH + 1) - 1
_LOWEST_BIT: Final = vec[u8]([(n & -n).bit_length() - 1 if n else 0 for n in range(_WINDOW + 1)])
_HIGHEST_BIT: Final = vec[u8]([max(0, n.bit_length() - 1) for n in range(_WINDOW + 1)])


def _column_mask(radius: int, dx: int) -> int:
    span = range(-_REACH, _REACH + 1)
    return sum(1 << dy + _REACH for dy in span if dx * dx + dy * dy <= radius)


# For each squared radius, which tiles of each column lie within it.
_DISC_COLUMNS: Final = vec[vec[i64]](
    [
        vec[i64]([_column_mask(radius, dx) for dx in range(-_REACH, _REACH + 1)])
        for radius in range(KING_SIGHT + 1)
    ]
)


def occupied_tiles(world: World, origin: i64, radius: i64, hand: i64, found: vec[i64]) -> i64:
    """Fill `found` with the occupied tiles within a squared radius, in scan order."""
    y = y_of(origin)
    x_step: i64 = -1 if hand & FLIP_X else 1
    first_bit = _HIGHEST_BIT if hand & FLIP_Y else _LOWEST_BIT
    foot = origin - _REACH * (x_step + STRIDE)
    count: i64 = 0
    for mask in _DISC_COLUMNS[radius]:
        column = world.columns[foot & (STRIDE - 1)]
        bits = mask & (
            column >> (y - _REACH) if y >= _REACH else (column & _WINDOW) << (_REACH - y)
        )
        while bits:
            bit = i64(first_bit[bits])
            bits ^= 1 << bit
            found[count] = foot + bit * STRIDE
            count += 1
        foot += x_step
    return count


def list_bodies(world: World, observer: Body, radius: i64, found: vec[i64]) -> i64:
    """Fill `found` with one occupied tile for each body in view, in order; return their count."""
    count: i64 = 0
    world.listings += 1
    observer.listed_in = world.listings
    for index in range(occupied_tiles(world, observer.tile, radius, observer.hand, found)):
        body = world.ground[found[index]]
        if body is None or body.listed_in == world.listings:
            continue
        body.listed_in = world.listings
        if _shows(observer, body, radius):
            found[count] = found[index]
            count += 1
    return count


def _shows(observer: Body, body: Body, radius: i64) -> bool:
    if body.kind == RAT:  # its one tile is known to be within the radius
        return in_sight(observer.kind, observer.tile, observer.facing, body.tile)
    for offset in footprint(body.kind, body.hand):
        tile = body.tile + offset
        seen = in_sight(observer.kind, observer.tile, observer.facing, tile)
        if seen and distance_squared(observer.tile, tile) <= radius:
            return True
    return False
