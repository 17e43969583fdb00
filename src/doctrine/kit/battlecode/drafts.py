"""Parts for generators of seeded, symmetric maps."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import count, product
from typing import Generic, Protocol, TypeVar

from doctrine._util.text import find_name
from doctrine.errors import MapError
from doctrine.kit.sim.random import Random, derive_seed
from doctrine.kit.sim.symmetry import HORIZONTAL, VERTICAL

Point = tuple[int, int]
MapT = TypeVar("MapT")
MapT_co = TypeVar("MapT_co", covariant=True)
StyleT = TypeVar("StyleT")

_SMALL_SIDES = 5


class DeadEndError(Exception):
    """This draft cannot be finished; the next attempt starts afresh."""


class Sketch(Protocol[MapT_co]):
    """A year's own draft, as the generator sees it."""

    def finish(self, name: str) -> MapT_co: ...


class MapGenerator(Generic[StyleT, MapT]):
    """Makes a year's maps from a style and a seed."""

    def __init__(
        self,
        label: str,  # part of every seed
        styles: Mapping[str, StyleT],
        named: Mapping[str, tuple[str, int, int, int]],  # a style, a seed, a width and a height
        side_range: tuple[int, int],
        draft: Callable[[StyleT, Random, int, int], Sketch[MapT]],
    ) -> None:
        self._label, self._styles, self.named = label, styles, named
        self._side_range, self._draft = side_range, draft
        self.find = lru_cache(maxsize=64)(self._find)

    def _find(self, typed: str) -> MapT | None:
        """Make a named map, or one called STYLE-SEED, such as mazy-7."""
        if name := find_name(typed, self.named):
            style, seed, width, height = self.named[name]
            return self.generate(style, seed, (width, height), name)
        found = re.fullmatch(rf"({'|'.join(self._styles)})-([0-9]{{1,15}})", typed.strip().lower())
        return None if found is None else self.generate(found[1], int(found[2]))

    def small(self, seed: int) -> MapT:
        """Make a map of any style, of about the least size."""
        random, styles = Random(derive_seed(self._label, "small", seed)), list(self._styles)
        width, height = (self._side_range[0] + random.below(_SMALL_SIDES) for _ in range(2))
        style = styles[random.below(len(styles))]
        return self.generate(style, seed, (width, height), f"small {style}")

    def generate(self, style: str, seed: int, size: Point | None = None, name: str = "") -> MapT:
        for attempt in count():
            random = Random(derive_seed(self._label, style, seed, attempt))
            width, height = size or (random.between(*self._side_range) for _ in range(2))
            with suppress(DeadEndError, MapError):
                draft = self._draft(self._styles[style], random, width, height)
                return draft.finish(name or f"{style}-{seed}")
        raise AssertionError


def gap(a: Point, b: Point) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def square(centre: Point, radius: int) -> list[Point]:
    span = range(-radius, radius + 1)
    return [(centre[0] + dx, centre[1] + dy) for dx, dy in product(span, span)]


class Draft:
    """A symmetric map that is being generated."""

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
