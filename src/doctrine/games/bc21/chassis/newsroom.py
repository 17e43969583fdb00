"""A Center's news: whose flags it reads, and what its own flag says."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.atlas import Atlas, Site
from doctrine.games.bc21.chassis.habits import Habits
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.geometry import steps_between

_PREY_SLOT: Final = 2  # the round of each period that tells of prey; odd rounds are for threats


@final
class Newsroom:
    """Reads flags into a Center's atlas, and chooses what its own flag says."""

    def __init__(self, rc: Controller, habits: Habits) -> None:
        self._rc = rc
        self._habits = habits
        self.atlas = Atlas(habits)
        self._informants = vec[i64]()
        self._next_poll: i64 = 0
        self._centers = vec[i64]()  # the ids of this team's others
        self._next_site: i64 = 0
        self._flag: i64 = 0
        self._errand_until: i64 = 0
        self._wealth: i64 = 0  # its peak funds of late, since every build drains them

    def enlist(self, id_: i64) -> None:
        most = self._habits.polls * self._habits.report_rounds
        if len(self._informants) < most:
            self._informants = append(self._informants, id_)
        else:
            self._informants[id_ % most] = id_

    def gather(self) -> None:
        rc = self._rc
        for _ in range(min(self._habits.polls, len(self._informants))):
            slot = self._next_poll % len(self._informants)
            flag = rc.flag_of(self._informants[slot])
            if flag == c.NOBODY:
                self._informants[slot] = self._informants[len(self._informants) - 1]
                self._informants, _last = pop(self._informants)
            else:
                self._next_poll = slot + 1
                self.read(flag)
        for id_ in self._centers:
            flag = rc.flag_of(id_)
            if flag == c.NOBODY:
                self._centers = vec[i64]([each for each in self._centers if each != id_])
                self._mourn(id_)
            elif self._is_news(flag):
                self.read(flag)
                if flags.topic_of(flag) == flags.OWN_CENTER:
                    self.atlas.site_at(flags.place_in(flag, rc.place)).id = id_

    def _mourn(self, id_: i64) -> None:
        """A Center whose flag has gone belongs to the rival."""
        for site in self.atlas.sites:
            if site.id == id_ and self._habits.links_centers:
                self.atlas.see(site.place, flags.RIVAL_CENTER, 0, self._rc.round)

    def _is_news(self, flag: i64) -> bool:
        """Another Center repeats what it believes for ever, so only a new place is taken up."""
        topic = flags.topic_of(flag)
        if topic in (flags.RIVAL_CENTER, flags.NEUTRAL_CENTER):
            owner = self.atlas.site_at(flags.place_in(flag, self._rc.place)).owner
            is_taken = owner == flags.NEUTRAL_CENTER and topic == flags.RIVAL_CENTER
            return owner == flags.SILENT or (is_taken and self._habits.links_centers)
        return topic == flags.OWN_CENTER and flags.size_in(flag) > flags.HEARSAY

    def read(self, flag: i64) -> None:
        rc = self._rc
        topic = flags.topic_of(flag)
        if topic == flags.CENTER_ID:
            id_ = flags.id_in(flag)
            if id_ != rc.id and id_ not in self._centers and rc.flag_of(id_) != c.NOBODY:
                self._centers = append(self._centers, id_)
        elif topic != flags.THREAT or self._is_near(flag):
            self.atlas.hear(flag, rc.place, rc.round)

    def _is_near(self, flag: i64) -> bool:
        habits = self._habits
        is_giant = self.atlas.is_giant(flags.size_in(flag))
        reach = habits.giant_alarm_distance if is_giant else habits.threat_heed_distance
        return steps_between(flags.place_in(flag, self._rc.place), self._rc.place) <= reach

    def send_on_errand(self, site: Site) -> None:
        """Hold this flag until the politician that was just built has had its first turn."""
        whither = flags.TO_NEUTRAL if site.owner == flags.NEUTRAL_CENTER else flags.TO_RIVAL
        if site.owner == flags.OWN_CENTER:
            whither = flags.TO_OWN
        self._raise_flag(flags.about_place(flags.ERRAND, site.place, whither))
        self._errand_until = self._rc.round + 1

    def broadcast(self) -> None:
        rc = self._rc
        atlas = self.atlas
        habits = self._habits
        if habits.links_centers:
            self._wealth = max(rc.conviction, self._wealth * habits.wealth_memory_percent // 100)
        if rc.round <= self._errand_until:
            return
        has_giant = rc.round <= atlas.giant_round + habits.threat_broadcast_rounds
        has_prey = rc.round <= atlas.prey_round + habits.prey_broadcast_rounds
        if has_giant and rc.round & 3 == 1:
            self._raise_flag(flags.about_place(flags.THREAT, atlas.giant, atlas.giant_size))
        elif rc.round & 1 and rc.round <= atlas.threat_round + habits.threat_broadcast_rounds:
            self._raise_flag(flags.about_place(flags.THREAT, atlas.threat, atlas.threat_size))
        elif rc.round % habits.prey_broadcast_period == _PREY_SLOT and has_prey:
            self._raise_flag(flags.about_place(flags.PREY, atlas.prey, 0))
        elif rc.round & 1 == 0:
            self._next_site = (self._next_site + 1) % len(atlas.sites)
            site = atlas.sites[self._next_site]
            if site.owner == flags.OWN_CENTER:
                wealth = max(flags.FIRST_HAND, self._wealth)
                size = wealth if site.place == rc.place else flags.HEARSAY
                self._raise_flag(flags.about_place(site.owner, site.place, size))
            elif site.owner != flags.SILENT:
                self._raise_flag(site.as_flag())

    def _raise_flag(self, flag: i64) -> None:
        if flag != self._flag:
            self._flag = flag
            self._rc.do(c.SET_FLAG, flag)
