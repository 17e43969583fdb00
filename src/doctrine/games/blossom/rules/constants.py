"""The numbers of the rules, and the codes of what a cell holds."""

from typing import Final

from mypy_extensions import i64

PLACEMENTS: Final[i64] = 3  # a turn, before any bonus
FIRST_SIDES_HANDICAP: Final[i64] = 2  # fewer placements, in its second turn only
MOST_BONUSES: Final[i64] = 3
LINE: Final[i64] = 3  # stones of one turn that make a cut
CUT_DEPTH: Final[i64] = 3
FIRM: Final[i64] = 2  # friends at its sides, with which a stone stops a cut
TERRITORY_SHARE: Final[i64] = 4  # a territory is at most one part in so many of the board
SIEGE_SHARE: Final[i64] = 10  # and at most this, if it holds a base

EMPTY: Final[i64] = -1  # other cells hold a side
OFF_BOARD: Final[i64] = -2

CIRCLE: Final[i64] = 0
CUT: Final[i64] = 1
TERRITORY: Final[i64] = 2
RULES: Final[i64] = 3

# A cell's marks, as bits.
BASE: Final[i64] = 1
FRESH: Final[i64] = 2  # laid this turn
DOOMED: Final[i64] = 4  # becomes the mover's when the turn ends
