"""A landscaper's plan."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.earthworks import Earthworks
from doctrine.games.bc20.chassis.robot import Robot
from doctrine.games.bc20.chassis.walking import Legs
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller, Survey
from doctrine.kit.battlecode.rules.players import Mind
from doctrine.kit.sim.grid import NEIGHBOURS, NOWHERE, steps_between


@final
class Landscaper(Mind):
    """A landscaper's mind: it buries rivals, digs out its HQ, raids, or raises the ground."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._legs = Legs(robot)
        self._works = Earthworks(robot, self._legs)
        self._raiding = robot.number == c.NOBODY and robot.is_abroad()

    def take_turn(self, rc: Controller) -> None:
        robot = self._robot
        robot.wake()
        robot.answer_roll()
        if not rc.ready:
            return
        rivals = self._legs.look_round()
        prey = self._choose_building(rivals)
        is_burying_hq = prey == robot.ledger.rival and steps_between(rc.tile, prey) <= 1
        if not is_burying_hq and self._legs.escape(rivals):
            return
        if prey == robot.ledger.rival and prey != NOWHERE and self._bury(prey):
            return
        if self._dig_out_hq(prey) or (prey != NOWHERE and self._bury(prey)):
            return
        is_sinking = rc.tile != robot.estate.door and self._legs.is_sinking()
        if is_sinking and self._works.fill(rc.tile, desperate=True):
            return
        if self._is_raider():
            self._raid(rivals)
        elif not self._hold_post() and not self._legs.dodge_drones(rivals):
            self._work_at_home()

    def _choose_building(self, rivals: Survey) -> i64:
        """Pick a rival building to bury: its HQ if that is near, or else the nearest."""
        robot = self._robot
        habits = self._habits
        here = robot.rc.tile
        best = NOWHERE
        least: i64 = 1 << 20
        for index in range(rivals.count):
            rival = rivals.robots[index]
            if c.is_building(rival.kind):
                effort = habits.prey_step_cost * steps_between(here, rival.tile)
                if rival.kind == c.HQ:
                    effort -= habits.prey_hq_bonus
                is_near = effort <= habits.prey_cost_limit
                is_ours_to_take = self._raiding or robot.estate.contains(rival.tile) or is_near
                if effort < least and is_ours_to_take:
                    best = rival.tile
                    least = effort
        return best

    def _bury(self, tile: i64) -> bool:
        self._robot.declare(intents.BURY, tile)
        if steps_between(self._robot.rc.tile, tile) <= 1:
            return self._works.fill(tile, desperate=True)
        return self._works.reach(tile, 1)

    def _dig_out_hq(self, prey: i64) -> bool:
        robot = self._robot
        rc = robot.rc
        home = robot.ledger.home
        if robot.ledger.alarm() != news.SIEGE or robot.is_abroad():
            return False
        seen = robot.shared.sighting
        dirt = seen.dirt if rc.sense_robot(home, seen) else robot.orders.hq_danger_dirt + 1
        if robot.estate.ring(rc.tile) > 1:
            if prey != NOWHERE and dirt <= robot.orders.hq_danger_dirt:
                return False
            robot.declare(intents.DIG_OUT, home)
            return self._works.reach(home, 1)
        can_bury = prey != NOWHERE and steps_between(rc.tile, prey) <= 1
        if dirt == 0 or (can_bury and rc.dirt > 0 and dirt <= robot.orders.hq_critical_dirt):
            return False
        robot.declare(intents.DIG_OUT, home)
        return self._works.cut(home)

    def _is_raider(self) -> bool:
        robot = self._robot
        orders = robot.orders
        habits = self._habits
        if robot.rc.round >= orders.last_stand_round and not robot.is_abroad():
            return False
        if not self._raiding and robot.number >= habits.first_raider_number:
            if robot.rc.round >= orders.attack_round:
                self._raiding = robot.number % habits.landscapers_per_attacker == 1
            elif orders.raids and robot.ledger.counts[c.DRONE] >= habits.drones_before_raids:
                self._raiding = robot.number >= robot.budget.home_landscapers()
        return self._raiding

    def _raid(self, rivals: Survey) -> None:
        robot = self._robot
        target = robot.rival_home()
        if robot.is_abroad():
            robot.declare(intents.RUSH, target)
            self._works.reach(target, 1)
            return
        is_dry = robot.rc.round < robot.estate.drown_round - self._habits.raid_flood_lead
        if not is_dry and (self._legs.dodge_drones(rivals) or self._works.work_on_plan()):
            return  # home must not flood while it waits for a drone
        early = is_dry and not robot.orders.raids
        if (early or robot.orders.spreads) and self._legs.walk_to(target, 1):
            robot.declare(intents.RUSH, target)
        else:
            self._legs.ask_for_ride(outbound=True)

    def _hold_post(self) -> bool:
        """A turtle's landscapers stand on the wall, and raise it for ever."""
        robot = self._robot
        if not robot.estate.is_turtling:
            return False
        if robot.estate.ring(robot.rc.tile) > 1:
            return self._go_to_post()
        robot.declare(intents.WALL)
        if not self._works.work_on_wall():
            self._works.heighten_wall()
        return True

    def _go_to_post(self) -> bool:
        robot = self._robot
        rc = robot.rc
        post = NOWHERE
        for offset in NEIGHBOURS:
            tile = robot.estate.home + offset
            free = (
                tile != self._kept_clear()
                and rc.on_map(tile)
                and self._legs.flags[tile] & (c.OCCUPIED | c.FLOODED) == 0
            )
            if free and (
                post == NOWHERE or steps_between(rc.tile, tile) < steps_between(rc.tile, post)
            ):
                post = tile
        if post == NOWHERE:
            return False
        robot.declare(intents.WALL)
        return self._legs.walk_to(post, 0)

    def _kept_clear(self) -> i64:
        """Give the tile of the wall on which the HQ builds miners, if it keeps one."""
        estate = self._robot.estate
        return estate.gate if self._habits.chooses_door and not estate.is_turtling else estate.door

    def _work_at_home(self) -> None:
        robot = self._robot
        rc = robot.rc
        estate = robot.estate
        habits = self._habits
        if estate.ring(rc.tile) > 1 and self._legs.is_shut_in():
            self._legs.ask_for_ride(outbound=False)
        if self._works.work_on_plan():
            return
        outermost = estate.core + habits.idle_landscaper_margin
        if estate.ring(rc.tile) > outermost:
            robot.declare(intents.GO_HOME, estate.home)
            if not self._works.reach(estate.home, outermost) and not estate.contains(rc.tile):
                self._legs.ask_for_ride(outbound=False)
            return
        if estate.is_turtling and self._works.heighten_wall():
            return
        robot.declare(intents.IDLE)
        is_posted = estate.ring(rc.tile) == 1 and rc.tile != self._kept_clear()
        if self._garrisons() and (is_posted or self._go_to_post()):
            return
        if (rc.round + rc.id) % habits.landscaper_stroll_period == 0 or estate.ring(rc.tile) == 1:
            self._legs.wander()

    def _garrisons(self) -> bool:
        """Tell whether to stand on the wall, where no rival can then land, and no miner be born."""
        robot = self._robot
        habits = self._habits
        is_due = robot.estate.walling and robot.rc.round >= robot.orders.garrison_round
        has_miners = robot.ledger.counts[c.MINER] >= habits.house_miners
        return robot.orders.mans_wall and is_due and has_miners
