"""What a newly laid stone dooms, by each of the three rules."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.blossom.rules.constants import (
    BASE,
    CIRCLE,
    CUT,
    CUT_DEPTH,
    DOOMED,
    EMPTY,
    FIRM,
    FRESH,
    LINE,
    OFF_BOARD,
    RULES,
    SIEGE_SHARE,
    TERRITORY,
    TERRITORY_SHARE,
)
from doctrine.games.blossom.rules.geometry import DIRECTIONS, Plot

_TOO_LARGE: Final[i64] = -1


@final
class Captures:
    """`find` changes nothing on the board. A cell that two rules doom counts for the first."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._side: i64 = 0
        self.cells = vec[i64]([0] * plot.area)
        self.count: i64 = 0
        self.stones = vec[i64]([0] * RULES)
        self.bases: i64 = 0
        self.empties: i64 = 0
        self._stamp: i64 = 0  # rises with each search and each flood, so nothing needs clearing
        self._search: i64 = 0
        self._found_in = vec[i64]([0] * plot.end)
        self._flooded_in = vec[i64]([0] * plot.end)
        self._region = vec[i64]([0] * plot.area)

    def find(self, cell: i64, side: i64) -> None:
        """The stone must be on the board already, and marked FRESH."""
        self._side = side
        self._stamp += 1
        self._search = self._stamp
        self.count = self.bases = self.empties = 0
        self.stones[CIRCLE] = self.stones[CUT] = self.stones[TERRITORY] = 0
        self._find_circles(cell)
        self._find_cuts(cell)
        if self._may_divide(cell):
            self._find_territories(cell)

    def _is_prey(self, cell: i64) -> bool:
        owner = self._plot.owners[cell]
        return owner >= 0 and owner != self._side and self._plot.is_active(cell)

    def _is_plain_prey(self, cell: i64) -> bool:
        return self._is_prey(cell) and not self._plot.marks[cell] & BASE

    def _doom(self, cell: i64, rule: i64) -> None:
        if self._plot.marks[cell] & DOOMED or self._found_in[cell] == self._search:
            return
        self._found_in[cell] = self._search
        self.cells[self.count] = cell
        self.count += 1
        if self._plot.owners[cell] == EMPTY:
            self.empties += 1
        else:
            self.stones[rule] += 1
            self.bases += self._plot.marks[cell] & BASE

    def _find_circles(self, cell: i64) -> None:
        for step in self._plot.side_steps:
            centre = cell + step
            if self._is_plain_prey(centre) and self._is_ringed(centre):
                self._doom(centre, CIRCLE)
                for corner in self._plot.steps:
                    if self._is_plain_prey(centre + corner):
                        self._doom(centre + corner, CIRCLE)

    def _is_ringed(self, centre: i64) -> bool:
        for step in self._plot.side_steps:
            if self._plot.owners[centre + step] != self._side:
                return False
        return True

    def _find_cuts(self, cell: i64) -> None:
        for direction in range(DIRECTIONS // 2):
            step = self._plot.steps[direction]
            ahead, behind = self._fresh_run(cell, step), self._fresh_run(cell, -step)
            if ahead + behind + 1 >= LINE:
                self._cut(cell + (ahead + 1) * step, step)
                self._cut(cell - (behind + 1) * step, -step)

    def _fresh_run(self, cell: i64, step: i64) -> i64:
        length: i64 = 0
        while self._plot.marks[cell + (length + 1) * step] & FRESH:
            length += 1
        return length

    def _cut(self, first: i64, step: i64) -> None:
        for depth in range(CUT_DEPTH):
            cell = first + depth * step
            if not self._is_prey(cell) or self._plot.friends_at_sides(cell) >= FIRM:
                return
            self._doom(cell, CUT)

    def _is_open(self, cell: i64) -> bool:
        owner = self._plot.owners[cell]
        return owner != self._side and owner != OFF_BOARD

    def _may_divide(self, cell: i64) -> bool:
        """Tell from its eight neighbours whether the stone parts two of the cells at its sides."""
        steps = self._plot.steps
        arcs: i64 = 0
        for quarter in range(DIRECTIONS // 2):
            side, corner = cell + steps[2 * quarter], cell + steps[2 * quarter + 1]
            following = cell + steps[(2 * quarter + 2) & 7]
            if self._is_open(side) and not (self._is_open(corner) and self._is_open(following)):
                arcs += 1
        return arcs > 1

    def _find_territories(self, cell: i64) -> None:
        for step in self._plot.side_steps:
            start = cell + step
            if self._is_open(start) and self._flooded_in[start] <= self._search:
                size = self._flood(start)
                if size != _TOO_LARGE and self._is_parted(cell) and self._is_territory(size):
                    for index in range(size):
                        inside = self._region[index]
                        if self._plot.owners[inside] == EMPTY or self._is_prey(inside):
                            self._doom(inside, TERRITORY)

    def _flood(self, start: i64) -> i64:
        """List the region round a cell, but give up as soon as it is too large."""
        self._stamp += 1
        stamp, side = self._stamp, self._side
        owners, flooded_in, region = self._plot.owners, self._flooded_in, self._region
        limit = self._plot.area // TERRITORY_SHARE
        region[0], flooded_in[start] = start, stamp
        size: i64 = 1
        index: i64 = 0
        while index < size:
            for step in self._plot.side_steps:
                beside = region[index] + step
                owner = owners[beside]
                if owner != side and owner != OFF_BOARD and flooded_in[beside] != stamp:
                    if size == limit or flooded_in[beside] > self._search:
                        return _TOO_LARGE  # an earlier flood of this search gave up here
                    region[size], flooded_in[beside] = beside, stamp
                    size += 1
            index += 1
        return size

    def _is_parted(self, cell: i64) -> bool:
        """Tell whether the last region is not the only one beside the stone."""
        for step in self._plot.side_steps:
            if self._is_open(cell + step) and self._flooded_in[cell + step] != self._stamp:
                return True
        return False

    def _is_territory(self, size: i64) -> bool:
        plot = self._plot
        meets_border = False
        for index in range(size):
            cell = self._region[index]
            if plot.marks[cell] & BASE and size > plot.area // SIEGE_SHARE:
                return False
            for step in plot.side_steps:
                meets_border = meets_border or plot.owners[cell + step] == OFF_BOARD
        return meets_border
