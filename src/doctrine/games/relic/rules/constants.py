"""The numbers of the rules, and the codes of actions and items."""

from typing import Final

from mypy_extensions import i64

TURN_CAP: Final[i64] = 100
FULL_HEALTH: Final[i64] = 10
RESPAWN_HEALTH: Final[i64] = 5
HEALING: Final[i64] = 3
SCAN_RANGE: Final[i64] = 2
SIGHT_IN_BUSH: Final[i64] = 2
FIRE_DAMAGE: Final[i64] = 2
TRAP_DAMAGE: Final[i64] = 5
ATTACK_DAMAGE: Final[i64] = 2
AMBUSH_DAMAGE: Final[i64] = 5
CARRIER_DAMAGE: Final[i64] = 1
GUARDED: Final[i64] = 2
DROP_AT: Final[i64] = 3
PACK_DASHES: Final[i64] = 3
MOST_DASHES: Final[i64] = 5
EVENTS_SEEN: Final[i64] = 6

BLUE: Final[i64] = 0
RED: Final[i64] = 1

WALLS: Final[i64] = 0
TRAPS: Final[i64] = 1
SCANS: Final[i64] = 2
DASHES: Final[i64] = 3
HEALS: Final[i64] = 4
ITEM_NAMES: Final = ("wall", "trap", "scan", "dash", "heal")

DASH_PACK: Final = "dash_pack"
BIG_HEAL: Final = "big_heal"

# An action is its kind, plus KINDS times one more than its target tile.
WAIT: Final[i64] = 0
GUARD: Final[i64] = 1
ATTACK: Final[i64] = 2
MOVE: Final[i64] = 3  # plus a direction: north, south, east, west
DASH: Final[i64] = 7  # likewise
HEAL: Final[i64] = 11
SCAN: Final[i64] = 12
DROP_RELIC: Final[i64] = 13
PLACE_WALL: Final[i64] = 14
PLACE_TRAP: Final[i64] = 15
TIMEOUT: Final[i64] = 16  # a wait that the clock imposed
UNKNOWN: Final[i64] = 17
KINDS: Final[i64] = 32
KIND_NAMES: Final = [
    "WAIT",
    "GUARD",
    "ATTACK",
    "MOVE_NORTH",
    "MOVE_SOUTH",
    "MOVE_EAST",
    "MOVE_WEST",
    "DASH_NORTH",
    "DASH_SOUTH",
    "DASH_EAST",
    "DASH_WEST",
    "HEAL",
    "SCAN",
    "DROP_RELIC",
    "PLACE_WALL",
    "PLACE_TRAP",
    "TIMEOUT",
]
