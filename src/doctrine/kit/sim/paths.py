"""Route finding over whatever a robot believes the ground to be."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64, u8

from doctrine.kit.sim.grid import AREA, COMPASS, DX, DY, STEP, bearing, steps_between, x_of, y_of

IMPASSABLE: Final = 0
PLAIN_COST: Final = 4  # of a step onto open ground; the estimate is scaled to it
LONGEST_ROUTE: Final = 160
UNKNOWN_HEIGHT: Final[i64] = -32_768  # taken to be within any climb

_NO_ENTRY: Final[i64] = 1 << 60
_COST_SHIFT: Final = 3
_HIGHEST_COST: Final = 30_000
_SEARCH_SHIFT: Final = 18
_TILE_BITS: Final = 14
_TILE_MASK: Final = (1 << _TILE_BITS) - 1


@final
class Route:
    """The directions still to walk, the next one last."""

    def __init__(self) -> None:
        self.directions = vec[u8]([0] * LONGEST_ROUTE)
        self.length: i64 = 0


@final
class PathFinder:
    """Weighted A*. It holds only scratch space, so robots may share one."""

    def __init__(self) -> None:
        self._search: i64 = 0  # its number, shifted to where a visit holds it
        self._visits = vec[i64]([0] * AREA)  # of each tile: the search, the cost and the way in
        self._heap = vec[i64]([0] * AREA)
        self._heap_size: i64 = 0
        # The best new entry is mostly the next one taken, so it is kept out of the heap.
        self._held = _NO_ENTRY
        self._heights = vec[i16]()
        self._climb: i64 = 0

    def mind_heights(self, heights: vec[i16], climb: i64) -> None:
        """From now on, take no step up or down of more than `climb`."""
        self._heights = heights
        self._climb = climb

    def find(
        self, costs: vec[u8], start: i64, goal: i64, within: i64, budget: i64, route: Route
    ) -> None:
        """Plan to `within` steps of the goal, or as near as `budget` expansions get.

        `costs` holds the price of entering each tile, and must be impassable round its edge.
        """
        if self._plan_straight(costs, start, goal, within, route):
            return
        self._search += 1 << _SEARCH_SHIFT
        self._heap_size = 0
        goal_x = x_of(goal)
        goal_y = y_of(goal)
        self._visits[start] = self._search
        self._held = start
        nearest = start
        nearest_estimate: i64 = 1 << 30
        while (self._held != _NO_ENTRY or self._heap_size > 0) and budget > 0:
            budget -= 1
            tile = self._pop() & _TILE_MASK
            dx = goal_x - x_of(tile)
            dy = goal_y - y_of(tile)
            if max(abs(dx), abs(dy)) <= within:
                nearest = tile
                break
            estimate = _estimate(dx, dy)
            if estimate < nearest_estimate:
                nearest = tile
                nearest_estimate = estimate
            self._expand(costs, tile, dx, dy)
        self._trace(start, nearest, route)

    def _plan_straight(
        self, costs: vec[u8], start: i64, goal: i64, within: i64, route: Route
    ) -> bool:
        """Most routes cross only open ground, and need no search."""
        length = steps_between(start, goal) - within
        heights = self._heights
        tile = start
        for index in range(length):
            direction = bearing(tile, goal)
            ahead = tile + STEP[direction]
            if costs[ahead] != PLAIN_COST:
                return False
            if len(heights) > 0 and _is_cliff(i64(heights[tile]), i64(heights[ahead]), self._climb):
                return False
            tile = ahead
            route.directions[length - 1 - index] = u8(direction)
        route.length = max(0, length)
        return True

    def _expand(self, costs: vec[u8], tile: i64, dx: i64, dy: i64) -> None:
        """Open the neighbours of a tile that lies (dx, dy) short of the goal."""
        visits = self._visits
        search = self._search
        heights = self._heights
        height = i64(heights[tile]) if len(heights) > 0 else UNKNOWN_HEIGHT
        climb = self._climb
        cost_here = (visits[tile] - search) >> _COST_SHIFT
        for direction in COMPASS:
            neighbour = tile + STEP[direction]
            if visits[neighbour] >= search:
                continue
            price = i64(costs[neighbour])
            if price == IMPASSABLE:
                continue
            if height != UNKNOWN_HEIGHT and _is_cliff(height, i64(heights[neighbour]), climb):
                continue
            cost = cost_here + price
            visits[neighbour] = search + (min(cost, _HIGHEST_COST) << _COST_SHIFT) + direction
            estimate = _estimate(dx - DX[direction], dy - DY[direction])
            self._push((cost + estimate) << _TILE_BITS | neighbour)

    def _trace(self, start: i64, end: i64, route: Route) -> None:
        length: i64 = 0
        tile = end
        while tile != start:
            tile -= STEP[self._visits[tile] & 7]
            length += 1
        route.length = 0
        tile = end
        while tile != start:
            direction = self._visits[tile] & 7
            if length <= LONGEST_ROUTE:  # a longer route keeps its first part
                route.directions[route.length] = u8(direction)
                route.length += 1
            tile -= STEP[direction]
            length -= 1

    def _push(self, entry: i64) -> None:
        if entry < self._held:
            entry, self._held = self._held, entry
        if entry == _NO_ENTRY:
            return
        heap = self._heap
        slot = self._heap_size
        self._heap_size += 1
        while slot > 0 and heap[(slot - 1) >> 1] > entry:
            heap[slot] = heap[(slot - 1) >> 1]
            slot = (slot - 1) >> 1
        heap[slot] = entry

    def _pop(self) -> i64:
        heap = self._heap
        if self._heap_size == 0 or self._held < heap[0]:
            top, self._held = self._held, _NO_ENTRY
            return top
        top = heap[0]
        self._heap_size -= 1
        size = self._heap_size
        entry = heap[size]
        slot: i64 = 0
        child: i64 = 1
        while child < size:
            if child + 1 < size:
                child += i64(heap[child + 1] < heap[child])  # a branch here is a coin toss
            if heap[child] >= entry:
                break
            heap[slot] = heap[child]
            slot = child
            child = 2 * slot + 1
        heap[slot] = entry
        return top


def _is_cliff(here: i64, there: i64, climb: i64) -> bool:
    return abs(here - there) > climb and min(here, there) != UNKNOWN_HEIGHT


def _estimate(dx: i64, dy: i64) -> i64:
    """Overrate the distance by half: routes stay straight and far fewer tiles are opened."""
    return (PLAIN_COST + 2) * max(abs(dx), abs(dy)) + min(abs(dx), abs(dy))
