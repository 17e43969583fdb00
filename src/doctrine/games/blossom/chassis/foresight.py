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
    OFF_BOARD,
    RULES,
    TERRITORY,
)
from doctrine.games.blossom.rules.position import Blossom

_STONE: Final[i64] = 10  # times the rule's worth, which is up to 100
_BASE: Final[i64] = 40  # in stones
_EMPTY_CELL: Final[i64] = 1


@final
class Foresight:
    """Tries stones on a copy of the position. `rule` says which earned most of the last answer."""

    def __init__(self, board: Blossom, orders: Orders) -> None:
        self._board = board
        self._plot = board.plot
        self._orders = orders
        self.rule: i64 = 0

    def gain(self, cell: i64) -> i64:
        plot, captures, worths = self._plot, self._board.captures, self._orders.worths
        owner, mark = plot.owners[cell], plot.marks[cell]
        plot.owners[cell], plot.marks[cell] = self._board.mover, FRESH
        captures.find(cell, self._board.mover)
        plot.owners[cell], plot.marks[cell] = owner, mark
        if captures.count == 0:
            return 0
        gain = _EMPTY_CELL * captures.empties * worths[TERRITORY]
        most: i64 = 0
        self.rule = TERRITORY
        for rule in range(RULES):
            earned = _STONE * captures.stones[rule] * worths[rule]
            gain += earned
            if earned > most:
                most, self.rule = earned, rule
        return gain + _STONE * _BASE * captures.bases * worths[self.rule]

    def best_line(self, cell: i64) -> i64:
        """Give the most that a straight line from here could capture this turn, for each stone."""
        plot = self._plot
        longest = min(self._board.placements_left, LINE)
        best: i64 = 0
        best_rule: i64 = 0
        for step in plot.steps:
            length: i64 = 1
            tip = cell
            while length < longest and self._is_free(tip) and self._is_free(tip + step):
                plot.owners[tip], plot.marks[tip] = self._board.mover, FRESH
                tip += step
                length += 1
                if self._runs_into_something(tip, step):
                    gain = 2 * self.gain(tip) // (length + 1)
                    if gain > best:
                        best, best_rule = gain, self.rule
            while tip != cell:
                tip -= step
                plot.owners[tip], plot.marks[tip] = EMPTY, 0
        self.rule = best_rule
        return best

    def _is_free(self, cell: i64) -> bool:
        return self._plot.owners[cell] == EMPTY and self._plot.marks[cell] == 0

    def _runs_into_something(self, tip: i64, step: i64) -> bool:
        return self._plot.owners[tip + step] != EMPTY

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

    def _gaps_round(self, centre: i64) -> i64:
        gaps: i64 = 0
        for step in self._plot.side_steps:
            owner = self._plot.owners[centre + step]
            if owner == EMPTY:
                gaps += 1
            elif owner == OFF_BOARD or owner != self._board.mover:
                return 0
        return gaps
