"""Parts for generators of seeded, symmetric maps."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import count, product
from typing import TypeVar

from doctrine.errors import MapError
from doctrine.sim.random import Random, derive_seed
from doctrine.sim.symmetry import HORIZONTAL, VERTICAL
from doctrine.text import find_name

Point = tuple[int, int]
MapT = TypeVar("MapT")


class DeadEndError(Exception):
    """This draft cannot be finished; the next attempt starts afresh."""


def find_recipe(
    typed: str, named: Mapping[str, tuple[str, int, int, int]], styles: Iterable[str]
) -> tuple[str, int, Point | None, str | None] | None:
    """Give the style, seed, size and name of a named map, or of STYLE-SEED, such as mazy-7."""
    if name := find_name(typed, named):
        style, seed, width, height = named[name]
        return style, seed, (width, height), name
    found = re.fullmatch(rf"({'|'.join(styles)})-([0-9]{{1,15}})", typed.strip().lower())
    return None if found is None else (found[1], int(found[2]), None, None)


def first_success(attempt: Callable[[Random], MapT], *labels: str | int) -> MapT:
    for number in count():
        try:
            return attempt(Random(derive_seed(*labels, number)))
        except (DeadEndError, MapError):
            continue
    raise AssertionError


def gap(a: Point, b: Point) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def square(centre: Point, radius: int) -> list[Point]:
    span = range(-radius, radius + 1)
    return [(centre[0] + dx, centre[1] + dy) for dx, dy in product(span, span)]


class Draft:
    def __init__(self, random: Random, width: int, height: int) -> None:
        self.random, self.width, self.height = random, width, height
        self.symmetry = random.below(3)
        self.area = set(product(range(width), range(height)))

    def twin(self, point: Point) -> Point:
        x, y = point
        return (
            x if self.symmetry == HORIZONTAL else self.width - 1 - x,
            y if self.symmetry == VERTICAL else self.height - 1 - y,
        )

    def both(self, points: Iterable[Point]) -> set[Point]:
        return {each for point in points for each in (point, self.twin(point))} & self.area

    def spots(self, margin: int) -> Iterable[Point]:
        """Offer random tiles for a while, then give the draft up."""
        for _ in range(400):
            yield (
                self.random.between(margin, self.width - 1 - margin),
                self.random.between(margin, self.height - 1 - margin),
            )
        raise DeadEndError
