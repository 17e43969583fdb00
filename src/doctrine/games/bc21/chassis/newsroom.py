"""A Center's news: whose flags it reads, and what its own flag says."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.atlas import Atlas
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
            elif self._is_news(flag):
                self.read(flag)

    def _is_news(self, flag: i64) -> bool:
        """Another Center repeats what it believes for ever, so only a new place is taken up."""
        topic = flags.topic_of(flag)
        if topic in (flags.RIVAL_CENTER, flags.NEUTRAL_CENTER):
            return self.atlas.site_at(flags.place_in(flag, self._rc.place)).owner == flags.SILENT
        return topic == flags.OWN_CENTER and flags.size_in(flag) > flags.HEARSAY

    def read(self, flag: i64) -> None:
        rc = self._rc
        topic = flags.topic_of(flag)
        if topic == flags.CENTER_ID:
            id_ = flags.id_in(flag)
            if id_ != rc.id and id_ not in self._centers and rc.flag_of(id_) != c.NOBODY:
                self._centers = append(self._centers, id_)
        elif topic != flags.THREAT or self._is_near(flags.place_in(flag, rc.place)):
            self.atlas.hear(flag, rc.place, rc.round)

    def _is_near(self, threat: i64) -> bool:
        return steps_between(threat, self._rc.place) <= self._habits.threat_heed_distance

    def send_on_errand(self, place: i64, is_neutral: bool) -> None:
        """Hold this flag until the politician that was just built has had its first turn."""
        whither = flags.TO_NEUTRAL if is_neutral else flags.TO_RIVAL
        self._raise_flag(flags.about_place(flags.ERRAND, place, whither))
        self._errand_until = self._rc.round + 1

    def broadcast(self) -> None:
        rc = self._rc
        atlas = self.atlas
        if rc.round <= self._errand_until:
            return
        habits = self._habits
        has_prey = rc.round <= atlas.prey_round + habits.prey_broadcast_rounds
        if rc.round & 1 and rc.round <= atlas.threat_round + habits.threat_broadcast_rounds:
            self._raise_flag(flags.about_place(flags.THREAT, atlas.threat, atlas.threat_size))
        elif rc.round % habits.prey_broadcast_period == _PREY_SLOT and has_prey:
            self._raise_flag(flags.about_place(flags.PREY, atlas.prey, 0))
        elif rc.round & 1 == 0:
            self._next_site = (self._next_site + 1) % len(atlas.sites)
            site = atlas.sites[self._next_site]
            if site.owner == flags.OWN_CENTER:
                size: i64 = flags.FIRST_HAND if site.place == rc.place else flags.HEARSAY
                self._raise_flag(flags.about_place(site.owner, site.place, size))
            elif site.owner != flags.SILENT:
                self._raise_flag(site.as_flag())

    def _raise_flag(self, flag: i64) -> None:
        if flag != self._flag:
            self._flag = flag
            self._rc.do(c.SET_FLAG, flag)
