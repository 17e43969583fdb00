"""A sheet, turned into the plain numbers that every robot of the team is born with."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.chassis.habits import Habits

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
    """A sheet's choices as plain numbers and switches, with the edition's habits."""

    def __init__(
        self,
        *,
        habits: Habits,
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
