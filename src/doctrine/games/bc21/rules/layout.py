"""A map as the rules take it, with tiles as integers counted from the origin."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Start:
    """A Center on the board before round 1."""

    team: int
    tile: int
    influence: int


@dataclass(frozen=True)
class Layout:
    """The ground and the Centers before round 1."""

    width: int
    height: int
    origin: tuple[int, int]
    passability: dict[int, float]
    starts: list[Start]  # in the order of their turns
