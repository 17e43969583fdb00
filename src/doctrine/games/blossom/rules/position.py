"""A blossom position, and the course of a turn. A move is a cell of the padded board."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.blossom.rules.captures import Captures
from doctrine.games.blossom.rules.constants import (
    BASE,
    CIRCLE,
    CUT,
    DOOMED,
    EMPTY,
    FIRST_SIDES_HANDICAP,
    FRESH,
    MOST_BONUSES,
    OFF_BOARD,
    PLACEMENTS,
    RULES,
    TERRITORY,
)
from doctrine.games.blossom.rules.geometry import Plot
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.position import NOBODY, PASS, Position

LONE_SURVIVOR: Final = "lone_survivor"
FULL_BOARD: Final = "full_board"
TURN_CAP: Final = "turn_cap"

# A side's counters: the stones that it doomed by each rule, and then these.
_CLAIMED: Final[i64] = RULES
_OVERLAYS: Final[i64] = RULES + 1
_BONUSES: Final[i64] = RULES + 2
_STONES: Final[i64] = RULES + 3
_COUNTERS: Final[i64] = RULES + 4


@final
class Blossom(Position):
    """A position: every side's stones and base, and who is to move."""

    def __init__(self, width: i64, height: i64, homes: list[tuple[int, int]]) -> None:
        super().__init__(width, height, len(homes))
        self._homes = homes
        self.plot = Plot(width, height)
        self.captures = Captures(self.plot)
        self.bases = vec[i64]([self.plot.cell_at(x, y) for x, y in homes])
        self._counters = vec[i64]([0] * (self.sides * _COUNTERS))
        self._empties = self.plot.area
        for side in range(self.sides):
            self._give(self.bases[side], side)
            self.plot.marks[self.bases[side]] = BASE
        self.laps: i64 = 0  # times that the turn has gone round
        self.placements_left = PLACEMENTS
        self.bonuses: i64 = 0
        self.has_overlaid = False

    def copy(self) -> Position:
        twin = Blossom(self.width, self.height, self._homes)
        twin.plot.owners, twin.plot.marks = self.plot.owners[:], self.plot.marks[:]
        twin._counters, twin._empties = self._counters[:], self._empties
        twin.mover, twin.laps, twin.placements_left = self.mover, self.laps, self.placements_left
        twin.bonuses, twin.has_overlaid = self.bonuses, self.has_overlaid
        return twin

    def is_alive(self, side: i64) -> bool:
        return self.plot.owners[self.bases[side]] == side

    def may_lay(self, cell: i64) -> bool:
        plot = self.plot
        if plot.owners[cell] != EMPTY and (self.has_overlaid or plot.marks[cell] != DOOMED):
            return False
        if self.laps == 0:
            return plot.gap(cell, self.bases[self.mover]) == 1
        return plot.touches(cell, self.mover)

    def legal_moves(self) -> list[int]:
        return [cell for cell in range(self.plot.end) if self.may_lay(cell)]

    def is_legal(self, move: i64) -> bool:
        if move == PASS:
            return not self.legal_moves()
        return 0 <= move < self.plot.end and self.may_lay(move)

    def play(self, move: i64) -> None:
        if move != PASS:
            self._lay(move)
        if move == PASS or self.placements_left == 0 or self._empties == 0:
            self._settle_captures()
            self._pass_the_turn()

    def _lay(self, cell: i64) -> None:
        plot, captures = self.plot, self.captures
        if plot.owners[cell] != EMPTY:
            self.has_overlaid = True
            self._count(self.mover, _OVERLAYS, 1)
        self._give(cell, self.mover)
        plot.marks[cell] = FRESH
        self.placements_left -= 1
        captures.find(cell, self.mover)
        for index in range(captures.count):
            plot.marks[captures.cells[index]] |= DOOMED
        for rule in range(RULES):
            self._count(self.mover, rule, captures.stones[rule])
        if captures.count > captures.empties and self.bonuses < MOST_BONUSES:
            self.bonuses += 1
            self.placements_left += 1
            self._count(self.mover, _BONUSES, 1)

    def _settle_captures(self) -> None:
        plot = self.plot
        for cell in range(plot.end):
            if plot.marks[cell] & DOOMED:
                if plot.owners[cell] == EMPTY:
                    self._count(self.mover, _CLAIMED, 1)
                self._give(cell, self.mover)
                plot.marks[cell] = 0
            plot.marks[cell] &= BASE
        for side in range(self.sides):
            if not self.is_alive(side) and self.stones(side) > 0:
                for cell in range(plot.end):
                    if plot.owners[cell] == side:
                        self._give(cell, self.mover)

    def _pass_the_turn(self) -> None:
        self.placements_left, self.bonuses, self.has_overlaid = PLACEMENTS, 0, False
        while True:
            self.mover = (self.mover + 1) % self.sides
            if self.mover == 0:
                self.laps += 1
                if self.laps == 1:
                    self.placements_left -= FIRST_SIDES_HANDICAP
            if self.is_alive(self.mover):
                return

    def _give(self, cell: i64, side: i64) -> None:
        was = self.plot.owners[cell]
        if was == EMPTY:
            self._empties -= 1
        else:
            self._count(was, _STONES, -1)
        self.plot.owners[cell] = side
        self._count(side, _STONES, 1)

    def _count(self, side: i64, counter: i64, amount: i64) -> None:
        self._counters[side * _COUNTERS + counter] += amount

    def _counter(self, side: i64, counter: i64) -> i64:
        return self._counters[side * _COUNTERS + counter]

    def stones(self, side: i64) -> i64:
        return self._counter(side, _STONES)

    def ending(self) -> str:
        if self.stones(self.mover) + self._empties == self.plot.area:
            return LONE_SURVIVOR
        if self._empties == 0:
            return FULL_BOARD
        return TURN_CAP if 2 * self.laps >= self.plot.area else ""

    def winner(self) -> i64:
        """Most stones win, and between those who are level, most stones captured."""
        ranks = [(int(self.stones(side)), self._captured(side)) for side in range(self.sides)]
        best = max(ranks)
        return ranks.index(best) if ranks.count(best) == 1 else NOBODY

    def _captured(self, side: i64) -> int:
        return (
            self._counter(side, CIRCLE) + self._counter(side, CUT) + self._counter(side, TERRITORY)
        )

    def points(self) -> list[int]:
        total = self.plot.area - self._empties
        return [100 * self.stones(side) // total for side in range(self.sides)]

    def stats(self, side: i64) -> dict[str, int]:
        return {
            "stones": self.stones(side),
            "captured": self._captured(side),
            "by_circle": self._counter(side, CIRCLE),
            "by_cut": self._counter(side, CUT),
            "by_territory": self._counter(side, TERRITORY),
            "cells_claimed": self._counter(side, _CLAIMED),
            "overlays": self._counter(side, _OVERLAYS),
            "bonuses": self._counter(side, _BONUSES),
        }

    def digest(self) -> i64:
        state = fold(fold(fold(self.mover, self.laps), self.placements_left), self.bonuses)
        state = fold(state, 1 if self.has_overlaid else 0)
        for side in range(self.sides):
            state = fold(state, self._captured(side))
        for cell in range(self.plot.end):
            if self.plot.owners[cell] != OFF_BOARD:
                state = fold(state, 8 * (self.plot.owners[cell] + 1) + self.plot.marks[cell])
        return state

    def owner_at(self, x: i64, y: i64) -> i64:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return NOBODY
        return self.plot.owners[self.plot.cell_at(x, y)]

    def mark_at(self, x: i64, y: i64) -> i64:
        return self.plot.marks[self.plot.cell_at(x, y)]

    def squares_of(self, move: i64) -> list[tuple[int, int]]:
        if not 0 <= move < self.plot.end or self.plot.owners[move] == OFF_BOARD:
            return []
        return [(self.plot.x_of(move), self.plot.y_of(move))]
