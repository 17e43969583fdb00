"""Shares of a total, rounded as Battlecode rounds them."""

from doctrine.kit.sim.floats import float32


def share(own: int, other: int) -> float:
    """Give own over both, rounded to float32, or 0 when both are 0."""
    return 0.0 if own + other == 0 else float32(own / (own + other))
