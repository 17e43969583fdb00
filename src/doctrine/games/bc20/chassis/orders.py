"""A sheet, turned into the plain numbers that every robot of the team is born with."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.chassis.habits import Habits

NEVER: Final[i64] = 1 << 30

# Miners from the start, and further ones as soup is found.
_MINER_CURVES: Final = {"lean": (3, 1), "steady": (5, 4), "swarm": (8, 9)}
# Landscapers once terraforming starts, and further ones for every four vaporators.
_LANDSCAPER_CURVES: Final = {"lean": (3, 1), "steady": (5, 2), "swarm": (9, 4)}
_TURTLE_RADIUS: Final = 5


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
        self.radius: i64 = min(lattice_radius, _TURTLE_RADIUS) if self.turtles else lattice_radius
        self.first_miners: i64 = _MINER_CURVES[miner_count_curve][0]
        self.further_miners: i64 = _MINER_CURVES[miner_count_curve][1]
        self.first_landscapers: i64 = _LANDSCAPER_CURVES[landscaper_count_curve][0]
        self.further_landscapers: i64 = _LANDSCAPER_CURVES[landscaper_count_curve][1]
        self.vaporators: i64 = vaporator_budget
        self.harasses = drone_role == "harass"
        self.fences = drone_role == "wall"
        self.busts = drone_role == "buster"
        self.raids = drone_role == "carry_landscapers"
        self.net_guns: i64 = net_gun_ring
        self.attack_round: i64 = rush_trigger or NEVER
        self.wall_round: i64 = wall_hq_round or NEVER
