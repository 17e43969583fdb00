"""Reads the official `.map26` FlatBuffers."""

import struct
from typing import Any

from flatbuffers.table import Table

from doctrine.errors import MapError
from doctrine.games.bc26.maps import (
    BURIED_MINE,
    DIRT,
    FLOOR,
    LONGEST_SIDE,
    MINE,
    WALL,
    RatMap,
    parse_map,
)
from doctrine.sim.symmetry import SYMMETRY_NAMES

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


class _Fields:
    """A FlatBuffer table, read by field number."""

    def __init__(self, data: bytes, pointer: int = 0) -> None:
        self._data = data
        self._table = Table(data, Table(data, 0).Indirect(pointer))

    def _offset(self, field: int) -> int:
        offset: int = self._table.Offset(4 + 2 * field)
        return offset

    def integers(self, field: int, count: int) -> tuple[int, ...]:
        if not (offset := self._offset(field)):
            return (0,) * count
        return struct.unpack_from(f"<{count}i", self._data, self._table.Pos + offset)

    def string(self, field: int) -> str:
        return bytes(self.numbers(field, "B")).decode()

    def records(self, field: int, layout: str) -> list[tuple[int, ...]]:
        size = struct.calcsize(f"<{layout}")
        return [struct.unpack_from(f"<{layout}", self._data, at) for at in self._items(field, size)]

    def numbers(self, field: int, code: str) -> list[int]:
        return [number for (number,) in self.records(field, code)]

    def table(self, field: int) -> "_Fields":
        return _Fields(self._data, self._table.Pos + self._offset(field))

    def tables(self, field: int) -> list["_Fields"]:
        return [_Fields(self._data, at) for at in self._items(field, 4)]

    def points(self) -> list[tuple[int, int]]:
        return list(zip(self.numbers(0, "i"), self.numbers(1, "i"), strict=True))

    def _items(self, field: int, size: int) -> range:
        if not (offset := self._offset(field)):
            return range(0)
        start, length = self._table.Vector(offset), self._table.VectorLen(offset)
        if length > LONGEST_SIDE**2:
            raise ValueError("a list is longer than any map needs")
        return range(start, start + size * length, size)


def official_seed(data: bytes) -> int:
    """Give the seed that the official engine would use. A match uses its own."""
    return _Fields(data).integers(_SEED, 1)[0]


def parse_official_map(data: bytes, source: str) -> RatMap:
    try:
        document = _document(_Fields(data))
    except (struct.error, LookupError, ValueError, TypeError) as error:
        raise MapError(
            f"{source} is damaged, or is not an official .map26 file. Get a fresh copy."
        ) from error
    return parse_map(document, source)


def _document(root: _Fields) -> dict[str, Any]:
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
