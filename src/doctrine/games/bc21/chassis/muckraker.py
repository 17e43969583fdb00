"""A muckraker's plan: scout, then screen, hunt or flank."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.chassis import intents
from doctrine.games.bc21.chassis.unit import Unit
from doctrine.games.bc21.chassis.walking import Legs, displaced, heading
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller, Survey
from doctrine.games.bc21.rules.geometry import (
    NO_PLACE,
    distance_squared,
    place_at,
    steps_between,
)
from doctrine.kit.battlecode.rules.players import Mind

_EARLY: Final = 60  # all that are born before this round scout for a while
_SCOUTING_ROUNDS: Final = 120
_SHORTEST_SCOUTING: Final = 40
_PROWL: Final = 9
_FRESH_PREY: Final = 30
_TRAIL: Final = 100  # rounds for which a slanderer stands for a Center that is not yet found
_SCREEN_DISTANCE: Final = 10
_GUARDS_GROUND: Final = 64  # squared; a screen within it would thin its own guards' speeches
_POLITICIANS_GROUND: Final = 10  # squared
_CROWDED_OUT: Final[i64] = 40
_CROWD: Final = 300  # in a larger team, most scout instead of besieging


@final
class Muckraker(Mind):
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._legs = Legs(unit)
        rc = unit.rc
        is_scout = rc.influence == 1 and (rc.round < _EARLY or rc.id % 5 == 0)
        self._scouts_until = rc.round + _SCOUTING_ROUNDS if is_scout else 0
        self._is_spare = rc.team_size > _CROWD and rc.id & 3 != 0 and rc.influence == 1
        self._flanks = unit.orders.flanks
        self._screens = unit.orders.screens and rc.influence == 1 and rc.id % 8 == 1
        self._waypoint = NO_PLACE
        self._side = unit.random.between(-2, 2)

    def take_turn(self, rc: Controller) -> None:
        unit = self._unit
        unit.listen()
        if not rc.ready or self._hunt(unit.look()):
            return
        rival = unit.rival_home()
        is_scouting = rc.round < self._scouts_until and not self._has_found(rival)
        if not is_scouting and self._screens and unit.home_id != c.NOBODY:
            unit.declare(intents.SCREEN)
            side = rc.id if rival == NO_PLACE else heading(unit.home, rival) + self._side
            self._legs.take_post(displaced(unit.home, side, _SCREEN_DISTANCE), 2, _GUARDS_GROUND)
        elif not is_scouting and rival == NO_PLACE and rc.round < unit.atlas.prey_round + _TRAIL:
            self._prowl(unit.atlas.prey)
        elif is_scouting or rival == NO_PLACE or self._is_spare:
            unit.declare(intents.SCOUT)
            self._legs.scout()
        elif self._flanks:
            self._flank(rival)
        elif not self._blockade(rival) and not self._make_way(rival):
            self._prowl(rival)

    def _has_found(self, rival: i64) -> bool:
        """Tell whether an early scout may stop. One in five goes on, for the neutral Centers."""
        unit = self._unit
        is_seasoned = _SHORTEST_SCOUTING <= unit.rc.round - unit.born < _SCOUTING_ROUNDS
        return rival != NO_PLACE and unit.born < _EARLY and is_seasoned and unit.rc.id % 5 != 0

    def _hunt(self, strangers: Survey) -> bool:
        """Expose the largest slanderer within reach, or else go for the nearest."""
        rc = self._unit.rc
        catch = c.NOBODY
        largest: i64 = 0
        nearest = NO_PLACE
        for index in range(strangers.count):
            stranger = strangers.robots[index]
            if stranger.kind == c.SLANDERER:
                if stranger.influence > largest and rc.can(c.EXPOSE, stranger.id):
                    catch = stranger.id
                    largest = stranger.influence
                if distance_squared(rc.place, stranger.place) < distance_squared(rc.place, nearest):
                    nearest = stranger.place
        if nearest == NO_PLACE:
            return False
        self._unit.declare(intents.HUNT)
        return rc.do(c.EXPOSE, catch) if catch != c.NOBODY else self._legs.walk_to(nearest)

    def _flank(self, rival: i64) -> None:
        """Pass the rival's Center at a distance, to where its slanderers shelter."""
        unit = self._unit
        ahead = heading(unit.home, rival)
        turn: i64 = 2 if unit.rc.id & 1 else -2
        goal = displaced(displaced(rival, ahead, _PROWL // 2), ahead + turn, _PROWL)
        unit.declare(intents.FLANK, rival)
        is_done = steps_between(unit.rc.place, goal) <= 2 or self._legs.is_cut_off_from(goal)
        if is_done or self._legs.blocked > 3:
            self._flanks = False
        self._legs.walk_to(goal)

    def _blockade(self, rival: i64) -> bool:
        """A cheap one holds a corner of a Center, and leaves the sides to politicians."""
        rc = self._unit.rc
        if rc.influence > 1 or steps_between(rc.place, rival) > 3:
            return False
        for direction in (1, 3, 5, 7):
            corner = displaced(rival, direction, 1)
            is_free = rc.passability(corner) > 0.0 and not rc.detects_a_body(corner)
            if rc.place == corner or (is_free and distance_squared(rc.place, rival) != 2):
                self._unit.declare(intents.BLOCKADE)
                self._legs.walk_to(corner)
                return True
        return False

    def _make_way(self, rival: i64) -> bool:
        """Keep off the ground round a rival Center, or politicians could not get to it."""
        distance = distance_squared(self._unit.rc.place, rival)
        if distance > _POLITICIANS_GROUND:
            return False
        self._waypoint = NO_PLACE
        self._scouts_until = self._unit.rc.round + (_CROWDED_OUT if self._legs.blocked > 1 else 0)
        self._legs.flee(rival)
        return True

    def _prowl(self, rival: i64) -> None:
        unit = self._unit
        here = unit.rc.place
        atlas = unit.atlas
        is_spent = self._waypoint == NO_PLACE or steps_between(here, self._waypoint) <= 1
        if is_spent or self._legs.blocked > 1 or self._legs.is_cut_off_from(self._waypoint):
            random = unit.random
            offset = place_at(random.between(-_PROWL, _PROWL), random.between(-_PROWL, _PROWL))
            has_scent = unit.rc.round < atlas.prey_round + _FRESH_PREY
            is_elsewhere = has_scent and steps_between(here, atlas.prey) > 4
            self._waypoint = atlas.prey if is_elsewhere else rival + offset
        unit.declare(intents.HUNT, rival)
        self._legs.walk_to(self._waypoint)
