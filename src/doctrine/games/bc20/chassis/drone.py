"""A drone's plan."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.crowding import Porter
from doctrine.games.bc20.chassis.ferrying import Ferry
from doctrine.games.bc20.chassis.flying import Wings
from doctrine.games.bc20.chassis.perching import Perching
from doctrine.games.bc20.chassis.robot import Robot
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller, Survey
from doctrine.kit.battlecode.rules.players import Mind
from doctrine.kit.sim.grid import (
    NOWHERE,
    bearing,
    distance_squared,
    steps_between,
    tile_at,
    x_of,
    y_of,
)


@final
class Drone(Mind):
    """A drone's mind: it lifts rivals, ferries comrades, and otherwise plays its role."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._wings = Wings(robot)
        self._perching = Perching(robot, self._wings)
        self._ferry = Ferry(robot, self._wings)
        self._porter = Porter(robot, self._wings)
        habits = robot.habits
        self._is_guard = 0 <= robot.number < habits.guards
        is_early = habits.guards <= robot.number < habits.guards + habits.harassers
        self._is_harasser = robot.orders.harasses and is_early
        self._waypoint = NOWHERE
        self._waypoint_until: i64 = 0

    def take_turn(self, rc: Controller) -> None:
        robot = self._robot
        robot.answer_roll()
        if not rc.ready:
            return
        if self._perching.is_settled() and (rc.round + rc.id) % self._habits.doze_period != 0:
            return
        robot.wake()
        self._join_strike()
        rivals = robot.look_at_rivals()
        self._wings.note_nets(rivals)
        if self._wings.leave_new_net(rivals):
            return
        if rc.passenger == c.NOBODY:
            if not self._hunt(rivals):
                self._play_role()
        elif self._porter.holds_extra():
            self._perching.settle(is_guard=False)
        elif self._ferry.holds_comrade():
            self._ferry.deliver(rivals, self._is_attacking())
        else:
            self._drown_passenger()

    def _is_attacking(self) -> bool:
        orders = self._robot.orders
        round_ = self._robot.rc.round
        is_over = (
            round_ >= orders.round_limit - self._habits.strike_payback + self._habits.strike_rounds
        )
        if is_over and round_ >= orders.crowding_round and self._robot.rc.passenger == c.NOBODY:
            return False
        return not self._is_guard and (orders.busts or self._robot.rc.round >= orders.attack_round)

    def _join_strike(self) -> None:
        """A drone that sees enough comrades to outlast the nets calls the strike for all."""
        robot = self._robot
        rc = robot.rc
        ledger = robot.ledger
        habits = self._habits
        radius = habits.muster_radius + habits.strike_margin
        is_near = ledger.rival != NOWHERE and steps_between(rc.tile, ledger.rival) <= radius
        takes_part = is_near and self._is_attacking()
        self._wings.reckless = takes_part and rc.round <= ledger.strike_round + habits.strike_rounds
        has_regrouped = rc.round > ledger.strike_round + habits.regroup_rounds
        is_time = rc.round % habits.strike_call_period == 0 and has_regrouped
        # Near the end, only the losses of a strike would count.
        can_pay = rc.round < robot.orders.round_limit - habits.strike_payback
        if takes_part and is_time and can_pay and rc.id % habits.drones_per_caller == 0:
            survey = robot.shared.survey
            rc.sense_robots(survey, 1 << rc.team)
            if survey.count >= habits.swarm_per_net * (1 + len(ledger.rival_nets)):
                ledger.post(news.STRIKE, ledger.rival)

    def _hunt(self, rivals: Survey) -> bool:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        miner_cost = habits.miner_prey_cost
        prey = NOWHERE
        prey_id = c.NOBODY
        least: i64 = 1 << 20
        for index in range(rivals.count):
            rival = rivals.robots[index]
            effort = distance_squared(rc.tile, rival.tile)
            if rival.kind == c.MINER:
                effort += miner_cost
            if (
                rival.kind in (c.MINER, c.LANDSCAPER)
                and effort < least
                and self._may_chase(rival.tile)
            ):
                prey = rival.tile
                prey_id = rival.id
                least = effort
        if prey == NOWHERE and self._is_guard and rc.round % habits.cow_period == 0:
            return self._herd_cow()
        if prey == NOWHERE:
            return False
        robot.declare(intents.STRIKE if self._wings.reckless else intents.HARASS)
        return rc.attempt(c.PICK_UP, prey_id) or self._wings.close_in(prey)

    def _may_chase(self, tile: i64) -> bool:
        robot = self._robot
        if steps_between(robot.rc.tile, tile) <= 1 or self._wings.reckless:
            return True
        if self._is_harasser or self._is_attacking():
            return not self._wings.is_netted(tile)
        return robot.estate.ring(tile) <= robot.estate.reach + self._habits.chase_margin

    def _herd_cow(self) -> bool:
        robot = self._robot
        cows = robot.shared.survey
        robot.rc.sense_robots(cows, 1 << c.NEUTRAL)
        if cows.count == 0 or robot.ledger.alarm() != 0 or robot.ledger.water == NOWHERE:
            return False
        cow = cows.robots[0]
        if robot.estate.ring(cow.tile) > robot.estate.reach:
            return False
        return robot.rc.attempt(c.PICK_UP, cow.id) or self._wings.close_in(cow.tile)

    def _drown_passenger(self) -> None:
        rc = self._robot.rc
        water = self._wings.find_water()
        self._robot.declare(intents.DROWN)
        if water == NOWHERE or (rc.sees(water) and water != self._wings.water):
            self._roam(self._robot.estate.home, self._habits.water_search_radius)
        elif steps_between(rc.tile, water) > 1 or not rc.attempt(c.DROP, bearing(rc.tile, water)):
            self._wings.fly_to(water)

    def _play_role(self) -> None:
        robot = self._robot
        ledger = robot.ledger
        habits = self._habits
        is_near = robot.estate.ring(robot.rc.tile) <= robot.estate.reach + habits.alarm_margin
        if ledger.alarm() != 0 and is_near and 0 <= robot.number < habits.alarm_drones:
            robot.declare(intents.GUARD)
            self._roam(ledger.alarm_tile, habits.alarm_patrol_radius)
            return
        attacking = self._is_attacking()
        if self._ferry.fetch(
            self._is_guard, attacking or (robot.orders.raids and not self._is_guard)
        ):
            return
        is_scout = robot.number == habits.scout_number
        if ledger.rival == NOWHERE and (is_scout or attacking or self._is_harasser):
            robot.declare(intents.EXPLORE, robot.rival_home())
            self._wings.fly_to(robot.rival_home())
        elif attacking:
            robot.declare(intents.STRIKE if self._wings.reckless else intents.MUSTER, ledger.rival)
            self._wings.approach(ledger.rival, habits.muster_radius)
        elif self._is_harasser:
            robot.declare(intents.HARASS)
            self._roam(ledger.rival, habits.harass_radius)
        elif self._is_guard or self._perching.is_in_fence() or not self._porter.fetch():
            self._perching.settle(self._is_guard)

    def _roam(self, centre: i64, radius: i64) -> None:
        rc = self._robot.rc
        random = self._robot.random
        habits = self._habits
        strayed = steps_between(centre, self._waypoint) > radius
        if (
            strayed
            or rc.round > self._waypoint_until
            or steps_between(rc.tile, self._waypoint) <= 1
        ):
            x = max(0, min(rc.width - 1, x_of(centre) + random.between(-radius, radius)))
            y = max(0, min(rc.height - 1, y_of(centre) + random.between(-radius, radius)))
            self._waypoint = tile_at(x, y)
            flight = habits.waypoint_rounds_per_step * steps_between(rc.tile, self._waypoint)
            self._waypoint_until = rc.round + flight + habits.waypoint_grace
        self._wings.fly_to(self._waypoint)
