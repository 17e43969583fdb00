"""The ten choices of a baghchal sheet, five for each role, and the settings of a match."""

from pydantic import Field

from doctrine.games.baghchal.rules.position import NO_LIMIT
from doctrine.kit.boards.game import SearchOptions
from doctrine.kit.knobs import Knobs


class BaghchalKnobs(Knobs):
    """How a position is judged. A killed sheep is worth 400."""

    tiger_threats: int = Field(
        60, ge=0, le=300, description="As tigers: the worth of each sheep that can be jumped."
    )
    tiger_room: int = Field(
        10, ge=0, le=100, description="As tigers: the worth of each point that they can step to."
    )
    tiger_trap_fear: int = Field(
        50, ge=0, le=500, description="As tigers: the cost of each tiger that cannot move."
    )
    tiger_centre: int = Field(
        5,
        ge=-50,
        le=100,
        description="As tigers: the worth of standing on a point with diagonals, and again of "
        "standing off the rim.",
    )
    tiger_draw: int = Field(
        0,
        ge=-1000,
        le=2000,
        description="As tigers: the worth of a draw. They repeat moves when they judge less.",
    )
    sheep_caution: int = Field(
        60, ge=0, le=300, description="As sheep: the cost of each sheep that can be jumped."
    )
    sheep_squeeze: int = Field(
        10, ge=0, le=100, description="As sheep: the cost of each point that tigers can step to."
    )
    sheep_trapping: int = Field(
        50, ge=0, le=500, description="As sheep: the worth of each tiger that cannot move."
    )
    sheep_rim: int = Field(
        15,
        ge=-50,
        le=100,
        description="As sheep: the worth of each sheep on the rim, where few lines cross it.",
    )
    sheep_draw: int = Field(
        0,
        ge=-2000,
        le=1000,
        description="As sheep: the worth of a draw. They repeat moves when they judge less.",
    )


class BaghchalOptions(SearchOptions):
    round_limit: int = Field(
        200, ge=1, le=int(NO_LIMIT), description="The move after which the game is drawn."
    )
