"""A Center's plan: defend, expand, and otherwise build to the sheet's shares."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.atlas import Site
from doctrine.games.bc21.chassis.bidding import Bidding
from doctrine.games.bc21.chassis.lookout import SMALLEST_ATTACKER, Lookout
from doctrine.games.bc21.chassis.newsroom import Newsroom
from doctrine.games.bc21.chassis.orders import OPENING_ROUNDS
from doctrine.games.bc21.chassis.unit import Shared
from doctrine.games.bc21.chassis.walking import heading
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.economy import breakpoints
from doctrine.games.bc21.rules.geometry import NO_PLACE, STEP, distance_squared, steps_between
from doctrine.kit.battlecode.rules.players import Mind
from doctrine.kit.sim.grid import COMPASS
from doctrine.kit.sim.random import Random

_SLANDERER_SIZES: Final = breakpoints(949)  # a larger one returns less than a third on top
_DIRECTIONS: Final = vec[i64]([0, 1, -1, 2, -2, 3, -3, 4])
_UNSAFE: Final = 7  # steps within which a reported muckraker rules out a new slanderer
_NEST_EGG: Final = 25  # what a neutral Center is left with, at least
_BUFF_FUNDS: Final = 600
_LARGEST_BUFF: Final = 2000
_CREDIT_LIMIT: Final = 200
_ANSWER_ROUNDS: Final = 14  # that a new politician needs to wake and reach a large muckraker
_IDLE_FUNDS: Final = 2000  # above this, a guard gets a tenth of them


@final
class Center(Mind):
    def __init__(self, rc: Controller, shared: Shared, random: Random) -> None:
        self._rc = rc
        self._shared = shared
        self._orders = shared.orders
        self._random = random
        self._news = Newsroom(rc)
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
            distance = distance_squared(rc.place + STEP[direction], self._seen.assailant) + 3 * (
                direction & 1
            )
            if distance <= least and rc.can(c.MUCKRAKER, direction, 1):
                best = direction
                least = distance
        return best != c.NOBODY and self._build(c.MUCKRAKER, 1, best)

    def _is_threatened(self) -> bool:
        atlas = self._atlas
        is_near = steps_between(atlas.threat, self._rc.place) <= _UNSAFE
        return is_near and self._rc.round <= atlas.threat_round + 2

    def _defend(self, funds: i64) -> bool:
        """Answer a muckraker with a politician of its size."""
        if not self._is_threatened():
            return False
        size = max(self._guard_size(), self._atlas.threat_size + c.SPEECH_TAX + 2)
        if size > funds:
            return False
        if size <= self._orders.last_guard:
            is_needed = self._seen.guards <= self._seen.muckrakers + self._orders.spare_guards
            return is_needed and self._build(c.POLITICIAN, size, self._towards_danger())
        if self._rc.round < self._answered_until:
            return False
        # Twice the size, since the speech is seldom heard by the muckraker alone.
        built = self._build(c.POLITICIAN, min(funds, 2 * size), self._towards_danger())
        if built:
            self._answered_until = self._rc.round + _ANSWER_ROUNDS
        return built

    def _expand(self, funds: i64) -> bool:
        rc = self._rc
        best: Site | None = None
        least: i64 = 1 << 20
        for site in self._atlas.sites:
            if site.owner != flags.NEUTRAL_CENTER or rc.round < site.handled_until:
                continue
            distance = steps_between(rc.place, site.place)
            if self._orders.wants_neutral(distance) and site.conviction + 8 * distance < least:
                best = site
                least = site.conviction + 8 * distance
        if best is None or self._built[c.SLANDERER] < min(2, self._orders.slanderers):
            return False
        price = best.conviction + c.SPEECH_TAX + _NEST_EGG
        return price <= funds and self._send(best, price + min(130, (funds - price) // 2))

    def _strike(self, funds: i64) -> bool:
        """Send one politician that can take a rival Center alone, if there is enough to spare."""
        site = self._atlas.nearest(flags.RIVAL_CENTER, self._rc.place)
        if site is None or self._rc.round < site.handled_until:
            return False
        price = site.conviction + site.conviction // 3 + 150
        return 100 * price <= self._orders.strike_percent * funds and self._send(site, price)

    def _send(self, site: Site, size: i64) -> bool:
        rc = self._rc
        if not self._build(c.POLITICIAN, size, heading(rc.place, site.place)):
            return False
        site.handled_until = rc.round + 30 + 3 * steps_between(rc.place, site.place)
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
            built = self._build(kind, slanderer, self._towards_danger() + 4)
        elif kind == c.POLITICIAN:
            built = self._build_politician(funds)
        else:
            built = credits[kind] > -_CREDIT_LIMIT // 2 and self._build_muckraker(funds)
        if built:
            credits[kind] -= 100

    def _earn_credits(self) -> None:
        orders = self._orders
        round_ = self._rc.round
        is_opening = round_ <= OPENING_ROUNDS
        slanderers = orders.opening_slanderers if is_opening else orders.slanderers
        muckrakers = orders.opening_muckrakers if is_opening else orders.muckrakers
        if round_ > orders.last_growth_round:
            slanderers //= 3
        self._earn(c.SLANDERER, slanderers)
        self._earn(c.MUCKRAKER, muckrakers)
        self._earn(c.POLITICIAN, 100 - slanderers - muckrakers)

    def _earn(self, kind: i64, percent: i64) -> None:
        owed = min(self._credits[kind] + percent, _CREDIT_LIMIT)
        self._credits[kind] = owed if percent > 0 else -_CREDIT_LIMIT

    def _slanderer_size(self, funds: i64) -> i64:
        size: i64 = 0
        if not self._is_threatened():
            for each in _SLANDERER_SIZES:
                if each <= funds:
                    size = each
        return size

    def _guard_size(self) -> i64:
        orders = self._orders
        return min(orders.first_guard + self._rc.round // 40, orders.last_guard)

    def _build_politician(self, funds: i64) -> bool:
        size = funds * self._orders.attacker_percent // 100
        site = self._atlas.nearest(flags.RIVAL_CENTER, self._rc.place)
        is_guarded = (
            self._seen.guards > 2 + self._seen.slanderers // 2 or self._built[c.POLITICIAN] & 1 == 1
        )
        if site is None or size < SMALLEST_ATTACKER or not is_guarded:
            guard = funds // 10 if funds > _IDLE_FUNDS else self._guard_size()
            return self._build(c.POLITICIAN, guard, self._towards_danger())
        handled_until = site.handled_until
        built = self._send(site, size)
        site.handled_until = handled_until
        return built

    def _build_muckraker(self, funds: i64) -> bool:
        """Now and then a rich Center sends one that the rival's guards cannot kill."""
        every = self._orders.muckrakers_per_large
        is_buff = funds >= _BUFF_FUNDS and self._built[c.MUCKRAKER] % every == 0
        self._next_scout += 3
        size = min(funds // 4, _LARGEST_BUFF) if is_buff else 1
        return self._build(c.MUCKRAKER, size, self._next_scout)

    def _towards_danger(self) -> i64:
        rc = self._rc
        site = self._atlas.nearest(flags.RIVAL_CENTER, rc.place)
        danger = NO_PLACE if site is None else site.place
        if rc.round < self._atlas.threat_round + 20:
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
