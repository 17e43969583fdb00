"""A baby rat's plan."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels, intents
from doctrine.games.bc26.chassis.cat_hunting import flinch, harry_cat, lift_bait, strike_cat
from doctrine.games.bc26.chassis.combat import Combatant
from doctrine.games.bc26.chassis.earthworks import dig_for_stock, plug_gap_behind
from doctrine.games.bc26.chassis.rallying import form_king
from doctrine.games.bc26.chassis.reporting import Reporter
from doctrine.games.bc26.chassis.roaming import Roamer, rival_home
from doctrine.games.bc26.chassis.robot import (
    KING_RING,
    LONG_AGO,
    Robot,
    nearest_tile_of,
    steps_to_cat,
)
from doctrine.games.bc26.chassis.throwing import throw_captive, use_passenger
from doctrine.games.bc26.chassis.walking import Walker
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import NOWHERE, bearing, distance_squared, rotated, steps_between


@final
class Rat:
    """Plays a baby rat: answers rivals and cats, and otherwise gathers or soldiers."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._walker = Walker(robot)
        self._roamer = Roamer(robot, self._walker)
        self._reporter = Reporter(robot)
        self._combatant = Combatant(robot, self._walker, self._roamer, self._reporter)
        self._held_turns: i64 = 0  # for which it has had a passenger
        self._king: i64 = NOWHERE
        self._previous_tile: i64 = NOWHERE
        self._homeward = False
        self._holds_bait = False
        self._cat_turns: i64 = 0
        self._cat_resumes: i64 = 0
        self._searched: i64 = NOWHERE
        self._searched_round: i64 = LONG_AGO

    def take_turn(self) -> None:
        robot = self._robot
        rc = robot.rc
        if not rc.on_foot:
            return
        start = rc.tile
        facing = rc.facing
        self._king = channels.nearest_king(rc, start)
        self._reporter.listen()
        self._combatant.watch_back(self._king, self._homeward)
        self._holds_bait = self._holds_bait and rc.passenger_team == robot.team
        if rc.passenger_team == robot.team and not self._holds_bait:
            self._walker.set_down_comrade(self._previous_tile)
            self._work()
        elif rc.passenger_team == 1 - robot.team and self._habits.holds_captives:
            self._deal_with_captive()
        elif rc.passenger_team != c.NOBODY:
            use_passenger(robot)
        elif not self._combatant.answer_rivals() and not self._answer_cat():
            self._work()
            flinch(robot)
            if robot.hostile and rc.on_foot and (rc.tile != start or rc.facing != facing):
                self._combatant.look_again()
            if robot.rivals == 0 and robot.foes.count == 0:
                self._glance(start, facing)
        if rc.kind == c.RAT:
            self._hand_over_cheese()
            self._reporter.speak(self._king)
        self._held_turns += 1
        if rc.passenger_team == c.NOBODY:
            self._held_turns = 0
        if rc.tile != start:
            self._previous_tile = start

    def _glance(self, start: i64, facing: i64) -> None:
        """Spend a spare turn on a look to the side; the next step turns back for free."""
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        if rc.tile != start and rc.facing == facing and rc.ready_to_turn and not self._homeward:
            clockwise = rc.round // habits.glance_side_rounds % 2 == 1
            robot.face(rotated(facing, habits.glance_angle if clockwise else -habits.glance_angle))

    def _deal_with_captive(self) -> None:
        """Keep a captive until there is something to throw it at, or it is about to break free."""
        robot = self._robot
        if throw_captive(robot, self._held_turns):
            robot.look_at_bodies()
        if not self._combatant.skirmish() and self._held_turns < self._habits.captive_patience:
            self._work()

    # Cats

    def _answer_cat(self) -> bool:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        if not robot.cat_is_about() or steps_to_cat(rc.tile, robot.cat) > habits.rat_cat_range:
            return False
        if robot.chart.is_walled_off(rc.tile, nearest_tile_of(robot.cat, 0, 1, rc.tile)):
            return False
        if lift_bait(robot):
            self._holds_bait = True
            return True
        orders = robot.orders
        hunter = orders.hunts_cats and robot.fighter
        healthy = rc.health > habits.wounded_health
        fit = healthy or robot.cat_permits > 0 or (hunter and orders.sacrifices_wounded)
        if not (orders.fights_cats and fit) or rc.cheese >= habits.fair_load:
            return False
        if rc.round < self._cat_resumes or self._rally_place() != NOWHERE:
            return False
        # Most wars end with a king's death, so cat damage can wait.
        put_off = robot.at_war() and rc.round < robot.orders.round_limit - habits.war_points_rounds
        if not robot.fighter or (put_off and not hunter):
            strike_cat(robot)
            return False
        beside = steps_to_cat(rc.tile, robot.cat) <= 1
        self._cat_turns = i64(0) if hunter and beside else self._cat_turns + 1
        if self._cat_turns > habits.cat_patience:
            self._cat_turns = 0
            rest = habits.hunter_cat_rest if hunter else habits.fighter_cat_rest
            self._cat_resumes = rc.round + rest
        robot.declare(intents.HUNT_CAT, robot.cat)
        if rc.round - robot.cat_round > 0 and robot.face_tile(robot.cat):
            robot.look_at_bodies()
        harry_cat(robot)
        return True

    # Work

    def _work(self) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        # A game can end early, with the cheese delivered by then deciding it.
        urgent = rc.bank < robot.famine_bank or rc.round < robot.first_loads_round
        if rc.cheese >= habits.full_load or (urgent and rc.cheese > 0 and robot.pile_count == 0):
            self._homeward = True
        if self._defend() or self._rally():
            return
        if self._homeward:
            self._go_home()
        elif not robot.gathers():
            self._soldier()
        else:
            self._gather()
        if rc.cheese == 0 and steps_between(rc.tile, self._king) > habits.shell_range:
            dig_for_stock(robot)

    def _defend(self) -> bool:
        robot = self._robot
        habits = self._habits
        king = channels.nearest_king(robot.rc, robot.rc.tile, True) if robot.hostile else NOWHERE
        distance = steps_between(robot.rc.tile, king)
        reach = habits.fighter_defence_range if robot.fighter else habits.gatherer_defence_range
        if king == NOWHERE or distance > reach:
            return False
        robot.declare(intents.DEFEND, king)
        if distance > habits.defence_ring:
            self._walker.go(king, habits.defence_ring)
        else:  # circle the king until the attacker comes into view
            robot.stride(rotated(bearing(robot.rc.tile, king), 2))
            robot.face(rotated(robot.rc.facing, -2))
        return True

    def _rally_place(self) -> i64:
        robot = self._robot
        habits = self._habits
        place = channels.exact_place(robot.rc, channels.RALLY)
        called = robot.fighter or robot.is_last_call()
        reach: i64 = habits.fighter_rally_range if called else habits.gatherer_rally_range
        return place if steps_between(robot.rc.tile, place) <= reach else NOWHERE

    def _rally(self) -> bool:
        place = self._rally_place()
        has_captive = self._robot.rc.passenger_team == 1 - self._robot.team
        if place == NOWHERE or self._homeward or has_captive:
            return False
        self._robot.declare(intents.RALLY, place)
        form_king(self._robot, self._walker, place)
        return True

    def _gather(self) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        if self._roamer.fetch_pile(habits.pile_range):
            return
        near_home = steps_between(rc.tile, self._king) <= habits.near_home_range
        visit_over = self._roamer.roam(False)
        laden = rc.cheese > habits.good_load
        if rc.cheese >= habits.fair_load and (visit_over or near_home or laden):
            self._homeward = True
        elif visit_over:
            self._homeward = (rc.cheese > 0 and near_home) or self._reporter.has_urgent_news()

    def _go_home(self) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        near = steps_between(rc.tile, self._king) <= habits.home_range
        has_room = rc.cheese < habits.full_load and robot.gathers()
        if (near and rc.cheese == 0) or self._king == NOWHERE:
            self._homeward = False
            self._roamer.reconsider()
            self._roamer.roam(robot.fighter)
        elif not (has_room and self._roamer.fetch_pile(habits.homeward_pile_range)):
            robot.declare(intents.FERRY if rc.cheese > 0 else intents.REPORT, self._king)
            if rc.cheese == 0 or not near:
                self._walker.go(self._king, habits.home_range)
            else:
                self._walker.go(self._king, KING_RING)

    def _hand_over_cheese(self) -> None:
        robot = self._robot
        rc = robot.rc
        if rc.cheese == 0 or not rc.ready_to_act:
            return
        tile = nearest_tile_of(self._king, -1, 1, rc.tile)
        if distance_squared(rc.tile, tile) <= c.TRANSFER_REACH:
            if robot.rivals == 0:
                robot.face_tile(tile)
            if rc.attempt(c.TRANSFER_CHEESE, tile, rc.cheese) and self._homeward:
                self._homeward = False
                self._roamer.reconsider()

    def _soldier(self) -> None:
        robot = self._robot
        rc = robot.rc
        if robot.at_war() and self._habits.spoils_range > 0 and self._take_spoils():
            return
        if robot.orders.plugs_gaps and robot.at_war():
            plug_gap_behind(robot, self._previous_tile, self._king, rival_home(robot))
        if robot.hostile and rc.shared(channels.ASSAULT) != 0 and self._raid():
            return
        if robot.orders.hunts_cats and self._track_cat():
            return
        if self._roamer.roam(True):
            reporter = self._reporter
            out_of_traps = robot.orders.hunts_cats and reporter.permits_wanted() & c.CAT_TRAP != 0
            laden = rc.cheese >= self._habits.fair_load
            self._homeward = laden or out_of_traps or reporter.has_urgent_news()

    def _take_spoils(self) -> bool:
        self._homeward = self._robot.rc.cheese >= self._habits.spoils_load
        return self._roamer.fetch_pile(self._habits.spoils_range)

    def _raid(self) -> bool:
        robot = self._robot
        place = channels.rough_place(robot.rc, channels.RIVAL_KING)
        if robot.rc.round - robot.rival_king_round < self._habits.rival_king_fresh:
            place = robot.rival_king
        return self._search(rival_home(robot) if place == NOWHERE else place, intents.RAID)

    def _track_cat(self) -> bool:
        robot = self._robot
        habits = self._habits
        if robot.rc.round < self._cat_resumes or robot.rc.health <= habits.wounded_health:
            return False
        fresh = robot.rc.round - robot.cat_round < habits.cat_fresh
        place = robot.cat if fresh else channels.rough_place(robot.rc, channels.CAT)
        return place != NOWHERE and self._search(place, intents.HUNT_CAT)

    def _search(self, place: i64, intent: i64) -> bool:
        """Head for where something was last heard of, unless this rat has just looked there."""
        robot = self._robot
        rc = robot.rc
        if (
            steps_between(place, self._searched) <= 1
            and rc.round - self._searched_round < self._habits.search_rest
        ):
            return False
        if steps_between(rc.tile, place) <= 1 or self._walker.gave_up_on(place):
            self._searched = place
            self._searched_round = rc.round
            self._roamer.reconsider()
            return False
        robot.declare(intent, place)
        self._walker.go(place, 1)
        return True
