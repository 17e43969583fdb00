"""A muckraker's plan: scout, then screen, hunt or flank."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.chassis import intents
from doctrine.games.bc21.chassis.orders import SENTRY_SIZE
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

_QUARTER_TURN: Final[i64] = 2  # in directions
_DIAGONAL: Final = 2  # the squared distance to a corner


@final
class Muckraker(Mind):
    """The mind of a muckraker, which finds Centers and exposes slanderers."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._legs = Legs(unit)
        rc = unit.rc
        habits = unit.habits
        is_cheap = rc.influence == 1
        is_early = rc.round < habits.early_scout_round
        is_scout = is_cheap and (is_early or rc.id % habits.scout_one_in == 0)
        self._scouts_until = rc.round + habits.scouting_rounds if is_scout else i64(0)
        is_crowded = rc.team_size > habits.crowd
        self._is_spare = is_crowded and rc.id % habits.besieger_one_in != 0 and is_cheap
        self._flanks = unit.orders.flanks
        self._screens = unit.orders.screens and is_cheap and rc.id % habits.screener_one_in == 1
        self._is_sentry = habits.sentries > 0 and rc.influence == SENTRY_SIZE
        self._crowded_out_until: i64 = 0
        self._waypoint = NO_PLACE
        self._side = unit.random.between(-habits.screen_spread, habits.screen_spread)

    def take_turn(self, rc: Controller) -> None:
        unit = self._unit
        unit.listen()
        if self._is_sentry and unit.home_id != c.NOBODY:
            unit.declare(intents.SENTRY)
            return
        if not rc.ready or self._hunt(unit.look()):
            return
        habits = unit.habits
        rival = unit.rival_home()
        is_scouting = rc.round < self._scouts_until and not self._has_found(rival)
        is_scouting = is_scouting or rc.round < self._crowded_out_until
        has_trail = rc.round < unit.atlas.prey_round + habits.trail_rounds
        if not is_scouting and self._screens and unit.home_id != c.NOBODY:
            unit.declare(intents.SCREEN)
            side = rc.id if rival == NO_PLACE else heading(unit.home, rival) + self._side
            anchor = displaced(unit.home, side, habits.screen_distance)
            self._legs.take_post(anchor, habits.screen_spacing, habits.screen_clearance)
        elif not is_scouting and rival == NO_PLACE and has_trail:
            self._prowl(unit.atlas.prey)
        elif is_scouting or rival == NO_PLACE or self._is_spare:
            unit.declare(intents.SCOUT)
            self._legs.scout()
        elif self._flanks:
            self._flank(rival)
        elif not self._blockade(rival) and not self._make_way(rival):
            self._prowl(rival)

    def _has_found(self, rival: i64) -> bool:
        """Tell whether an early scout may stop. A few go on, for the neutral Centers."""
        unit = self._unit
        habits = unit.habits
        age = unit.rc.round - unit.born
        is_early = unit.born < habits.early_scout_round
        is_seasoned = habits.shortest_scouting_rounds <= age < habits.scouting_rounds
        may_stop = unit.rc.id % habits.scout_one_in != 0
        return rival != NO_PLACE and is_early and is_seasoned and may_stop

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
        habits = unit.habits
        ahead = heading(unit.home, rival)
        turn: i64 = _QUARTER_TURN if unit.rc.id & 1 else -_QUARTER_TURN
        behind = displaced(rival, ahead, habits.flank_depth)
        goal = displaced(behind, ahead + turn, habits.flank_width)
        unit.declare(intents.FLANK, rival)
        has_arrived = steps_between(unit.rc.place, goal) <= habits.flank_arrival
        is_done = has_arrived or self._legs.is_cut_off_from(goal)
        if is_done or self._legs.blocked > habits.flank_patience:
            self._flanks = False
        self._legs.walk_to(goal)

    def _blockade(self, rival: i64) -> bool:
        """A cheap one holds a corner of a Center, and leaves the sides to politicians."""
        rc = self._unit.rc
        if rc.influence > 1 or steps_between(rc.place, rival) > self._unit.habits.blockade_distance:
            return False
        for direction in (1, 3, 5, 7):
            corner = displaced(rival, direction, 1)
            is_free = rc.passability(corner) > 0.0 and not rc.detects_a_body(corner)
            if rc.place == corner or (is_free and distance_squared(rc.place, rival) != _DIAGONAL):
                self._unit.declare(intents.BLOCKADE)
                self._legs.walk_to(corner)
                return True
        return False

    def _make_way(self, rival: i64) -> bool:
        """Keep off the ground round a rival Center, or politicians could not get to it."""
        habits = self._unit.habits
        distance = distance_squared(self._unit.rc.place, rival)
        if distance > habits.politicians_ground:
            return False
        self._waypoint = NO_PLACE
        is_stuck = self._legs.blocked > habits.make_way_patience
        self._scouts_until = self._unit.rc.round + (
            habits.crowded_out_rounds if is_stuck else i64(0)
        )
        if habits.stays_out:
            self._crowded_out_until = self._scouts_until
        self._legs.flee(rival)
        return True

    def _prowl(self, rival: i64) -> None:
        unit = self._unit
        habits = unit.habits
        here = unit.rc.place
        atlas = unit.atlas
        is_spent = (
            self._waypoint == NO_PLACE
            or steps_between(here, self._waypoint) <= habits.prowl_arrival
        )
        is_stuck = self._legs.blocked > habits.prowl_patience
        if is_spent or is_stuck or self._legs.is_cut_off_from(self._waypoint):
            random = unit.random
            reach = habits.prowl_distance
            offset = place_at(random.between(-reach, reach), random.between(-reach, reach))
            has_scent = unit.rc.round < atlas.prey_round + habits.scent_rounds
            is_elsewhere = has_scent and steps_between(here, atlas.prey) > habits.scent_distance
            self._waypoint = atlas.prey if is_elsewhere else rival + offset
        unit.declare(intents.HUNT, rival)
        self._legs.walk_to(self._waypoint)
