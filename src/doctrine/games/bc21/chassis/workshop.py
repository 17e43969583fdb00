"""How a Center puts a unit on the ground."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.newsroom import Newsroom
from doctrine.games.bc21.chassis.roster import Roster
from doctrine.games.bc21.chassis.unit import Shared
from doctrine.games.bc21.chassis.walking import heading
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.geometry import NO_PLACE, STEP
from doctrine.kit.sim.random import Random

_TURNS: Final = vec[i64]([0, 1, -1, 2, -2, 3, -3, 4])


@final
class Workshop:
    """Builds a Center's units, counts them, and enlists them as informants."""

    def __init__(self, rc: Controller, shared: Shared, news: Newsroom, random: Random) -> None:
        self._rc = rc
        self._shared = shared
        self._orders = shared.orders
        self._habits = shared.orders.habits
        self._news = news
        self._random = random
        self.built = vec[i64]([0] * c.KINDS)
        self.light_guards = Roster(rc)
        self.heavy_guards = Roster(rc)

    def build(self, kind: i64, size: i64, preferred: i64) -> bool:
        for turn in _TURNS:
            if self.build_at(kind, size, (preferred + turn) & 7):
                return True
        return False

    def build_at(self, kind: i64, size: i64, direction: i64) -> bool:
        rc = self._rc
        place = rc.place + STEP[direction]
        if rc.passability(place) <= 0.0 or not rc.attempt(kind, direction, size):
            return False
        self.built[kind] += 1
        if rc.sense_robot_at(place, self._shared.sighting):
            self._news.enlist(self._shared.sighting.id)
        return True

    def build_guard(self, size: i64, preferred: i64) -> bool:
        if not self.build(c.POLITICIAN, size, preferred):
            return False
        is_heavy = size > self._habits.largest_light + self._orders.extra_tax
        roster = self.heavy_guards if is_heavy else self.light_guards
        if self._habits.slanderers_per_heavy > 0:
            roster.add(self._shared.sighting.id, self._orders.watch_rounds(size))
        return True

    def guard_size(self) -> i64:
        orders = self._orders
        growth = self._rc.round // self._habits.guard_growth_rounds
        return min(orders.first_guard + growth, orders.last_guard)

    def towards_danger(self) -> i64:
        rc = self._rc
        atlas = self._news.atlas
        site = atlas.nearest(flags.RIVAL_CENTER, rc.place)
        danger = NO_PLACE if site is None else site.place
        if rc.round < atlas.threat_round + self._habits.facing_rounds:
            danger = atlas.threat
        return self._random.below(8) if danger == NO_PLACE else heading(rc.place, danger)
