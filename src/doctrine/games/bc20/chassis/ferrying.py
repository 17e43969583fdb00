"""A drone carries comrades: the stranded to the lattice, and raiders to the rival."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis.flying import Wings
from doctrine.games.bc20.chassis.ledger import Notice
from doctrine.games.bc20.chassis.robot import Robot, height_in
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Survey
from doctrine.kit.sim.grid import NOWHERE, STEP, steps_between


def _has_free_drone(rivals: Survey) -> bool:
    for index in range(rivals.count):
        if rivals.robots[index].kind == c.DRONE and rivals.robots[index].passenger == c.NOBODY:
            return True
    return False


@final
class Ferry:
    """A drone's work of fetching a comrade that asked for a ride, and setting it down."""

    def __init__(self, robot: Robot, wings: Wings) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._rc = robot.rc
        self._wings = wings
        self._comrade = c.NOBODY
        self._outbound = False
        self._soup = NOWHERE
        self._lifted_in: i64 = 0

    def holds_comrade(self) -> bool:
        return self._rc.passenger == self._comrade

    def fetch(self, inbound: bool, outbound: bool) -> bool:
        rc = self._rc
        ledger = self._robot.ledger
        fare = self._nearest_fare(inbound, outbound)
        if fare is None:
            return False
        seen = self._robot.shared.sighting
        if rc.sees(fare.tile) and not (rc.sense_robot(fare.tile, seen) and seen.id == fare.id):
            ledger.rides.remove(fare)
            return False
        self._robot.declare(intents.FERRY, fare.tile)
        if rc.attempt(c.PICK_UP, fare.id):
            self._comrade = fare.id
            self._outbound = fare.outbound
            self._soup = fare.soup
            self._lifted_in = rc.round
            ledger.rides.remove(fare)
        else:
            self._wings.fly_to(fare.tile)
        return True

    def _nearest_fare(self, inbound: bool, outbound: bool) -> Notice | None:
        rc = self._rc
        habits = self._habits
        best: Notice | None = None
        least: i64 = habits.guard_fare_range if inbound else habits.raider_fare_range
        since = rc.round - habits.ride_rounds - habits.ride_grace
        for ride in self._robot.ledger.rides:
            is_fresh = ride.round > since
            distance = steps_between(rc.tile, ride.tile)
            if is_fresh and distance < least and (outbound if ride.outbound else inbound):
                best = ride
                least = distance
        return best

    def deliver(self, rivals: Survey, in_a_swarm: bool) -> None:
        if self._outbound:
            self._land_raider(rivals, in_a_swarm)
        elif self._soup != NOWHERE and self._rc.round < self._lifted_in + self._habits.soup_flight:
            self._robot.declare(intents.FERRY, self._soup)
            if not self._drop_beside(self._soup, 1, self._habits.soup_landing_life):
                self._wings.fly_to(self._soup)
        else:
            self._bring_home()

    def _bring_home(self) -> None:
        rc = self._rc
        estate = self._robot.estate
        self._robot.declare(intents.FERRY, estate.home)
        level = self._robot.dry_elevation_in(self._habits.home_landing_life)
        for direction in self._robot.compass:
            tile = rc.tile + STEP[direction]
            is_road = estate.ring(tile) <= estate.core and not estate.is_pit(tile)
            word = rc.sense_tile(tile)
            is_level = level <= height_in(word) <= estate.road_level + c.CLIMB
            if is_road and is_level and not word & c.FLOODED and rc.attempt(c.DROP, direction):
                return
        self._wings.fly_to(estate.home)

    def _land_raider(self, rivals: Survey, in_a_swarm: bool) -> None:
        habits = self._habits
        target = self._robot.rival_home()
        self._robot.declare(intents.STRIKE if self._wings.reckless else intents.FERRY, target)
        if self._robot.ledger.rival == NOWHERE:
            self._wings.fly_to(target)
            return
        if self._drop_beside(target, 1):
            return
        if in_a_swarm:
            if not (self._wings.reckless and self._drop_in_a_dive(rivals)):
                self._wings.approach(target, habits.laden_muster_radius)
        elif _has_free_drone(rivals):  # which would lift the raider at once
            self._wings.fly_to(target)
        elif self._drop_beside_a_building(rivals):
            return
        elif not self._wings.close_in(target) and not self._drop_beside(
            target, habits.landing_range
        ):
            self._wings.fly_to(target)

    def _drop_beside_a_building(self, rivals: Survey) -> bool:
        for index in range(rivals.count):
            rival = rivals.robots[index]
            if c.is_building(rival.kind) and self._drop_beside(rival.tile, 1):
                return True
        return False

    def _drop_in_a_dive(self, rivals: Survey) -> bool:
        for index in range(rivals.count):
            rival = rivals.robots[index]
            if rival.kind == c.NET_GUN and self._drop_beside(rival.tile, 1):
                return True
        return self._drop_beside(self._robot.ledger.rival, self._habits.dive_landing_range)

    def _drop_beside(self, target: i64, within: i64, life: i64 = 0) -> bool:
        rc = self._rc
        life = life or self._habits.raid_landing_life
        for direction in self._robot.compass:
            tile = rc.tile + STEP[direction]
            word = rc.sense_tile(tile)
            is_dry = not word & c.FLOODED and height_in(word) >= self._robot.dry_elevation_in(life)
            if is_dry and steps_between(tile, target) <= within and rc.attempt(c.DROP, direction):
                return True
        return False
