"""A Center's plan: defend, expand, and otherwise build to the sheet's shares."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.atlas import Site
from doctrine.games.bc21.chassis.bidding import Bidding
from doctrine.games.bc21.chassis.lookout import Lookout
from doctrine.games.bc21.chassis.newsroom import Newsroom
from doctrine.games.bc21.chassis.unit import Shared
from doctrine.games.bc21.chassis.walking import heading
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.geometry import NO_PLACE, STEP, distance_squared, steps_between
from doctrine.kit.battlecode.rules.players import Mind
from doctrine.kit.sim.grid import COMPASS
from doctrine.kit.sim.random import Random

_DIRECTIONS: Final = vec[i64]([0, 1, -1, 2, -2, 3, -3, 4])
_HALF_TURN: Final = 4  # in directions
_NO_COST_YET: Final = 1 << 20


@final
class Center(Mind):
    """The mind of a Center: it gathers news, builds, bids and broadcasts."""

    def __init__(self, rc: Controller, shared: Shared, random: Random) -> None:
        self._rc = rc
        self._shared = shared
        self._orders = shared.orders
        self._habits = shared.orders.habits
        self._random = random
        self._news = Newsroom(rc, self._habits)
        self._atlas = self._news.atlas
        self._bidding = Bidding(rc, shared.orders)
        self._credits = vec[i64]([0] * c.KINDS)  # what each kind is owed, in percents of a build
        self._built = vec[i64]([0] * c.KINDS)
        self._answered_until: i64 = 0
        self._next_scout = random.below(8)
        self._seen = Lookout(rc, shared, self._news)

    def take_turn(self, rc: Controller) -> None:
        self._atlas.see(rc.place, flags.OWN_CENTER, rc.conviction, rc.round)
        self._news.gather()
        self._seen.look()
        if rc.ready:
            self._build_something(rc.influence - self._seen.reserve)
        self._bidding.bid(rc.influence - self._seen.reserve)
        self._news.broadcast()

    def _build_something(self, funds: i64) -> None:
        if self._block_assailant():
            return
        if funds < 1:  # more bodies round the Center thin a speech out
            self._build(c.MUCKRAKER, 1, self._towards_danger())
        elif not (self._defend(funds) or self._expand(funds) or self._strike(funds)):
            self._build_to_shares(funds)

    def _block_assailant(self) -> bool:
        """Put a body on the side that a large politician wants, so that its speech is shared."""
        rc = self._rc
        if self._seen.assailant == NO_PLACE:
            return False
        best = c.NOBODY
        least = distance_squared(rc.place, self._seen.assailant) + 1
        for direction in COMPASS:
            penalty = self._habits.block_corner_penalty * (direction & 1)
            distance = distance_squared(rc.place + STEP[direction], self._seen.assailant) + penalty
            if distance <= least and rc.can(c.MUCKRAKER, direction, 1):
                best = direction
                least = distance
        return best != c.NOBODY and self._build(c.MUCKRAKER, 1, best)

    def _is_threatened(self) -> bool:
        atlas = self._atlas
        is_near = steps_between(atlas.threat, self._rc.place) <= self._habits.alarm_distance
        return is_near and self._rc.round <= atlas.threat_round + self._habits.alarm_rounds

    def _defend(self, funds: i64) -> bool:
        """Answer a muckraker with a politician of its size."""
        if not self._is_threatened():
            return False
        habits = self._habits
        lethal = self._atlas.threat_size + self._orders.tax + habits.defender_margin
        size = max(self._guard_size(), lethal)
        if size > funds:
            return False
        if size <= self._orders.last_guard:
            is_needed = self._seen.guards <= self._seen.muckrakers + self._orders.spare_guards
            return is_needed and self._build(c.POLITICIAN, size, self._towards_danger())
        if self._rc.round < self._answered_until:
            return False
        # Larger still, since the speech is seldom heard by the muckraker alone.
        ample = min(funds, habits.large_defender_factor * size)
        built = self._build(c.POLITICIAN, ample, self._towards_danger())
        if built:
            self._answered_until = self._rc.round + habits.answer_rounds
        return built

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
        if best is None or self._built[c.SLANDERER] < slanderers_first:
            return False
        price = best.conviction + self._orders.tax + habits.nest_egg
        extra = (funds - price) * habits.extra_nest_egg_percent // 100
        size = price + min(habits.largest_extra_nest_egg, extra)
        return price <= funds and self._send(best, size)

    def _strike(self, funds: i64) -> bool:
        """Send one politician that can take a rival Center alone, if there is enough to spare."""
        site = self._atlas.nearest(flags.RIVAL_CENTER, self._rc.place)
        if site is None or self._rc.round < site.handled_until:
            return False
        habits = self._habits
        growth = site.conviction // habits.strike_margin_divisor
        price = site.conviction + growth + habits.strike_margin + self._orders.extra_tax
        return 100 * price <= self._orders.strike_percent * funds and self._send(site, price)

    def _send(self, site: Site, size: i64) -> bool:
        rc = self._rc
        if not self._build(c.POLITICIAN, size, heading(rc.place, site.place)):
            return False
        journey = self._habits.errand_rounds_per_step * steps_between(rc.place, site.place)
        site.handled_until = rc.round + self._habits.errand_rounds + journey
        self._news.send_on_errand(site.place, site.owner == flags.NEUTRAL_CENTER)
        return True

    def _build_to_shares(self, funds: i64) -> None:
        """Build the kind that is owed the most, or else a scout, which costs next to nothing."""
        self._earn_credits()
        credits = self._credits
        slanderer = self._slanderer_size(funds)
        is_first = self._built[c.SLANDERER] == 0 and credits[c.SLANDERER] > 0
        kind = c.MUCKRAKER
        if funds >= self._guard_size() and credits[c.POLITICIAN] > credits[kind]:
            kind = c.POLITICIAN
        if slanderer > 0 and (is_first or credits[c.SLANDERER] > max(0, credits[kind] - 1)):
            kind = c.SLANDERER
        if kind == c.SLANDERER:
            built = self._build(kind, slanderer, self._towards_danger() + _HALF_TURN)
        elif kind == c.POLITICIAN:
            built = self._build_politician(funds)
        else:
            has_credit = credits[kind] > -self._habits.muckraker_overdraft
            built = has_credit and self._build_muckraker(funds)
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
        if not self._is_threatened():
            for each in self._orders.slanderer_sizes:
                if each <= funds:
                    size = each
        return size

    def _guard_size(self) -> i64:
        orders = self._orders
        growth = self._rc.round // self._habits.guard_growth_rounds
        return min(orders.first_guard + growth, orders.last_guard)

    def _build_politician(self, funds: i64) -> bool:
        habits = self._habits
        size = funds * self._orders.attacker_percent // 100
        site = self._atlas.nearest(flags.RIVAL_CENTER, self._rc.place)
        wanted = habits.base_guards + self._seen.slanderers * habits.guard_cover_percent // 100
        is_attackers_turn = (self._built[c.POLITICIAN] + 1) % habits.attacker_one_in == 0
        is_guarded = self._seen.guards > wanted or is_attackers_turn
        if (
            site is None
            or size < habits.smallest_attacker + self._orders.extra_tax
            or not is_guarded
        ):
            is_idle = funds > habits.idle_funds
            guard = funds * habits.idle_guard_percent // 100 if is_idle else self._guard_size()
            return self._build(c.POLITICIAN, guard, self._towards_danger())
        handled_until = site.handled_until
        built = self._send(site, size)
        site.handled_until = handled_until
        return built

    def _build_muckraker(self, funds: i64) -> bool:
        """Now and then a rich Center sends one that the rival's guards cannot kill."""
        habits = self._habits
        every = self._orders.muckrakers_per_large
        is_buff = funds >= habits.large_muckraker_funds and self._built[c.MUCKRAKER] % every == 0
        self._next_scout += habits.scout_turn
        share = funds * habits.large_muckraker_percent // 100
        size = min(share, habits.largest_muckraker) if is_buff else 1
        return self._build(c.MUCKRAKER, size, self._next_scout)

    def _towards_danger(self) -> i64:
        rc = self._rc
        site = self._atlas.nearest(flags.RIVAL_CENTER, rc.place)
        danger = NO_PLACE if site is None else site.place
        if rc.round < self._atlas.threat_round + self._habits.facing_rounds:
            danger = self._atlas.threat
        return self._random.below(8) if danger == NO_PLACE else heading(rc.place, danger)

    def _build(self, kind: i64, size: i64, preferred: i64) -> bool:
        rc = self._rc
        for turn in _DIRECTIONS:
            direction = (preferred + turn) & 7
            place = rc.place + STEP[direction]
            if rc.passability(place) > 0.0 and rc.attempt(kind, direction, size):
                self._built[kind] += 1
                if rc.sense_robot_at(place, self._shared.sighting):
                    self._news.enlist(self._shared.sighting.id)
                return True
        return False
