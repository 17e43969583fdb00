"""Scores every legal cell by local work, and lays the best."""

from typing import Final, cast, final

from mypy_extensions import i64

from doctrine.games.blossom.chassis.foresight import Foresight
from doctrine.games.blossom.chassis.orders import Orders
from doctrine.games.blossom.chassis.survey import Survey
from doctrine.games.blossom.rules.constants import CIRCLE, CUT, DOOMED, EMPTY, FRESH, TERRITORY
from doctrine.games.blossom.rules.position import Blossom
from doctrine.kit.sim.position import PASS, Position, Strategy
from doctrine.kit.sim.random import Random

# The intents. Those from 1 to 3 capture by a rule, and those from 4 to 6 prepare to.
_CAPTURES: Final[i64] = 1
_PREPARES: Final[i64] = 4
_GROWS: Final[i64] = 7
INTENTS: Final = (
    "closes a circle",
    "cuts",
    "closes a territory",
    "builds a ring",
    "lines up a cut",
    "builds a wall",
    "grows",
)

_WHIM: Final[i64] = 128
_WASTED: Final[i64] = 5_000  # a cell that will be ours anyway
_NEAR: Final[i64] = 8


@final
class StandardStrategy(Strategy):
    """Lays a stone on the cell that scores best by the sheet."""

    def __init__(self, orders: Orders) -> None:
        super().__init__()
        self._orders = orders
        self._survey: Survey | None = None

    def next_placement(self, state: Position, random: Random) -> i64:
        board = cast(Blossom, state.copy())
        survey = self._survey or Survey(board)
        self._survey = survey
        survey.update(board)
        judge = _Judge(board, self._orders, survey)
        best = PASS
        self.intent = 0
        for cell in range(board.plot.end):
            if board.may_lay(cell):
                score = judge.score(cell) + random.below(_WHIM)
                if best == PASS or score > self.value:
                    best, self.value, self.intent = cell, score, judge.intent
        return best


@final
class _Judge:
    """Scores the cells on which the mover could lay its next stone."""

    def __init__(self, board: Blossom, orders: Orders, survey: Survey) -> None:
        self._board = board
        self._plot = board.plot
        self._orders = orders
        self._survey = survey
        self._foresight = Foresight(board, orders)
        self.intent: i64 = 0

    def score(self, cell: i64) -> i64:
        self.intent = _GROWS
        if self._plot.owners[cell] != EMPTY:
            return self._tactics(cell) + self._orders.overlay
        if self._plot.marks[cell] & DOOMED:
            return -_WASTED
        return self._tactics(cell) + self._shape(cell) + self._style(cell)

    def _tactics(self, cell: i64) -> i64:
        foresight = self._foresight
        best = foresight.ring_prospect(cell) * self._orders.worths[CIRCLE] * 10 // 6
        if best > 0:
            self.intent = _PREPARES + CIRCLE
        line = foresight.best_line(cell)
        if line > best:
            best, self.intent = line, _PREPARES + foresight.rule
        now = foresight.gain(cell)
        if now > 0:
            self.intent = _CAPTURES + foresight.rule
        return now + best

    def _shape(self, cell: i64) -> i64:
        """What any style cares for: the front, room to grow, firm joints and a safe base."""
        plot, orders, survey = self._plot, self._orders, self._survey
        score = -20 * min(survey.from_rivals[cell], 2 * _NEAR)
        score -= orders.advance * plot.gap(cell, survey.target) // 2
        for step in plot.steps:
            if plot.owners[cell + step] == EMPTY:
                score += 15
        for step in plot.side_steps:
            if plot.owners[cell + step] == self._board.mover:
                score += 3 * orders.solidity
                break
        if plot.gap(cell, survey.home) == 1:
            score += 3 * orders.home_guard * max(0, _NEAR - 2 - survey.from_rivals[cell])
        return score

    def _style(self, cell: i64) -> i64:
        styles, survey = self._orders.styles, self._survey
        score: i64 = 0
        if survey.on_arm[cell] > 0:
            score += 3 * styles[TERRITORY]
        if survey.on_spine[cell] > 0:
            # The same line is the wedge between the arms, and the cutter's way out.
            score += max(2 * styles[TERRITORY], 3 * styles[CUT])
        if self._extends_a_line(cell):
            score += styles[CUT]
        if not self._foresight.closes_a_ring(cell):
            score += styles[TERRITORY] * self._crossings(cell)
        return score

    def _crossings(self, cell: i64) -> i64:
        """Value a wall through a rival's diagonal joint, which parts the stones beyond it."""
        plot, own = self._plot, self._board.mover
        value: i64 = 0
        for quarter in range(len(plot.side_steps)):
            one, other = plot.side_steps[quarter], plot.side_steps[(quarter + 1) & 3]
            rival = plot.owners[cell + one]
            if rival >= 0 and rival != own and plot.owners[cell + other] == rival:
                beyond = plot.owners[cell + one + other]
                if beyond == own:
                    value += 6
                elif beyond == EMPTY and self._board.placements_left > 1:
                    value += 4
        return value

    def _extends_a_line(self, cell: i64) -> bool:
        marks = self._plot.marks
        for step in self._plot.steps:
            if marks[cell + step] & FRESH and marks[cell + 2 * step] & FRESH:
                return True
        return False
