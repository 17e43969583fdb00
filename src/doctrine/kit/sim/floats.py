"""Java's float and int arithmetic, which the Battlecode rules prescribe."""

from typing import Final

from mypy_extensions import i64

_SPLITTER: Final = 536870913.0  # 2 ** 29 + 1


def float32(number: float) -> float:
    """Round to the nearest float32, ties to even, within its normal range (Veltkamp's split)."""
    scaled = number * _SPLITTER
    return scaled - (scaled - number)


def int32(number: i64) -> i64:
    """Wrap round as a signed 32-bit integer does."""
    return ((number + (1 << 31)) & 0xFFFF_FFFF) - (1 << 31)
