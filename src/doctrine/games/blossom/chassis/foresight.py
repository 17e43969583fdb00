"""What a stone would capture, at once or as the first of a short line. The rules are asked."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.blossom.chassis.orders import Orders
from doctrine.games.blossom.rules.constants import (
    BASE,
    DOOMED,
    EMPTY,
    FRESH,
    LINE,
    RULES,
    TERRITORY,
)
from doctrine.games.blossom.rules.geometry import DIRECTIONS
from doctrine.games.blossom.rules.position import Blossom

_STONE: Final[i64] = 10  # times the rule's worth, which is up to 100
_BASE: Final[i64] = 40  # in stones
_EMPTIES_A_POINT: Final[i64] = 2
_MORE_FOR_WALLS: Final[i64] = 4  # cells of lookahead, at the full tentacles style
_BENDS_AT: Final[i64] = 60  # of the worth of territory


@final
class Foresight:
    """Tries stones on a copy of the position. `rule` says which earned most of the last answer."""

    def __init__(self, board: Blossom, orders: Orders) -> None:
        self._board = board
        self._plot = board.plot
        self._orders = orders
        self.rule: i64 = 0
        self._wall_length = LINE + _MORE_FOR_WALLS * orders.styles[TERRITORY] // 100
        self._bends = orders.worths[TERRITORY] >= _BENDS_AT
        self._longest: i64 = 0
        self._best: i64 = 0
        self._best_rule: i64 = 0

    def gain(self, cell: i64) -> i64:
        plot, captures, worths = self._plot, self._board.captures, self._orders.worths
        owner, mark = plot.owners[cell], plot.marks[cell]
        plot.owners[cell], plot.marks[cell] = self._board.mover, FRESH
        captures.find(cell, self._board.mover)
        plot.owners[cell], plot.marks[cell] = owner, mark
        if captures.count == 0:
            return 0
        gain = captures.empties * worths[TERRITORY] // _EMPTIES_A_POINT
        most: i64 = 0
        self.rule = TERRITORY
        for rule in range(RULES):
            earned = _STONE * captures.stones[rule] * worths[rule]
            gain += earned
            if earned > most:
                most, self.rule = earned, rule
        return gain + _STONE * _BASE * captures.bases * worths[self.rule]

    def best_line(self, cell: i64) -> i64:
        """Give the most that a line from here could capture, less the longer it takes."""
        self._best = 0
        self._best_rule = TERRITORY
        if self._is_free(cell):
            for direction in range(DIRECTIONS):
                # Only a line that leads straight on from a stone of ours is followed far.
                is_wall = self._plot.owners[cell - self._plot.steps[direction]] == self._board.mover
                self._longest = (
                    self._wall_length if is_wall else min(LINE, self._board.placements_left)
                )
                if self._longest > 1:
                    self._extend(cell, direction, 1, is_wall and self._bends)
        self.rule = self._best_rule
        return self._best

    def _extend(self, tip: i64, direction: i64, length: i64, may_bend: bool) -> None:
        """Lay the tip and try the next cell. A wall may bend once, and take a second turn."""
        plot = self._plot
        following = tip + plot.steps[direction]
        if not self._is_free(following):
            return
        is_this_turn = length < self._board.placements_left
        plot.owners[tip], plot.marks[tip] = self._board.mover, FRESH if is_this_turn else 0
        if plot.owners[following + plot.steps[direction]] != EMPTY:
            self._try_end(following, length + 1, is_this_turn)
        if length + 1 < self._longest:
            self._extend(following, direction, length + 1, may_bend)
            if may_bend and length < LINE:
                self._extend(following, (direction + 1) & 7, length + 1, False)
                self._extend(following, (direction + 7) & 7, length + 1, False)
        plot.owners[tip], plot.marks[tip] = EMPTY, 0

    def _try_end(self, cell: i64, length: i64, is_this_turn: bool) -> None:
        gain = self.gain(cell)
        if is_this_turn:
            gain = 2 * gain // (length + 1)
        else:
            gain = gain // (length + 1) if self.rule == TERRITORY else 0
        if gain > self._best:
            self._best, self._best_rule = gain, self.rule

    def _is_free(self, cell: i64) -> bool:
        return self._plot.owners[cell] == EMPTY and self._plot.marks[cell] == 0

    def ring_prospect(self, cell: i64) -> i64:
        """Count, in sixths of a stone, the rings that this helps and that the turn can finish."""
        plot = self._plot
        prospect: i64 = 0
        for step in plot.side_steps:
            centre = cell + step
            owner = plot.owners[centre]
            if (
                owner >= 0
                and owner != self._board.mover
                and not plot.marks[centre] & (BASE | DOOMED)
            ):
                gaps = self._gaps_round(centre)
                if 1 < gaps <= self._board.placements_left:
                    prospect += 24 // gaps
                elif 1 < gaps <= 4:
                    prospect += 1
        return prospect

    def closes_a_ring(self, cell: i64) -> bool:
        for step in self._plot.side_steps:
            owner = self._plot.owners[cell + step]
            if owner >= 0 and owner != self._board.mover and self._gaps_round(cell + step) == 1:
                return True
        return False

    def _gaps_round(self, centre: i64) -> i64:
        gaps: i64 = 0
        for step in self._plot.side_steps:
            owner = self._plot.owners[centre + step]
            if owner == EMPTY:
                gaps += 1
            elif owner != self._board.mover:
                return 0
        return gaps
