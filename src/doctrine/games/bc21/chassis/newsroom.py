"""A Center's news: whose flags it reads, and what its own flag says."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.atlas import Atlas
from doctrine.games.bc21.chassis.unit import REPORT_ROUNDS
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.geometry import steps_between

_POLLS: Final[i64] = 32  # flags read in a turn, however large the army is
_MOST_INFORMANTS: Final = _POLLS * REPORT_ROUNDS
_THREAT_RANGE: Final = 12


@final
class Newsroom:
    def __init__(self, rc: Controller) -> None:
        self._rc = rc
        self.atlas = Atlas()
        self._informants = vec[i64]()
        self._next_poll: i64 = 0
        self._centers = vec[i64]()  # the ids of this team's others
        self._next_site: i64 = 0
        self._flag: i64 = 0
        self._errand_until: i64 = 0

    def enlist(self, id_: i64) -> None:
        if len(self._informants) < _MOST_INFORMANTS:
            self._informants = append(self._informants, id_)
        else:
            self._informants[id_ % _MOST_INFORMANTS] = id_

    def gather(self) -> None:
        rc = self._rc
        for _ in range(min(_POLLS, len(self._informants))):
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
        return topic == flags.OWN_CENTER and flags.size_in(flag) > 1

    def read(self, flag: i64) -> None:
        rc = self._rc
        topic = flags.topic_of(flag)
        if topic == flags.CENTER_ID:
            id_ = flags.id_in(flag)
            if id_ != rc.id and id_ not in self._centers and rc.flag_of(id_) != c.NOBODY:
                self._centers = append(self._centers, id_)
        elif (
            topic != flags.THREAT
            or steps_between(flags.place_in(flag, rc.place), rc.place) <= _THREAT_RANGE
        ):
            self.atlas.hear(flag, rc.place, rc.round)

    def send_on_errand(self, place: i64, is_neutral: bool) -> None:
        """Hold this flag until the politician that was just built has had its first turn."""
        self._raise_flag(flags.about_place(flags.ERRAND, place, 1 if is_neutral else 2))
        self._errand_until = self._rc.round + 1

    def broadcast(self) -> None:
        rc = self._rc
        atlas = self.atlas
        if rc.round <= self._errand_until:
            return
        if rc.round & 1 and rc.round <= atlas.threat_round + 2:
            self._raise_flag(flags.about_place(flags.THREAT, atlas.threat, atlas.threat_size))
        elif rc.round & 7 == 2 and rc.round <= atlas.prey_round + REPORT_ROUNDS:
            self._raise_flag(flags.about_place(flags.PREY, atlas.prey, 0))
        elif rc.round & 1 == 0:
            self._next_site = (self._next_site + 1) % len(atlas.sites)
            site = atlas.sites[self._next_site]
            if site.owner == flags.OWN_CENTER:  # a size above 1 vouches for it at first hand
                size: i64 = 2 if site.place == rc.place else 1
                self._raise_flag(flags.about_place(site.owner, site.place, size))
            elif site.owner != flags.SILENT:
                self._raise_flag(site.as_flag())

    def _raise_flag(self, flag: i64) -> None:
        if flag != self._flag:
            self._flag = flag
            self._rc.do(c.SET_FLAG, flag)
