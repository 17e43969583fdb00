"""Reads the official `.map20` FlatBuffers."""

from typing import Any

from doctrine.games.bc20.maps import SoupMap, parse_map, tile_word
from doctrine.games.bc20.rules import constants as c
from doctrine.kit.battlecode.flatbuffer import Fields, map_document

_NAME, _LOW, _HIGH, _BODIES, _SEED, _ELEVATION, _FLOODED, _POLLUTION, _SOUP, _WATER = range(10)
_IDS, _TEAMS, _KINDS, _PLACES = range(4)


def official_seed(data: bytes) -> int:
    """Give the seed that the official engine would use. A match uses its own."""
    return Fields(data).integers(_SEED, 1)[0]


def parse_official_map(data: bytes, source: str) -> SoupMap:
    return parse_map(map_document(data, source, ".map20", _document), source)


def _document(root: Fields) -> dict[str, Any]:
    width, height = root.integers(_HIGH, 2)
    elevations, flooded = root.numbers(_ELEVATION, "i"), root.numbers(_FLOODED, "?")
    soup = root.numbers(_SOUP, "i")
    if not len(elevations) == len(flooded) == len(soup) == width * height > 0:
        raise ValueError("the terrain does not fit the size")
    if any(root.integers(_LOW, 2) + root.integers(_WATER, 1)):
        raise ValueError("official maps start at (0, 0), with the water at 0")
    words = [tile_word(e, bool(wet)) for e, wet in zip(elevations, flooded, strict=True)]
    bodies = root.table(_BODIES)
    columns = bodies.numbers(_IDS, "i"), bodies.numbers(_TEAMS, "b"), bodies.numbers(_KINDS, "b")
    hqs, cows = [], []
    for id_, team, kind, (x, y) in zip(*columns, bodies.table(_PLACES).points(), strict=True):
        if kind == c.COW:
            cows.append({"id": id_, "x": x, "y": y})
        elif kind == c.HQ:
            hqs.append((team, {"id": id_, "x": x, "y": y}))
        else:
            raise ValueError("only HQs and cows start on a map")
    if len(hqs) != 2:
        raise ValueError("each team has one HQ")
    return {
        "name": root.string(_NAME),
        "rows": [" ".join(words[y * width : (y + 1) * width]) for y in reversed(range(height))],
        "hqs": [dict(hqs)[1], dict(hqs)[2]],
        "cows": cows,
        "soup": [(n % width, n // width, amount) for n, amount in enumerate(soup) if amount],
    }
