"""The eight choices of a blossom sheet."""

from typing import Literal

from pydantic import Field

from doctrine.kit.knobs import Knobs, choice


class BlossomKnobs(Knobs):
    """How a side grows and fights. The three styles count in proportion to the strongest."""

    circles: int = Field(
        50, ge=0, le=100, description="The style that builds and closes rings round single stones."
    )
    cuts: int = Field(
        50,
        ge=0,
        le=100,
        description="The style that runs a line out from the base, and then aims lines at rivals.",
    )
    tentacles: int = Field(
        50,
        ge=0,
        le=100,
        description="The style that grows two thick diagonal arms and a wedge between them, and "
        "closes walls against the border.",
    )
    opportunism: int = Field(
        20,
        ge=0,
        le=100,
        description="How much a capture by a weaker style's rule is still wanted, in percent.",
    )
    advance: int = Field(
        30, ge=-100, le=100, description="The pull towards the nearest rival base, or away from it."
    )
    solidity: int = Field(
        20,
        ge=0,
        le=100,
        description="The liking for a stone that shares a side with a friend. No ring can go round "
        "it, no wall can cross the joint, and two such friends stop a cut, but growth is slower.",
    )
    home_guard: int = Field(
        40,
        ge=0,
        le=100,
        description="The urge to fill the cells round the base as rivals near it, against a cut.",
    )
    overlays: Literal["never", "for_gain", "always"] = choice(
        "for_gain",
        "When to lay a stone over a doomed one.",
        never="Only if there is no other move.",
        for_gain="If it leads to a further capture.",
        always="Whenever there is nothing better to capture.",
    )
