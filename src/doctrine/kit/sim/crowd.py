"""An index of where pieces stand, which finds those near a tile without a look at every tile.

A piece is in one of three layers, such as its team. Each word of the index holds a strip of one
column: 20 tiles, with a bit for each in every layer. The strips overlap, so that the 13 tiles of a
column that can be seen from one tile always lie in one word.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from doctrine.kit.sim.grid import AREA, STRIDE

ALL_LAYERS: Final = 7  # a bit for each
# Which axes a scan runs backwards
FLIP_X: Final = 1
FLIP_Y: Final = 2

_REACH: Final = 6  # the most steps at which a scan finds a piece
_WINDOW: Final = (1 << 2 * _REACH + 1) - 1
_ROW_SHIFT: Final = 7  # gives the row of a tile
_STRIP_SHIFT: Final = 3
_STRIP_STEP: Final = 1 << _STRIP_SHIFT  # rows from the start of one strip to the next
_STRIP: Final = _STRIP_STEP + 2 * _REACH
_EACH_LAYER: Final = 1 | 1 << _STRIP | 1 << 2 * _STRIP
_LOWEST_BIT: Final = vec[u8]([max(0, (n & -n).bit_length() - 1) for n in range(_WINDOW + 1)])
_HIGHEST_BIT: Final = vec[u8]([max(0, n.bit_length() - 1) for n in range(_WINDOW + 1)])


def shape(offsets_by_layer: list[list[tuple[int, int]]]) -> vec[i64]:
    """Turn the (dx, dy) at which to look, in each layer, into a mask for each column."""
    reach = max([abs(dx) for offsets in offsets_by_layer for dx, _ in offsets], default=0)
    masks = [0] * (2 * reach + 1)
    for layer, offsets in enumerate(offsets_by_layer):
        for dx, dy in offsets:
            masks[reach + dx] |= 1 << layer * _STRIP + _REACH + dy
    return vec[i64](masks)


def _ring(radius: int) -> vec[i64]:
    span = range(-_REACH, _REACH + 1)
    return shape([[(dx, dy) for dx in span for dy in span if 0 < dx * dx + dy * dy <= radius]] * 3)


_RINGS: Final = vec[vec[i64]]([_ring(radius) for radius in range((_REACH + 1) * (_REACH + 1))])


def around(radius: i64) -> vec[i64]:
    """Give the shape of the other tiles within a squared radius, in all layers."""
    return _RINGS[radius]


def _first_bits(layers: i64) -> i64:
    return (layers & 1) | (layers >> 1 & 1) << _STRIP | (layers >> 2 & 1) << 2 * _STRIP


@final
class Crowd:
    """The tiles on which pieces stand, by layer."""

    def __init__(self) -> None:
        self._strips = vec[i64]([0] * (AREA // _STRIP_STEP))

    def set(self, tile: i64, layers: i64) -> None:
        """Say in which layers a tile is occupied, with the bit 1 << layer for each."""
        row = tile >> _ROW_SHIFT
        strips = self._strips
        for strip in range((row - _REACH) >> _STRIP_SHIFT, ((row + _REACH) >> _STRIP_SHIFT) + 1):
            index = strip * STRIDE + (tile & STRIDE - 1)
            bit = (row + _REACH - strip * _STRIP_STEP) & 31  # the mask spares a test of the shift
            strips[index] = strips[index] & ~(_EACH_LAYER << bit) | _first_bits(layers) << bit

    def scan(self, origin: i64, masks: vec[i64], layers: i64, flips: i64, found: vec[i64]) -> i64:
        """Fill `found` with the occupied tiles of a shape, by x and then y. Return their count."""
        row = origin >> _ROW_SHIFT
        reach = len(masks) >> 1
        westmost = (row >> _STRIP_SHIFT) * STRIDE + (origin & STRIDE - 1) - reach
        corner = origin - reach - _REACH * STRIDE
        wanted = _first_bits(layers) * _WINDOW
        strips = self._strips
        count: i64 = 0
        for turn in range(len(masks)):
            column = 2 * reach - turn if flips & FLIP_X else turn
            bits = strips[westmost + column] >> (row & _STRIP_STEP - 1) & masks[column] & wanted
            if bits == 0:
                continue
            bits = (bits | bits >> _STRIP | bits >> 2 * _STRIP) & _WINDOW
            while bits:
                bit = i64(_HIGHEST_BIT[bits] if flips & FLIP_Y else _LOWEST_BIT[bits])
                bits ^= 1 << (bit & 15)
                found[count] = corner + column + bit * STRIDE
                count += 1
        return count
