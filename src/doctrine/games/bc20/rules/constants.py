"""The numbers and codes of the rule set."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

ROUND_LIMIT: Final = 1500  # the last round played is the one before
OFFICIAL_ROUND_LIMIT: Final = 10_000
NOBODY: Final[i64] = -1

# Teams
TEAM_A: Final = 0
TEAM_B: Final = 1
NEUTRAL: Final = 2

# Kinds of robot, and tables by kind. Distances are squared.
HQ: Final[i64] = 0
MINER: Final[i64] = 1
REFINERY: Final[i64] = 2
VAPORATOR: Final[i64] = 3
SCHOOL: Final[i64] = 4
CENTER: Final[i64] = 5
LANDSCAPER: Final[i64] = 6
DRONE: Final[i64] = 7
NET_GUN: Final[i64] = 8
COW: Final[i64] = 9
KINDS: Final[i64] = 10
KIND_NAMES: Final = (
    "HQ",
    "miner",
    "refinery",
    "vaporator",
    "design school",
    "fulfillment center",
    "landscaper",
    "drone",
    "net gun",
    "cow",
)
COST: Final[vec[i64]] = vec[i64]([0, 70, 200, 500, 150, 150, 150, 150, 250, 0])
BUILDER: Final = vec[i64]([NOBODY, HQ, MINER, MINER, MINER, MINER, SCHOOL, CENTER, MINER, NOBODY])
SIGHT: Final = vec[i64]([48, 35, 24, 24, 24, 24, 24, 24, 24, 10_000])
DIRT_LIMIT: Final[vec[i64]] = vec[i64]([50, 0, 15, 15, 15, 15, 25, 0, 15, 0])


def is_building(kind: i64) -> bool:
    return kind != DRONE and not can_be_carried(kind)


def can_be_carried(kind: i64) -> bool:
    return kind in (MINER, LANDSCAPER, COW)


# Soup
STARTING_SOUP: Final = 200
INCOME: Final = 1
MINING_RATE: Final = 7
MINER_LOAD: Final = 100
REFINING_RATE: Final = 20
VAPORATOR_YIELD: Final = 2

# Reach and time
CLIMB: Final = 3
PICK_UP_REACH: Final = 3
GUN_REACH: Final = 15
WARM_UP: Final = 10

# Pollution
REFINERY_FUMES: Final = 500
REFINERY_FUMES_REACH: Final = 35
COW_FUMES: Final = 2000
COW_FUMES_REACH: Final = 15
VAPORATOR_REACH: Final = 35

# The blockchain
MESSAGE_LENGTH: Final = 7
BLOCK_SIZE: Final = 7

# Points for the shares of surviving HQs, robots and net worth
WEIGHTS: Final = (60, 25, 15)

# A tile is one word: these flags, and the elevation above them.
FLOODED: Final = 1
OFF_MAP: Final = 2
SOUP: Final = 4
BUILDING: Final = 8
HELD_BY_A: Final = 16  # shifted left by the team of the robot or cow on the tile
OCCUPIED: Final = 7 * HELD_BY_A
HOVERED: Final = 128  # what occupies it is a drone
UNSEEN: Final[i64] = 256  # the whole word of a tile that a robot cannot sense
ELEVATION_SHIFT: Final = 9

# Calls. The codes are stored in replays, so they never change.
END_TURN: Final = 0
MOVE: Final = 1
MINE: Final = 2
DIG: Final = 3
DEPOSIT_DIRT: Final = 4
DROP: Final = 5
DEPOSIT_SOUP: Final = 6
BUILD: Final = 7
PICK_UP: Final = 8
SHOOT: Final = 9
DISINTEGRATE: Final = 10
RESIGN: Final = 11
SUBMIT: Final = 12
CALL_NAMES: Final = (
    "end_turn",
    "move",
    "mine_soup",
    "dig_dirt",
    "deposit_dirt",
    "drop_unit",
    "deposit_soup",
    "build_robot",
    "pick_up_unit",
    "shoot_unit",
    "disintegrate",
    "resign",
    "submit_transaction",
)

# Effects: what a viewer is shown of a round, beyond the state after it
SHOW_SHOT: Final = 0
SHOW_BURYING: Final = 1
SHOW_SPLASH: Final = 2
SHOW_WRECK: Final = 3
SHOW_SNATCH: Final = 4
SHOW_EARTHWORK: Final = 5
SHOW_MINING: Final = 6
EFFECT_NAMES: Final = ("shot", "burying", "splash", "wreck", "snatch", "earthwork", "mining")
