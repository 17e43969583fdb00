"""The buildings: the HQ keeps the team informed, makers build, and nets shoot."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.crowding import build_extra
from doctrine.games.bc20.chassis.robot import Robot, height_in
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller, Survey
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.battlecode.rules.players import Mind
from doctrine.kit.sim.grid import NEIGHBOURS, NOWHERE, STEP, distance_squared


def _shoot(robot: Robot, rivals: Survey) -> None:
    """Shoot the nearest drone, and a laden one for choice."""
    rc = robot.rc
    bonus = robot.habits.laden_drone_bonus
    best = c.NOBODY
    best_score: i64 = 1 << 20
    for index in range(rivals.count):
        rival = rivals.robots[index]
        score = distance_squared(rc.tile, rival.tile)
        if rival.passenger != c.NOBODY:
            score -= bonus
        if rival.kind == c.DRONE and score < best_score and rc.can(c.SHOOT, rival.id):
            best = rival.id
            best_score = score
    if best != c.NOBODY:
        rc.do(c.SHOOT, best)


def _is_netted(robot: Robot, tile: i64) -> bool:
    since = robot.rc.round - robot.habits.building_memory
    for net in robot.ledger.rival_nets:
        if net.round > since and distance_squared(net.tile, tile) <= c.GUN_REACH:
            return True
    return False


def _build_towards(robot: Robot, kind: i64, goal: i64, announce: bool) -> bool:
    rc = robot.rc
    best = c.NOBODY
    best_score: i64 = 1 << 20
    for direction in robot.compass:
        tile = rc.tile + STEP[direction]
        score = distance_squared(tile, goal)
        if robot.estate.is_pit(tile) != (kind == c.DRONE) and not robot.is_abroad():
            score += robot.habits.wrong_birthplace_cost
        if kind == c.DRONE and robot.habits.looks_after_flying and _is_netted(robot, tile):
            continue
        if score < best_score and rc.can(c.BUILD, direction, kind):
            best = direction
            best_score = score
    return best != c.NOBODY and robot.build(kind, best, announce)


@final
class Headquarters(Mind):
    """The HQ: it raises the alarm, shoots drones, posts bulletins and builds miners."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._bulletin_due: i64 = 0
        self._alarm_due: i64 = 0

    def take_turn(self, rc: Controller) -> None:
        robot = self._robot
        robot.wake()
        rivals = robot.look_at_rivals()
        self._raise_alarm(rivals)
        _shoot(robot, rivals)
        if rc.round >= self._bulletin_due and robot.ledger.post_bulletin():
            self._bulletin_due = rc.round + robot.habits.bulletin_period
        if not rc.ready or not robot.budget.affords(c.MINER):
            return
        if rc.round >= robot.orders.crowding_round and not robot.budget.wants(c.MINER):
            build_extra(robot)
        else:
            _build_towards(robot, c.MINER, self._nearest_soup(), True)

    def _raise_alarm(self, rivals: Survey) -> None:
        rc = self._robot.rc
        alarm: i64 = news.SIEGE if rc.dirt > 0 else 0
        besiegers: i64 = 0
        place = rc.tile
        intrusion_range = self._robot.habits.intrusion_range
        for index in range(rivals.count):
            rival = rivals.robots[index]
            if distance_squared(rc.tile, rival.tile) <= intrusion_range:
                if rival.kind in (c.MINER, c.LANDSCAPER) and self._robot.habits.points_at_intruders:
                    place = rival.tile
                if rival.kind in (c.SCHOOL, c.LANDSCAPER):
                    alarm = news.SIEGE
                    besiegers += 1
                elif rival.kind == c.MINER:
                    alarm = max(alarm, news.INTRUDER)
        ledger = self._robot.ledger
        is_worse = alarm > ledger.alarm() or besiegers > ledger.besiegers
        is_due = is_worse or (alarm != 0 and rc.round >= self._alarm_due)
        if is_due and ledger.post(news.ALARM, place, alarm, besiegers):
            self._alarm_due = rc.round + self._robot.habits.alarm_rounds - 1

    def _nearest_soup(self) -> i64:
        rc = self._robot.rc
        best = NOWHERE
        least: i64 = 1 << 20
        for offset in disc(rc.sight):
            tile = rc.tile + offset
            effort = self._robot.ranked(distance_squared(rc.tile, tile), tile)
            if effort < least and rc.sense_tile(tile) & c.SOUP:
                best = tile
                least = effort
        return best or rc.tile + STEP[self._robot.random.below(8)]


@final
class Maker(Mind):
    """A design school or a fulfillment center."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._product = c.LANDSCAPER if robot.rc.kind == c.SCHOOL else c.DRONE
        self._made: i64 = 0

    def take_turn(self, rc: Controller) -> None:
        robot = self._robot
        robot.wake()
        if self._product == c.DRONE or self._has_a_door():  # or else another must be built
            robot.answer_roll()
        if not rc.ready or rc.team_soup < rc.house_rules.cost(self._product):
            return
        ledger = robot.ledger
        if robot.number == c.NOBODY and robot.is_abroad():
            wants_more = self._made < robot.habits.rush_landscapers
            if wants_more and _build_towards(robot, c.LANDSCAPER, ledger.rival, False):
                self._made += 1
        elif robot.budget.affords(self._product) and not self._is_under_a_net():
            is_counted = ledger.counts[c.DRONE] < robot.habits.counted_drones
            announce = self._product != c.DRONE or is_counted
            _build_towards(robot, self._product, ledger.home, announce)

    def _has_a_door(self) -> bool:
        rc = self._robot.rc
        floor = height_in(rc.sense_tile(rc.tile))
        for offset in NEIGHBOURS:
            word = rc.sense_tile(rc.tile + offset)
            usable = word & (c.FLOODED | c.BUILDING | c.UNSEEN) == 0
            if self._robot.habits.shuns_pit_doors and self._robot.estate.is_pit(rc.tile + offset):
                continue
            if usable and abs(height_in(word) - floor) <= c.CLIMB:
                return True
        return False

    def _is_under_a_net(self) -> bool:
        if self._product != c.DRONE:
            return False
        rivals = self._robot.look_at_rivals()
        for index in range(rivals.count):
            rival = rivals.robots[index]
            if (
                rival.kind == c.NET_GUN
                and distance_squared(self._robot.rc.tile, rival.tile) <= c.GUN_REACH
            ):
                return True
        return False


@final
class Outbuilding(Mind):
    """A net gun, refinery or vaporator. It has no use for news."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot

    def take_turn(self, rc: Controller) -> None:
        self._robot.answer_roll()
        if rc.kind == c.NET_GUN and rc.ready:
            survey = self._robot.shared.survey
            rc.sense_robots(survey, 1 << (1 - rc.team))
            _shoot(self._robot, survey)
