"""A sheet, turned into the plain numbers that every robot of the team is born with."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.chassis.habits import Habits
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.house_rules import HouseRules

NEVER: Final[i64] = 1 << 30


def _miner_curve(habits: Habits, name: str) -> tuple[i64, i64]:
    """Give the miners from the start, and the further ones as soup is found."""
    if name == "lean":
        return habits.lean_miners, habits.lean_further_miners
    if name == "steady":
        return habits.steady_miners, habits.steady_further_miners
    return habits.swarm_miners, habits.swarm_further_miners


def _landscaper_curve(habits: Habits, name: str) -> tuple[i64, i64]:
    """Give the landscapers once terraforming starts, and the further ones as vaporators come."""
    if name == "lean":
        return habits.lean_landscapers, habits.lean_further_landscapers
    if name == "steady":
        return habits.steady_landscapers, habits.steady_further_landscapers
    return habits.swarm_landscapers, habits.swarm_further_landscapers


@final
class Orders:
    """A sheet's choices as plain numbers and switches, with the habits and the house rules."""

    def __init__(
        self,
        *,
        habits: Habits,
        rules: HouseRules,
        round_limit: int,
        opening: str,
        terraform_start_round: int,
        lattice_radius: int,
        landscaper_count_curve: str,
        miner_count_curve: str,
        vaporator_budget: int,
        drone_role: str,
        net_gun_ring: int,
        rush_trigger: int,
        wall_hq_round: int,
    ) -> None:
        self.habits = habits
        self.round_limit: i64 = round_limit
        self.rushes = opening == "rush"
        self.spreads = opening == "lattice"
        self.turtles = opening == "turtle"
        self.mans_wall = opening in ("turtle", "passive_lattice")
        self.terraform_round: i64 = terraform_start_round
        self.radius: i64 = lattice_radius
        if self.turtles:
            self.radius = min(self.radius, habits.turtle_radius)
        miners = _miner_curve(habits, miner_count_curve)
        self.first_miners: i64 = miners[0]
        self.further_miners: i64 = miners[1]
        landscapers = _landscaper_curve(habits, landscaper_count_curve)
        self.first_landscapers: i64 = landscapers[0]
        self.further_landscapers: i64 = landscapers[1]
        self.vaporators: i64 = vaporator_budget
        self.harasses = drone_role == "harass"
        self.fences = drone_role == "wall"
        self.busts = drone_role == "buster"
        self.raids = drone_role == "carry_landscapers"
        self.net_guns: i64 = net_gun_ring
        self.attack_round: i64 = rush_trigger or NEVER
        self.wall_round: i64 = wall_hq_round or NEVER

        # The habits are for the official game, and these follow the rules in force.
        self.rules = rules
        self.vaporator_payback = (
            habits.vaporator_payback * c.VAPORATOR_YIELD // rules.vaporator_yield
        )
        self.vaporator_life = habits.vaporator_life * c.VAPORATOR_YIELD // rules.vaporator_yield
        self.last_mining_round = rules.round_like(habits.last_mining_round)
        self.garrison_round = rules.round_like(habits.garrison_round)
        self.rush_reserve = habits.rush_reserve + rules.landscaper_cost - c.COST[c.LANDSCAPER]
        self.hq_danger_dirt = habits.hq_danger_dirt * rules.hq_dirt_limit // c.DIRT_LIMIT[c.HQ]
        self.hq_critical_dirt = habits.hq_critical_dirt * rules.hq_dirt_limit // c.DIRT_LIMIT[c.HQ]

        # A lattice can only go so high. If the water goes higher, the wall alone must outlast it.
        safe = rules.dry_elevation(max(round_limit, c.ROUND_LIMIT))
        self.top_level = min(safe, habits.highest_lattice)
        self.last_dry_round = min(self.round_limit, rules.flood_round(self.top_level))
        self.last_stand_round = NEVER
        if self.last_dry_round < self.round_limit:
            self.last_stand_round = self.last_dry_round - habits.last_stand_lead

        # When spare soup starts to buy extra miners for drones to hold, and to fill the lattice
        self.crowding_round = NEVER
        self.filling_round = self.round_limit - habits.filling_rounds
        if habits.crowding_percent > 0 and self.last_stand_round == NEVER:
            self.crowding_round = self.round_limit * (100 - habits.crowding_percent) // 100

    def drown_round(self, elevation: i64) -> i64:
        """Guess when a dry tile floods. One below elevation 1 is in a basin, or it would be wet."""
        return self.rules.flood_round(max(elevation, 1))
