"""The numbers and codes of the rule set."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

ROUND_LIMIT: Final = 1500
NOBODY: Final[i64] = -1

# Teams
TEAM_A: Final = 0
TEAM_B: Final = 1
NEUTRAL: Final = 2
ALL_TEAMS: Final = 7  # a bit for each

# Kinds of body, and tables by kind. Distances are squared.
CENTER: Final[i64] = 0
POLITICIAN: Final[i64] = 1
SLANDERER: Final[i64] = 2
MUCKRAKER: Final[i64] = 3
KINDS: Final[i64] = 4
KIND_NAMES: Final = ("Center", "politician", "slanderer", "muckraker")
COOLDOWN: Final = vec[float]([2.0, 1.0, 2.0, 1.5])
WARM_UP: Final = vec[float]([0.0, 10.0, 0.0, 10.0])
SIGHT: Final = vec[i64]([40, 25, 20, 30])
DETECTION: Final = vec[i64]([40, 25, 20, 40])
SPEECH_REACH: Final = 9
EXPOSE_REACH: Final = 12

# House rules change some of these. `rc.house_rules` has the numbers in force.
SPEECH_TAX: Final = 10
BUFF_PER_POINT: Final = 0.001
BUFF_ROUNDS: Final = 50
LAST_PAYING_AGE: Final = 50
CAMOUFLAGE_AGE: Final = 300
MUCKRAKER_CONVICTION_PERCENT: Final = 70
IN_FULL: Final = 100  # percent
INFLUENCE_LIMIT: Final = 100_000_000
FLAG_LIMIT: Final = (1 << 24) - 1

# Points for the shares of survival, votes, Centers and influence
WEIGHTS: Final = (40, 35, 15, 10)

# Calls. The codes are stored in replays, so they never change.
END_TURN: Final = 0
BUILD_POLITICIAN: Final = 1  # a build's code is the kind that it builds
BUILD_SLANDERER: Final = 2
BUILD_MUCKRAKER: Final = 3
MOVE: Final = 4
BID: Final = 5
SET_FLAG: Final = 6
EXPOSE: Final = 7
EMPOWER: Final = 8
RESIGN: Final = 9
CALL_NAMES: Final = (
    "end_turn",
    "build_politician",
    "build_slanderer",
    "build_muckraker",
    "move",
    "bid",
    "set_flag",
    "expose",
    "empower",
    "resign",
)

# Effects: what a viewer is shown of a round, beyond the state after it
SHOW_SPEECH: Final = 0
SHOW_CONVERSION: Final = 1
SHOW_EXPOSE: Final = 2
SHOW_DEATH: Final = 3
EFFECT_NAMES: Final = ("speech", "conversion", "expose", "death")
