"""What a 24-bit flag says: a topic, and then an id, or a place and a size.

A place is sent as its low bits, and read as the nearest place that has them.
"""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.rules.geometry import place_at, x_of, y_of

SILENT: Final[i64] = 0
CENTER_ID: Final[i64] = 1  # of a Center of this team, so that Centers come to read each other
OWN_CENTER: Final[i64] = 2
RIVAL_CENTER: Final[i64] = 3
NEUTRAL_CENTER: Final[i64] = 4
THREAT: Final[i64] = 5  # a rival muckraker
PREY: Final[i64] = 6  # a rival slanderer
ERRAND: Final[i64] = 7  # from a Center, to the politician that it has just built

# Sizes that stand for something else. A 2 is read back rounded up.
TO_NEUTRAL: Final[i64] = 1  # with ERRAND
TO_RIVAL: Final[i64] = 2
TO_OWN: Final[i64] = 12
HEARSAY: Final[i64] = 1  # with OWN_CENTER
FIRST_HAND: Final[i64] = 2  # or more, to tell the Center's wealth

_BODY_BITS: Final = 21
_X_BITS: Final = 8
_Y_BITS: Final = 7
_PLACE_BITS: Final = _X_BITS + _Y_BITS
_SIZE_MASK: Final = 63
# Sizes are rounded up: by steps of 25 over the range of neutral Centers, and then by a fifth.
_LADDER: Final = [1, 5, 12, *range(25, 501, 25), *[math.ceil(500 * 1.2**n) for n in range(1, 42)]]
_SIZES: Final = vec[i64](_LADDER)
SIZE_CODES: Final[i64] = _SIZE_MASK + 1


def size_code(size: i64) -> i64:
    code: i64 = 0
    while code < len(_SIZES) - 1 and _SIZES[code] < size:
        code += 1
    return code


def about_place(topic: i64, place: i64, size: i64) -> i64:
    code = size_code(size)
    low_x = x_of(place) & ((1 << _X_BITS) - 1)
    low_y = y_of(place) & ((1 << _Y_BITS) - 1)
    return topic << _BODY_BITS | code << _PLACE_BITS | low_y << _X_BITS | low_x


def about_center(id_: i64) -> i64:
    return CENTER_ID << _BODY_BITS | id_ & ((1 << _BODY_BITS) - 1)


def topic_of(flag: i64) -> i64:
    return flag >> _BODY_BITS if flag > 0 else SILENT


def id_in(flag: i64) -> i64:
    return flag & ((1 << _BODY_BITS) - 1)


def size_in(flag: i64) -> i64:
    return _SIZES[flag >> _PLACE_BITS & _SIZE_MASK]


def owner_in_errand(flag: i64) -> i64:
    if size_in(flag) == TO_OWN:
        return OWN_CENTER
    return NEUTRAL_CENTER if size_in(flag) == TO_NEUTRAL else RIVAL_CENTER


def place_in(flag: i64, near: i64) -> i64:
    x = _nearest(flag, x_of(near), _X_BITS)
    return place_at(x, _nearest(flag >> _X_BITS, y_of(near), _Y_BITS))


def _nearest(low_bits: i64, near: i64, bits: i64) -> i64:
    half: i64 = 1 << (bits - 1)
    return near + ((low_bits - near + half) & (2 * half - 1)) - half
