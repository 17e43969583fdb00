"""Reads the official `.map21` FlatBuffers."""

from typing import Any

from doctrine.games.bc21.maps import CampaignMap, parse_map
from doctrine.games.bc21.rules.constants import CENTER
from doctrine.kit.battlecode.flatbuffer import Fields, map_document

_NAME, _ORIGIN, _FAR_CORNER, _BODIES, _SEED, _PASSABILITY = range(6)
_IDS, _TEAMS, _KINDS, _PLACES, _INFLUENCES = range(5)
_TEAM_NAMES = {0: "neutral", 1: "a", 2: "b"}


def official_seed(data: bytes) -> int:
    """Give the seed that the official engine would use. A match uses its own."""
    return Fields(data).integers(_SEED, 1)[0]


def parse_official_map(data: bytes, source: str) -> CampaignMap:
    return parse_map(map_document(data, source, ".map21", _document), source)


def _document(root: Fields) -> dict[str, Any]:
    origin, far_corner = root.integers(_ORIGIN, 2), root.integers(_FAR_CORNER, 2)
    width, height = far_corner[0] - origin[0], far_corner[1] - origin[1]
    words = [repr(passability) for passability in root.numbers(_PASSABILITY, "d")]
    if len(words) != width * height or min(width, height) <= 0:
        raise ValueError("the terrain does not fit the size")
    table = root.table(_BODIES)
    bodies = zip(
        table.numbers(_IDS, "i"),
        table.numbers(_TEAMS, "b"),
        table.numbers(_KINDS, "b"),
        table.table(_PLACES).points(),
        table.numbers(_INFLUENCES, "i"),
        strict=True,
    )
    return {
        "name": root.string(_NAME),
        "origin": origin,
        "rows": [" ".join(words[y * width : (y + 1) * width]) for y in reversed(range(height))],
        "centers": [
            {"x": x, "y": y, "team": _TEAM_NAMES[team], "influence": influence}
            for _, team, kind, (x, y), influence in sorted(bodies)
            if kind == CENTER
        ],
    }
