"""Sets of squares as bits: a1 is bit 0, h1 bit 7 and h8 bit 63. kit/sim/bits.py has the limits."""

from typing import Final

from mypy_extensions import i64

_NOT_FILE_H: Final[i64] = 0x7F7F_7F7F_7F7F_7F7F
_NOT_ROW_8: Final[i64] = 0x00FF_FFFF_FFFF_FFFF
_BELOW_BIT_63: Final[i64] = 0x7FFF_FFFF_FFFF_FFFF
# A run of discs that can be turned lies within these, so it never wraps round the board.
_INNER_FILES: Final[i64] = 0x7E7E_7E7E_7E7E_7E7E
_INNER_ROWS: Final[i64] = 0x00FF_FFFF_FFFF_FF00

INNER: Final[i64] = 0x007E_7E7E_7E7E_7E00
CENTRE: Final[i64] = 0x0000_0018_1800_0000
X_SQUARES: Final[i64] = 0x0042_0000_0000_4200  # diagonally beside a corner
C_SQUARES: Final[i64] = 0x4281_0000_0000_8142  # beside a corner, on an edge
SIDES: Final[i64] = 0x3C00_8181_8181_003C  # the rest of the edges


def square(index: i64) -> i64:
    one: i64 = 1
    return one << index


ALL: Final[i64] = _BELOW_BIT_63 | square(63)
CORNERS: Final[i64] = square(0) | square(7) | square(56) | square(63)


def across(bits: i64) -> i64:
    """Give the squares to the left and right."""
    return (bits & _NOT_FILE_H) << 1 | (bits >> 1) & _NOT_FILE_H


def along(bits: i64) -> i64:
    """Give the squares above and below."""
    return (bits & _NOT_ROW_8) << 8 | (bits >> 8) & _NOT_ROW_8


def around(bits: i64) -> i64:
    beside = across(bits)
    return beside | along(beside | bits)


def anchored(discs: i64) -> i64:
    """Give discs that can never be turned: in every line they lean on an edge or on one another."""
    stable: i64 = 0
    more = discs & CORNERS
    while more != stable:
        stable = more
        left, right = (stable >> 1) & _NOT_FILE_H, (stable & _NOT_FILE_H) << 1
        falling = (right & _NOT_ROW_8) << 8 | (left >> 8) & _NOT_ROW_8
        rising = (left & _NOT_ROW_8) << 8 | (right >> 8) & _NOT_ROW_8
        straight = (left | right | ~_INNER_FILES) & (along(stable) | ~_INNER_ROWS)
        more = discs & straight & (falling & rising | ~INNER)
    return stable


def moves_of(own: i64, rival: i64) -> i64:
    ends = _run_ends(own, rival & _INNER_FILES, 1) | _run_ends(own, rival & _INNER_ROWS, 8)
    ends |= _run_ends(own, rival & INNER, 7) | _run_ends(own, rival & INNER, 9)
    return ends & (ALL ^ own ^ rival)


def _run_ends(own: i64, rival: i64, step: i64) -> i64:
    """Give the squares just beyond runs of one to six rival discs that start at one's own."""
    up, down = (own << step) & rival, (own >> step) & rival
    up |= (up << step) & rival
    down |= (down >> step) & rival
    upper = rival & (rival << step)
    lower = upper >> step
    up |= (up << 2 * step) & upper
    up |= (up << 2 * step) & upper
    down |= (down >> 2 * step) & lower
    down |= (down >> 2 * step) & lower
    return up << step | down >> step


def turned_by(disc: i64, own: i64, rival: i64) -> i64:
    turned = _runs(disc, own, rival & _INNER_FILES, 1) | _runs(disc, own, rival & _INNER_ROWS, 8)
    return turned | _runs(disc, own, rival & INNER, 7) | _runs(disc, own, rival & INNER, 9)


def _runs(disc: i64, own: i64, rival: i64, step: i64) -> i64:
    up: i64 = 0
    probe = disc << step
    while probe & rival:
        up |= probe
        probe <<= step
    if not probe & own:
        up = 0
    down: i64 = 0
    probe = (disc >> step) & (_BELOW_BIT_63 >> (step - 1))
    while probe & rival:
        down |= probe
        probe >>= step
    return up | down if probe & own else up
