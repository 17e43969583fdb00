"""Reads the official `.map26` FlatBuffers."""

from typing import Any

from doctrine.games.bc26.maps import (
    BURIED_MINE,
    DIRT,
    FLOOR,
    MINE,
    WALL,
    RatMap,
    parse_map,
)
from doctrine.kit.battlecode.flatbuffer import Fields, map_document
from doctrine.kit.sim.symmetry import SYMMETRY_NAMES

_NAME, _SIZE, _SYMMETRY, _BODIES, _SEED, _WALLS, _DIRT, _CHEESE, _MINES, _CATS, _ROUTES = range(11)
_FACINGS = (
    "center",
    "west",
    "southwest",
    "south",
    "southeast",
    "east",
    "northeast",
    "north",
    "northwest",
)
_KING, _CAT = 2, 3


def official_seed(data: bytes) -> int:
    """Give the seed that the official engine would use. A match uses its own."""
    return Fields(data).integers(_SEED, 1)[0]


def parse_official_map(data: bytes, source: str) -> RatMap:
    return parse_map(map_document(data, source, ".map26", _document), source)


def _document(root: Fields) -> dict[str, Any]:
    width, height = root.integers(_SIZE, 2)
    walls, dirt = root.numbers(_WALLS, "B"), root.numbers(_DIRT, "B")
    if not len(walls) == len(dirt) == width * height > 0:
        raise ValueError("the terrain does not fit the size")
    mines = set(root.table(_MINES).points())

    def symbol(x: int, y: int) -> str:
        if walls[x + y * width]:
            return WALL
        if dirt[x + y * width]:
            return BURIED_MINE if (x, y) in mines else DIRT
        return MINE if (x, y) in mines else FLOOR

    routes = dict(zip(root.numbers(_CATS, "H"), root.tables(_ROUTES), strict=True))
    kings, cats = [], []
    for id_, x, y, facing, chirality, team, kind in sorted(root.table(_BODIES).records(0, "H6B")):
        start = {"id": id_, "x": x, "y": y, "facing": _FACINGS[facing], "chirality": chirality}
        if kind == _CAT:
            cats.append(start | {"waypoints": routes.pop(id_).points()})
        elif kind == _KING:
            kings.append((team, start))
        else:
            raise ValueError("only kings and cats start on a map")
    king_of = dict(kings)
    if len(kings) != 2:
        raise ValueError("each team has one king")
    return {
        "name": root.string(_NAME),
        "symmetry": SYMMETRY_NAMES[root.integers(_SYMMETRY, 1)[0]],
        "rows": ["".join(symbol(x, y) for x in range(width)) for y in reversed(range(height))],
        "kings": [king_of[1], king_of[2]],
        "cats": cats,
        "cheese": [
            (index % width, index // width, amount)
            for index, amount in enumerate(root.numbers(_CHEESE, "b"))
            if amount
        ],
    }
