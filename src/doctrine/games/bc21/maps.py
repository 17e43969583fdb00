"""The map document: what people edit, what replays hold, and what makes one playable."""

import re
from collections.abc import Iterator
from functools import cached_property
from statistics import fmean, mode
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.layout import Layout, Start
from doctrine.kit.map_reading import refuse_unplayable, validated_map
from doctrine.kit.sim.grid import steps_between, tile_at
from doctrine.kit.text import plural, quoted
from doctrine.kit.typed_model import Number, TypedModel, Word

SHORTEST_SIDE, WIDEST, TALLEST = 20, 96, 64
TEAMS = ("a", "b", "neutral")
_PASSABILITY = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")

OriginCoordinate = Annotated[Number, Field(ge=1000, le=60_000)]


class CenterStart(TypedModel):
    """A Center as a map file lists it."""

    x: Annotated[Number, Field(ge=0)]
    y: Annotated[Number, Field(ge=0)]
    team: Annotated[Literal["a", "b", "neutral"], Word]
    influence: Annotated[Number, Field(ge=0, le=1_000_000)] = 150


class CampaignMap(TypedModel):
    """A bc21 map as its file holds it: the ground and the Centers."""

    format: Annotated[Number, Field(ge=1, le=1)] = 1
    game: Annotated[Literal["bc21"], Word] = "bc21"
    name: Annotated[str, StringConstraints(min_length=1, max_length=64)]
    origin: tuple[OriginCoordinate, OriginCoordinate]
    rows: list[str] = Field(min_length=SHORTEST_SIDE, max_length=TALLEST)  # north first
    centers: list[CenterStart] = Field(max_length=40)

    def document(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def card(self) -> str:
        layout = self.layout
        homes, rivals, neutrals = (
            [s for s in layout.starts if s.team == team] for team in range(3)
        )
        apart = min(steps_between(home.tile, rival.tile) for home in homes for rival in rivals)
        sides = [_side(layout, own, neutrals) for own in (homes, rivals)]
        starts = f"each side has {sides[0]}"
        if sides[0] != sides[1]:
            starts = f"side A has {sides[0]}; side B has {sides[1]}"
        prices = sorted({start.influence for start in neutrals})
        span = " to ".join(map(str, dict.fromkeys(prices[:1] + prices[-1:])))
        return (
            f"{layout.width}x{layout.height}, mean passability "
            f"{fmean(layout.passability.values()):.2f}, rivals {apart} tiles apart, "
            f"{plural(len(neutrals), 'neutral Center')}{span and f' of {span} influence'}; {starts}"
        )

    @cached_property
    def layout(self) -> Layout:
        return Layout(
            width=len(self.rows[0].split()),
            height=len(self.rows),
            origin=self.origin,
            passability={
                tile_at(x, y): float(word)
                for y, row in enumerate(reversed(self.rows))
                for x, word in enumerate(row.split())
            },
            starts=[
                Start(TEAMS.index(center.team), tile_at(center.x, center.y), center.influence)
                for center in self.centers
            ],
        )


def _side(layout: Layout, own: list[Start], neutrals: list[Start]) -> str:
    pace = fmean(layout.passability[start.tile] for start in own)
    influence = sum(start.influence for start in own)
    told = f"{plural(len(own), 'Center')} with {influence:,} influence on passability {pace:.2f}"
    steps = [steps_between(home.tile, neutral.tile) for home in own for neutral in neutrals]
    return f"{told}, {plural(min(steps), 'tile')} from a neutral" if steps else told


def parse_map(document: object, source: str) -> CampaignMap:
    game_map = validated_map(CampaignMap, document, source, "bc21")
    refuse_unplayable(source, _problems(game_map))
    return game_map


def _problems(game_map: CampaignMap) -> Iterator[str]:
    rows = [row.split() for row in game_map.rows]
    width = mode(map(len, rows))
    if not SHORTEST_SIDE <= width <= WIDEST:
        yield f"a row has {SHORTEST_SIDE} to {WIDEST} tiles with spaces between them, not {width}."
    for index, words in enumerate(rows):
        if len(words) != width:
            yield f"rows[{index}] has {len(words)} tiles and most have {width}; even them."
        for word in dict.fromkeys(words):
            if not _PASSABILITY.fullmatch(word) or float(word) > 1:
                yield f"rows[{index}] holds {quoted(word)}; write a number from 0 to 1, like 0.5."
    taken = set()
    for index, center in enumerate(game_map.centers):
        place = (center.x, center.y)
        if center.x >= width or center.y >= len(rows) or place in taken:
            yield f"centers[{index}] at {place} needs a tile of its own on the map."
        taken.add(place)
    for team in (c.TEAM_A, c.TEAM_B):
        if not any(center.team == TEAMS[team] for center in game_map.centers):
            yield f'centers: team "{TEAMS[team]}" needs at least one.'
