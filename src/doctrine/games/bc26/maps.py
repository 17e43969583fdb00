"""The map document: what people edit, what replays hold, and what makes one playable."""

from collections.abc import Iterator
from itertools import chain, combinations
from statistics import mode
from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    StringConstraints,
)

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.geometry import disc, footprint
from doctrine.games.bc26.rules.layout import Layout, Start
from doctrine.kit.map_reading import refuse_unplayable, validated_map
from doctrine.kit.sim.grid import (
    DIRECTION_NAMES,
    distance_squared,
    steps_between,
    tile_at,
    x_of,
    y_of,
)
from doctrine.kit.sim.symmetry import SYMMETRY_NAMES, mirrored
from doctrine.kit.text import plural, quoted
from doctrine.kit.typed_model import Number, TypedModel, Word

FLOOR, WALL, DIRT, MINE, BURIED_MINE = ".#%*@"
LEGEND = f"{FLOOR} floor, {WALL} wall, {DIRT} dirt, {MINE} mine, {BURIED_MINE} mine under dirt"
SHORTEST_SIDE, LONGEST_SIDE = 20, 60
MINE_SPACING = 25
MINE_CLEARING = 8


Coordinate = Annotated[Number, Field(ge=0, lt=LONGEST_SIDE)]
Facing = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", "center"
]


class KingStart(TypedModel):
    """Where and how a king stands before round 1."""

    x: Coordinate
    y: Coordinate
    facing: Annotated[Facing, Word] = "center"
    chirality: Annotated[Number, Field(ge=0, le=1)] = 0
    id: Annotated[Number, Field(ge=0, le=10_000)] | None = None


class CatStart(KingStart):
    """Where a cat starts, and the waypoints that it walks between."""

    waypoints: list[tuple[Coordinate, Coordinate]] = Field(min_length=1, max_length=100)


class RatMap(TypedModel):
    """A bc26 map, as its file holds it."""

    format: Annotated[Number, Field(ge=1, le=1)] = 1
    game: Annotated[Literal["bc26"], Word] = "bc26"
    name: Annotated[str, StringConstraints(min_length=1, max_length=64)]
    symmetry: Annotated[Literal["rotational", "horizontal", "vertical"], Word]
    rows: list[str] = Field(min_length=SHORTEST_SIDE, max_length=LONGEST_SIDE)  # north first
    kings: tuple[KingStart, KingStart]
    cats: list[CatStart] = Field([], max_length=100)
    cheese: list[tuple[Coordinate, Coordinate, Annotated[Number, Field(ge=0, le=10_000)]]] = Field(
        []
    )

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def tiles_of(self, symbols: str) -> list[int]:
        return [
            tile_at(x, y)
            for y, row in enumerate(reversed(self.rows))
            for x, symbol in enumerate(row)
            if symbol in symbols
        ]

    def document(self) -> dict[str, Any]:
        members = self.model_dump(mode="json", exclude_defaults=True)
        return {"format": self.format, "game": self.game, **members}

    def card(self) -> str:
        area = self.width * self.height
        layout = self.layout()
        home, rival = (tile_at(king.x, king.y) for king in self.kings)
        nearest = min((steps_between(home, mine) for mine in layout.mines), default=None)
        return (
            f"{self.width}x{self.height}, {len(layout.walls) / area:.0%} walls, "
            f"{len(layout.dirt) / area:.0%} dirt, {plural(len(self.cats), 'cat')}, "
            f"{plural(len(layout.mines), 'mine')}"
            + ("" if nearest is None else f" (the nearest {nearest} tiles from a king)")
            + f", kings {steps_between(home, rival)} tiles apart"
        )

    def layout(self) -> Layout:
        starts = [*self.cats, *self.kings]
        teams = [c.NEUTRAL] * len(self.cats) + [c.TEAM_A, c.TEAM_B]
        bodies = [
            Start(
                id=position + 1 if start.id is None else start.id,
                team=team,
                kind=c.CAT if team == c.NEUTRAL else c.KING,
                tile=tile_at(start.x, start.y),
                facing=DIRECTION_NAMES.index(start.facing),
                chirality=start.chirality,
                waypoints=[tile_at(x, y) for x, y in getattr(start, "waypoints", [])],
            )
            for position, (start, team) in enumerate(zip(starts, teams, strict=True))
        ]
        return Layout(
            width=self.width,
            height=self.height,
            symmetry=SYMMETRY_NAMES.index(self.symmetry),
            walls=self.tiles_of(WALL),
            dirt=self.tiles_of(DIRT + BURIED_MINE),
            mines=self.tiles_of(MINE + BURIED_MINE),
            cheese={tile_at(x, y): amount for x, y, amount in self.cheese},
            bodies=sorted(bodies, key=lambda body: body.id),
        )


def parse_map(document: object, source: str) -> RatMap:
    game_map = validated_map(RatMap, document, source, "bc26")
    refuse_unplayable(source, _row_problems(game_map))
    layout = game_map.layout()
    checks = _symmetry_problems(game_map), _terrain_problems(layout), _body_problems(layout)
    repeats = len(layout.cheese) < len(game_map.cheese)
    repeated = ["cheese: a tile is given more than once; keep one."] if repeats else []
    refuse_unplayable(source, chain(*checks, repeated))
    return game_map


def _place(tile: int) -> str:
    return f"({x_of(tile)}, {y_of(tile)})"


def _row_problems(game_map: RatMap) -> Iterator[str]:
    width = mode(map(len, game_map.rows))
    if not SHORTEST_SIDE <= width <= LONGEST_SIDE:
        yield f"the rows have {width} tiles; a side has {SHORTEST_SIDE} to {LONGEST_SIDE}."
    for index, row in enumerate(game_map.rows):
        if len(row) != width:
            yield f"rows[{index}] has {len(row)} tiles and most have {width}; even them."
        for symbol in sorted(set(row) - {FLOOR, WALL, DIRT, MINE, BURIED_MINE}):
            yield f"rows[{index}] holds {quoted(symbol)}; the tiles are {LEGEND}."


def _symmetry_problems(game_map: RatMap) -> Iterator[str]:
    symmetry = SYMMETRY_NAMES.index(game_map.symmetry)
    for symbol in (WALL, DIRT, MINE, BURIED_MINE):
        tiles = set(game_map.tiles_of(symbol))
        for tile in sorted(tiles):
            twin = mirrored(tile, symmetry, game_map.width, game_map.height)
            if twin not in tiles:
                row = game_map.height - 1 - y_of(twin)
                yield (
                    f"{symbol} at {_place(tile)} needs a {game_map.symmetry} twin at "
                    f"{_place(twin)}: character {x_of(twin) + 1} of rows[{row}]."
                )


def _terrain_problems(layout: Layout) -> Iterator[str]:
    area = layout.width * layout.height
    for name, tiles, percent in (("walls", layout.walls, 20), ("dirt", layout.dirt, 50)):
        if 100 * len(tiles) >= percent * area:
            yield f"{name}: {len(tiles) / area:.1%} of the map; keep it under {percent}%."
    for one, other in combinations(layout.mines, 2):
        if distance_squared(one, other) < MINE_SPACING:
            yield f"the mines at {_place(one)} and {_place(other)} must be 5 or more tiles apart."
    walls = set(layout.walls)
    for mine in layout.mines:
        if any(mine + offset in walls for offset in disc(MINE_CLEARING, 0)):
            yield f"the mine at {_place(mine)} needs the 5x5 tiles round it free of walls."


def _body_problems(layout: Layout) -> Iterator[str]:
    def on_map(tile: int) -> bool:
        return 0 <= x_of(tile) < layout.width and 0 <= y_of(tile) < layout.height

    walls = set(layout.walls)
    taken: set[int] = set()
    for body in layout.bodies:
        noun = "cat" if body.kind == c.CAT else "king"
        tiles = {body.tile + offset for offset in footprint(body.kind, 0)}
        if not all(map(on_map, tiles)) or tiles & walls or tiles & taken:
            size = "2x2 tiles north-east from" if body.kind == c.CAT else "3x3 tiles round"
            yield (
                f"the {noun} needs the {size} {_place(body.tile)} on the map "
                "and clear of walls and other bodies."
            )
        taken |= tiles
        for waypoint in body.waypoints:
            if not on_map(waypoint):
                yield f"the waypoint {_place(waypoint)} is off the map."
    if len({body.id for body in layout.bodies}) < len(layout.bodies):
        yield "two bodies have the same id; change one, or leave all ids out."
    for tile in layout.cheese:
        if not on_map(tile) or tile in walls:
            yield f"the cheese at {_place(tile)} is off the map or in a wall."
