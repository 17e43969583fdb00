"""A map as the rules take it, with tiles as integers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Start:
    """An HQ or a cow on the board before round 1."""

    id: int
    team: int
    kind: int
    tile: int


@dataclass(frozen=True)
class Layout:
    """The board before round 1: its ground, water, soup, HQs and cows."""

    width: int
    height: int
    elevation: dict[int, int]
    flooded: frozenset[int]
    soup: dict[int, int]
    starts: list[Start]  # by id
