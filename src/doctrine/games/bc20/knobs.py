"""The ten choices of a bc20 sheet, and the settings of a match."""

from typing import Literal

from pydantic import Field

from doctrine.games.bc20.rules.constants import ROUND_LIMIT
from doctrine.kit.knobs import Knobs, choice


class Bc20Knobs(Knobs):
    """How a team survives the flood."""

    opening: Literal["rush", "lattice", "passive_lattice", "turtle"] = choice(
        "passive_lattice",
        "The plan for the game. A lattice is a raised platform with buildings on it.",
        rush="The third miner walks to the rival HQ and builds landscapers to bury it, while home "
        "saves for them. If that fails, the team builds a lattice, late.",
        lattice="Half as many landscapers again, and the lattice spreads on towards the rival.",
        passive_lattice="A compact lattice; idle landscapers stand on the wall round the HQ.",
        turtle="Eight landscapers stand round the HQ and raise the wall for ever. The lattice "
        "has a radius of 5 at most.",
    )
    terraform_start_round: int = Field(
        300,
        ge=1,
        le=ROUND_LIMIT,
        description="When landscapers start on the lattice. They cost soup that vaporators would "
        "multiply, but ground that is not raised floods, with all on it.",
    )
    lattice_radius: int = Field(
        6,
        ge=2,
        le=12,
        description="How far the lattice may grow from the HQ as buildings fill it; further, where "
        "the map's edge clips it. Radius 3 has sites for 12 buildings, 5 for 32, 7 for 60, 9 for "
        "96 and 11 for 140.",
    )
    landscaper_count_curve: Literal["lean", "steady", "swarm"] = choice(
        "steady",
        "How many landscapers work on the lattice.",
        lean="3, and 1 more for every four vaporators.",
        steady="5, and 2 more for every four vaporators.",
        swarm="9, and 4 more for every four vaporators.",
    )
    miner_count_curve: Literal["lean", "steady", "swarm"] = choice(
        "steady",
        "How many miners there are while the ground is dry.",
        lean="3, and up to 1 more as soup is found.",
        steady="5, and up to 4 more as soup is found.",
        swarm="8, and up to 9 more as soup is found.",
    )
    vaporator_budget: int = Field(
        20,
        ge=0,
        le=100,
        description="How many vaporators the team keeps, if it has sites for them. One repays its "
        "500 soup in 250 rounds. Soup that nothing else needs goes to drones.",
    )
    drone_role: Literal["harass", "wall", "buster", "carry_landscapers"] = choice(
        "harass",
        "What drones do, apart from two that guard home. All drown any rival that they can lift.",
        harass="Up to twelve hunt round the rival's base, clear of its nets; the rest wait.",
        wall="They fence the lattice in against the rival's drones.",
        buster="They gather at the rival's base, and dive through its nets once they are many.",
        carry_landscapers="They set spare landscapers down near the rival, to bury its buildings.",
    )
    net_gun_ring: int = Field(
        2,
        ge=0,
        le=6,
        description="Net guns round the HQ from round 250, once there are three vaporators, with "
        "as many again for every eight, and when rival drones come. Each costs 250 soup and a "
        "site, and shoots a drone a round.",
    )
    rush_trigger: int = Field(
        0,
        ge=0,
        le=ROUND_LIMIT,
        description="The round from which the team attacks the rival HQ, with its drones, half its "
        "landscapers and, while the ground is dry, a miner. 0 is no attack, beyond a rush opening. "
        "Drones for it are bought from round 300 at the earliest, and dive once they are seven to "
        "each net that they know of.",
    )
    wall_hq_round: int = Field(
        250,
        ge=0,
        le=ROUND_LIMIT,
        description="When landscapers start to raise the eight tiles round the HQ; sooner, if the "
        "water would come first. 0 is never.",
    )


class Bc20Options(Knobs):
    round_limit: int = Field(
        ROUND_LIMIT, ge=2, le=ROUND_LIMIT, description="Play stops after the round before this one."
    )
