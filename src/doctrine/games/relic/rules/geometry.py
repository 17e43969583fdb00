"""Tiles, from 0 for A1 in the north-west to 80 for I9, and the actions that name them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.relic.rules.constants import (
    DASH,
    HEAL,
    KIND_NAMES,
    KINDS,
    MOVE,
    PLACE_TRAP,
    PLACE_WALL,
    UNKNOWN,
    WAIT,
)

SIZE: Final[i64] = 9
TILES: Final[i64] = SIZE * SIZE
NOWHERE: Final[i64] = -1
DIRECTIONS: Final[i64] = 4
FAR: Final[i64] = 40  # the steps to a tile that cannot be reached
TILE_NAMES: Final = [column + row for row in "123456789" for column in "ABCDEFGHI"]


def beside(tile: i64, direction: i64) -> i64:
    if direction == 0:
        return tile - SIZE if tile >= SIZE else NOWHERE
    if direction == 1:
        return tile + SIZE if tile < TILES - SIZE else NOWHERE
    if direction == 2:
        return tile + 1 if tile % SIZE < SIZE - 1 else NOWHERE
    return tile - 1 if tile % SIZE > 0 else NOWHERE


def _apart(one: i64, other: i64) -> i64:
    return max(one - other, other - one)


def distance(one: i64, other: i64) -> i64:
    return _apart(one % SIZE, other % SIZE) + _apart(one // SIZE, other // SIZE)


def surrounds(one: i64, other: i64) -> bool:
    return max(_apart(one % SIZE, other % SIZE), _apart(one // SIZE, other // SIZE)) == 1


def steps_from(starts: list[int], walls: vec[i64]) -> vec[i64]:
    """Count the steps to every tile. A start may itself be a wall."""
    steps, queue = vec[i64]([FAR] * TILES), vec[i64]([0] * TILES)
    size: i64 = 0
    for start in starts:
        steps[start], queue[size] = 0, start
        size += 1
    index: i64 = 0
    while index < size:
        tile = queue[index]
        for direction in range(DIRECTIONS):
            ahead = beside(tile, direction)
            if ahead != NOWHERE and not walls[ahead] and steps[ahead] == FAR:
                steps[ahead], queue[size] = min(steps[tile] + 1, FAR - 1), ahead
                size += 1
        index += 1
    return steps


def tile_named(name: str) -> i64:
    return TILE_NAMES.index(name.upper()) if name.upper() in TILE_NAMES else NOWHERE


def placing(kind: i64, tile: i64) -> i64:
    return kind + KINDS * (tile + 1)


def kind_of(action: i64) -> i64:
    return action % KINDS


def target_of(action: i64) -> i64:
    return action // KINDS - 1


def is_placement(action: i64) -> bool:
    return kind_of(action) == PLACE_WALL or kind_of(action) == PLACE_TRAP


def is_action(action: i64) -> bool:
    if is_placement(action):
        return NOWHERE <= target_of(action) < TILES
    return WAIT <= action < UNKNOWN


def is_dash(action: i64) -> bool:
    return DASH <= action < HEAL


def direction_of(action: i64) -> i64:
    """Give a move's or a dash's direction, and NOWHERE for any other action."""
    return (action - MOVE) % DIRECTIONS if MOVE <= action < HEAL else NOWHERE


def action_name(action: i64) -> str:
    if not is_action(action):
        return "an unknown action"
    name, target = KIND_NAMES[kind_of(action)], target_of(action)
    return name if target == NOWHERE else f"{name} {TILE_NAMES[target]}"


def action_named(text: str) -> i64:
    """Read a name such as MOVE_EAST or PLACE_TRAP C4."""
    name, _, target = text.partition(" ")
    kind: i64 = KIND_NAMES.index(name) if name in KIND_NAMES else UNKNOWN
    return placing(kind, tile_named(target)) if is_placement(kind) else kind
