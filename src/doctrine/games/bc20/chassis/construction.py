"""Choosing what a miner builds at home, and where."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis.robot import Robot
from doctrine.games.bc20.chassis.walking import Legs
from doctrine.games.bc20.rules import constants as c
from doctrine.kit.sim.grid import (
    NOWHERE,
    STEP,
    bearing,
    distance_squared,
    steps_between,
    tile_at,
)

_KINDS: Final = vec[i64]([c.SCHOOL, c.CENTER, c.REFINERY, c.NET_GUN, c.VAPORATOR])


@final
class Construction:
    """A miner's work of choosing a building and its site, and putting it up."""

    def __init__(self, robot: Robot, legs: Legs) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._rc = robot.rc
        self._legs = legs
        self._site = NOWHERE
        self._site_kind = c.NOBODY
        self._deadline: i64 = 0
        self._retry_round = vec[i64]([0] * c.KINDS)
        self._shunned = vec[i64]([NOWHERE] * self._habits.shunned_sites)
        self._failures: i64 = 0

    def work(self, farthest: i64, shortfall: i64) -> bool:
        """Go and build within `farthest` steps, if the pool lacks no more than `shortfall`."""
        rc = self._rc
        for kind in _KINDS:
            soup = rc.team_soup + shortfall
            if soup < rc.house_rules.cost(kind) or soup < self._robot.budget.price(kind):
                continue
            site = self._site_for(kind)
            if site != NOWHERE and steps_between(rc.tile, site) <= farthest:
                return self._go_and_build(kind, site)
            if site == NOWHERE and (self._build_anywhere(kind) or self._build_afield(kind)):
                return True
        return False

    def lacks_a_site(self) -> bool:
        return self._rc.round < self._retry_round[c.VAPORATOR] + self._habits.site_scouting_rounds

    def _site_for(self, kind: i64) -> i64:
        rc = self._rc
        habits = self._habits
        if kind == self._site_kind and self._site != NOWHERE:
            if rc.round > self._deadline:
                self._shun()
            elif self._suits(self._site, kind):
                return self._site
        if rc.round < self._retry_round[kind]:
            return NOWHERE
        site = self._best_site(kind)
        if site == NOWHERE:
            self._retry_round[kind] = rc.round + habits.site_retry_rounds
            self._shunned[rc.round % habits.shunned_sites] = NOWHERE
        else:
            self._site = site
            self._site_kind = kind
            walk = habits.site_rounds_per_step * steps_between(rc.tile, site)
            self._deadline = rc.round + walk + habits.site_grace
        return site

    def _best_site(self, kind: i64) -> i64:
        estate = self._robot.estate
        ring_cost = self._habits.site_ring_cost
        left, bottom, right, top = estate.bounds(max(estate.extent(), estate.core))
        best = NOWHERE
        least: i64 = 1 << 20
        for y in range(bottom, top + 1):
            for tile in range(tile_at(left, y), tile_at(right, y) + 1):
                if (
                    not estate.is_site(tile)
                    or not self._legs.knows(tile)
                    or not self._suits(tile, kind)
                ):
                    continue
                effort = steps_between(self._rc.tile, tile)
                if kind == c.NET_GUN:
                    effort += self._overlap(tile)
                else:
                    effort += ring_cost * estate.ring(tile)
                effort = self._robot.ranked(effort, tile)
                if effort < least:
                    best = tile
                    least = effort
        return best

    def _overlap(self, tile: i64) -> i64:
        """Measure how much a net here would cover that others do already."""
        ledger = self._robot.ledger
        habits = self._habits
        spacing = habits.net_spacing
        overlap = max(0, spacing - distance_squared(ledger.home, tile))
        overlap = overlap * habits.hq_overlap_percent // 100
        for net in ledger.nets:
            overlap += max(0, spacing - distance_squared(net.tile, tile))
        return overlap + habits.net_ring_cost * self._robot.estate.ring(tile)

    def _suits(self, tile: i64, kind: i64) -> bool:
        estate = self._robot.estate
        habits = self._habits
        legs = self._legs
        if legs.flags[tile] & (c.FLOODED | c.BUILDING):
            return False
        if tile in self._shunned or (estate.ring(tile) > estate.core and not estate.contains(tile)):
            return False
        height = legs.height(tile)
        highest = estate.road_level + c.CLIMB + (c.CLIMB if estate.terraforming else 0)
        if height > highest:
            return False
        if height >= estate.site_level:
            return True
        drowning = estate.drowning_of(tile, height)
        if estate.ring(tile) > estate.core:  # a low building there would be a hole in the dam
            if self._robot.orders.terraform_round < drowning:
                return False
        elif estate.is_dammed_by(drowning) and self._rc.round < drowning - habits.building_life:
            return True
        life: i64 = (
            self._robot.orders.vaporator_life if kind == c.VAPORATOR else habits.building_life
        )
        return drowning > self._rc.round + life

    def _go_and_build(self, kind: i64, site: i64) -> bool:
        rc = self._rc
        robot = self._robot
        robot.declare(intents.BUILD, site)
        if rc.tile == site:
            self._legs.wander()
        elif steps_between(rc.tile, site) > 1:
            if not self._legs.walk_to(site, 1):
                self._shun()
        elif abs(self._legs.height(site) - self._legs.height(rc.tile)) > c.CLIMB:
            self._shun()
        elif self._may_build(kind) and robot.build(kind, bearing(rc.tile, site)):
            self._site = NOWHERE
        return True

    def _may_build(self, kind: i64) -> bool:
        """The ledger is a round behind, so look whether another miner has just met the need."""
        survey = self._robot.shared.survey
        self._rc.sense_robots(survey, 1 << self._rc.team)
        for index in range(survey.count):
            if survey.robots[index].kind == kind and survey.robots[index].cooldown >= c.WARM_UP:
                return False
        return self._robot.budget.affords(kind)

    def _build_anywhere(self, kind: i64) -> bool:
        """A team cannot do without a school or a center, however cramped its home is."""
        rc = self._rc
        estate = self._robot.estate
        habits = self._habits
        outermost = estate.core + habits.cramped_margin
        if kind not in (c.SCHOOL, c.CENTER) or estate.ring(rc.tile) > outermost:
            return False
        best = c.NOBODY
        highest: i64 = -(1 << 20)
        for direction in self._robot.compass:
            tile = rc.tile + STEP[direction]
            height = self._legs.height(tile)
            lasts = estate.drowning_of(tile, height) > rc.round + habits.cramped_building_life
            if (
                not estate.is_wall(tile)
                and height > highest
                and lasts
                and rc.can(c.BUILD, direction, kind)
            ):
                best = direction
                highest = height
        return best != c.NOBODY and self._may_build(kind) and self._robot.build(kind, best)

    def _build_afield(self, kind: i64) -> bool:
        """With no site at home, a vaporator still pays on ground that stays dry for long enough."""
        robot = self._robot
        rc = self._rc
        if kind != c.VAPORATOR or not self._habits.builds_afield or not self._may_build(kind):
            return False
        for direction in robot.compass:
            tile = rc.tile + STEP[direction]
            is_clear = robot.estate.is_site(tile) and robot.estate.ring(tile) > robot.estate.dam
            drowning = robot.orders.drown_round(self._legs.height(tile))
            lasts = drowning > rc.round + robot.orders.vaporator_life
            if is_clear and lasts and robot.build(kind, direction):
                return True
        return False

    def _shun(self) -> None:
        self._shunned[self._failures % self._habits.shunned_sites] = self._site
        self._failures += 1
        self._site = NOWHERE
