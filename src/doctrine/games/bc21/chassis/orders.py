"""A sheet, turned into the plain numbers that every robot of the team is born with."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis.habits import Habits
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.economy import breakpoints, slanderer_payment
from doctrine.games.bc21.rules.house_rules import HouseRules

SENTRY_SIZE: Final[i64] = 2  # a muckraker knows by this influence that it is to be a sentry


def _openings(habits: Habits) -> dict[str, tuple[i64, i64]]:
    return {
        "muck_spam": (habits.spam_slanderer_percent, habits.spam_muckraker_percent),
        "slanderer_turtle": (habits.turtle_slanderer_percent, habits.turtle_muckraker_percent),
        "balanced": (habits.balanced_slanderer_percent, habits.balanced_muckraker_percent),
    }


def _size_curves(habits: Habits) -> dict[str, tuple[i64, i64, i64, i64]]:
    return {
        "cheap": (
            habits.cheap_first_guard,
            habits.cheap_last_guard,
            habits.cheap_attacker_percent,
            habits.cheap_strike_percent,
        ),
        "ramp": (
            habits.ramp_first_guard,
            habits.ramp_last_guard,
            habits.ramp_attacker_percent,
            habits.ramp_strike_percent,
        ),
        "fat": (
            habits.fat_first_guard,
            habits.fat_last_guard,
            habits.fat_attacker_percent,
            habits.fat_strike_percent,
        ),
    }


def _flank_policies(habits: Habits) -> dict[str, tuple[i64, i64, i64]]:
    return {
        "screen_home": (
            habits.screen_large_one_in,
            habits.screen_call_out,
            habits.screen_spare_guards,
        ),
        "hunt_slanderers": (
            habits.hunt_large_one_in,
            habits.hunt_call_out,
            habits.hunt_spare_guards,
        ),
        "flank_wide": (habits.flank_large_one_in, habits.flank_call_out, habits.flank_spare_guards),
    }


def _slanderer_sizes(habits: Habits, rules: HouseRules) -> vec[i64]:
    """List the sizes worth building. The better slanderers pay, the larger they may be."""
    pay = rules.slanderer_pay_percent
    sizes = breakpoints(habits.largest_slanderer * pay * pay // (c.IN_FULL * c.IN_FULL), rules)
    payments = c.LAST_PAYING_AGE + 1
    return vec[i64]([size for size in sizes if payments * slanderer_payment(size, rules) > size])


@final
class Orders:
    """A team's sheet and habits, as the numbers that its robots read."""

    def __init__(
        self,
        *,
        habits: Habits,
        rules: HouseRules,
        round_limit: int,
        opening: str,
        slanderer_ratio: int,
        muck_ratio: int,
        politician_size_curve: str,
        bid_policy: str,
        expansion: str,
        flank_policy: str,
        empower_threshold: int,
        convert_over_kill: bool,
        eco_exponential_round: int,
    ) -> None:
        shares = _openings(habits)[opening]
        sizes = _size_curves(habits)[politician_size_curve]
        policy = _flank_policies(habits)[flank_policy]
        self.habits = habits
        self.round_limit: i64 = round_limit
        self.opening_slanderers: i64 = shares[0]
        self.opening_muckrakers: i64 = shares[1]
        self.slanderers: i64 = slanderer_ratio
        self.muckrakers: i64 = muck_ratio
        self.tax = rules.speech_tax
        self.extra_tax = rules.speech_tax - c.SPEECH_TAX  # the habits' sizes allow for the official
        self.first_guard: i64 = sizes[0] + self.extra_tax
        self.last_guard: i64 = sizes[1] + self.extra_tax
        self.attacker_percent: i64 = sizes[2]
        self.strike_percent: i64 = sizes[3]
        self.bids = bid_policy != "never"
        self.bids_fixed = bid_policy == "fixed"
        self.escalates = bid_policy == "escalate_when_ahead"
        self.first_bid_round: i64 = (
            habits.first_escalating_round if self.escalates else habits.first_bid_round
        )
        self._expands = expansion == "neutral_centers_first"
        self.screens = flank_policy == "screen_home"
        self.flanks = flank_policy == "flank_wide"
        self.muckrakers_per_large: i64 = policy[0]
        self.call_out: i64 = policy[1]
        self.spare_guards: i64 = policy[2]
        self.threshold: i64 = empower_threshold
        self.prefers_converts = convert_over_kill
        self.last_growth_round: i64 = eco_exponential_round
        self.slanderer_sizes = _slanderer_sizes(habits, rules)
        veer, sidestep = habits.veer_cost, habits.sidestep_cost
        self.turn_costs = vec[float]([0.0, veer, veer, sidestep, sidestep])  # by routes.TURNS

    def watch_rounds(self, conviction: i64) -> i64:
        """Give the rounds after which a guard joins the attack."""
        is_large = conviction > self.habits.large_guard + self.extra_tax
        return self.habits.large_watch_rounds if is_large else self.habits.watch_rounds

    def needs_more_than(self, percent: i64, round_: i64, votes: i64) -> bool:
        """Tell whether a majority takes more than this percent of the votes that are left."""
        return 100 * (self.round_limit // 2 + 1 - votes) > percent * (self.round_limit - round_ + 1)

    def wants_neutral(self, steps_from_home: i64) -> bool:
        return self._expands or steps_from_home <= self.habits.backyard
