"""A sheet, turned into the plain numbers that every robot of the team is born with."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc26.chassis.habits import Habits
from doctrine.games.bc26.rules.constants import RAT_TRAP

FOREVER: Final = 1 << 30


@final
class Orders:
    """A sheet's knobs and an edition's habits, in the form that robots read."""

    def __init__(
        self,
        *,
        habits: Habits,
        round_limit: int,
        backstab_policy: str,
        backstab_round: int,
        cat_engagement: str,
        cat_trap_budget: int,
        rat_trap_budget: int,
        spawn_curve: str,
        cheese_ferry_ratio: float,
        king_count_target: int,
        dirt_wall_policy: str,
        throw_rats_to_feed_cats: bool,
    ) -> None:
        self.habits = habits
        self.round_limit: i64 = round_limit
        self.retaliates = backstab_policy != "never"
        self.strikes_when_ahead = backstab_policy == "when_ahead"
        war_rounds = {"at_round_N": backstab_round, "on_first_contact": 0}
        self.war_round: i64 = war_rounds.get(backstab_policy, FOREVER)
        self.fights_cats = cat_engagement != "avoid"
        self.hunts_cats = cat_engagement in ("hunt", "feed")
        self.sacrifices_wounded = cat_engagement == "feed"
        self.throws_to_cats = throw_rats_to_feed_cats
        self.cat_trap_budget: i64 = cat_trap_budget
        self.rat_trap_budget: i64 = rat_trap_budget
        curves = {
            "lean": (habits.lean_rats, habits.lean_reserve, habits.lean_cheese_per_rat),
            "steady": (habits.steady_rats, habits.steady_reserve, habits.steady_cheese_per_rat),
            "swarm": (habits.swarm_rats, habits.swarm_reserve, habits.swarm_cheese_per_rat),
        }
        base_rats, reserve, cheese_per_extra_rat = curves[spawn_curve]
        self.base_rats: i64 = base_rats
        self.reserve: i64 = reserve
        self.cheese_per_extra_rat: i64 = cheese_per_extra_rat
        self.gatherer_percent: i64 = round(100 * cheese_ferry_ratio)
        self.kings_wanted: i64 = king_count_target
        self.builds_shell = dirt_wall_policy == "king_shell"
        self.plugs_gaps = dirt_wall_policy == "choke"


def permits_at_a_time(habits: Habits, budget: i64, kind: i64) -> i64:
    """Give how many traps of a budget one rat is trusted with."""
    each = habits.rat_traps_per_permit if kind == RAT_TRAP else habits.cat_traps_per_permit
    share = (budget + each - 1) // each
    return min(habits.most_permits, share)
