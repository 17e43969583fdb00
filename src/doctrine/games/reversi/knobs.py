"""The nine choices of a reversi sheet. Each weighs the side's own count less its rival's."""

from pydantic import Field

from doctrine.kit.knobs import Knobs


class ReversiKnobs(Knobs):
    """How a position is judged."""

    mobility: int = Field(30, ge=0, le=100, description="The worth of each legal move.")
    corners: int = Field(40, ge=0, le=100, description="The worth of a corner, in tens.")
    x_squares: int = Field(
        40,
        ge=0,
        le=100,
        description="The cost, in fours, of a disc diagonally beside an empty corner.",
    )
    c_squares: int = Field(
        25,
        ge=0,
        le=100,
        description="The cost, in twos, of a disc on an edge beside an empty corner.",
    )
    edges: int = Field(
        0, ge=-100, le=100, description="The worth of a disc on an edge, away from the corners."
    )
    frontier: int = Field(
        15,
        ge=0,
        le=100,
        description="The cost of a disc beside an empty square, which gives the rival moves later.",
    )
    stability: int = Field(
        25,
        ge=0,
        le=100,
        description="The worth of a disc that can never be turned, in a block from a corner.",
    )
    discs: int = Field(0, ge=-50, le=50, description="The worth of any disc, before the count.")
    count_discs_at: int = Field(
        6,
        ge=0,
        le=60,
        description="With this many empty squares or fewer, a position is judged by discs alone.",
    )
