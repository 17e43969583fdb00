"""The cells of a board, with one ring of OFF_BOARD round them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.blossom.rules.constants import BASE, EMPTY, OFF_BOARD

DIRECTIONS: Final[i64] = 8


@final
class Plot:
    """The grid of cells, with the owner and the mark of each."""

    def __init__(self, width: i64, height: i64) -> None:
        self.row = width + 2
        self.area = width * height
        self.end = self.row * (height + 2)
        self.owners = vec[i64]([OFF_BOARD] * self.end)
        self.marks = vec[i64]([0] * self.end)
        for y in range(height):
            for x in range(width):
                self.owners[self.row * (y + 1) + x + 1] = EMPTY
        row = self.row
        # Anticlockwise from the east, so that the even directions are the four sides.
        self.steps = vec[i64]([1, row + 1, row, row - 1, -1, -row - 1, -row, 1 - row])
        self.side_steps = vec[i64]([1, row, -1, -row])

    def cell_at(self, x: i64, y: i64) -> i64:
        return self.row * (y + 1) + x + 1

    def x_of(self, cell: i64) -> i64:
        return cell % self.row - 1

    def y_of(self, cell: i64) -> i64:
        return cell // self.row - 1

    def gap(self, one: i64, other: i64) -> i64:
        across, up = self.x_of(one) - self.x_of(other), self.y_of(one) - self.y_of(other)
        return max(max(across, -across), max(up, -up))

    def is_active(self, cell: i64) -> bool:
        """A base always is. A stone is unless it is isolated, with none of its side round it."""
        if self.marks[cell] & BASE:
            return True
        owner = self.owners[cell]
        for step in self.steps:
            if self.owners[cell + step] == owner:
                return True
        return False

    def friends_at_sides(self, cell: i64) -> i64:
        friends: i64 = 0
        for step in self.side_steps:
            if self.owners[cell + step] == self.owners[cell]:
                friends += 1
        return friends

    def touches(self, cell: i64, side: i64) -> bool:
        for step in self.steps:
            if self.owners[cell + step] == side and self.is_active(cell + step):
                return True
        return False
