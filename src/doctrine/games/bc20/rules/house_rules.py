"""The numbers of the rules that a match may change."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules import water

OFFICIAL_SPEED: Final = 100  # of the flood, in percent


@final
class HouseRules:
    """The house rules in force, and what follows from them. The defaults are the official game."""

    def __init__(
        self,
        *,
        flood_speed: i64 = OFFICIAL_SPEED,
        vaporator_yield: i64 = c.VAPORATOR_YIELD,
        mining_rate: i64 = c.MINING_RATE,
        landscaper_cost: i64 = c.COST[c.LANDSCAPER],
        drone_cost: i64 = c.COST[c.DRONE],
        net_gun_cost: i64 = c.COST[c.NET_GUN],
        hq_dirt_limit: i64 = c.DIRT_LIMIT[c.HQ],
    ) -> None:
        self.flood_speed: Final = flood_speed
        self.vaporator_yield: Final = vaporator_yield
        self.mining_rate: Final = mining_rate
        self.landscaper_cost: Final = landscaper_cost
        self.drone_cost: Final = drone_cost
        self.net_gun_cost: Final = net_gun_cost
        self.hq_dirt_limit: Final = hq_dirt_limit

    def cost(self, kind: i64) -> i64:
        if kind == c.DRONE:
            return self.drone_cost
        if kind == c.LANDSCAPER:
            return self.landscaper_cost
        return self.net_gun_cost if kind == c.NET_GUN else c.COST[kind]

    def dirt_limit(self, kind: i64) -> i64:
        return self.hq_dirt_limit if kind == c.HQ else c.DIRT_LIMIT[kind]

    def level_after(self, round_: i64) -> float:
        return water.level_after(round_ * self.flood_speed // OFFICIAL_SPEED)

    def dry_elevation(self, round_: i64) -> i64:
        """Give the lowest elevation that cannot have flooded by the end of a round."""
        return water.dry_elevation(round_ * self.flood_speed // OFFICIAL_SPEED)

    def flood_round(self, elevation: i64) -> i64:
        """Give the first round in which a tile can flood."""
        return self.round_like(water.flood_round(elevation))

    def round_like(self, official_round: i64) -> i64:
        """Give the round in which the water is as high as in some round of the official game."""
        return (official_round * OFFICIAL_SPEED + self.flood_speed - 1) // self.flood_speed
