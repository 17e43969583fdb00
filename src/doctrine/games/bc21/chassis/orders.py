"""A sheet, turned into the plain numbers that every robot of the team is born with."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.chassis.habits import Habits

OPENING_ROUNDS: Final = 150
_BACKYARD: Final = 10
_EARLY_BIDS: Final[i64] = 40  # before this round, influence compounds too well to spend
_LATE_BIDS: Final[i64] = 300
# The percent of builds that are slanderers, and muckrakers.
_OPENINGS: Final = {"muck_spam": (35, 46), "slanderer_turtle": (55, 22), "balanced": (45, 35)}
# A guard's influence at first and at most, and the percent of its funds that a Center gives an
# attacker, and one that can take a Center alone.
_SIZES: Final = {"cheap": (14, 16, 15, 66), "ramp": (16, 30, 45, 66), "fat": (16, 40, 75, 95)}
# How many muckrakers a rich Center builds for each large one, the steps from which a guard answers
# a call, and the guards that a threatened Center wants beyond one a muckraker.
_FLANK_POLICIES: Final = {
    "screen_home": (1, 12, 4),
    "hunt_slanderers": (4, 6, 0),
    "flank_wide": (2, 6, 0),
}


@final
class Orders:
    def __init__(
        self,
        *,
        habits: Habits,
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
        self.habits = habits
        self.round_limit: i64 = round_limit
        self.opening_slanderers: i64 = _OPENINGS[opening][0]
        self.opening_muckrakers: i64 = _OPENINGS[opening][1]
        self.slanderers: i64 = slanderer_ratio
        self.muckrakers: i64 = muck_ratio
        self.first_guard: i64 = _SIZES[politician_size_curve][0]
        self.last_guard: i64 = _SIZES[politician_size_curve][1]
        self.attacker_percent: i64 = _SIZES[politician_size_curve][2]
        self.strike_percent: i64 = _SIZES[politician_size_curve][3]
        self.bids = bid_policy != "never"
        self.bids_fixed = bid_policy == "fixed"
        self.escalates = bid_policy == "escalate_when_ahead"
        self.first_bid_round: i64 = _LATE_BIDS if self.escalates else _EARLY_BIDS
        self._expands = expansion == "neutral_centers_first"
        self.screens = flank_policy == "screen_home"
        self.flanks = flank_policy == "flank_wide"
        self.muckrakers_per_large: i64 = _FLANK_POLICIES[flank_policy][0]
        self.call_out: i64 = _FLANK_POLICIES[flank_policy][1]
        self.spare_guards: i64 = _FLANK_POLICIES[flank_policy][2]
        self.threshold: i64 = empower_threshold
        self.prefers_converts = convert_over_kill
        self.last_growth_round: i64 = eco_exponential_round

    def wants_neutral(self, steps_from_home: i64) -> bool:
        return self._expands or steps_from_home <= _BACKYARD
