"""What every politician, slanderer and muckraker has: a home, news, and a flag to report with."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.atlas import LONG_AGO, Atlas
from doctrine.games.bc21.chassis.orders import Orders
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller, Sighting, Survey
from doctrine.games.bc21.rules.geometry import NO_PLACE, distance_squared, steps_between
from doctrine.kit.sim.random import Random

_ADJACENT: Final = 2  # squared distance
_OUT_OF_SIGHT: Final = 1 << 20  # squared distance
_SIGHT_STEPS: Final = 5  # the farthest that any unit sees
_NOTE_SLACK: Final = 8  # steps that a goal may move before viewers are told


@final
class Shared:
    """What a team's robots share: its orders, and scratch space that holds no news."""

    def __init__(self, orders: Orders) -> None:
        self.orders = orders
        self.others = Survey()
        self.audience = Survey()
        self.sighting = Sighting()


def owner_topic(rc: Controller, team: i64) -> i64:
    if team == c.NEUTRAL:
        return flags.NEUTRAL_CENTER
    return flags.OWN_CENTER if team == rc.team else flags.RIVAL_CENTER


@final
class Unit:
    """What a walking robot knows, and how it looks, listens and reports."""

    def __init__(self, rc: Controller, shared: Shared, random: Random) -> None:
        self.rc = rc
        self.shared = shared
        self.orders = shared.orders
        self.habits = shared.orders.habits
        self.random = random
        self.atlas = Atlas(self.habits)
        self.home = rc.place
        self.home_id = c.NOBODY
        self.born = rc.round
        self.muckraker = NO_PLACE  # the nearest rival one in sight
        self.muckraker_conviction: i64 = 0
        self.nearest_stranger: i64 = 0  # the squared distance to any body of another team
        self._flag: i64 = 0
        self._flag_until = LONG_AGO
        self._intent = c.NOBODY
        self._intent_place = NO_PLACE
        self._clear_around = NO_PLACE  # no foreign site is in sight within some steps of this
        self._clear_steps: i64 = 0
        self._clear_revision: i64 = 0
        self._look_for_own_centers(_ADJACENT)

    def home_flag(self) -> i64:
        """Read the home Center's flag. One that has gone has been taken."""
        if self.home_id == c.NOBODY:
            return c.NOBODY
        flag = self.rc.flag_of(self.home_id)
        if flag == c.NOBODY:
            self.home_id = c.NOBODY
            self.atlas.see(self.home, flags.RIVAL_CENTER, 0, self.rc.round)
        return flag

    def listen(self) -> None:
        self.atlas.hear(self.home_flag(), self.home, self.rc.round)

    def look(self) -> Survey:
        """List the strangers in sight, and report what a Center would want to know."""
        rc = self.rc
        strangers = self.shared.others
        rc.sense_robots(strangers, c.ALL_TEAMS ^ 1 << rc.team)
        here = rc.place
        self.muckraker = NO_PLACE
        self.nearest_stranger = _OUT_OF_SIGHT
        least: i64 = _OUT_OF_SIGHT
        giant: Sighting | None = None
        for index in range(strangers.count):
            stranger = strangers.robots[index]
            distance = distance_squared(here, stranger.place)
            self.nearest_stranger = min(self.nearest_stranger, distance)
            if stranger.kind == c.CENTER:
                self._note_center(stranger)
            elif stranger.kind == c.SLANDERER:
                self._report(flags.PREY, stranger.place, 0)
            elif stranger.kind == c.MUCKRAKER:
                if distance < least:
                    least = distance
                    self.muckraker = stranger.place
                    self.muckraker_conviction = stranger.conviction
                if self.atlas.is_giant(stranger.conviction):
                    giant = stranger
        if giant is not None:
            self._report_giant(giant)
        near = self.habits.threat_report_distance
        if self.muckraker != NO_PLACE and steps_between(self.muckraker, self.home) <= near:
            self._report(flags.THREAT, self.muckraker, self.muckraker_conviction)
        self._check_sites_in_sight()
        if rc.round >= self._flag_until and self.home_id != c.NOBODY:
            self._raise_flag(flags.about_center(self.home_id))
        return strangers

    def _report_giant(self, giant: Sighting) -> None:
        """This comes before any other news, since a defender takes long to build and wake."""
        if steps_between(giant.place, self.home) <= self.habits.giant_alarm_distance:
            self._flag_until = LONG_AGO
            self._report(flags.THREAT, giant.place, giant.conviction)

    def _check_sites_in_sight(self) -> None:
        """Notice a Center that this team has taken, which the scan for strangers passes over."""
        rc = self.rc
        if self._may_see_foreign_site():
            seen = self.shared.sighting
            for place in self.atlas.places:
                if rc.sense_robot_at(place, seen) and seen.team == rc.team:
                    site = self.atlas.site_at(place)
                    if site.owner != flags.OWN_CENTER and site.heard != rc.round:
                        self._note_center(seen)
        if self.home_id == c.NOBODY and (rc.round + rc.id) % self.habits.homeless_look_period == 0:
            self._look_for_own_centers(c.SIGHT[rc.kind])

    def _may_see_foreign_site(self) -> bool:
        """Most robots are far from any, and need not look until they have walked a while."""
        here = self.rc.place
        is_known = self._clear_revision == self.atlas.revision
        if not is_known or steps_between(here, self._clear_around) >= max(1, self._clear_steps):
            self._clear_revision = self.atlas.revision
            self._clear_around = here
            self._clear_steps = self.atlas.steps_to_foreign_site(here) - _SIGHT_STEPS
        return self._clear_steps <= 0

    def _look_for_own_centers(self, radius: i64) -> None:
        comrades = self.shared.audience
        self.rc.sense_robots(comrades, 1 << self.rc.team, radius)
        for index in range(comrades.count):
            comrade = comrades.robots[index]
            if comrade.kind == c.CENTER:
                self.home = comrade.place
                self.home_id = comrade.id
                self.atlas.see(self.home, flags.OWN_CENTER, comrade.conviction, self.rc.round)

    def _note_center(self, center: Sighting) -> None:
        rc = self.rc
        owner = owner_topic(rc, center.team)
        site = self.atlas.site_at(center.place)
        is_news = site.owner != owner
        if is_news or rc.round >= site.handled_until:
            if is_news:
                self._flag_until = LONG_AGO
            if owner == flags.OWN_CENTER and self.habits.links_centers:
                reported = self._announce(flags.about_center(center.id))  # it can speak for itself
            else:
                reported = self._report(owner, center.place, center.conviction)
            self.atlas.see(center.place, owner, center.conviction, rc.round)
            if reported:
                site.handled_until = rc.round + self.habits.center_refresh_rounds
        site.conviction = center.conviction
        site.heard = rc.round

    def _report(self, topic: i64, place: i64, size: i64) -> bool:
        is_free = self.rc.round >= self._flag_until
        return is_free and self._announce(flags.about_place(topic, place, size))

    def _announce(self, flag: i64) -> bool:
        if self.rc.round < self._flag_until:
            return False
        self._raise_flag(flag)
        self._flag_until = self.rc.round + self.habits.report_rounds
        return True

    def _raise_flag(self, flag: i64) -> None:
        if flag != self._flag:
            self._flag = flag
            self.rc.do(c.SET_FLAG, flag)

    def refuge(self) -> i64:
        """Give the place of its home, or of another Center once that has fallen."""
        if self.home_id == c.NOBODY and self.habits.seeks_refuge:
            site = self.atlas.nearest(flags.OWN_CENTER, self.rc.place)
            if site is not None:
                return site.place
        return self.home

    def rival_home(self) -> i64:
        site = self.atlas.nearest(flags.RIVAL_CENTER, self.rc.place)
        return NO_PLACE if site is None else site.place

    def danger(self) -> i64:
        """Give the place from which rivals are most likely to come, if any is known."""
        if self.rc.round < self.atlas.threat_round + self.habits.danger_rounds:
            return self.atlas.threat
        return self.rival_home()

    def declare(self, intent: i64, place: i64 = NO_PLACE) -> None:
        """Leave a note for viewers, unless it says much the same as the last one."""
        if intent != self._intent or steps_between(place, self._intent_place) > _NOTE_SLACK:
            self._intent = intent
            self._intent_place = place
            self.rc.note(intent, place)
