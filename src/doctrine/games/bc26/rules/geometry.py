"""What a body covers and sees, and the order in which tiles are listed."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc26.rules.constants import (
    CAT,
    CAT_SIGHT,
    KING,
    KING_SIGHT,
    RAT,
    RAT_SIGHT,
    SQUEAK_REACH,
)
from doctrine.kit.sim import crowd
from doctrine.kit.sim.grid import DX, DY, STRIDE, x_of, y_of

# A hand is a chirality worked out against the map's symmetry: which axes run backwards.
FLIP_X: Final[i64] = crowd.FLIP_X
FLIP_Y: Final[i64] = crowd.FLIP_Y

# The layers of the world's crowd, as bits
SMALL: Final[i64] = 1  # baby rats
LARGE: Final[i64] = 2  # kings and cats

MOST_IN_SIGHT: Final = 81

_FARTHEST: Final[i64] = 5 * STRIDE + 5  # the largest offset that anyone sees
_CAT_CORNERS: Final = (
    ((0, 0), (0, 1), (1, 1), (1, 0)),
    ((1, 0), (1, 1), (0, 1), (0, 0)),
    ((0, 1), (0, 0), (1, 0), (1, 1)),
    ((1, 1), (0, 1), (0, 0), (1, 0)),
)


def sight_radius(kind: i64) -> i64:
    if kind == RAT:
        return RAT_SIGHT
    return KING_SIGHT if kind == KING else CAT_SIGHT


def middle_distance_x4(location: i64, tile: i64) -> i64:
    """Give four times the squared distance from the middle of a cat's body."""
    u = 2 * (x_of(tile) - x_of(location)) - 1
    v = 2 * (y_of(tile) - y_of(location)) - 1
    return u * u + v * v


def in_sight(kind: i64, location: i64, facing: i64, tile: i64) -> bool:
    """Tell whether a tile lies in a body's field of view, on the map or not."""
    index = tile - location + _FARTHEST
    return 0 <= index <= 2 * _FARTHEST and _SEEN_BY[index] >> (9 * kind + facing) & 1 != 0


def _offset_in_sight(kind: i64, facing: i64, dx: i64, dy: i64) -> bool:
    if kind == KING:
        return dx * dx + dy * dy <= KING_SIGHT
    fx = DX[facing]
    fy = DY[facing]
    if kind == RAT:
        return dx * dx + dy * dy <= RAT_SIGHT and fx * dx + fy * dy >= abs(fx * dy - fy * dx)
    u = 2 * dx - 1
    v = 2 * dy - 1
    return (dx == 0 and dy == 0) or (u * u + v * v <= 4 * CAT_SIGHT and fx * u + fy * v >= 0)


def _signs(hand: int) -> tuple[int, int]:
    return -1 if hand & FLIP_X else 1, -1 if hand & FLIP_Y else 1


def _scan(hand: int, radius: int) -> list[tuple[int, int]]:
    sx, sy = _signs(hand)
    span = range(-5, 6)
    return [(sx * dx, sy * dy) for dx in span for dy in span if dx * dx + dy * dy <= radius]


def _offsets(pairs: list[tuple[int, int]]) -> vec[i64]:
    return vec[i64]([dx + dy * STRIDE for dx, dy in pairs])


def _footprint(kind: int, hand: int) -> vec[i64]:
    if kind == RAT:
        return vec[i64]([0])
    if kind == CAT:
        return _offsets(list(_CAT_CORNERS[hand]))
    sx, sy = _signs(hand)
    return _offsets([(sx * dx, sy * dy) for dx in (-1, 0, 1) for dy in (1, 0, -1)])


def _view(kind: int, hand: int, facing: int) -> vec[i64]:
    scan = _scan(hand, sight_radius(kind))
    return _offsets([(dx, dy) for dx, dy in scan if _offset_in_sight(kind, facing, dx, dy)])


def _search_shape(kind: int, facing: int) -> vec[i64]:
    near = _scan(0, sight_radius(kind))
    seen = [(dx, dy) for dx, dy in near if _offset_in_sight(kind, facing, dx, dy)]
    return crowd.shape([seen, near])


def _seen_by() -> vec[i64]:
    """Give each offset a bit for every kind and facing that sees it."""
    table = vec[i64]([0] * (2 * _FARTHEST + 1))
    for dx, dy in _scan(0, 50):
        for viewer in range(27):
            if _offset_in_sight(viewer // 9, viewer % 9, dx, dy):
                table[dx + dy * STRIDE + _FARTHEST] |= 1 << viewer
    return table


_SEEN_BY: Final = _seen_by()
_FOOTPRINTS: Final = vec[vec[i64]]([_footprint(k, hand) for k in range(3) for hand in range(4)])
_DISCS: Final = vec[vec[i64]](
    [_offsets(_scan(hand, radius)) for radius in range(KING_SIGHT + 1) for hand in range(4)]
)
_VIEWS: Final = vec[vec[i64]](
    [_view(k, hand, facing) for k in range(3) for hand in range(4) for facing in range(9)]
)
_SEARCH_SHAPES: Final = vec[vec[i64]]([_search_shape(k, f) for k in range(3) for f in range(9)])
EARSHOT: Final = crowd.shape([_scan(0, SQUEAK_REACH)] * 2)


def search_shape(kind: i64, facing: i64) -> vec[i64]:
    """Give where to scan for rats in view, and for large bodies of which a part may be."""
    return _SEARCH_SHAPES[kind * 9 + facing]


def footprint(kind: i64, hand: i64) -> vec[i64]:
    """Give the offsets of a body's tiles, in body order."""
    return _FOOTPRINTS[kind * 4 + hand]


def disc(radius: i64, hand: i64) -> vec[i64]:
    """Give the offsets within a squared radius, in scan order."""
    return _DISCS[radius * 4 + hand]


def view(kind: i64, hand: i64, facing: i64) -> vec[i64]:
    """Give the offsets that are both in sight and within the sight radius, in scan order."""
    return _VIEWS[(kind * 4 + hand) * 9 + facing]
