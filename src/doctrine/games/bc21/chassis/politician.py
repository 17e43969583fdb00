"""A politician's plan: take a Center, or guard the slanderers."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags, intents
from doctrine.games.bc21.chassis.atlas import Site
from doctrine.games.bc21.chassis.guarding import Guard
from doctrine.games.bc21.chassis.speaking import Speech
from doctrine.games.bc21.chassis.unit import Unit
from doctrine.games.bc21.chassis.walking import Legs
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.geometry import NO_PLACE, STEP, distance_squared, steps_between

_ADJACENT: Final = 2  # squared distance


@final
class Politician:
    """The part of a citizen's mind that guards or attacks, once it is a politician."""

    def __init__(self, unit: Unit, legs: Legs) -> None:
        self._unit = unit
        rc = unit.rc
        self._rc = rc
        self._habits = unit.habits
        self._legs = legs
        self._speech = Speech(unit)
        self._guard = Guard(unit, legs, self._speech)
        self._errand = NO_PLACE
        self._guards_until: i64 = 0
        self._reserved_until: i64 = 0
        self._waited: i64 = 0
        is_newborn = unit.born == rc.round and unit.home_id != c.NOBODY
        flag = unit.home_flag() if is_newborn else c.NOBODY
        if flags.topic_of(flag) == flags.ERRAND:
            self._errand = flags.place_in(flag, unit.home)
            unit.atlas.see(self._errand, flags.owner_in_errand(flag), 0, rc.round)
        elif is_newborn:
            self._guards_until = rc.round + unit.orders.watch_rounds(rc.conviction)
        elif unit.born < rc.round:  # it was a slanderer
            self._reserved_until = rc.round + unit.habits.reserve_rounds

    def take_turn(self) -> None:
        rc = self._rc
        unit = self._unit
        strangers = unit.look()
        if rc.conviction <= unit.orders.tax:  # it cannot speak
            self._legs.scout()
            return
        if self._errand == NO_PLACE and self._guard.intercept_giant(strangers):
            return
        if rc.round < self._guards_until and unit.home_id != c.NOBODY:
            self._guard.keep_watch(is_reserve=False)
        elif self._stays_in_reserve():
            self._guard.keep_watch(is_reserve=True)
        elif not self._bring_gift():
            self._attack()

    def _stays_in_reserve(self) -> bool:
        """A former slanderer stays at home while votes can win, unless a rival Center is weak."""
        unit = self._unit
        rc = self._rc
        if rc.round >= self._reserved_until or unit.home_id == c.NOBODY or not unit.orders.bids:
            return False
        site = unit.atlas.nearest(flags.RIVAL_CENTER, rc.place)
        weak = self._speech.power() * self._habits.weak_center_percent // 100
        is_outvoted = unit.orders.needs_more_than(100, rc.round, rc.votes)
        if site is None or site.conviction < weak or is_outvoted:
            self._reserved_until = 0
        return self._reserved_until > 0

    def _bring_gift(self) -> bool:
        """Give itself to the Center of its errand, if that is the team's own and poor."""
        unit = self._unit
        rc = self._rc
        habits = self._habits
        center = self._errand
        if center == NO_PLACE or habits.gift_percent == 0:
            return False
        if unit.atlas.site_at(center).owner != flags.OWN_CENTER:
            return False
        seen = unit.shared.sighting
        is_seen = rc.sense_robot_at(center, seen)
        if (
            is_seen and seen.conviction > habits.rich_center
        ) or self._waited > habits.gift_patience:
            self._errand = NO_PLACE
            self._waited = 0
            return False
        unit.declare(intents.GIVE, center)
        distance = distance_squared(rc.place, center)
        if distance > c.SPEECH_REACH:
            self._legs.walk_to(center)
            return True
        self._waited += 1
        if distance <= _ADJACENT:
            rc.sense_robots(unit.shared.audience, c.ALL_TEAMS, distance)
            if unit.shared.audience.count == 1:
                return rc.do(c.EMPOWER, distance)
        if distance > 1:
            self._close_in(center)
        return True

    def _attack(self) -> None:
        unit = self._unit
        rc = self._rc
        habits = self._habits
        target = self._target()
        is_held_up = target is not None and self._waited > habits.held_up_turns
        self._speech.weigh(target.place if target is not None and is_held_up else self._errand)
        if target is None:
            if not self._speech.give(self._mopping_threshold()):
                unit.declare(intents.SCOUT)
                self._legs.scout()
            return
        is_neutral = target.owner == flags.NEUTRAL_CENTER
        unit.declare(intents.EXPAND if is_neutral else intents.ATTACK, target.place)
        distance = distance_squared(rc.place, target.place)
        threshold = unit.orders.threshold
        is_in_line = c.SPEECH_REACH < distance <= habits.queue_ground
        if is_in_line and self._queue_at(target.place) >= habits.siege_room:
            self._waited = 0  # it waits its turn, or the crowd would share every speech
            if not self._speech.give(threshold) and distance < habits.queue_clearance:
                self._legs.flee(target.place)
            return
        if distance > c.SPEECH_REACH:
            self._waited = self._waited + 1 if self._legs.blocked else i64(0)
            raised = max(threshold, habits.neutral_errand_threshold)
            if not self._speech.give(raised if is_neutral else self._lowered(threshold)):
                self._legs.walk_to(target.place)
            return
        self._waited += 1
        if distance > 1 and self._waited < habits.close_in_turns and self._close_in(target.place):
            return
        is_shared = self._speech.listeners > 1 and self._speech.percent > 0
        if is_neutral and is_shared and self._waited < habits.capture_patience:
            return  # whatever the others hear, the new Center will lack
        if not self._speech.give(self._lowered(threshold)) and distance > 1:
            self._close_in(target.place)

    def _queue_at(self, center: i64) -> i64:
        """Count the team's other politicians that are within a speech's reach of a Center."""
        rc = self._rc
        comrades = self._unit.shared.audience
        rc.sense_robots(comrades, 1 << rc.team)
        count: i64 = 0
        for index in range(comrades.count):
            other = comrades.robots[index]
            is_speaker = other.kind == c.POLITICIAN and other.conviction > self._unit.orders.tax
            if is_speaker and distance_squared(other.place, center) <= c.SPEECH_REACH:
                count += 1
        return count

    def _lowered(self, threshold: i64) -> i64:
        """One that cannot get through settles for less, so as to clear the way for the next."""
        halving = self._habits.threshold_halving_turns
        overdue = max(0, self._waited - self._habits.full_threshold_turns)
        return threshold * halving // (halving + overdue)

    def _mopping_threshold(self) -> i64:
        """With no rival Center to save itself for, any rival will do."""
        is_young = self._rc.round < self._unit.born + self._habits.mopping_age
        return self._unit.orders.threshold if is_young else i64(0)

    def _close_in(self, center: i64) -> bool:
        """Get squarely beside a Center, where the smallest radius reaches the fewest others."""
        rc = self._rc
        best = NO_PLACE
        for direction in (0, 2, 4, 6):
            side = center + STEP[direction]
            is_free = rc.passability(side) > 0.0 and not rc.detects_a_body(side)
            if is_free and distance_squared(rc.place, side) < distance_squared(rc.place, best):
                best = side
        return best != NO_PLACE and self._legs.walk_to(best)

    def _target(self) -> Site | None:
        atlas = self._unit.atlas
        here = self._rc.place
        if self._errand != NO_PLACE:
            site = atlas.site_at(self._errand)
            if site.owner != flags.OWN_CENTER:
                return site
            self._errand = NO_PLACE
        neutral = atlas.nearest(flags.NEUTRAL_CENTER, here)
        rival = atlas.nearest(flags.RIVAL_CENTER, here)
        if neutral is None or neutral.conviction >= self._rc.conviction - self._unit.orders.tax:
            return rival
        if not self._unit.orders.wants_neutral(steps_between(self._unit.home, neutral.place)):
            return rival
        if rival is None:
            return neutral
        is_nearer = distance_squared(here, neutral.place) < distance_squared(here, rival.place)
        return neutral if is_nearer else rival
