"""What is worked out once a move, or once a game, so that judging a cell is local work."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.blossom.rules.constants import DOOMED, EMPTY, OFF_BOARD
from doctrine.games.blossom.rules.geometry import DIRECTIONS, Plot
from doctrine.games.blossom.rules.position import Blossom

FAR: Final[i64] = 30


@final
class Survey:
    """One side's planned lines of growth, and each cell's distance from its rivals."""

    def __init__(self, board: Blossom) -> None:
        plot = board.plot
        self.home = board.bases[board.mover]
        self.target = _nearest_rival_base(board)
        self.from_rivals = vec[i64]([FAR] * plot.end)  # in steps over empty cells
        self._queue = vec[i64]([0] * plot.end)
        self.on_arm = vec[i64]([0] * plot.end)  # how far out along an arm, from 1
        self.on_spine = vec[i64]([0] * plot.end)  # the same, on the line towards the target
        self._plan_arms(plot)
        self._plan_spine(plot)

    def update(self, board: Blossom) -> None:
        plot, distances, queue = board.plot, self.from_rivals, self._queue
        self.target = _nearest_rival_base(board)
        size: i64 = 0
        for cell in range(plot.end):
            owner = plot.owners[cell]
            distances[cell] = FAR
            if owner >= 0 and owner != board.mover and not plot.marks[cell] & DOOMED:
                distances[cell], queue[size] = 0, cell
                size += 1
        index: i64 = 0
        while index < size:
            cell = queue[index]
            for step in plot.steps:
                if (
                    plot.owners[cell + step] == EMPTY
                    and distances[cell + step] > distances[cell] + 1
                ):
                    distances[cell + step], queue[size] = distances[cell] + 1, cell + step
                    size += 1
            index += 1

    def _plan_arms(self, plot: Plot) -> None:
        """Two staircases, along the diagonals on either side of the way to the target."""
        across = plot.x_of(self.target) - plot.x_of(self.home)
        up = plot.y_of(self.target) - plot.y_of(self.home)
        facing: i64 = 2 if up > 0 else 6
        if across * across >= up * up:
            facing = 0 if across > 0 else 4
        self._plan_staircase(plot, plot.steps[facing], plot.steps[(facing + 2) % DIRECTIONS])
        self._plan_staircase(plot, plot.steps[facing], plot.steps[(facing + 6) % DIRECTIONS])

    def _plan_staircase(self, plot: Plot, forward: i64, sideways: i64) -> None:
        cell = self.home + forward
        length: i64 = 1
        while plot.owners[cell] != OFF_BOARD:
            self.on_arm[cell] = length
            cell += sideways if length & 1 else forward
            length += 1

    def _plan_spine(self, plot: Plot) -> None:
        x, y = plot.x_of(self.home), plot.y_of(self.home)
        across, up = plot.x_of(self.target) - x, plot.y_of(self.target) - y
        length = plot.gap(self.home, self.target)
        for out in range(1, length):
            right, above = 2 * across * out + length, 2 * up * out + length
            self.on_spine[plot.cell_at(x + right // (2 * length), y + above // (2 * length))] = out


def _nearest_rival_base(board: Blossom) -> i64:
    home = board.bases[board.mover]
    nearest = home
    for offset in range(1, board.sides):
        side = (board.mover + offset) % board.sides
        is_nearer = board.plot.gap(home, board.bases[side]) < board.plot.gap(home, nearest)
        if board.is_alive(side) and (nearest == home or is_nearer):
            nearest = board.bases[side]
    return nearest
