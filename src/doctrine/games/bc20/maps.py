"""The map document: what people edit, what replays hold, and what makes one playable."""

import re
from collections.abc import Iterator
from functools import cached_property
from statistics import mode
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.events import Happening
from doctrine.games.bc20.rules.house_rules import HouseRules
from doctrine.games.bc20.rules.layout import Layout, Start
from doctrine.games.bc20.rules.ruin import raise_water
from doctrine.games.bc20.rules.world import World
from doctrine.kit.map_reading import refuse_unplayable, validated_map
from doctrine.kit.sim.grid import NEIGHBOURS, steps_between, tile_at, x_of, y_of
from doctrine.kit.sim.symmetry import SYMMETRIES, SYMMETRY_NAMES, mirrored
from doctrine.kit.text import plural, quoted
from doctrine.kit.typed_model import Number, TypedModel, Word, listed

SHORTEST_SIDE, LONGEST_SIDE = 32, 64
DEEP = -(2**30)
_TILE = re.compile(r"~|~?[+-]?[0-9]{1,10}")
_TILE_FORMS = "write an elevation such as 3 or -2, ~-2 if it is flooded, or ~ for deep water"
_NEAR = 12  # steps within which soup counts as an HQ's own

Coordinate = Annotated[Number, Field(ge=0, lt=LONGEST_SIDE)]
Amount = Annotated[Number, Field(ge=0, le=10**6)]


class Place(TypedModel):
    """Where an HQ or a cow starts."""

    x: Coordinate
    y: Coordinate
    id: Annotated[Number, Field(ge=0, le=10_000)] | None = None


class SoupMap(TypedModel):
    """A bc20 map, as its file holds it."""

    format: Annotated[Number, Field(ge=1, le=1)] = 1
    game: Annotated[Literal["bc20"], Word] = "bc20"
    name: Annotated[str, StringConstraints(min_length=1, max_length=64)]
    rows: list[str] = Field(min_length=SHORTEST_SIDE, max_length=LONGEST_SIDE)  # north first
    hqs: tuple[Place, Place]
    cows: list[Place] = Field([], max_length=200)
    soup: list[Annotated[tuple[Coordinate, Coordinate, Amount], listed("x", "y", "amount")]] = (
        Field([])
    )

    def document(self) -> dict[str, Any]:
        members = self.model_dump(mode="json", exclude_defaults=True)
        return {"format": self.format, "game": self.game, **members}

    def card(self, rules: HouseRules | None = None, round_limit: int = c.ROUND_LIMIT) -> str:
        layout = self.layout
        home, rival = (tile_at(hq.x, hq.y) for hq in self.hqs)
        near = [
            f"{sum(n for tile, n in layout.soup.items() if steps_between(hq, tile) <= _NEAR):,}"
            for hq in (home, rival)
        ]
        rounds = self.flood_rounds(rules, round_limit)
        floods = [f"in round {each}" if each else "never" for each in rounds]
        on_foot = "" if self.has_a_way_on_foot() else ", with no way on foot"
        return (
            f"{layout.width}x{layout.height}, {len(layout.flooded) / len(layout.elevation):.0%} "
            f"water, {plural(len(self.cows), 'cow')}; each HQ is at elevation "
            f"{layout.elevation[home]} and floods {_by_side(*floods)} if left alone; HQs "
            f"{steps_between(home, rival)} tiles apart{on_foot}; {sum(layout.soup.values()):,} "
            f"soup, {_by_side(*near)} of it within {_NEAR} tiles of each HQ"
        )

    def has_a_way_on_foot(self) -> bool:
        heights, flooded = self.layout.elevation, self.layout.flooded
        home, rival = (tile_at(hq.x, hq.y) for hq in self.hqs)
        reached, frontier = {home}, [home]
        while frontier:
            tile = frontier.pop()
            for step in (tile + offset for offset in NEIGHBOURS):
                is_open = step in heights and step not in flooded and step not in reached
                if is_open and abs(heights[step] - heights[tile]) <= c.CLIMB:
                    reached.add(step)
                    frontier.append(step)
        return rival in reached

    def flood_rounds(
        self, rules: HouseRules | None = None, round_limit: int = c.ROUND_LIMIT
    ) -> list[int | None]:
        """Ask the rules when each HQ drowns if nobody acts."""
        world = World(self.layout, 0, rules)
        while world.round < round_limit - 1:
            world.round += 1
            raise_water(world)
        lost = {each.team: each.round for each in world.moments if each.what is Happening.HQ_LOST}
        return [lost.get(team) for team in (c.TEAM_A, c.TEAM_B)]

    @cached_property
    def layout(self) -> Layout:
        words = {
            tile_at(x, y): word
            for y, row in enumerate(reversed(self.rows))
            for x, word in enumerate(row.split())
        }
        teams = [c.TEAM_A, c.TEAM_B] + [c.NEUTRAL] * len(self.cows)
        starts = [
            Start(
                id=position if place.id is None else place.id,
                team=team,
                kind=c.COW if team == c.NEUTRAL else c.HQ,
                tile=tile_at(place.x, place.y),
            )
            for position, (place, team) in enumerate(
                zip([*self.hqs, *self.cows], teams, strict=True)
            )
        ]
        return Layout(
            width=len(self.rows[0].split()),
            height=len(self.rows),
            elevation={tile: int(word.lstrip("~") or DEEP) for tile, word in words.items()},
            flooded=frozenset(tile for tile, word in words.items() if word.startswith("~")),
            soup={tile_at(x, y): amount for x, y, amount in self.soup},
            starts=sorted(starts, key=lambda start: start.id),
        )


def _by_side(a: str, b: str) -> str:
    return a if a == b else f"{a} (side A) or {b} (side B)"


def tile_word(elevation: int, flooded: bool) -> str:
    if not flooded:
        return str(elevation)
    return "~" if elevation == DEEP else f"~{elevation}"


def parse_map(document: object, source: str) -> SoupMap:
    game_map = validated_map(SoupMap, document, source, "bc20")
    for check in (_row_problems, _content_problems, _symmetry_problems):  # each relies on the last
        refuse_unplayable(source, check(game_map))
    return game_map


def _place(tile: int) -> str:
    return f"({x_of(tile)}, {y_of(tile)})"


def _row_problems(game_map: SoupMap) -> Iterator[str]:
    rows = [row.split() for row in game_map.rows]
    width = mode(map(len, rows))
    if not SHORTEST_SIDE <= width <= LONGEST_SIDE:
        yield (
            f"the rows have {plural(width, 'tile')}; a side has {SHORTEST_SIDE} to {LONGEST_SIDE}, "
            "with spaces between them."
        )
    for index, words in enumerate(rows):
        if len(words) != width:
            yield f"rows[{index}] has {len(words)} tiles and most have {width}; even them."
        for word in dict.fromkeys(words):
            if not _TILE.fullmatch(word):
                yield f"rows[{index}] holds {quoted(word)}; {_TILE_FORMS}."
            elif not DEEP <= int(word.lstrip("~") or 0) < -DEEP:
                yield f"rows[{index}] holds {word}; elevations run from {DEEP} to {-DEEP - 1}."


def _content_problems(game_map: SoupMap) -> Iterator[str]:
    layout = game_map.layout
    taken: set[int] = set()
    for start in layout.starts:
        if start.tile not in layout.elevation or start.tile in layout.flooded | taken:
            yield f"the {c.KIND_NAMES[start.kind]} at {_place(start.tile)} needs a dry, empty tile."
        taken.add(start.tile)
    if len({start.id for start in layout.starts}) < len(layout.starts):
        yield "two of the HQs and cows have the same id; change one, or leave all ids out."
    for tile in sorted(layout.soup.keys() - layout.elevation.keys()):
        yield f"the soup at {_place(tile)} is off the map."
    if len(layout.soup) < len(game_map.soup):
        yield "soup: a tile is given more than once; keep one."


def _symmetry_problems(game_map: SoupMap) -> Iterator[str]:
    """Robots find the rival by symmetry, so the HQs and the elevations must have one."""
    layout = game_map.layout
    home, rival = (tile_at(hq.x, hq.y) for hq in game_map.hqs)

    def twin(tile: int, symmetry: int) -> int:
        return mirrored(tile, symmetry, layout.width, layout.height)

    misfits = {
        symmetry: [
            t for t, e in layout.elevation.items() if e > layout.elevation[twin(t, symmetry)]
        ]
        for symmetry in SYMMETRIES
        if twin(home, symmetry) == rival
    }
    if not misfits:
        places = " or ".join(dict.fromkeys(_place(twin(home, each)) for each in SYMMETRIES))
        yield f"the second HQ must mirror the first: put it at {places}."
        return
    symmetry = min(misfits, key=lambda each: len(misfits[each]))
    for tile in misfits[symmetry]:
        yield (
            f"{_place(tile)} and its {SYMMETRY_NAMES[symmetry]} twin "
            f"{_place(twin(tile, symmetry))} need the same elevation."
        )
