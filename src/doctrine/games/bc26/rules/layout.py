"""A map as the rules take it, with tiles as integers."""

from dataclasses import dataclass

from mypy_extensions import i64

from doctrine.kit.sim.grid import x_of, y_of
from doctrine.kit.sim.hashing import fold


@dataclass(frozen=True)
class Start:
    """A body on the board before round 1."""

    id: int
    team: int
    kind: int
    tile: int
    facing: int
    chirality: int
    waypoints: list[int]


@dataclass(frozen=True)
class Layout:
    """The board before round 1: its terrain, cheese and bodies."""

    width: int
    height: int
    symmetry: int
    walls: list[int]
    dirt: list[int]
    mines: list[int]
    cheese: dict[int, int]
    bodies: list[Start]


def digest_layout(layout: Layout) -> i64:
    """Hash the parts of a map that never change."""
    state = fold(fold(fold(0, layout.width), layout.height), layout.symmetry)
    routes = [body.waypoints for body in layout.bodies]
    for tiles in [sorted(layout.walls), sorted(layout.mines), *routes]:
        state = fold(state, len(tiles))
        for tile in tiles:
            state = fold(fold(state, x_of(tile)), y_of(tile))
    return state
