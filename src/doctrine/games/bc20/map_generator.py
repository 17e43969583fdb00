"""Seeded, symmetric maps in five styles, and the named ones made from them."""

from dataclasses import dataclass

from doctrine.games.bc20.maps import DEEP, SoupMap, parse_map, tile_word
from doctrine.games.bc20.rules.constants import CLIMB
from doctrine.kit.battlecode.drafts import (
    DeadEndError,
    Draft,
    MapGenerator,
    Point,
    gap,
    square,
)
from doctrine.kit.sim.random import Random


@dataclass(frozen=True)
class Style:
    """The kind of land that a generated map has."""

    ground: int  # the elevation of the plain, and of the HQs
    tiles_per_hill: int
    tiles_per_lake: int
    soup_per_tile: int
    crags: bool = False
    strait: bool = False  # water between the HQs, which only drones cross


STYLES = {
    "plain": Style(ground=3, tiles_per_hill=400, tiles_per_lake=900, soup_per_tile=10),
    "marsh": Style(ground=2, tiles_per_hill=250, tiles_per_lake=300, soup_per_tile=10),
    "crags": Style(ground=4, tiles_per_hill=200, tiles_per_lake=900, soup_per_tile=8, crags=True),
    "strait": Style(
        ground=3, tiles_per_hill=400, tiles_per_lake=900, soup_per_tile=10, strait=True
    ),
    "barren": Style(ground=4, tiles_per_hill=400, tiles_per_lake=700, soup_per_tile=3),
}

# Each is a style, a seed, a width and a height.
NAMED_MAPS = {
    "saucer": ("plain", 1, 32, 32),
    "skillet": ("plain", 2, 44, 38),
    "platter": ("plain", 3, 60, 52),
    "bisque": ("marsh", 1, 36, 36),
    "gumbo": ("marsh", 2, 52, 44),
    "croutons": ("crags", 1, 38, 38),
    "dumplings": ("crags", 2, 54, 50),
    "ladle": ("strait", 1, 42, 34),
    "tureen": ("strait", 2, 64, 48),
    "gruel": ("barren", 1, 34, 34),
    "broth": ("barren", 2, 48, 48),
}

_YARD = 4  # level ground round an HQ
_CRAG = 30


def _distance_squared(a: Point, b: Point) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


class _Draft(Draft):
    """A map while it is being generated."""

    def __init__(self, style: Style, random: Random, width: int, height: int) -> None:
        super().__init__(random, width, height)
        self.style = style
        apart = min(width, height) * 3 // 5
        self.hq = next(spot for spot in self.spots(5) if gap(spot, self.twin(spot)) >= apart)
        self.yards = self.both(square(self.hq, _YARD))
        self.elevation = dict.fromkeys(self.area, style.ground)
        self.water: set[Point] = set()
        self.soup: dict[Point, int] = {}

    def finish(self, name: str) -> SoupMap:
        area = len(self.area)
        for _ in range(area // self.style.tiles_per_hill // 2 + 1):
            self._raise_hill()
        for _ in range(area // 160 if self.style.crags else 0):
            self._raise_crag()
        for _ in range(area // self.style.tiles_per_lake // 2 + 1):
            self._dig_lake()
        if self.style.strait:
            self._cut_strait()
        walkable = self._walkable()
        if (self.twin(self.hq) in walkable) == self.style.strait:
            raise DeadEndError
        self._spill_soup(walkable)
        cows = [self._spot_in(walkable, 8, 64) for _ in range(self.random.between(1, 3))]
        document = {
            "name": name,
            "rows": [
                " ".join(
                    tile_word(self.elevation[x, y], (x, y) in self.water) for x in range(self.width)
                )
                for y in reversed(range(self.height))
            ],
            "hqs": [{"x": x, "y": y} for x, y in (self.hq, self.twin(self.hq))],
            "cows": [{"x": x, "y": y} for cow in cows for x, y in (cow, self.twin(cow))],
            "soup": [(x, y, amount) for (x, y), amount in sorted(self.soup.items())],
        }
        return parse_map(document, name)

    def _shape(self, point: Point, elevation: int) -> None:
        for each in self.both([point]) - self.yards:
            self.elevation[each] = elevation

    def _raise_hill(self) -> None:
        centre = next(iter(self.spots(0)))
        radius, rise = self.random.between(4, 8), self.random.between(2, 5)
        for point in self.area.intersection(square(centre, radius)):
            lift = rise - (rise + 1) * _distance_squared(point, centre) // radius**2
            self._shape(point, max(self.elevation[point], self.style.ground + lift))

    def _raise_crag(self) -> None:
        x, y = next(spot for spot in self.spots(0) if gap(spot, self.hq) > _YARD + 3)
        dx, dy = (1, 0) if self.random.below(2) else (0, 1)
        for step in range(self.random.between(3, 8)):
            if (point := (x + dx * step, y + dy * step)) in self.area:
                self._shape(point, _CRAG)

    def _dig_lake(self) -> None:
        radius = self.random.between(2, 4)
        hqs = self.both([self.hq])
        centre = next(
            s for s in self.spots(0) if all(gap(s, hq) > _YARD + radius + 3 for hq in hqs)
        )
        for point in self.area.intersection(square(centre, radius + 3)):
            self._slope(point, _distance_squared(point, centre) - radius**2, 2 * radius + 1)

    def _cut_strait(self) -> None:
        rival = self.twin(self.hq)
        span = 2 * round(_distance_squared(self.hq, rival) ** 0.5)
        for point in self.area:
            lean = abs(_distance_squared(point, self.hq) - _distance_squared(point, rival))
            self._slope(point, lean - 3 * span // 2, span)

    def _slope(self, point: Point, inland: int, per_step: int) -> None:
        """Shape a shore: `inland` is 0 at the water's edge, and grows by `per_step` a tile."""
        if point in self.yards:
            return
        if inland <= 0:
            self._shape(point, min(self.elevation[point], -2 if inland > -per_step else DEEP))
            self.water |= self.both([point])
        elif inland <= 2 * per_step:
            self._shape(point, min(self.elevation[point], 1 + (inland - 1) // per_step))

    def _walkable(self) -> set[Point]:
        reached, frontier = {self.hq}, [self.hq]
        while frontier:
            point = frontier.pop()
            for step in self.area.intersection(square(point, 1)) - reached - self.water:
                if abs(self.elevation[step] - self.elevation[point]) <= CLIMB:
                    reached.add(step)
                    frontier.append(step)
        return reached

    def _spot_in(self, tiles: set[Point], nearest: int, farthest: int) -> Point:
        return next(
            spot
            for spot in self.spots(1)
            if spot in tiles
            and nearest <= gap(spot, self.hq) <= farthest
            and gap(spot, self.twin(self.hq)) >= nearest
        )

    def _spill_soup(self, walkable: set[Point]) -> None:
        """Each HQ has one field in sight, and the rest must be found."""
        fields = 2 + len(self.area) // 700
        for number in range(fields):
            centre = self._spot_in(walkable, *((4, 5) if number == 0 else (8, 64)))
            tiles = [p for p in square(centre, 1) if p in walkable and self.random.below(4)]
            for point in self.both(tiles):
                share = self.style.soup_per_tile * len(self.area) // (2 * fields * len(tiles))
                self.soup[point] = self.soup.get(point, 0) + share // 10 * 10


GENERATOR = MapGenerator("bc20 map", STYLES, NAMED_MAPS, (32, 64), _Draft)
