"""Seeded, symmetric maps in five styles, and the named ones made from them."""

from dataclasses import dataclass

from doctrine.games.bc21.maps import CampaignMap, parse_map
from doctrine.kit.battlecode.drafts import Draft, MapGenerator, Point, gap, square
from doctrine.kit.sim.random import Random


@dataclass(frozen=True)
class Style:
    """How many Centers and bogs one kind of generated map has."""

    homes: int  # Centers a side
    tiles_per_neutral_pair: int
    tiles_per_bog: int
    home_tenths: int = 10  # the passability under a Center, which sets how fast it builds


STYLES = {
    "duel": Style(homes=1, tiles_per_neutral_pair=10_000, tiles_per_bog=260),
    "swing": Style(homes=1, tiles_per_neutral_pair=550, tiles_per_bog=220, home_tenths=8),
    "bloc": Style(homes=3, tiles_per_neutral_pair=1500, tiles_per_bog=300),
    "boggy": Style(homes=2, tiles_per_neutral_pair=1000, tiles_per_bog=70, home_tenths=7),
    "sleepy": Style(homes=1, tiles_per_neutral_pair=800, tiles_per_bog=200, home_tenths=3),
}

# Each is a style, a seed, a width and a height.
NAMED_MAPS = {
    "townhall": ("duel", 1, 32, 32),
    "runoff": ("duel", 2, 50, 44),
    "caucus": ("swing", 1, 38, 38),
    "primary": ("swing", 2, 52, 48),
    "heartland": ("swing", 3, 64, 60),
    "coalition": ("bloc", 1, 48, 44),
    "landslide": ("bloc", 2, 64, 64),
    "mudsling": ("boggy", 1, 40, 40),
    "quagmire": ("boggy", 2, 58, 52),
    "filibuster": ("sleepy", 1, 36, 42),
    "recount": ("sleepy", 2, 54, 54),
}

_CENTER_SPACING = 8


class _Draft(Draft):
    """A map while it is being generated."""

    def __init__(self, style: Style, random: Random, width: int, height: int) -> None:
        super().__init__(random, width, height)
        self.style = style
        self.tenths = dict.fromkeys(self.area, 10)
        self.taken: list[Point] = []

    def finish(self, name: str) -> CampaignMap:
        style, random = self.style, self.random
        for _ in range(len(self.area) // style.tiles_per_bog):
            self._sink_bog()
        homes: list[Point] = []
        for _ in range(style.homes):
            homes.append(self._place_center(homes, min(self.width, self.height) // 2))
        centers = [
            (p, team, 150) for home in homes for p, team in ((home, "a"), (self.twin(home), "b"))
        ]
        for _ in range(len(self.area) // style.tiles_per_neutral_pair):
            place, price = self._place_center([], _CENTER_SPACING), 10 * random.between(7, 50)
            centers += [(place, "neutral", price), (self.twin(place), "neutral", price)]
        document = {
            "name": name,
            "origin": [random.between(10_000, 30_000) for _ in range(2)],
            "rows": [
                " ".join(f"{self.tenths[x, y] / 10:g}" for x in range(self.width))
                for y in reversed(range(self.height))
            ],
            "centers": [
                {"x": x, "y": y, "team": team, "influence": influence}
                for (x, y), team, influence in centers
            ],
        }
        return parse_map(document, name)

    def _sink_bog(self) -> None:
        x, y = centre = next(iter(self.spots(0)))
        radius, depth = self.random.between(2, 6), self.random.between(5, 12)
        for point in self.area.intersection(square(centre, radius)):
            distance = (point[0] - x) ** 2 + (point[1] - y) ** 2
            tenths = max(1, 10 - depth + depth * distance // radius**2)
            for each in self.both([point]):
                self.tenths[each] = min(self.tenths[each], tenths)

    def _place_center(self, comrades: list[Point], from_rivals: int) -> Point:
        place = next(
            spot
            for spot in self.spots(3)
            if all(gap(spot, self.twin(each)) >= from_rivals for each in (spot, *comrades))
            and all(gap(spot, other) >= _CENTER_SPACING for other in self.taken)
        )
        for each in (place, self.twin(place)):
            self.taken.append(each)
            self.tenths[each] = self.style.home_tenths
        return place


GENERATOR = MapGenerator("bc21 map", STYLES, NAMED_MAPS, (32, 64), _Draft)
