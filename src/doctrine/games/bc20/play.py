"""A bc20 game as the harness sees it: outcome, statistics and events."""

from enum import Enum
from statistics import median_low

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules import scoring
from doctrine.games.bc20.rules.events import Ending, Happening
from doctrine.games.bc20.rules.world import World
from doctrine.kit.battlecode.play import FAULT_STATISTIC, BattlecodePlay
from doctrine.kit.sim.grid import NEIGHBOURS

ENDINGS = {
    Ending.HQ_DESTROYED.value: "the rival lost its HQ",
    Ending.MORE_ROBOTS.value: "level on HQs, more robots",
    Ending.MORE_WORTH.value: "level on HQs and robots, more net worth",
    Ending.MORE_MESSAGES.value: "level on HQs, robots and worth, more messages minted",
    Ending.HIGHEST_ID.value: "level on all else, the robot with the highest id",
    Ending.COIN_FLIP.value: "level on everything, won the seeded draw",
}

_ALIVE = {
    "hq_alive": c.HQ,
    "miners": c.MINER,
    "landscapers": c.LANDSCAPER,
    "drones": c.DRONE,
    "vaporators": c.VAPORATOR,
    "net_guns": c.NET_GUN,
    "refineries": c.REFINERY,
}
_BUILT = {"miners_built": c.MINER, "landscapers_built": c.LANDSCAPER}
_TALLIED = {
    "soup_mined": "soup taken from the ground",
    "dirt_placed": "dirt put down",
    "dirt_on_rival_hq": "dirt put on the rival HQ",
    "siege_round": "the round in which it first put dirt on the rival HQ, or 0",
    "buildings_buried": "rival buildings buried",
    "rivals_drowned": "rival units dropped in water",
    "units_ferried": "own units set down by a drone",
    "drones_shot": "rival drones shot down",
    "lost_to_flood": "robots lost to the flood",
}
DEFEATS = {
    Ending.HQ_DESTROYED.value: "its own HQ fell",
    Ending.MORE_ROBOTS.value: "level on HQs, fewer robots",
    Ending.MORE_WORTH.value: "level on HQs and robots, less net worth",
    Ending.MORE_MESSAGES.value: "level on HQs, robots and worth, fewer messages minted",
    Ending.HIGHEST_ID.value: "level on all else, the rival had the robot with the highest id",
    Ending.COIN_FLIP.value: "level on everything, lost the seeded draw",
}
STATISTICS = {
    "robots": "robots alive, buildings included",
    "net_worth": "soup in the pool plus the cost of living robots",
    "soup": "soup in the pool",
    **{name: f"{name.replace('_', ' ')} alive" for name in _ALIVE},
    "hq_alive": "1 if the HQ stands",
    **{name: name.replace("_", " ") for name in _BUILT},
    "wall_height": "the median elevation of the tiles round the HQ",
    "messages": "messages minted",
    **_TALLIED,
    **FAULT_STATISTIC,
}

_WORDING: dict[Enum, str] = {
    Happening.SIEGE: "began to bury the rival HQ at {place}",
    Happening.HQ_LOST: "lost its HQ to {cause}",
    Happening.BURIAL: "had a {cause} buried at {place}",
    Happening.FIRST_BUILD: "built its first {cause} at {place}",
    Happening.FIRST_DROWNING: "drowned its first rival, a {cause}, at {place}",
    Happening.HIGH_WATER: "the water rose above elevation {cause}",
}


class Bc20Play(BattlecodePlay[World]):
    """One game in progress, with its score and statistics."""

    score_names = ("HQ survival", "robots", "net worth")
    wording = _WORDING

    def weights(self) -> tuple[int, ...]:
        return c.WEIGHTS

    def totals(self) -> list[tuple[int, int]]:
        return scoring.totals(self.world)

    def stats_of(self, side: int) -> dict[str, int]:
        world, team = self.world, self.world.teams[side]
        wall = (team.hq_tile + offset for offset in NEIGHBOURS)
        return {
            "robots": scoring.robot_count(team),
            "net_worth": scoring.net_worth(world, team),
            "soup": team.soup,
            **{name: team.alive[kind] for name, kind in _ALIVE.items()},
            **{name: team.tally.built[kind] for name, kind in _BUILT.items()},
            "wall_height": median_low(map(world.elevation, filter(world.on_map, wall))),
            "messages": team.minted,
            **{name: getattr(team.tally, name) for name in _TALLIED},
        }
