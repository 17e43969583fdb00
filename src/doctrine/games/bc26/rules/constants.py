"""The numbers and codes of the rule set."""

from typing import Final

from mypy_extensions import i64

ROUND_LIMIT: Final = 2000
NOBODY: Final[i64] = -1

# Teams
TEAM_A: Final = 0
TEAM_B: Final = 1
NEUTRAL: Final = 2

# Bodies
RAT: Final = 0
KING: Final = 1
CAT: Final = 2
RAT_HEALTH: Final = 100
KING_HEALTH: Final = 600
CAT_HEALTH: Final = 4000

# Sight and reach, as squared distances
RAT_SIGHT: Final = 20
KING_SIGHT: Final = 25
CAT_SIGHT: Final = 17
RAT_REACH: Final = 2
KING_REACH: Final = 8
PICK_UP_REACH: Final = 2
TRANSFER_REACH: Final = 9
SQUEAK_REACH: Final = 16

# Cooldowns; a body is ready while its cooldown is below TURN_LENGTH
TURN_LENGTH: Final = 10
FORWARD_COOLDOWN: Final = 10
SIDESTEP_COOLDOWN: Final = 18
KING_STEP_COOLDOWN: Final = 40
ACTION_COOLDOWN: Final = 10
DIRT_COOLDOWN: Final = 25
CARRY_COOLDOWN: Final = 20

# Cheese
STARTING_BANK: Final = 2500
KING_UPKEEP: Final = 2
STARVATION_DAMAGE: Final = 10
MINE_YIELD: Final = 20
DIG_PRICE: Final = 5
RAT_PRICE_STEP: Final = 10
RATS_PER_PRICE_STEP: Final = 4

# Crowning
CROWN_PRICE: Final = 50
RATS_PER_CROWN: Final = 7
KING_LIMIT: Final = 5
LATE_KING_LIMIT: Final = 2
LAST_EARLY_ROUND: Final = 1200

# Fighting
BITE_DAMAGE: Final = 10
CARRY_TURNS: Final = 10
RELEASE_GRACE: Final = 2

# Traps
NO_TRAP: Final = 0
RAT_TRAP: Final = 1
CAT_TRAP: Final = 2
RAT_TRAP_PRICE: Final = 20
RAT_TRAP_DAMAGE: Final = 50
RAT_TRAP_STUN: Final = 30
RAT_TRAP_COOLDOWN: Final = 15
RAT_TRAP_LIMIT: Final = 25
CAT_TRAP_PRICE: Final = 10
CAT_TRAP_DAMAGE: Final = 100
CAT_TRAP_STUN: Final = 20
CAT_TRAP_COOLDOWN: Final = 10
CAT_TRAP_LIMIT: Final = 10
CAT_TRAP_GRACE: Final = 100  # rounds after a backstab in which its victim may still lay them

# Messages
SHARED_SLOTS: Final = 64
SHARED_MAX: Final = 1023
SQUEAK_ROUNDS: Final = 5

# Points for the shares of cat damage, kings and cheese delivered
COOPERATION_WEIGHTS: Final[tuple[int, int, int]] = (50, 30, 20)
BACKSTAB_WEIGHTS: Final[tuple[int, int, int]] = (30, 50, 20)

# A tile is one word: these flags, two bits for each team's trap, and the cheese above them.
# In a tile that a rat senses, its own team's trap is at TRAP_SHIFT and the rival's is blank.
WALL: Final = 1
DIRT: Final = 2
MINE: Final = 4
OFF_MAP: Final = 8
FLYER: Final = 16
OCCUPIED: Final = 32
NOT_OPEN: Final = WALL | DIRT | OFF_MAP | FLYER
TRAP_SHIFT: Final = 6
CHEESE_SHIFT: Final = 10
UNSEEN: Final[i64] = -1

# Calls. The codes are stored in replays, so they never change.
END_TURN: Final = 0
MOVE: Final = 1
TURN: Final = 2
BITE: Final = 3
BUILD_RAT: Final = 4
PICK_UP_CHEESE: Final = 5
TRANSFER_CHEESE: Final = 6
REMOVE_DIRT: Final = 7
PLACE_DIRT: Final = 8
PLACE_RAT_TRAP: Final = 9
PLACE_CAT_TRAP: Final = 10
REMOVE_RAT_TRAP: Final = 11
REMOVE_CAT_TRAP: Final = 12
LIFT: Final = 13
DROP: Final = 14
THROW: Final = 15
BECOME_KING: Final = 16
SQUEAK: Final = 17
WRITE_SHARED: Final = 18
DISINTEGRATE: Final = 19
RESIGN: Final = 20
CALL_NAMES: Final = (
    "end_turn",
    "move",
    "turn",
    "bite",
    "build_rat",
    "pick_up_cheese",
    "transfer_cheese",
    "remove_dirt",
    "place_dirt",
    "place_rat_trap",
    "place_cat_trap",
    "remove_rat_trap",
    "remove_cat_trap",
    "lift",
    "drop",
    "throw",
    "become_king",
    "squeak",
    "write_shared",
    "disintegrate",
    "resign",
)
ALL_CHEESE: Final = 1 << 30  # as the amount to pick up

# Effects: what a viewer is shown of a round, beyond the state after it
SHOW_BITE: Final = 0
SHOW_SCRATCH: Final = 1
SHOW_POUNCE: Final = 2
SHOW_THROW: Final = 3
SHOW_IMPACT: Final = 4
SHOW_TRAP: Final = 5
SHOW_DEATH: Final = 6
SHOW_DELIVERY: Final = 7
SHOW_CROWNING: Final = 8
SHOW_BACKSTAB: Final = 9
EFFECT_NAMES: Final = (
    "bite",
    "scratch",
    "pounce",
    "throw",
    "impact",
    "trap",
    "death",
    "delivery",
    "crowning",
    "backstab",
)
