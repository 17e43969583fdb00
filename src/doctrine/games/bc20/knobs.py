"""The ten choices of a bc20 sheet, and the settings of a match."""

from typing import Literal

from pydantic import Field

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.house_rules import OFFICIAL_SPEED
from doctrine.kit.knobs import Knobs, choice, house_rule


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
        le=c.ROUND_LIMIT,
        description="When landscapers start on the lattice. They cost soup that vaporators would "
        "multiply, but ground that is not raised floods, with all on it.",
    )
    lattice_radius: int = Field(
        6,
        ge=2,
        le=12,
        description="How far the lattice may grow from the HQ as buildings fill it; further, where "
        "the map's edge, cliffs or deep water take part of it. Radius 3 has sites for 12 "
        "buildings, 5 for 32, 7 for 60, 9 for 96 and 11 for 140.",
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
        description="How many vaporators the team keeps. With no site left, it builds them on low "
        "ground. It buys none that cannot repay its price before the water or the end comes. While "
        "it has few, they come before most of the landscapers and net guns that the sheet asks "
        "for. Soup that nothing else needs goes to drones, and in the second half of the game "
        "to miners, which add to the count of robots.",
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
        description="How many net guns the team builds round the HQ from round 250, once it has "
        "three vaporators. It adds as many again for every eight vaporators, and again when rival "
        "drones come, even before that round. Each takes a site, and shoots a drone a round. Above "
        "0, a rush also builds one against the rival's drones.",
    )
    rush_trigger: int = Field(
        0,
        ge=0,
        le=c.ROUND_LIMIT,
        description="The round from which the team attacks the rival HQ, with its drones, half its "
        "landscapers and, while the ground is dry, a miner. 0 is no attack, beyond a rush opening. "
        "Drones for it are bought from round 300 at the earliest, and dive once there are seven "
        "of them for each net gun that they know of, but never in the last 300 rounds.",
    )
    wall_hq_round: int = Field(
        250,
        ge=0,
        le=c.ROUND_LIMIT,
        description="When landscapers start to raise the eight tiles round the HQ; sooner, if the "
        "water would come first. 0 is never.",
    )


class Bc20Options(Knobs):
    round_limit: int = Field(
        c.ROUND_LIMIT,
        ge=2,
        le=c.OFFICIAL_ROUND_LIMIT,
        description="Play stops after the round before this one.",
    )
    flood_speed: int = house_rule(
        OFFICIAL_SPEED, 50, 140, "How fast the water rises, in percent of the official speed."
    )
    vaporator_yield: int = house_rule(
        c.VAPORATOR_YIELD, 1, 5, "The soup that a vaporator makes in a round."
    )
    mining_rate: int = house_rule(c.MINING_RATE, 1, 50, "The soup that a miner digs in a turn.")
    landscaper_cost: int = house_rule(c.COST[c.LANDSCAPER], 50, 400, "The price of a landscaper.")
    drone_cost: int = house_rule(c.COST[c.DRONE], 50, 500, "The price of a drone.")
    net_gun_cost: int = house_rule(c.COST[c.NET_GUN], 50, 800, "The price of a net gun.")
    hq_dirt_limit: int = house_rule(c.DIRT_LIMIT[c.HQ], 3, 300, "The dirt that buries an HQ.")
