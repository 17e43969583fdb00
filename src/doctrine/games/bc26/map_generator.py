"""Seeded, symmetric maps in five styles, and the named ones made from them."""

from dataclasses import dataclass

from doctrine.games.bc26.maps import DIRT, FLOOR, MINE, WALL, RatMap, parse_map
from doctrine.kit.battlecode.drafts import (
    DeadEndError,
    Draft,
    MapGenerator,
    Point,
    gap,
    square,
)
from doctrine.kit.sim.grid import DX, DY
from doctrine.kit.sim.random import Random
from doctrine.kit.sim.symmetry import SYMMETRY_NAMES


@dataclass(frozen=True)
class Style:
    """How much wall, dirt and cheese a family of generated maps has."""

    wall_percent: int
    dirt_percent: int
    tiles_per_mine: int
    maze: bool = False


STYLES = {
    "open": Style(wall_percent=3, dirt_percent=5, tiles_per_mine=230),
    "mazy": Style(wall_percent=17, dirt_percent=4, tiles_per_mine=230, maze=True),
    "dirty": Style(wall_percent=5, dirt_percent=33, tiles_per_mine=230),
    "rich": Style(wall_percent=7, dirt_percent=8, tiles_per_mine=110),
    "starved": Style(wall_percent=7, dirt_percent=8, tiles_per_mine=800),
}

# Each is a style, a seed, a width and a height.
NAMED_MAPS = {
    "barnyard": ("open", 1, 32, 32),
    "meadow": ("open", 2, 44, 40),
    "prairie": ("open", 3, 60, 52),
    "crawlspace": ("mazy", 1, 36, 36),
    "sewers": ("mazy", 2, 52, 44),
    "catacombs": ("mazy", 3, 60, 60),
    "compost": ("dirty", 1, 34, 38),
    "molehill": ("dirty", 2, 48, 48),
    "pantry": ("rich", 1, 30, 30),
    "creamery": ("rich", 2, 50, 42),
    "belfry": ("starved", 1, 30, 40),
    "wasteland": ("starved", 2, 54, 48),
}

_MAZE_CELL = 6
_CAT_KING_GAP = 9


class _Draft(Draft):
    """A map while it is being generated."""

    def __init__(self, style: Style, random: Random, width: int, height: int) -> None:
        super().__init__(random, width, height)
        self.style = style
        self.king = self._place_king()
        self.mines = self._place_mines()
        self.routes = [self._cat_route() for _ in range(3 if width * height >= 2300 else 2)]
        waypoints = [point for route in self.routes for point in route]
        self.clearings = self.both(
            square(self.king, 3)
            + [tile for mine in self.mines for tile in square(mine, 2)]
            + [tile for point in waypoints for tile in square(point, 1)]
        )
        self.walls: set[Point] = set()
        self.dirt: set[Point] = set()

    def finish(self, name: str) -> RatMap:
        if self.style.maze:
            self._build_maze()
        else:
            self._scatter_walls()
        self._heap_dirt()
        self._check_connected()
        rival = self.twin(self.king)
        document = {
            "name": name,
            "symmetry": SYMMETRY_NAMES[self.symmetry],
            "rows": [
                "".join(self._symbol((x, y)) for x in range(self.width))
                for y in reversed(range(self.height))
            ],
            "kings": [
                {"x": self.king[0], "y": self.king[1]},
                {"x": rival[0], "y": rival[1], "chirality": 1},
            ],
            "cats": [cat for route in self.routes for cat in self._cat_pair(route)],
        }
        return parse_map(document, name)

    def _symbol(self, point: Point) -> str:
        if point in self.walls:
            return WALL
        return DIRT if point in self.dirt else MINE if point in self.mines else FLOOR

    def _place_king(self) -> Point:
        apart = min(self.width, self.height) * 3 // 5
        return next(spot for spot in self.spots(3) if gap(spot, self.twin(spot)) >= apart)

    def _place_mines(self) -> set[Point]:
        pairs = max(1, round(self.width * self.height / self.style.tiles_per_mine / 2))
        mines: set[Point] = set()
        for number in range(pairs):
            farthest = 10 if number == 0 else 60  # each king has one mine that it can hold
            mine = next(
                spot
                for spot in self.spots(3)
                if 4 <= gap(spot, self.king) <= farthest
                and gap(spot, self.twin(self.king)) >= 4
                and all(gap(spot, other) >= 6 for other in (*mines, self.twin(spot)))
            )
            mines |= self.both([mine])
        return mines

    def _cat_route(self) -> list[Point]:
        route: list[Point] = []
        for _ in range(self.random.between(3, 5)):
            waypoint = next(
                spot
                for spot in self.spots(2)
                if all(gap(spot, king) >= _CAT_KING_GAP for king in self.both([self.king]))
                and gap(spot, self.twin(spot)) >= 4
                and (not route or 5 <= gap(spot, route[-1]) <= 16)
            )
            route.append(waypoint)
        return route

    def _cat_pair(self, route: list[Point]) -> list[dict[str, object]]:
        x, y = route[0]
        corners = [self.twin((x, y)), self.twin((x + 1, y + 1))]
        return [
            {"x": x, "y": y, "waypoints": route},
            {
                "x": min(corner[0] for corner in corners),
                "y": min(corner[1] for corner in corners),
                "chirality": 1,
                "waypoints": [self.twin(point) for point in route],
            },
        ]

    def _wants(self, tiles: set[Point], percent: int) -> bool:
        return 100 * len(tiles) < percent * len(self.area)

    def _scatter_walls(self) -> None:
        for x, y in self.spots(0):
            if not self._wants(self.walls, self.style.wall_percent):
                return
            if self.random.below(4) == 0:
                piece = square((x, y), 1)
            else:
                dx, dy = (1, 0) if self.random.below(2) else (0, 1)
                piece = [(x + dx * n, y + dy * n) for n in range(self.random.between(3, 9))]
            self.walls |= self.both(piece) - self.clearings

    def _build_maze(self) -> None:
        """Raise the sides of a lattice's cells in random order, some with a rat-sized door."""
        middle_x, middle_y = self.width // 2, self.height // 2
        sides = [
            [(x + dx * n, y + dy * n) for n in range(_MAZE_CELL + 1)]
            for x in range(middle_x % _MAZE_CELL - _MAZE_CELL // 2, self.width, _MAZE_CELL)
            for y in range(middle_y % _MAZE_CELL - _MAZE_CELL // 2, self.height, _MAZE_CELL)
            for dx, dy in ((1, 0), (0, 1))
        ]
        while sides and self._wants(self.walls, self.style.wall_percent):
            side = sides.pop(self.random.below(len(sides)))
            if self.both(side[1:-1]) & self.walls:
                continue
            if self.random.below(3) == 0:
                door = self.random.between(2, 3)
                del side[door : door + 2]
            self.walls |= self.both(side) - self.clearings

    def _heap_dirt(self) -> None:
        for spot in self.spots(0):
            if not self._wants(self.dirt, self.style.dirt_percent):
                return
            reach = self.random.between(2, 4 + self.style.dirt_percent // 2)
            heap = [
                (x, y)
                for x, y in square(spot, 4)
                if (x - spot[0]) ** 2 + (y - spot[1]) ** 2 <= reach
            ]
            self.dirt |= self.both(heap) - self.clearings - self.walls

    def _check_connected(self) -> None:
        """A cat-sized way must join the kings, the mines and the waypoints."""
        floor = self.area - self.walls
        room = {(x, y) for x, y in floor if {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= floor}
        frontier = [self.king]
        while frontier:
            x, y = frontier.pop()
            for step in ((x + DX[d], y + DY[d]) for d in (0, 2, 4, 6)):
                if step in room:
                    room.remove(step)
                    frontier.append(step)
        if room & self.both([self.king, *self.mines, *(p for r in self.routes for p in r)]):
            raise DeadEndError


GENERATOR = MapGenerator("bc26 map", STYLES, NAMED_MAPS, (30, 60), _Draft)
