"""The nine choices of a relic sheet."""

from pydantic import Field

from doctrine.kit.knobs import Knobs


class RelicKnobs(Knobs):
    """How a fighter judges what a turn may bring. A step in the race is worth about 30."""

    haste: int = Field(
        40,
        ge=0,
        le=100,
        description="The urge to get to the relic and home, whatever the rival does.",
    )
    aggression: int = Field(
        40, ge=0, le=100, description="The worth of two points of damage to the rival."
    )
    caution: int = Field(40, ge=0, le=100, description="The worth of two points of its own health.")
    ambush: int = Field(
        20,
        ge=0,
        le=100,
        description="The worth of standing in a bush within three tiles of the rival.",
    )
    trapping: int = Field(
        50, ge=0, le=100, description="The readiness to spend a turn on a trap in the rival's way."
    )
    walling: int = Field(
        50,
        ge=0,
        le=100,
        description="The readiness to build a wall that lengthens the rival's way.",
    )
    scanning: int = Field(
        30,
        ge=0,
        le=100,
        description="The wish to scan near the relic, once the rival has unknown traps out.",
    )
    thrift: int = Field(
        15, ge=0, le=100, description="The worth of keeping a dash or a heal for later."
    )
    wariness: int = Field(
        60,
        ge=0,
        le=100,
        description="The percent of turns in which it mixes its actions so as to be safe against "
        "any answer. In the others it counters the rival's most obvious action.",
    )


class RelicOptions(Knobs):
    pass
