"""What a robot is trying to do. Replays store these codes, so they never change."""

from typing import Final

from mypy_extensions import i64

SCOUT: Final[i64] = 0
HIDE: Final[i64] = 1
FLEE: Final[i64] = 2
GUARD: Final[i64] = 3
INTERCEPT: Final[i64] = 4
EXPAND: Final[i64] = 5
ATTACK: Final[i64] = 6
HUNT: Final[i64] = 7
FLANK: Final[i64] = 8
SCREEN: Final[i64] = 9
BLOCKADE: Final[i64] = 10
SENTRY: Final[i64] = 11
GIVE: Final[i64] = 12
