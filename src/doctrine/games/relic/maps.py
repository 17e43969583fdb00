"""Relic's maps: the file's form, and our own."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from doctrine.games.relic.rules.constants import ITEM_NAMES
from doctrine.games.relic.rules.geometry import FAR, TILE_NAMES, steps_from, tile_named
from doctrine.games.relic.rules.position import Layout
from doctrine.kit.listed_maps import Board
from doctrine.kit.text import folded, plural
from doctrine.kit.typed_model import Number, TypedModel, listed


def _read_tile(typed: object) -> str:
    if not isinstance(typed, str) or typed.strip().upper() not in TILE_NAMES:
        raise ValueError("write a tile from A1 to I9")
    return typed.strip().upper()


def _read_buff(typed: object) -> object:
    return {"dashpack": "dash_pack", "bigheal": "big_heal"}.get(folded(str(typed)), typed)


Tile = Annotated[str, BeforeValidator(_read_tile)]
Tiles = Annotated[list[Tile], Field(max_length=len(TILE_NAMES))]
Buff = Annotated[Literal["dash_pack", "big_heal"], BeforeValidator(_read_buff)]
Count = Annotated[Number, Field(ge=0, le=20)]


class Bases(TypedModel):
    """The tiles of each side's base."""

    blue: Annotated[Tiles, Field(min_length=2)] = Field(["A4", "A5", "A6"])
    red: Annotated[Tiles, Field(min_length=2)] = Field(["I4", "I5", "I6"])


class Starts(TypedModel):
    """The tile on which each fighter starts."""

    blue: Tile = "A5"
    red: Tile = "I5"


class Inventory(TypedModel):
    """How many of each item a fighter starts with."""

    wall: Count = 2
    trap: Count = 2
    scan: Count = 1
    dash: Count = 1
    heal: Count = 1


class Arena(Board):
    """A relic map: the terrain, and where everything starts."""

    bases: Bases = Bases.model_validate({})
    starts: Starts = Starts()
    relic: Tile = "E5"
    walls: Tiles = Field([])
    bushes: Tiles = Field([])
    fire: Tiles = Field([])
    buffs: list[Annotated[tuple[Tile, Buff], listed("tile", "kind")]] = Field([], max_length=20)
    inventory: Inventory = Inventory()

    @model_validator(mode="after")
    def _check_playable(self) -> Self:
        homes = [*self.bases.blue, *self.bases.red]
        apart = [*homes, self.relic, *(tile for tile, _ in self.buffs), *self.walls]
        if twice := next((tile for tile in apart if apart.count(tile) > 1), None):
            raise ValueError(f"{twice} is more than one of a base, the relic, a buff and a wall")
        if self.starts.blue == self.starts.red:
            raise ValueError("the two sides start on one tile")
        layout = self.layout()
        steps = steps_from([layout.relic], layout.walls)
        for tile in [*homes, self.starts.blue, self.starts.red]:
            if steps[tile_named(tile)] == FAR:
                raise ValueError(f"walls part {tile} from the relic")
        return self

    def layout(self) -> Layout:
        def tiles(names: list[str]) -> list[int]:
            return [tile_named(name) for name in names]

        return Layout(
            bases=[tiles(self.bases.blue), tiles(self.bases.red)],
            starts=tiles([self.starts.blue, self.starts.red]),
            relic=tile_named(self.relic),
            walls=tiles(self.walls),
            bushes=tiles(self.bushes),
            fire=tiles(self.fire),
            buffs=[(tile_named(tile), buff) for tile, buff in self.buffs],
            items=[getattr(self.inventory, item) for item in ITEM_NAMES],
        )

    def card(self) -> str:
        layout = self.layout()
        steps = steps_from([layout.relic], layout.walls)
        near = sum(steps[tile_named(tile)] <= 2 for tile in self.bushes)
        return (
            f"the relic is {steps[layout.starts[0]]} steps from blue and {steps[layout.starts[1]]} "
            f"from red; {plural(len(self.walls), 'wall')}, {len(self.fire)} burning tiles, "
            f"{plural(len(self.buffs), 'buff')}; {plural(len(self.bushes), 'bush tile')}, "
            f"{near} of them within "
            "two steps of the relic"
        )


def _drawn(name: str, picture: str) -> Arena:
    """X is a wall, # a bush, ^ fire, D a dash pack and + a big heal."""
    signs = dict(zip(TILE_NAMES, "".join(picture.split()), strict=True))
    found = {sign: [tile for tile in signs if signs[tile] == sign] for sign in "X#^D+"}
    buffs = [
        [t, kind] for sign, kind in (("D", "dash_pack"), ("+", "big_heal")) for t in found[sign]
    ]
    return Arena.model_validate(
        {
            "name": name,
            "walls": found["X"],
            "bushes": found["#"],
            "fire": found["^"],
            "buffs": buffs,
        }
    )


# The first keeps what clients of the live protocol rely on: walls before the starts, packs on D5
# and F5, and the open tiles of their scripted routes.
ARENAS = (
    _drawn(
        "courtyard",
        """
        . . . . X . . . .
        . . # . + . # . .
        . . . . . . . . .
        . . . # . # . . .
        . X . D . D . X .
        . . # . X . # . .
        . . . . . . . . .
        . . ^ # . # ^ . .
        . . . . . . . . .
        """,
    ),
    _drawn(
        "thicket",
        """
        . . . # # # . . .
        . . # . D . # . .
        . # . X . X . # .
        . . # . # . # . .
        . . X # . # X . .
        . . # . # . # . .
        . # . X . X . # .
        . . # . + . # . .
        . . . # # # . . .
        """,
    ),
    _drawn(
        "forge",
        """
        . . . . . . . . .
        . . . X + X . . .
        . . ^ . . . ^ . .
        . . X . . . X . .
        . . X ^ . ^ X . .
        . . X . . . X . .
        . . . . # . . . .
        . . D X . X D . .
        . . . . . . . . .
        """,
    ),
    _drawn(
        "cloister",
        """
        . . . . . . . . .
        . . X X . X X . .
        . . X . . . X . .
        . . X . . . X . .
        . # X . . . X # .
        . . X . . . X . .
        . . . . X . . . .
        . . X # . # X . .
        . . . . D . . . .
        """,
    ),
)
