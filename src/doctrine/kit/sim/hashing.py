"""The word hash behind state digests and hash chains (see docs/formats.md)."""

from typing import Final

from mypy_extensions import i64

# 63 bits, because i64 wraps when compiled and grows when interpreted.
MASK: Final = 0x7FFF_FFFF_FFFF_FFFF
MULTIPLIER: Final = 0x2545_F491_4F6C_DD1D


def fold(state: i64, word: i64) -> i64:
    """Absorb one word into a running hash."""
    state = ((state + word + 1) * MULTIPLIER) & MASK
    return state ^ (state >> 29)
