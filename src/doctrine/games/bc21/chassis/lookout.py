"""What a Center makes of the robots in its sight."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.chassis.newsroom import Newsroom
from doctrine.games.bc21.chassis.unit import Shared, owner_topic
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.geometry import NO_PLACE


@final
class Lookout:
    """A Center's count of the friends and rivals in its sight."""

    def __init__(self, rc: Controller, shared: Shared, news: Newsroom) -> None:
        self._rc = rc
        self._shared = shared
        self._habits = shared.orders.habits
        self._news = news
        self.assailant = NO_PLACE  # the largest rival attacker
        self.reserve: i64 = 0  # the influence that would withstand every rival politician
        self.muckrakers: i64 = 0  # the rival's
        self.guards: i64 = 0
        self.slanderers: i64 = 0

    def look(self) -> None:
        rc = self._rc
        atlas = self._news.atlas
        survey = self._shared.others
        habits = self._habits
        is_thorough = rc.ready or rc.round % habits.census_period == 0
        one_in = habits.passer_by_one_in
        whose_turn = rc.round // habits.census_period % one_in
        rc.sense_robots(survey, i64(c.ALL_TEAMS) if is_thorough else c.ALL_TEAMS ^ 1 << rc.team)
        largest_guard = max(self._shared.orders.last_guard, habits.largest_counted_guard)
        tax = rc.house_rules.speech_tax
        menace: i64 = 0
        largest = habits.assailant_conviction + self._shared.orders.extra_tax
        self.assailant = NO_PLACE
        self.muckrakers = self.guards = self.slanderers = 0
        for index in range(survey.count):
            other = survey.robots[index]
            if other.kind == c.CENTER:
                atlas.see(other.place, owner_topic(rc, other.team), other.conviction, rc.round)
            elif other.team == rc.team:
                is_guard = other.kind == c.POLITICIAN and other.conviction <= largest_guard
                self.guards += 1 if is_guard and other.conviction > tax else 0
                self.slanderers += 1 if other.kind == c.SLANDERER else 0
                if whose_turn == index % one_in:  # passers-by bring news from other Centers
                    self._news.read(rc.flag_of(other.id))
            elif other.kind == c.POLITICIAN:
                menace += max(0, other.conviction - tax)
                if other.conviction > largest:
                    largest = other.conviction
                    self.assailant = other.place
            elif other.kind == c.MUCKRAKER:
                self.muckrakers += 1
                threat = flags.about_place(flags.THREAT, other.place, other.conviction)
                atlas.hear(threat, rc.place, rc.round)
        self.reserve = i64(
            float(menace * habits.reserve_percent // 100) * rc.buff_factor(1 - rc.team)
        )
