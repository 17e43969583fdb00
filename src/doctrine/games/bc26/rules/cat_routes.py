"""The routes that cats follow: a breadth-first search outwards from the goal."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from doctrine.games.bc26.rules.constants import CAT, OFF_MAP, WALL
from doctrine.games.bc26.rules.geometry import FLIP_X, FLIP_Y, footprint
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.grid import AREA, CENTER, NOWHERE, STEP, rotated, tile_at

_SEARCH_ORDER: Final = (0, 2, 4, 6, 1, 3, 5, 7)  # N, E, S, W, NE, SE, SW, NW
_UNREACHED: Final = 9
_BLOCKED: Final = 10


@final
class CatRoutes:
    """Routes for the cats of one hand."""

    def __init__(self, world: World, hand: i64) -> None:
        self._order = vec[i64]([_mirror(direction, hand) for direction in _SEARCH_ORDER])
        self._blank = _standing_room(world, hand)
        self._queue = vec[i64]([0] * (world.width * world.height + 1))
        self._to_waypoint: dict[int, vec[u8]] = {}

    def to_waypoint(self, corner: i64, goal: i64) -> i64:
        """Give the route direction of a lead corner, or CENTER. The whole search is kept."""
        if goal not in self._to_waypoint:
            self._to_waypoint[goal] = self._search(goal, NOWHERE)
        return min(i64(self._to_waypoint[goal][corner]), CENTER)

    def to_prey(self, corner: i64, goal: i64) -> i64:
        """Do the same for a goal that is near and will not recur, so the search stops early."""
        return min(i64(self._search(goal, corner)[corner]), CENTER)

    def _search(self, goal: i64, stop: i64) -> vec[u8]:
        way_back = self._blank[:]
        way_back[goal] = CENTER
        queue = self._queue
        queue[0] = goal
        head: i64 = 0
        tail: i64 = 1
        while head < tail and queue[head] != stop:
            for direction in self._order:
                position = queue[head] + STEP[direction]
                if way_back[position] == _UNREACHED:
                    way_back[position] = u8(rotated(direction, 4))
                    queue[tail] = position
                    tail += 1
            head += 1
        return way_back


def _mirror(direction: i64, hand: i64) -> i64:
    if hand & FLIP_X:
        direction = -direction & 7
    if hand & FLIP_Y:
        direction = (4 - direction) & 7
    return direction


def _standing_room(world: World, hand: i64) -> vec[u8]:
    """Mark as unreached each position of the lead corner at which a cat fits."""
    room = vec[u8]([_BLOCKED] * AREA)
    corners = footprint(CAT, hand)
    for y in range(world.height):
        for x in range(world.width):
            flags: i64 = 0
            for corner in corners:
                flags |= world.tiles[tile_at(x, y) + corner]
            if flags & (WALL | OFF_MAP) == 0:
                room[tile_at(x, y) + corners[0]] = _UNREACHED
    return room
