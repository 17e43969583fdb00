"""What one robot knows of the Centers, and of the latest threat and prey."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr, u8

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.habits import Habits
from doctrine.games.bc21.rules.constants import NOBODY
from doctrine.games.bc21.rules.geometry import NO_PLACE, distance_squared, steps_between

LONG_AGO: Final[i64] = -1000
_HINTS: Final = 128
_SCATTER: Final = 0x3779B1
_FAR: Final[i64] = 1 << 60
_INDEX_BITS: Final = 16


@final
@mypyc_attr(acyclic=True)
class Site:
    """A Center's place, and what a robot last learned of it."""

    def __init__(self, place: i64, index: i64) -> None:
        self.place = place
        self.index = index  # in its atlas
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
        # A crowd's sites do not fit the processor's cache, so a search reads only these two.
        self.places = vec[i64]()
        self._owners = vec[u8]()
        self._hints = vec[u8]([0] * _HINTS)  # where to look first, by a hash of the place
        self.revision: i64 = 0  # rises with each new site and each change of owner
        self._nearest: Site | None = None  # the last answer of `nearest`, and what it was to
        self._nearest_owner = flags.SILENT
        self._nearest_to = NO_PLACE
        self._nearest_revision: i64 = 0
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
        slot = (place * _SCATTER >> 24) & _HINTS - 1
        hint = i64(self._hints[slot])
        if hint < len(self.sites) and self.sites[hint].place == place:
            return self.sites[hint]
        for index in range(len(self.places)):
            if self.places[index] == place:
                self._hints[slot] = u8(index & 255)
                return self.sites[index]
        site = Site(place, len(self.sites))
        self.revision += 1
        self.places = append(self.places, place)
        self._owners = append(self._owners, u8(site.owner))
        self.sites = append(self.sites, site)
        return site

    def see(self, place: i64, owner: i64, conviction: i64, round_: i64) -> Site:
        return self._update(self.site_at(place), owner, conviction, round_)

    def _update(self, site: Site, owner: i64, conviction: i64, round_: i64) -> Site:
        if site.owner != owner:
            self.revision += 1
            site.owner = owner
            self._owners[site.index] = u8(owner)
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
                self._update(site, topic, flags.size_in(flag), round_)

    def is_giant(self, conviction: i64) -> bool:
        return 0 < self._habits.giant_conviction < conviction

    def _hear_of_giant(self, place: i64, size: i64, here: i64, round_: i64) -> None:
        is_nearer = distance_squared(here, place) <= distance_squared(here, self.giant)
        if is_nearer or round_ > self.giant_round + 1:
            self.giant = place
            self.giant_size = size
            self.giant_round = round_

    def nearest(self, owner: i64, here: i64) -> Site | None:
        """A robot that stands still asks the same in every turn, so the answer is kept."""
        is_same = owner == self._nearest_owner and here == self._nearest_to
        if not is_same or self.revision != self._nearest_revision:
            self._nearest = self._search(owner, here)
            self._nearest_owner = owner
            self._nearest_to = here
            self._nearest_revision = self.revision
        return self._nearest

    def _search(self, owner: i64, here: i64) -> Site | None:
        least = _FAR
        for index in range(len(self.places)):
            rank = distance_squared(here, self.places[index]) << _INDEX_BITS | index
            least = min(least, rank if i64(self._owners[index]) == owner else _FAR)
        return None if least == _FAR else self.sites[least & (1 << _INDEX_BITS) - 1]

    def steps_to_foreign_site(self, here: i64) -> i64:
        """Count the steps to the nearest Center that is not known to be the team's."""
        least = _FAR
        for index in range(len(self.places)):
            steps = steps_between(here, self.places[index])
            least = min(least, _FAR if i64(self._owners[index]) == flags.OWN_CENTER else steps)
        return least
