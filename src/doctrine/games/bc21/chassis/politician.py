"""A politician's plan: take a Center, or guard the slanderers."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags, intents
from doctrine.games.bc21.chassis.atlas import Site
from doctrine.games.bc21.chassis.speaking import Speech
from doctrine.games.bc21.chassis.unit import Unit
from doctrine.games.bc21.chassis.walking import Legs, displaced, heading
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Survey
from doctrine.games.bc21.rules.geometry import NO_PLACE, STEP, distance_squared, steps_between

_ADJACENT: Final = 2  # squared distance


@final
class Politician:
    """The part of a citizen's mind that guards or attacks, once it is a politician."""

    def __init__(self, unit: Unit, legs: Legs) -> None:
        self._unit = unit
        habits = unit.habits
        self._rc = unit.rc
        self._habits = habits
        self._legs = legs
        self._speech = Speech(unit)
        self._errand = NO_PLACE
        self._guards_until: i64 = 0
        self._reserved_until: i64 = 0
        self._waited: i64 = 0
        spread = habits.post_spread
        faces_rival = unit.rc.id % habits.all_round_guard_one_in != 0
        self._post_turn = (
            unit.random.between(-spread, spread) if faces_rival else unit.random.below(8)
        )
        added = min(unit.rc.round // habits.post_ring_rounds, habits.extra_post_rings)
        self._post_distance = habits.nearest_post + unit.random.below(habits.post_rings + added)
        is_newborn = unit.born == unit.rc.round and unit.home_id != c.NOBODY
        flag = unit.home_flag() if is_newborn else c.NOBODY
        if flags.topic_of(flag) == flags.ERRAND:
            self._errand = flags.place_in(flag, unit.home)
            is_neutral = flags.size_in(flag) == flags.TO_NEUTRAL
            owner = flags.NEUTRAL_CENTER if is_neutral else flags.RIVAL_CENTER
            if flags.size_in(flag) == flags.TO_OWN:
                owner = flags.OWN_CENTER
            unit.atlas.see(self._errand, owner, 0, unit.rc.round)
        elif is_newborn:
            self._guards_until = unit.rc.round + unit.orders.watch_rounds(unit.rc.conviction)
        elif unit.born < unit.rc.round:  # it was a slanderer
            self._reserved_until = unit.rc.round + habits.veteran_watch_rounds
            if habits.veteran_watch_rounds > 0:
                self._post_distance += habits.reserve_depth
            home = unit.atlas.site_at(unit.home)
            if home.owner == flags.OWN_CENTER and home.conviction < habits.needy_home:
                self._errand = unit.home

    def take_turn(self) -> None:
        rc = self._rc
        strangers = self._unit.look()
        if rc.conviction <= self._unit.orders.tax:  # it can only get in the way
            self._legs.scout()
            return
        is_guard = rc.round < self._guards_until and self._unit.home_id != c.NOBODY
        if self._errand == NO_PLACE or self._habits.errands_yield:
            if self._intercept_giant(strangers):
                return
        if self._bring_gift():
            return
        if is_guard or self._stays_in_reserve():
            self._guard()
        else:
            self._attack()

    def _stays_in_reserve(self) -> bool:
        """A former slanderer stays at home while votes will win, unless a rival Center is weak."""
        unit = self._unit
        rc = self._rc
        habits = self._habits
        if rc.round >= self._reserved_until or unit.home_id == c.NOBODY:
            return False
        left = unit.orders.round_limit - rc.round + 1
        needed = unit.orders.round_limit // 2 + 1 - rc.votes
        if not unit.orders.bids or 100 * needed > habits.hopeless_percent * left:
            return False
        site = unit.atlas.nearest(flags.RIVAL_CENTER, rc.place)
        power = i64(float(rc.conviction - unit.orders.tax) * rc.buff_factor(rc.team))
        if site is None or 100 * site.conviction < habits.boldness_percent * power:
            self._reserved_until = 0
            return False
        return True

    def _speak(self, percent: i64) -> bool:
        is_worthwhile = self._speech.percent >= max(1, percent)
        return is_worthwhile and self._rc.do(c.EMPOWER, self._speech.radius)

    def _intercept_giant(self, strangers: Survey) -> bool:
        """Go for a large muckraker, if this politician is a fair match for it."""
        unit = self._unit
        rc = self._rc
        habits = self._habits
        atlas = unit.atlas
        if not atlas.is_giant(rc.conviction):
            return False
        quarry = NO_PLACE
        for index in range(strangers.count):
            other = strangers.robots[index]
            is_giant = other.kind == c.MUCKRAKER and atlas.is_giant(other.conviction)
            if (
                other.kind == c.POLITICIAN
                and habits.home_harm_percent > 100
                and self._errand == NO_PLACE
            ):
                is_large = (
                    habits.home_harm_percent * min(other.conviction, rc.conviction)
                    > max(unit.orders.threshold, 60) * rc.conviction
                )
                is_intruder = (
                    unit.home_id != c.NOBODY
                    and steps_between(other.place, unit.home) <= habits.home_ground
                )
                if (
                    is_large
                    and is_intruder
                    and quarry == NO_PLACE
                    and other.conviction > habits.assailant_conviction
                ):
                    quarry = other.place
            is_nearer = distance_squared(rc.place, other.place) < distance_squared(rc.place, quarry)
            if (
                is_giant
                and is_nearer
                and self._is_match(other.place, other.conviction, other.influence)
            ):
                quarry = other.place
        if quarry == NO_PLACE and rc.round <= atlas.giant_round + habits.giant_call_rounds:
            is_near = 2 < steps_between(rc.place, atlas.giant) <= habits.giant_call_out
            influence = atlas.giant_size * 100 // rc.house_rules.muckraker_conviction_percent
            if is_near and self._is_match(atlas.giant, atlas.giant_size, influence):
                quarry = atlas.giant
        if quarry == NO_PLACE:
            return False
        unit.declare(intents.INTERCEPT)
        self._speech.weigh(NO_PLACE)
        if not self._speak(unit.orders.threshold):
            self._legs.walk_to(quarry)
        return True

    def _is_match(self, place: i64, conviction: i64, influence: i64) -> bool:
        unit = self._unit
        rc = self._rc
        power = i64(float(rc.conviction - unit.orders.tax) * rc.buff_factor(rc.team))
        at_home = (
            unit.home_id != c.NOBODY and steps_between(place, unit.home) <= self._habits.home_ground
        )
        is_heading_home = (
            unit.home_id != c.NOBODY
            and steps_between(place, unit.home) <= self._habits.giant_alarm_distance
        )
        worth = self._speech.kill_worth(influence, at_home or is_heading_home)
        if power <= conviction:
            worth = worth * power // conviction * self._habits.dent_percent // 100
            return (
                power * self._habits.giant_gang > conviction
                and 100 * worth >= unit.orders.threshold * rc.conviction
            )
        return 100 * worth >= unit.orders.threshold * rc.conviction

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

    def _guard(self) -> None:
        unit = self._unit
        rc = self._rc
        habits = self._habits
        self._speech.weigh(NO_PLACE)
        if self._speak(unit.orders.threshold):
            return
        quarry = unit.muckraker
        atlas = unit.atlas
        is_fresh = rc.round <= atlas.threat_round + habits.call_rounds
        is_called = is_fresh and rc.id % habits.responder_one_in == 0
        is_near = steps_between(rc.place, atlas.threat) <= unit.orders.call_out
        if quarry == NO_PLACE and is_called and is_near:
            quarry = atlas.threat
        size = unit.muckraker_conviction if quarry == unit.muckraker else atlas.threat_size
        # Against a much larger one it would only crowd round.
        can_hurt = size <= habits.outmatched_factor * (rc.conviction - unit.orders.extra_tax)
        if atlas.is_giant(rc.conviction - unit.orders.tax) and can_hurt:
            worth = self._speech.kill_worth(size, True)
            can_hurt = 100 * worth >= unit.orders.threshold * rc.conviction
        if quarry != NO_PLACE and can_hurt and steps_between(quarry, unit.home) <= habits.leash:
            unit.declare(intents.INTERCEPT)
            self._legs.walk_to(quarry)
            return
        unit.declare(intents.GUARD)
        danger = unit.rival_home()
        side = rc.id if danger == NO_PLACE else heading(unit.home, danger) + self._post_turn
        anchor = displaced(unit.home, side, self._post_distance)
        is_astray = self._reserved_until == 0 and 0 < habits.stray_distance < steps_between(
            rc.place, anchor
        )
        if is_astray and not self._legs.is_cut_off_from(anchor) and self._legs.walk_to(anchor):
            return
        self._legs.take_post(anchor, habits.guard_spacing, habits.guard_clearance)

    def _attack(self) -> None:
        unit = self._unit
        rc = self._rc
        habits = self._habits
        target = self._target()
        is_held_up = target is not None and self._waited > habits.held_up_turns
        self._speech.weigh(target.place if target is not None and is_held_up else self._errand)
        if target is None:
            if not self._speak(self._mopping_threshold()):
                unit.declare(intents.SCOUT)
                self._legs.scout()
            return
        is_neutral = target.owner == flags.NEUTRAL_CENTER
        unit.declare(intents.EXPAND if is_neutral else intents.ATTACK, target.place)
        distance = distance_squared(rc.place, target.place)
        threshold = unit.orders.threshold
        queue = self._queue_at(target.place) if distance <= habits.queue_ground else 0
        if distance > c.SPEECH_REACH and 0 < habits.siege_room <= queue:
            self._waited = 0
            if not self._speak(threshold) and distance < habits.queue_clearance:
                self._legs.flee(target.place)
            return
        if distance > c.SPEECH_REACH:
            self._waited = self._waited + 1 if self._legs.blocked else 0
            raised = max(threshold, habits.neutral_errand_threshold)
            if not self._speak(raised if is_neutral else self._lowered(threshold)):
                self._legs.walk_to(target.place)
            return
        self._waited += 1
        if distance > 1 and self._waited < habits.close_in_turns and self._close_in(target.place):
            return
        is_shared = self._speech.listeners > 1 and self._speech.percent > 0
        if is_neutral and is_shared and self._waited < habits.capture_patience:
            return  # whatever the others hear, the new Center will lack
        self._waited += queue * habits.queue_haste
        if not self._speak(self._lowered(threshold)) and distance > 1:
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
        return self._unit.orders.threshold if is_young else 0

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

    def _weakest_rival(self) -> Site | None:
        """Prefer a rival Center that this politician could take alone, even if it is farther."""
        rc = self._rc
        atlas = self._unit.atlas
        best = atlas.nearest(flags.RIVAL_CENTER, rc.place)
        if best is None or self._habits.detour_steps == 0:
            return best
        power = i64(float(rc.conviction - self._unit.orders.tax) * rc.buff_factor(rc.team))
        if best.conviction < power or distance_squared(rc.place, best.place) <= c.SPEECH_REACH:
            return best
        least = steps_between(rc.place, best.place) + self._habits.detour_steps
        for site in atlas.sites:
            steps = steps_between(rc.place, site.place)
            if site.owner == flags.RIVAL_CENTER and site.conviction < power and steps < least:
                best = site
                least = steps
        return best

    def _target(self) -> Site | None:
        atlas = self._unit.atlas
        here = self._rc.place
        if self._errand != NO_PLACE:
            site = atlas.site_at(self._errand)
            if site.owner != flags.OWN_CENTER:
                return site
            self._errand = NO_PLACE
        neutral = atlas.nearest(flags.NEUTRAL_CENTER, here)
        rival = self._weakest_rival()
        if neutral is None or neutral.conviction >= self._rc.conviction - self._unit.orders.tax:
            return rival
        if not self._unit.orders.wants_neutral(steps_between(self._unit.home, neutral.place)):
            return rival
        if rival is None:
            return neutral
        is_nearer = distance_squared(here, neutral.place) < distance_squared(here, rival.place)
        return neutral if is_nearer else rival
