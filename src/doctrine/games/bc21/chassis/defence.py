"""What a Center builds to keep itself and its slanderers safe."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.atlas import Atlas
from doctrine.games.bc21.chassis.lookout import Lookout
from doctrine.games.bc21.chassis.orders import SENTRY_SIZE, Orders
from doctrine.games.bc21.chassis.walking import heading
from doctrine.games.bc21.chassis.workshop import Workshop
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.geometry import NO_PLACE, STEP, distance_squared, steps_between
from doctrine.kit.sim.grid import COMPASS

_SIDES: Final = vec[i64]([0, 2, -2, 4])  # turns from the front, in the order in which they are held


@final
class Defence:
    """A Center's answers to rival politicians and muckrakers."""

    def __init__(
        self, rc: Controller, orders: Orders, atlas: Atlas, seen: Lookout, workshop: Workshop
    ) -> None:
        self._rc = rc
        self._orders = orders
        self._habits = orders.habits
        self._atlas = atlas
        self._seen = seen
        self._workshop = workshop
        self._answered_until: i64 = 0
        self._giant_answered_until = vec[i64]([0] * flags.SIZE_CODES)  # size tells giants apart

    def block_assailant(self) -> bool:
        """Put a body on the side that a large politician wants, so that its speech is shared."""
        rc = self._rc
        assailant = self._seen.assailant
        if assailant == NO_PLACE:
            return False
        if 0 < self._habits.safe_factor * self._seen.reserve < rc.influence and rc.round & 2:
            return False  # it can bear the blow, and must not stop earning
        best = c.NOBODY
        least = distance_squared(rc.place, assailant) + 1
        for direction in COMPASS:
            penalty = self._habits.block_corner_penalty * (direction & 1)
            distance = distance_squared(rc.place + STEP[direction], assailant) + penalty
            if distance <= least and rc.can(c.MUCKRAKER, direction, 1):
                best = direction
                least = distance
        if best == c.NOBODY:
            return False
        stays = self._habits.sentries > 0 and best & 1 == 0 and rc.influence >= SENTRY_SIZE
        return self._workshop.build(c.MUCKRAKER, SENTRY_SIZE if stays else 1, best)

    def post_sentry(self) -> bool:
        """Hold a side for good. An attacker must then share its speech with the sentries."""
        rc = self._rc
        habits = self._habits
        is_due = rc.round >= habits.first_sentry_round or rc.influence > habits.sentry_funds
        if habits.sentries == 0 or not is_due:
            return False
        site = self._atlas.nearest(flags.RIVAL_CENTER, rc.place)
        front: i64 = 0
        if site is not None:
            front = heading(rc.place, site.place) & 6
        for index in range(habits.sentries):
            if self._workshop.build_at(c.MUCKRAKER, SENTRY_SIZE, (front + _SIDES[index]) & 7):
                return True
        return False

    def is_threatened(self) -> bool:
        atlas = self._atlas
        is_near = steps_between(atlas.threat, self._rc.place) <= self._habits.alarm_distance
        return is_near and self._rc.round <= atlas.threat_round + self._habits.alarm_rounds

    def answer_giant(self, funds: i64) -> bool:
        """Build a politician that can kill a large muckraker, while that is still some way off."""
        rc = self._rc
        atlas = self._atlas
        habits = self._habits
        if rc.round > atlas.giant_round + habits.giant_news_rounds:
            return False
        code = flags.size_code(atlas.giant_size)
        is_near = steps_between(atlas.giant, rc.place) <= habits.giant_alarm_distance
        if not is_near or rc.round < self._giant_answered_until[code]:
            return False
        lethal = atlas.giant_size + self._orders.tax + habits.defender_margin
        if self._seen.slanderers == 0 or lethal > funds:
            return False
        size = min(funds, lethal * habits.giant_defender_percent // 100)
        if not self._workshop.build_guard(size, heading(rc.place, atlas.giant)):
            return False
        self._giant_answered_until[code] = rc.round + habits.giant_answer_rounds
        return True

    def keep_garrison(self, funds: i64, spare: i64) -> bool:
        """Keep guards of both sizes awake, since one that is built at the alarm comes too late."""
        rc = self._rc
        habits = self._habits
        atlas = self._atlas
        workshop = self._workshop
        if habits.slanderers_per_heavy == 0:
            return False
        slanderers = self._seen.slanderers
        light = workshop.guard_size()
        if rc.round < atlas.middling_round + habits.wary_rounds:
            light = max(
                light, atlas.middling_size * habits.middling_percent // 100 + self._orders.tax
            )
        is_hunted = rc.round < atlas.threat_round + habits.wary_rounds
        wanted = slanderers * habits.light_cover_percent // 100
        if (
            is_hunted
            and funds >= light + habits.guard_cushion
            and workshop.light_guards.count() < wanted
        ):
            return workshop.build_guard(light, workshop.towards_danger())
        size = spare * habits.heavy_guard_percent // 100
        wanted = slanderers // habits.slanderers_per_heavy
        if rc.round < atlas.giant_round + habits.wary_rounds:
            lethal = atlas.giant_size + self._orders.tax
            size = max(size, lethal * habits.giant_defender_percent // 100)
            size = min(size, funds * habits.largest_heavy_percent // 100)
            wanted = slanderers * habits.wary_cover_percent // 100
        if (
            not habits.smallest_heavy + self._orders.extra_tax <= size <= funds
            or workshop.heavy_guards.count() >= wanted
        ):
            return False
        return workshop.build_guard(size, workshop.towards_danger())

    def answer_muckraker(self, funds: i64) -> bool:
        """Answer a muckraker with a politician of its size."""
        if not self.is_threatened():
            return False
        habits = self._habits
        workshop = self._workshop
        if self._atlas.is_giant(self._atlas.threat_size):
            return False
        lethal = self._atlas.threat_size + self._orders.tax + habits.defender_margin
        size = max(workshop.guard_size(), lethal)
        if size > funds:
            return False
        if size <= self._orders.last_guard:
            is_needed = self._seen.guards <= self._seen.muckrakers + self._orders.spare_guards
            is_needed = is_needed and funds >= size + habits.guard_cushion
            return is_needed and workshop.build_guard(size, workshop.towards_danger())
        if self._rc.round < self._answered_until:
            return False
        # Larger still, since the speech is seldom heard by the muckraker alone.
        ample = min(funds, habits.large_defender_factor * size)
        built = workshop.build_guard(ample, workshop.towards_danger())
        if built:
            self._answered_until = self._rc.round + habits.answer_rounds
        return built
