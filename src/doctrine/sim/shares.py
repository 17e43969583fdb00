"""Shares of a total, rounded as Battlecode rounds them."""

import struct


def share(own: int, other: int) -> float:
    """Give own over both, rounded to float32, or 0 when both are 0."""
    if own + other == 0:
        return 0.0
    rounded: float = struct.unpack("f", struct.pack("f", own / (own + other)))[0]
    return rounded
