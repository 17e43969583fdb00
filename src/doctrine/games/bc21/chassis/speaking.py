"""What a speech would bring at each radius, reckoned in influence."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.chassis.unit import Unit
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Sighting
from doctrine.games.bc21.rules.geometry import distance_squared, steps_between

_RADII: Final = vec[i64]([1, 2, 4, 5, 8, 9])  # every squared distance within a speech's reach


@final
class Speech:
    """The best speech that a politician could give where it stands."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._rc = unit.rc
        self._tax = unit.orders.tax
        self.radius: i64 = 0
        self.listeners: i64 = 0
        self.percent: i64 = 0  # the best radius's return

    def weigh(self, errand: i64) -> None:
        """Find the best radius. Only at the place of its errand is denting a neutral worthwhile."""
        rc = self._rc
        self.percent = 0
        if self._unit.nearest_stranger > c.SPEECH_REACH or rc.conviction <= self._tax:
            return
        audience = self._unit.shared.audience
        rc.sense_robots(audience, c.ALL_TEAMS, c.SPEECH_REACH)
        here = rc.place
        power = float(rc.conviction - self._tax) * rc.buff_factor(rc.team)
        heard: i64 = 0
        for radius in _RADII:
            if radius < self._unit.nearest_stranger:
                continue
            listeners: i64 = 0
            for index in range(audience.count):
                if distance_squared(here, audience.robots[index].place) <= radius:
                    listeners += 1
            if listeners == heard:
                continue
            heard = listeners
            blow = i64(power / float(listeners))
            worth: i64 = 0
            for index in range(audience.count):
                listener = audience.robots[index]
                if listener.team != rc.team and distance_squared(here, listener.place) <= radius:
                    worth += self._worth(listener, blow, errand)
            percent = max(min(1, worth), 100 * worth // rc.conviction)
            if percent > self.percent:
                self.percent = percent
                self.radius = radius
                self.listeners = listeners

    def give(self, least_percent: i64) -> bool:
        """Give the speech that was last weighed, if it brings enough."""
        return self.percent >= max(1, least_percent) and self._rc.do(c.EMPOWER, self.radius)

    def power(self) -> i64:
        """Give the harm that a speech would do to a lone listener."""
        rc = self._rc
        return i64(float(rc.conviction - self._tax) * rc.buff_factor(rc.team))

    def kill_worth(self, influence: i64, at_home: bool) -> i64:
        """Give the worth of a dead muckraker."""
        habits = self._unit.habits
        orders = self._unit.orders
        worth = influence + habits.kill_worth
        if at_home:  # slanderers must be kept safe, whatever a speech costs
            worth += habits.home_kill_worth + orders.extra_tax
            worth += influence * habits.home_kill_percent // 100
            if self._unit.atlas.is_giant(influence):
                worth += habits.giant_worth
        return worth if orders.prefers_converts else habits.kill_factor * worth

    def _worth(self, listener: Sighting, blow: i64, errand: i64) -> i64:
        unit = self._unit
        habits = unit.habits
        falls = blow > listener.conviction
        if listener.kind == c.CENTER:
            if falls:
                return blow + habits.capture_factor * self._rc.conviction
            return blow if listener.team != c.NEUTRAL or listener.place == errand else i64(0)
        at_home = (
            unit.home_id != c.NOBODY
            and steps_between(listener.place, unit.home) <= habits.home_ground
        )
        if listener.kind == c.MUCKRAKER:
            if not falls and at_home and unit.atlas.is_giant(listener.conviction):
                part = self.kill_worth(listener.influence, at_home) * blow // listener.conviction
                return part * habits.dent_percent // 100
            if not falls:
                return blow if at_home else blow * habits.away_muckraker_percent // 100
            return self.kill_worth(listener.influence, at_home)
        worth = min(blow, listener.conviction)
        if falls and unit.orders.prefers_converts:
            kept = min(blow - listener.conviction, listener.influence)
            return worth + habits.convert_worth + max(0, kept - self._tax)
        return (worth if at_home else worth * habits.away_harm_percent // 100) + (1 if falls else 0)
