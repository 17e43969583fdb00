"""What one robot knows of the Centers, and of the latest threat and prey."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.habits import Habits
from doctrine.games.bc21.rules.constants import NOBODY
from doctrine.games.bc21.rules.geometry import NO_PLACE, distance_squared

LONG_AGO: Final[i64] = -1000


@final
class Site:
    """A Center's place, and what a robot last learned of it."""

    def __init__(self, place: i64) -> None:
        self.place = place
        self.owner = flags.SILENT  # the topic that tells of it
        self.conviction: i64 = 0
        self.id = NOBODY  # of a Center of this team whose flag is being read
        self.heard = LONG_AGO
        self.changed_hands = LONG_AGO
        self.handled_until: i64 = 0  # a Center has sent a politician, or a unit has reported it

    def as_flag(self) -> i64:
        return flags.about_place(self.owner, self.place, self.conviction)


@final
class Atlas:
    """One robot's memory of the Centers, and of the latest rival muckraker and slanderer."""

    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self.sites = vec[Site]()
        self.threat = NO_PLACE
        self.threat_size: i64 = 0
        self.threat_round = LONG_AGO
        self.giant = NO_PLACE  # a muckraker that is too large for a common guard
        self.giant_size: i64 = 0
        self.giant_round = LONG_AGO
        self.middling_size: i64 = 0  # of the last muckraker that was neither cheap nor a giant
        self.middling_round = LONG_AGO
        self.prey = NO_PLACE
        self.prey_round = LONG_AGO

    def site_at(self, place: i64) -> Site:
        for site in self.sites:
            if site.place == place:
                return site
        site = Site(place)
        self.sites = append(self.sites, site)
        return site

    def see(self, place: i64, owner: i64, conviction: i64, round_: i64) -> Site:
        site = self.site_at(place)
        if site.owner != owner:
            site.owner = owner
            site.changed_hands = round_
            site.handled_until = 0
        site.conviction = conviction
        site.heard = round_
        return site

    def hear(self, flag: i64, here: i64, round_: i64) -> None:
        topic = flags.topic_of(flag)
        if topic < flags.OWN_CENTER or topic == flags.ERRAND:
            return
        place = flags.place_in(flag, here)
        if topic == flags.THREAT:
            if self.is_giant(flags.size_in(flag)):
                self._hear_of_giant(place, flags.size_in(flag), here, round_)
            elif flags.size_in(flag) > self._habits.cheap_conviction:
                self.middling_size = flags.size_in(flag)
                self.middling_round = round_
            is_nearer = distance_squared(here, place) <= distance_squared(here, self.threat)
            if is_nearer or round_ > self.threat_round + self._habits.nearest_threat_rounds:
                self.threat = place
                self.threat_size = flags.size_in(flag)
                self.threat_round = round_
        elif topic == flags.PREY:
            self.prey = place
            self.prey_round = round_
        else:
            site = self.site_at(place)
            is_stale = topic == flags.NEUTRAL_CENTER and site.owner != flags.SILENT
            trusted_until = site.changed_hands + self._habits.owner_trust_rounds
            if site.owner == topic or not (is_stale or round_ < trusted_until):
                self.see(place, topic, flags.size_in(flag), round_)

    def is_giant(self, conviction: i64) -> bool:
        return 0 < self._habits.giant_conviction < conviction

    def _hear_of_giant(self, place: i64, size: i64, here: i64, round_: i64) -> None:
        is_nearer = distance_squared(here, place) <= distance_squared(here, self.giant)
        if is_nearer or round_ > self.giant_round + 1:
            self.giant = place
            self.giant_size = size
            self.giant_round = round_

    def nearest(self, owner: i64, here: i64) -> Site | None:
        best: Site | None = None
        for site in self.sites:
            if site.owner == owner and (
                best is None
                or distance_squared(here, site.place) < distance_squared(here, best.place)
            ):
                best = site
        return best
