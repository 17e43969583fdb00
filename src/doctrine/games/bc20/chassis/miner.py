"""A miner's plan."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis.construction import Construction
from doctrine.games.bc20.chassis.mining import Mining
from doctrine.games.bc20.chassis.robot import Robot
from doctrine.games.bc20.chassis.rushing import Rush
from doctrine.games.bc20.chassis.walking import Legs
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller
from doctrine.kit.battlecode.rules.players import Mind
from doctrine.kit.sim.grid import NOWHERE, steps_between
from doctrine.kit.sim.paths import IMPASSABLE

_ANY_DISTANCE: Final[i64] = 99


@final
class Miner(Mind):
    """A miner's mind: it rushes, builds, mines, or keeps out of the water."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._legs = Legs(robot)
        self._mining = Mining(robot, self._legs)
        self._construction = Construction(robot, self._legs)
        self._rush: Rush | None = None
        self._recalled = False
        self._scared_until: i64 = 0
        self._perch = NOWHERE

    def take_turn(self, rc: Controller) -> None:
        robot = self._robot
        robot.wake()
        robot.answer_roll()
        if not rc.ready:
            return
        rivals = self._legs.look_round()
        if self._legs.escape(rivals):
            return
        self._consider_rushing()
        rush = self._rush
        if rush is not None and not self._legs.is_sinking():
            if rush.work(rivals):
                return
            self._rush = None
        if rc.round >= robot.orders.last_stand_round and robot.estate.ring(rc.tile) == 1:
            self._legs.wander()  # a landscaper needs the place more
        elif not self._legs.dodge_drones(rivals):
            self._keep_house()

    def _consider_rushing(self) -> None:
        robot = self._robot
        habits = self._habits
        round_ = robot.rc.round
        is_due = robot.orders.rushes and round_ < habits.opening_rush_until
        is_attack = 0 <= round_ - robot.orders.attack_round < habits.attack_rush_window
        if is_attack and round_ < robot.estate.drown_round - habits.rush_flood_lead:
            is_due = True
        if is_due and robot.number == habits.rusher_number and self._rush is None:
            self._rush = Rush(robot, self._legs)

    def _keep_house(self) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        if self._legs.is_sinking():
            self._scared_until = rc.round + habits.flood_scare_rounds
            self._go_to_high_ground()
            return
        are_few = robot.ledger.counts[c.MINER] <= habits.few_miners
        is_builder = robot.number == habits.builder_number or are_few
        if self._legs.is_shut_in():
            self._legs.ask_for_ride(outbound=False)
            return
        if self._build(is_builder):
            return
        may_explore = not is_builder or rc.round < habits.builder_explores_until
        if self._must_stay_home(is_builder) or not self._mining.work(may_explore):
            self._stay_home()

    def _build(self, is_builder: bool) -> bool:
        """The builder comes from anywhere, and a little early. Others help if they are near."""
        robot = self._robot
        habits = self._habits
        ring = robot.estate.ring(robot.rc.tile)
        if is_builder:
            advance = min(habits.most_builder_advance, habits.builder_advance_per_ring * ring)
            return self._construction.work(_ANY_DISTANCE, advance)
        if robot.ledger.alarm() != 0 or robot.rc.team_soup > habits.unspent_soup:
            return self._construction.work(habits.summons_range, 0)
        is_near = ring <= robot.estate.reach + habits.helper_margin
        return is_near and self._construction.work(habits.helper_range, 0)

    def _must_stay_home(self, is_builder: bool) -> bool:
        robot = self._robot
        rc = robot.rc
        estate = robot.estate
        habits = self._habits
        if is_builder and robot.ledger.counts[c.VAPORATOR] >= habits.builder_home_vaporators:
            return True
        lead = habits.recall_lead + habits.recall_rounds_per_ring * estate.ring(rc.tile)
        if rc.round + lead > estate.drown_round:
            ground = self._legs.height(rc.tile)
            self._recalled |= is_builder or rc.round + lead > robot.orders.drown_round(ground)
        is_past = rc.round > estate.drown_round + habits.recall_rounds_after_flood
        if self._recalled and not is_builder and is_past:
            self._recalled = self._legs.sees_water or estate.ring(rc.tile) > estate.reach
        return self._recalled or rc.round < self._scared_until

    def _stay_home(self) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        may_deliver = rc.round % habits.home_delivery_period < habits.home_delivery_rounds
        if rc.soup > 0 and may_deliver and self._mining.deliver():
            return
        level = self._robot.dry_elevation_in(habits.refuge_life)
        if not robot.estate.contains(rc.tile) or self._legs.height(rc.tile) < level:
            self._go_to_high_ground()
        elif not self._mining.mine_here():
            robot.declare(intents.IDLE)
            is_restless = (rc.round + rc.id) % habits.miner_stroll_period == 0
            if is_restless or robot.estate.ring(rc.tile) <= 1:
                self._stroll(level)

    def _stroll(self, level: i64) -> None:
        """Keep moving, so as to block nobody for long and to see which sites are ready."""
        robot = self._robot
        rc = robot.rc
        reach = robot.estate.extent() if self._construction.lacks_a_site() else robot.estate.core
        if self._perch == NOWHERE or steps_between(rc.tile, self._perch) <= 1:
            random = robot.random
            self._perch = robot.estate.at_offset(
                random.between(-reach, reach), random.between(-reach, reach)
            )
        is_dry = self._perch != NOWHERE and self._legs.height(self._perch) >= level
        is_wary = self._habits.idles_in_shelter and robot.ledger.has_air_raid()
        is_exposed = is_wary and not robot.estate.is_sheltered(self._perch)
        is_in_the_way = robot.estate.ring(rc.tile) <= 1
        if (
            (is_exposed and not is_in_the_way)
            or not is_dry
            or not self._legs.stroll_to(self._perch)
        ):
            self._perch = NOWHERE

    def _go_to_high_ground(self) -> None:
        robot = self._robot
        rc = robot.rc
        estate = robot.estate
        habits = self._habits
        robot.declare(intents.GO_HOME, estate.home)
        if estate.ring(rc.tile) > estate.reach + habits.refuge_search_margin:
            if not self._legs.walk_to(estate.home, estate.reach):
                self._legs.ask_for_ride(outbound=False)
            return
        refuge = self._nearest_refuge()
        within: i64 = 0 if refuge else habits.no_refuge_range
        if not self._legs.walk_to(refuge or estate.home, within) or refuge == NOWHERE:
            self._legs.ask_for_ride(outbound=False)

    def _nearest_refuge(self) -> i64:
        rc = self._robot.rc
        estate = self._robot.estate
        habits = self._habits
        legs = self._legs
        level = self._robot.dry_elevation_in(habits.refuge_life)
        highest = level + habits.refuge_height_range
        best = NOWHERE
        least: i64 = 1 << 20
        for dy in range(-estate.core, estate.core + 1):
            for dx in range(-estate.core, estate.core + 1):
                tile = estate.at_offset(dx, dy)
                free = legs.costs[tile] != IMPASSABLE and legs.flags[tile] & c.OCCUPIED == 0
                if free and level <= legs.height(tile) <= highest and not estate.is_pit(tile):
                    effort = self._robot.ranked(steps_between(rc.tile, tile), tile)
                    if effort < least:
                        best = tile
                        least = effort
        return best
