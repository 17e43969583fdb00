"""What a robot is trying to do. Replays store these codes, so they never change."""

from typing import Final

from mypy_extensions import i64

IDLE: Final[i64] = 0
EXPLORE: Final[i64] = 1
MINE: Final[i64] = 2
DELIVER: Final[i64] = 3
BUILD: Final[i64] = 4
FLEE: Final[i64] = 5
RUSH: Final[i64] = 6
WALL: Final[i64] = 7
TERRAFORM: Final[i64] = 8
BURY: Final[i64] = 9
DIG_OUT: Final[i64] = 10
AWAIT_RIDE: Final[i64] = 11
GUARD: Final[i64] = 12
HARASS: Final[i64] = 13
DROWN: Final[i64] = 14
FERRY: Final[i64] = 15
MUSTER: Final[i64] = 16
STRIKE: Final[i64] = 17
GO_HOME: Final[i64] = 18
