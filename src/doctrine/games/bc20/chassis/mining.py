"""Finding soup, mining it and bringing it to be refined."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.robot import Robot
from doctrine.games.bc20.chassis.walking import ADJACENT, Legs
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.sim.grid import (
    AREA,
    COMPASS_AND_CENTER,
    NOWHERE,
    STEP,
    bearing,
    distance_squared,
    steps_between,
    tile_at,
)
from doctrine.kit.sim.paths import IMPASSABLE


@final
class Mining:
    """A miner's work of finding soup, mining it and delivering it."""

    def __init__(self, robot: Robot, legs: Legs) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._rc = robot.rc
        self._legs = legs
        self._shunned = vec[bool]([False] * AREA)
        self._goal = NOWHERE
        self._deadline: i64 = 0
        self._unexplored = NOWHERE
        self._depot_blocked: i64 = 0
        self._waited: i64 = 0
        self._out_of_reach = NOWHERE  # soup to which it found no way on foot
        self._hails_until: i64 = 0
        self._hailed_from = NOWHERE

    def work(self, may_explore: bool) -> bool:
        if self._rc.soup >= c.MINER_LOAD:
            return self.deliver()
        if self.mine_here() or self._awaits_flight() or self._seek_soup():
            return True
        if self._rc.soup > 0:
            return self.deliver()
        return may_explore and (self._hail_drone() or self._explore())

    def _hail_drone(self) -> bool:
        """Ask to be flown to soup that lies beyond a cliff or the water."""
        rc = self._rc
        if self._out_of_reach == NOWHERE or self._robot.ledger.counts[c.DRONE] == 0:
            return False
        self._hails_until = rc.round + self._habits.ride_rounds
        self._hailed_from = rc.tile
        self._legs.ask_for_ride(outbound=False, soup=self._out_of_reach)
        self._out_of_reach = NOWHERE
        return True

    def _awaits_flight(self) -> bool:
        if self._hailed_from != NOWHERE and steps_between(self._hailed_from, self._rc.tile) > 1:
            self._hailed_from = NOWHERE
            self._shunned = vec[bool]([False] * AREA)  # from here, other ways are open
        return self._hailed_from == self._rc.tile and self._rc.round < self._hails_until

    def _note_out_of_reach(self, soup: i64) -> None:
        is_near = self._robot.estate.ring(soup) <= self._habits.soup_flight_range
        if is_near and not self._legs.flags[soup] & c.FLOODED and self._is_in_a_field():
            self._out_of_reach = soup

    def mine_here(self) -> bool:
        rc = self._rc
        if not self._legs.sees_soup:
            return False
        for direction in COMPASS_AND_CENTER:
            if rc.attempt(c.MINE, direction):
                self._robot.declare(intents.MINE, rc.tile)
                self._goal = NOWHERE
                if self._robot.ledger.add_soup_field(rc.tile):
                    self._robot.ledger.post(news.SOUP, rc.tile + STEP[direction])
                return True
        return False

    def _seek_soup(self) -> bool:
        ledger = self._robot.ledger
        goal = self._goal
        if goal == NOWHERE or not self._rc.sense_tile(goal) & c.SOUP:
            goal = self._soup_in_sight()
        if goal != NOWHERE:
            if not self._travel(goal, 1):
                self._note_out_of_reach(goal)
                for offset in STEP:
                    self._shunned[goal + offset] = True
            return True
        field = self._nearest_field()
        if field == NOWHERE:
            return False
        is_empty = distance_squared(self._rc.tile, field) <= self._habits.empty_field_range
        if is_empty or not self._travel(field, 1):
            ledger.forget_soup_field(field)
        return True

    def _travel(self, goal: i64, within: i64) -> bool:
        rc = self._rc
        habits = self._habits
        if goal != self._goal:
            self._goal = goal
            walk = habits.trip_rounds_per_step * steps_between(rc.tile, goal)
            self._deadline = rc.round + walk + habits.trip_grace
        self._robot.declare(intents.EXPLORE if goal == self._unexplored else intents.MINE, goal)
        if rc.round <= self._deadline and self._legs.walk_to(goal, within):
            return True
        self._goal = NOWHERE
        return False

    def _soup_in_sight(self) -> i64:
        if not self._legs.sees_soup:
            return NOWHERE
        here = self._rc.tile
        best = NOWHERE
        least: i64 = 1 << 20
        for offset in disc(self._rc.sight):
            tile = here + offset
            if self._legs.flags[tile] & c.SOUP and not self._shunned[tile]:
                distance = distance_squared(here, tile)
                effort = self._robot.ranked(distance, tile)
                if distance > ADJACENT and effort < least and self._has_footing(tile):
                    best = tile
                    least = effort
        return best

    def _has_footing(self, tile: i64) -> bool:
        for offset in STEP:
            if self._legs.costs[tile + offset] != IMPASSABLE and self._legs.knows(tile + offset):
                return True
        return False

    def _nearest_field(self) -> i64:
        here = self._rc.tile
        best = NOWHERE
        for field in self._robot.ledger.soup_fields:
            if best == NOWHERE or distance_squared(here, field) < distance_squared(here, best):
                best = field
        return best

    def _explore(self) -> bool:
        goal = self._unexplored
        if goal == NOWHERE or self._legs.knows(goal):
            goal = self._unexplored = self._pick_unexplored()
        if goal != NOWHERE and not self._travel(goal, self._habits.explore_range):
            self._unexplored = NOWHERE
        return goal != NOWHERE

    def _pick_unexplored(self) -> i64:
        """Take the nearest of a few unseen tiles, and keep to this side of the map for choice."""
        rc = self._rc
        random = self._robot.random
        best = NOWHERE
        least: i64 = 1 << 20
        for _ in range(self._habits.explore_draws):
            tile = tile_at(random.below(rc.width), random.below(rc.height))
            effort = steps_between(rc.tile, tile) + self._robot.estate.ring(tile)
            if effort < least and not self._legs.knows(tile):
                best = tile
                least = effort
        return best

    def deliver(self) -> bool:
        rc = self._rc
        habits = self._habits
        depot = self._nearest_depot()
        self._robot.declare(intents.DELIVER, depot)
        distance = steps_between(rc.tile, depot)
        if distance <= 1 and rc.attempt(c.DEPOSIT_SOUP, bearing(rc.tile, depot), rc.soup):
            self._depot_blocked = 0
            self._waited = 0
            return True
        blocked = self._depot_blocked > habits.blocked_deliveries
        is_far = distance > habits.long_haul
        if (blocked or (is_far and self._is_in_a_field())) and self._build_refinery():
            return True
        if self._legs.walk_to(depot, 1):
            return True
        self._depot_blocked += 1
        return False

    def _nearest_depot(self) -> i64:
        rc = self._rc
        robot = self._robot
        habits = self._habits
        best = robot.ledger.home
        least = steps_between(rc.tile, best)
        if self._depot_blocked > 0 or (robot.orders.turtles and robot.estate.walling):
            least += habits.blocked_hq_cost
        since = rc.round - habits.roll_call_period - habits.roll_call_grace
        for refinery in robot.ledger.refineries:
            distance = steps_between(rc.tile, refinery.tile)
            if distance < least and refinery.round >= since:
                if rc.sees(refinery.tile) and not robot.has_comrade_on(refinery.tile, c.REFINERY):
                    continue
                best = refinery.tile
                least = distance
        return best

    def _is_in_a_field(self) -> bool:
        rc = self._rc
        soup: i64 = 0
        if self._legs.sees_soup:
            for offset in disc(rc.sight):
                if self._legs.flags[rc.tile + offset] & (c.SOUP | c.FLOODED) == c.SOUP:
                    soup += rc.sense_soup(rc.tile + offset)
        return soup >= self._habits.refinery_field_soup

    def _build_refinery(self) -> bool:
        """Build one, or wait a little for the soup, which other miners may soon bring."""
        robot = self._robot
        rc = self._rc
        habits = self._habits
        is_cut_off = habits.refines_in_a_siege and self._depot_blocked >= habits.hopeless_deliveries
        if not is_cut_off and (robot.ledger.alarm() != 0 or robot.budget.is_saving_for_rush()):
            return False
        if self._sees_refinery() and self._depot_blocked < habits.hopeless_deliveries:
            return False
        if rc.team_soup <= c.COST[c.REFINERY]:
            self._waited += 1
            return self._waited < habits.refinery_wait and rc.team_soup > habits.refinery_wait_soup
        for direction in robot.compass:
            tile = rc.tile + STEP[direction]
            fits = robot.estate.is_site(tile) or robot.estate.ring(tile) > robot.estate.reach
            drowning = robot.estate.drowning_of(tile, self._legs.height(tile))
            lasts = drowning > rc.round + habits.refinery_life
            if fits and lasts and robot.build(c.REFINERY, direction):
                self._depot_blocked = 0
                return True
        return False

    def _sees_refinery(self) -> bool:
        survey = self._robot.shared.survey
        self._rc.sense_robots(survey, 1 << self._rc.team)
        for index in range(survey.count):
            if survey.robots[index].kind == c.REFINERY:
                return True
        return False
