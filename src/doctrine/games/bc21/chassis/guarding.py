"""How a politician keeps muckrakers from the slanderers."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.chassis import intents
from doctrine.games.bc21.chassis.speaking import Speech
from doctrine.games.bc21.chassis.unit import Unit
from doctrine.games.bc21.chassis.walking import Legs, displaced, heading
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Survey
from doctrine.games.bc21.rules.geometry import NO_PLACE, distance_squared, steps_between

_PLAIN_SIGHT: Final = 2  # steps within which a reported muckraker that is not seen has gone


@final
class Guard:
    """Stands at a post, and leaves it for any muckraker that is worth a speech."""

    def __init__(self, unit: Unit, legs: Legs, speech: Speech) -> None:
        self._unit = unit
        habits = unit.habits
        self._rc = unit.rc
        self._habits = habits
        self._legs = legs
        self._speech = speech
        spread = habits.post_spread
        faces_rival = unit.rc.id % habits.all_round_guard_one_in != 0
        self._post_turn = (
            unit.random.between(-spread, spread) if faces_rival else unit.random.below(8)
        )
        added = min(unit.rc.round // habits.post_ring_rounds, habits.extra_post_rings)
        self._post_distance = habits.nearest_post + unit.random.below(habits.post_rings + added)

    def keep_watch(self, is_reserve: bool) -> None:
        unit = self._unit
        rc = self._rc
        habits = self._habits
        self._speech.weigh(NO_PLACE)
        if self._speech.give(unit.orders.threshold):
            return
        quarry = self._quarry()
        if quarry != NO_PLACE:
            unit.declare(intents.INTERCEPT)
            self._legs.walk_to(quarry)
            return
        unit.declare(intents.GUARD)
        danger = unit.rival_home()
        side = rc.id if danger == NO_PLACE else heading(unit.home, danger) + self._post_turn
        anchor = displaced(unit.home, side, self._post_distance)
        # The reserve is too many to stand close together.
        is_astray = not is_reserve and 0 < habits.stray_distance < steps_between(rc.place, anchor)
        if is_astray and not self._legs.is_cut_off_from(anchor) and self._legs.walk_to(anchor):
            return
        self._legs.take_post(anchor, habits.guard_spacing, habits.guard_clearance)

    def _quarry(self) -> i64:
        """Choose the muckraker in sight, or else one that has been reported."""
        unit = self._unit
        rc = self._rc
        habits = self._habits
        atlas = unit.atlas
        quarry = unit.muckraker
        is_fresh = rc.round <= atlas.threat_round + habits.call_rounds
        is_called = is_fresh and rc.id % habits.responder_one_in == 0
        is_near = steps_between(rc.place, atlas.threat) <= unit.orders.call_out
        if quarry == NO_PLACE and is_called and is_near:
            quarry = atlas.threat
        if quarry == NO_PLACE or steps_between(quarry, unit.home) > habits.leash:
            return NO_PLACE
        # Round one that is far too large, or too small to spend itself on, it would only crowd.
        size = unit.muckraker_conviction if quarry == unit.muckraker else atlas.threat_size
        if size > habits.outmatched_factor * (rc.conviction - unit.orders.extra_tax):
            return NO_PLACE
        is_heavy = atlas.is_giant(rc.conviction - unit.orders.tax)
        if is_heavy and not self._is_enough(self._speech.kill_worth(size, True)):
            return NO_PLACE
        return quarry

    def intercept_giant(self, strangers: Survey) -> bool:
        """Go for a large muckraker, if this politician is a fair match for it."""
        unit = self._unit
        rc = self._rc
        atlas = unit.atlas
        if not atlas.is_giant(rc.conviction):
            return False
        quarry = NO_PLACE
        for index in range(strangers.count):
            other = strangers.robots[index]
            is_giant = other.kind == c.MUCKRAKER and atlas.is_giant(other.conviction)
            is_nearer = distance_squared(rc.place, other.place) < distance_squared(rc.place, quarry)
            if is_giant and is_nearer and self._is_match(other.place, other.conviction):
                quarry = other.place
        if quarry == NO_PLACE and rc.round <= atlas.giant_round + self._habits.giant_call_rounds:
            steps = steps_between(rc.place, atlas.giant)
            is_near = _PLAIN_SIGHT < steps <= self._habits.giant_call_out
            if is_near and self._is_match(atlas.giant, atlas.giant_size):
                quarry = atlas.giant
        if quarry == NO_PLACE:
            return False
        unit.declare(intents.INTERCEPT)
        self._speech.weigh(NO_PLACE)
        if not self._speech.give(unit.orders.threshold):
            self._legs.walk_to(quarry)
        return True

    def _is_match(self, place: i64, conviction: i64) -> bool:
        unit = self._unit
        habits = self._habits
        is_near = steps_between(place, unit.home) <= habits.giant_alarm_distance
        influence = conviction * 100 // self._rc.house_rules.muckraker_conviction_percent
        worth = self._speech.kill_worth(influence, is_near and unit.home_id != c.NOBODY)
        power = self._speech.power()
        if power > conviction:
            return self._is_enough(worth)
        dent = worth * power // conviction * habits.dent_percent // 100
        return power * habits.giant_gang > conviction and self._is_enough(dent)

    def _is_enough(self, worth: i64) -> bool:
        return 100 * worth >= self._unit.orders.threshold * self._rc.conviction
