"""One robot's memory of the ground: what it saw, what it was told, and what follows from that."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from doctrine.games.bc26.chassis import channels
from doctrine.games.bc26.chassis.habits import Habits
from doctrine.games.bc26.rules.constants import DIRT, MINE, WALL
from doctrine.games.bc26.rules.controller import Controller
from doctrine.kit.sim.grid import (
    AREA,
    NOWHERE,
    STEP,
    STRIDE,
    bearing,
    distance_squared,
    rotated,
    steps_between,
    tile_at,
    x_of,
    y_of,
)
from doctrine.kit.sim.paths import IMPASSABLE, PLAIN_COST
from doctrine.kit.sim.symmetry import SYMMETRIES, mirrored

TERRAIN: Final[i64] = WALL | DIRT | MINE
SEEN: Final = 8
UNKNOWN: Final = -1
SYMMETRY_COUNT: Final = 3

_ALL_SYMMETRIES: Final = 7  # a bit for each
_NEVER_VISITED: Final = -1000  # as a round
_SAME_MINE: Final = 2  # steps by which two rough places of one mine may differ
_VEERS: Final = vec[i64]([0, 1, -1])  # in eighths of a turn
_BLOCK: Final = vec[i64]([0, 1, STRIDE, STRIDE + 1])


@final
class Mine:
    """A cheese mine that a robot knows of, with its last visit and how much it is feared."""

    def __init__(self, tile: i64, seen: bool) -> None:
        self.tile = tile  # may be a tile off until it has been seen
        self.seen = seen
        self.visited: i64 = _NEVER_VISITED
        self.dread: i64 = 0


def open_ground(width: i64, height: i64, margin: i64) -> vec[u8]:
    """Give the costs of a map on which nothing is known yet."""
    costs = vec[u8]([IMPASSABLE] * AREA)
    for y in range(margin, height - margin):
        for tile in range(tile_at(margin, y), tile_at(width - margin, y)):
            costs[tile] = PLAIN_COST
    return costs


@final
class Chart:
    """One robot's map: terrain, the cost of each step, mines and the symmetry."""

    def __init__(self, width: i64, height: i64, habits: Habits) -> None:
        self._habits = habits
        self.width = width
        self.height = height
        self.known = vec[u8]([0] * AREA)
        self.costs = open_ground(width, height, 0)
        self.walls = vec[i64]()
        self.revision: i64 = 0  # rises with each new obstacle, so that routes get checked
        self.for_king = False
        self.mines = vec[Mine]()
        self.ruled_out: i64 = 0
        self.symmetry: i64 = UNKNOWN
        self._mines_read: i64 = 0

    def holds(self, tile: i64, flags: i64) -> bool:
        return i64(self.known[tile]) & flags != 0

    def is_walled_off(self, start: i64, goal: i64) -> bool:
        """Tell whether known walls bar the direct way to a tile beside the goal."""
        if not self._habits.minds_walls:
            return False
        tile = start
        while steps_between(tile, goal) > 1:
            ahead = bearing(tile, goal)
            onward: i64 = NOWHERE
            for turn in _VEERS:
                step = tile + STEP[rotated(ahead, turn)]
                nearer = distance_squared(step, goal) < distance_squared(tile, goal)
                if nearer and self.costs[step] != IMPASSABLE:
                    onward = step
                    break
            if onward == NOWHERE:
                return True
            tile = onward
        return False

    def clamped(self, x: i64, y: i64, margin: i64) -> i64:
        return tile_at(
            max(margin, min(x, self.width - 1 - margin)),
            max(margin, min(y, self.height - 1 - margin)),
        )

    def twin(self, tile: i64, symmetry: i64) -> i64:
        return mirrored(tile, symmetry, self.width, self.height)

    def possible(self, symmetry: i64) -> bool:
        return self.ruled_out >> symmetry & 1 == 0

    def likely_symmetry(self, preference: i64) -> i64:
        for offset in SYMMETRIES:
            if self.possible((preference + offset) % SYMMETRY_COUNT):
                return (preference + offset) % SYMMETRY_COUNT
        return 0

    def widen_for_king(self) -> None:
        """From now on, price each tile as the centre of a 3x3 body."""
        self.for_king = True
        self.costs = open_ground(self.width, self.height, 1)
        for y in range(self.height):
            for tile in range(tile_at(0, y), tile_at(self.width, y)):
                if self.holds(tile, WALL | DIRT):
                    self._price(tile, i64(self.known[tile]), 0)

    def learn(self, tile: i64, terrain: i64) -> None:
        """Take in a tile that looks other than it was remembered."""
        before = i64(self.known[tile])
        self._write(tile, terrain)
        if before & SEEN:
            return
        if terrain & MINE:
            self.add_mine(tile, True)
        if self.symmetry != UNKNOWN:
            if terrain & WALL:
                self._write(self.twin(tile, self.symmetry), WALL)
            return
        for symmetry in SYMMETRIES:
            twin = i64(self.known[self.twin(tile, symmetry)])
            if twin & SEEN and (twin ^ terrain) & (WALL | MINE):
                self.rule_out(1 << symmetry)

    def _write(self, tile: i64, terrain: i64) -> None:
        before = i64(self.known[tile])
        self.known[tile] = u8(terrain | SEEN)
        if (before ^ terrain) & (WALL | DIRT):
            self._price(tile, terrain, before)
        if terrain & ~before & WALL:
            self.walls = append(self.walls, tile)
            self.revision += 1

    def _price(self, tile: i64, terrain: i64, before: i64) -> None:
        if not self.for_king:
            if terrain & WALL:
                self.costs[tile] = IMPASSABLE
            elif terrain & DIRT:
                self.costs[tile] = u8(self._habits.dirt_route_cost)
            else:
                self.costs[tile] = PLAIN_COST
            return
        dirt_cost = self._habits.king_dirt_route_cost
        change: i64 = -dirt_cost if before & DIRT else dirt_cost
        for offset in STEP:
            cost = i64(self.costs[tile + offset])
            if terrain & WALL:
                self.costs[tile + offset] = IMPASSABLE
            elif cost != IMPASSABLE:
                self.costs[tile + offset] = u8(cost + change)

    def rule_out(self, symmetries: i64) -> None:
        ruled_out = self.ruled_out | symmetries
        if self.symmetry != UNKNOWN or ruled_out in (self.ruled_out, _ALL_SYMMETRIES):
            return
        self.ruled_out = ruled_out
        if self.ruled_out & (self.ruled_out - 1) == 0:
            return
        self.symmetry = self.likely_symmetry(0)
        for index in range(len(self.walls)):
            self._write(self.twin(self.walls[index], self.symmetry), WALL)
        for index in range(len(self.mines)):
            self.add_mine(self.mines[index].tile, self.mines[index].seen)

    def add_mine(self, tile: i64, seen: bool) -> None:
        self._list_mine(tile, seen)
        if self.symmetry != UNKNOWN:
            self._list_mine(self.twin(tile, self.symmetry), seen)

    def _list_mine(self, tile: i64, seen: bool) -> None:
        for mine in self.mines:
            if steps_between(mine.tile, tile) <= _SAME_MINE:
                if seen:
                    mine.tile = tile
                    mine.seen = True
                return
        self.mines = append(self.mines, Mine(tile, seen))

    def read_board(self, rc: Controller) -> None:
        self.rule_out(rc.shared(channels.RULED_OUT))
        while self._mines_read < rc.shared(channels.MINE_COUNT):
            self.add_mine(channels.rough_place(rc, channels.MINES + self._mines_read), False)
            self._mines_read += 1

    def test_posted_mines(self, rc: Controller) -> None:
        """Rule out a symmetry under which a posted mine would lie on ground seen to be bare."""
        for index in range(self._mines_read):
            corner = channels.rough_place(rc, channels.MINES + index)
            for symmetry in SYMMETRIES:
                if self._twin_block_is_bare(corner, symmetry):
                    self.rule_out(1 << symmetry)

    def _twin_block_is_bare(self, corner: i64, symmetry: i64) -> bool:
        for offset in _BLOCK:
            if i64(self.known[self.twin(corner + offset, symmetry)]) & (SEEN | MINE) != SEEN:
                return False
        return True

    def is_posted(self, rc: Controller, tile: i64) -> bool:
        """Tell whether the shared array has this mine, or the twin from which it follows."""
        twin = tile if self.symmetry == UNKNOWN else self.twin(tile, self.symmetry)
        for index in range(rc.shared(channels.MINE_COUNT)):
            posted = rc.shared(channels.MINES + index)
            if posted == channels.roughly(tile) or posted == channels.roughly(twin):
                return True
        return rc.shared(channels.MINE_COUNT) == channels.MINE_SLOTS

    def near(self, tile: i64, dx: i64, dy: i64) -> i64:
        return self.clamped(x_of(tile) + dx, y_of(tile) + dy, 0)
