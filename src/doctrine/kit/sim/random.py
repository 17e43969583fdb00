"""Seeded random streams that are equal on every platform."""

import hashlib
from typing import Final, final

from mypy_extensions import i64

_MULTIPLIER: Final = 0x5DEECE66D
_STATE_MASK: Final = (1 << 48) - 1


def derive_seed(*labels: int | str) -> int:
    """Give an independent 48-bit seed for each sequence of labels."""
    digest = hashlib.sha256(repr(labels).encode()).digest()
    return int.from_bytes(digest[:6], "big")


@final
class Random:
    """The 48-bit generator of `java.util.Random`, which the Battlecode rules prescribe."""

    def __init__(self, seed: i64) -> None:
        self.state: i64 = (seed ^ _MULTIPLIER) & _STATE_MASK

    def bits(self, count: i64) -> i64:
        """Advance once and return the top `count` bits, unsigned."""
        self.state = (self.state * _MULTIPLIER + 11) & _STATE_MASK
        return self.state >> (48 - count)

    def below(self, limit: i64) -> i64:
        drawn = self.bits(31)
        if limit & (limit - 1) == 0:
            return (limit * drawn) >> 31
        while drawn - drawn % limit + limit - 1 >= 1 << 31:
            drawn = self.bits(31)
        return drawn % limit

    def between(self, low: i64, high: i64) -> i64:
        """Draw from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def unit(self) -> float:
        return float(self.bits(24)) / 16777216.0

    def double(self) -> float:
        high = self.bits(26)
        return float((high << 27) + self.bits(27)) / 9007199254740992.0
