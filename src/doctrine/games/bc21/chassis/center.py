"""A Center's plan: defend, expand, and otherwise build to the sheet's shares."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.atlas import Site
from doctrine.games.bc21.chassis.bidding import Bidding
from doctrine.games.bc21.chassis.defence import Defence
from doctrine.games.bc21.chassis.lookout import Lookout
from doctrine.games.bc21.chassis.newsroom import Newsroom
from doctrine.games.bc21.chassis.unit import Shared
from doctrine.games.bc21.chassis.walking import heading
from doctrine.games.bc21.chassis.workshop import Workshop
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.geometry import steps_between
from doctrine.kit.battlecode.rules.players import Mind
from doctrine.kit.sim.random import Random

_HALF_TURN: Final = 4  # in directions
_NO_COST_YET: Final = 1 << 20


@final
class Center(Mind):
    """The mind of a Center: it gathers news, builds, bids and broadcasts."""

    def __init__(self, rc: Controller, shared: Shared, random: Random) -> None:
        self._rc = rc
        self._orders = shared.orders
        self._habits = shared.orders.habits
        self._news = Newsroom(rc, self._habits)
        self._atlas = self._news.atlas
        self._bidding = Bidding(rc, shared.orders)
        self._credits = vec[i64]([0] * c.KINDS)  # what each kind is owed, in percents of a build
        self._savings: i64 = 0
        self._next_scout = random.below(8)
        self._seen = Lookout(rc, shared, self._news)
        self._workshop = Workshop(rc, shared, self._news, random)
        self._defence = Defence(rc, shared.orders, self._atlas, self._seen, self._workshop)

    def take_turn(self, rc: Controller) -> None:
        self._atlas.see(rc.place, flags.OWN_CENTER, rc.conviction, rc.round)
        self._news.gather()
        self._seen.look()
        self._save()
        if rc.ready:
            self._build_something(rc.influence - self._seen.reserve)
        self._bidding.bid(rc.influence - self._seen.reserve, self._savings)
        self._news.broadcast()

    def _save(self) -> None:
        """Put by some of what slanderers cannot use. It will see the Center through a siege."""
        habits = self._habits
        influence = self._rc.influence
        surplus = max(0, influence - self._savings - habits.saving_funds)
        self._savings = min(self._savings + surplus * habits.savings_percent // 100, influence)

    def _spare(self, funds: i64) -> i64:
        """Give what may go into an attack."""
        return min(funds, self._rc.influence - self._savings) if self._savings > 0 else funds

    def _build_something(self, funds: i64) -> None:
        defence = self._defence
        spare = self._spare(funds)
        if defence.block_assailant():
            return
        if funds < 1:  # more bodies round the Center thin a speech out
            self._workshop.build(c.MUCKRAKER, 1, self._workshop.towards_danger())
            return
        can_wait = (
            self._credits[c.SLANDERER] < self._habits.overdue_credit or defence.is_threatened()
        )
        if (
            defence.answer_giant(funds)
            or defence.answer_muckraker(funds)
            or (can_wait and defence.keep_garrison(funds, spare))
            or self._expand(funds)
            or self._strike(spare)
            or self._send_gift(funds)
        ):
            self._count_against_share()
        else:
            self._build_to_shares(funds)

    def _count_against_share(self) -> None:
        """An urgent politician comes out of the politicians' share, so slanderers keep theirs."""
        if self._habits.shares_count_all:
            self._earn_credits()
            owed = self._credits[c.POLITICIAN] - 100
            self._credits[c.POLITICIAN] = max(owed, -self._habits.credit_limit)

    def _expand(self, funds: i64) -> bool:
        rc = self._rc
        habits = self._habits
        best: Site | None = None
        least: i64 = _NO_COST_YET
        for site in self._atlas.sites:
            if site.owner != flags.NEUTRAL_CENTER or rc.round < site.handled_until:
                continue
            distance = steps_between(rc.place, site.place)
            cost = site.conviction + habits.neutral_step_cost * distance
            if self._orders.wants_neutral(distance) and cost < least:
                best = site
                least = cost
        slanderers_first = min(habits.slanderers_before_expanding, self._orders.slanderers)
        if best is None or self._workshop.built[c.SLANDERER] < slanderers_first:
            return False
        price = best.conviction + self._orders.tax + habits.nest_egg
        extra = (funds - price) * habits.extra_nest_egg_percent // 100
        size = price + min(habits.largest_extra_nest_egg, extra)
        return price <= funds and self._send(best, size)

    def _strike(self, funds: i64) -> bool:
        """Send one politician that can take a rival Center alone, if there is enough to spare."""
        rc = self._rc
        habits = self._habits
        nearest = self._atlas.nearest(flags.RIVAL_CENTER, rc.place)
        for site in self._atlas.sites:
            if site.owner != flags.RIVAL_CENTER or rc.round < site.handled_until:
                continue
            if site is nearest or steps_between(rc.place, site.place) <= habits.strike_distance:
                growth = site.conviction // habits.strike_margin_divisor
                price = site.conviction + growth + habits.strike_margin + self._orders.extra_tax
                if 100 * price <= self._orders.strike_percent * funds:
                    return self._send(site, price)
        return False

    def _send_gift(self, funds: i64) -> bool:
        """Small slanderers pay best, so influence earns more at a Center that has little."""
        rc = self._rc
        habits = self._habits
        if habits.gift_percent == 0 or funds < habits.giving_funds:
            return False
        for site in self._atlas.sites:
            is_poor = site.owner == flags.OWN_CENTER and site.conviction < habits.poor_center
            is_near = 0 < steps_between(rc.place, site.place) <= habits.gift_distance
            if is_poor and is_near and rc.round >= site.handled_until:
                return self._send(
                    site, min(habits.largest_gift, funds * habits.gift_percent // 100)
                )
        return False

    def _send(self, site: Site, size: i64) -> bool:
        rc = self._rc
        if not self._workshop.build(c.POLITICIAN, size, heading(rc.place, site.place)):
            return False
        journey = self._habits.errand_rounds_per_step * steps_between(rc.place, site.place)
        site.handled_until = rc.round + self._habits.errand_rounds + journey
        self._news.send_on_errand(site)
        return True

    def _build_to_shares(self, funds: i64) -> None:
        """Build the kind that is owed the most, or else a scout, which costs next to nothing."""
        self._earn_credits()
        credits = self._credits
        slanderer = self._slanderer_size(funds)
        is_first = self._workshop.built[c.SLANDERER] == 0 and credits[c.SLANDERER] > 0
        kind = c.MUCKRAKER
        if (
            funds >= self._workshop.guard_size() + self._habits.guard_cushion
            and credits[c.POLITICIAN] > credits[kind]
        ):
            kind = c.POLITICIAN
        if slanderer > 0 and (is_first or credits[c.SLANDERER] > max(0, credits[kind] - 1)):
            kind = c.SLANDERER
        if kind == c.SLANDERER:
            built = self._workshop.build(
                kind, slanderer, self._workshop.towards_danger() + _HALF_TURN
            )
        elif kind == c.POLITICIAN:
            built = self._build_politician(self._spare(funds))
        else:
            has_credit = credits[kind] > -self._habits.muckraker_overdraft
            built = has_credit and self._build_muckraker(self._spare(funds))
        if built:
            credits[kind] -= 100

    def _earn_credits(self) -> None:
        orders = self._orders
        round_ = self._rc.round
        is_opening = round_ <= self._habits.opening_rounds
        slanderers = orders.opening_slanderers if is_opening else orders.slanderers
        muckrakers = orders.opening_muckrakers if is_opening else orders.muckrakers
        if round_ > orders.last_growth_round:
            slanderers //= self._habits.late_slanderer_divisor
        self._earn(c.SLANDERER, slanderers)
        self._earn(c.MUCKRAKER, muckrakers)
        self._earn(c.POLITICIAN, 100 - slanderers - muckrakers)

    def _earn(self, kind: i64, percent: i64) -> None:
        limit = self._habits.credit_limit
        owed = min(self._credits[kind] + percent, limit)
        self._credits[kind] = owed if percent > 0 else -limit

    def _slanderer_size(self, funds: i64) -> i64:
        size: i64 = 0
        if not self._defence.is_threatened():
            for each in self._orders.slanderer_sizes:
                if each <= funds:
                    size = each
        return size

    def _build_politician(self, funds: i64) -> bool:
        habits = self._habits
        size = funds * self._orders.attacker_percent // 100
        site = self._atlas.nearest(flags.RIVAL_CENTER, self._rc.place)
        wanted = habits.base_guards + self._seen.slanderers * habits.guard_cover_percent // 100
        is_attackers_turn = (self._workshop.built[c.POLITICIAN] + 1) % habits.attacker_one_in == 0
        is_guarded = self._seen.guards > wanted or is_attackers_turn
        is_large = size >= habits.smallest_attacker + self._orders.extra_tax
        if site is None or not (is_large and is_guarded and funds >= habits.attacking_funds):
            if self._can_spare_a_guard(funds):
                self._next_scout += habits.scout_turn
                return self._workshop.build(c.POLITICIAN, 1, self._next_scout)
            is_idle = funds > habits.idle_funds
            guard = (
                funds * habits.idle_guard_percent // 100 if is_idle else self._workshop.guard_size()
            )
            return self._workshop.build_guard(guard, self._workshop.towards_danger())
        handled_until = site.handled_until
        built = self._send(site, size)
        site.handled_until = handled_until
        return built

    def _can_spare_a_guard(self, funds: i64) -> bool:
        """Until a muckraker comes, a poor Center's politicians are scouts of 1, which are fast."""
        habits = self._habits
        round_ = self._rc.round
        is_calm = round_ > self._atlas.threat_round + habits.calm_rounds
        return is_calm and round_ < habits.last_unguarded_round and funds < habits.guarding_funds

    def _build_muckraker(self, funds: i64) -> bool:
        """Now and then a rich Center sends one that the rival's guards cannot kill."""
        habits = self._habits
        every = self._orders.muckrakers_per_large
        is_due = self._workshop.built[c.MUCKRAKER] % every == 0
        is_thronged = self._rc.team_size > habits.throng
        is_buff = funds >= habits.large_muckraker_funds and is_due
        if not is_buff and self._defence.post_sentry():
            return True
        if not is_buff and is_thronged:
            self._workshop.built[c.MUCKRAKER] += 1  # it takes its turn, but would be in the way
            return True
        self._next_scout += habits.scout_turn
        share = funds * habits.large_muckraker_percent // 100
        size = min(share, habits.largest_muckraker) if is_buff else 1
        return self._workshop.build(c.MUCKRAKER, size, self._next_scout)
