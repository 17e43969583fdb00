"""A king's plan."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels, intents
from doctrine.games.bc26.chassis.cat_hunting import bite_cat, lay_cat_trap
from doctrine.games.bc26.chassis.chart import Mine
from doctrine.games.bc26.chassis.court import Court
from doctrine.games.bc26.chassis.duelling import bite, lay_rat_trap
from doctrine.games.bc26.chassis.earthworks import dig_ring, raise_shell
from doctrine.games.bc26.chassis.retreating import retreat
from doctrine.games.bc26.chassis.roaming import peril_of_post
from doctrine.games.bc26.chassis.robot import KING_RING, LONG_AGO, Robot, nearest_part, steps_to_cat
from doctrine.games.bc26.chassis.treasury import Treasury
from doctrine.games.bc26.chassis.walking import Walker
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.geometry import disc, in_sight
from doctrine.kit.sim.grid import (
    CENTER,
    NOWHERE,
    STEP,
    distance_squared,
    rotated,
    steps_between,
)
from doctrine.kit.sim.paths import IMPASSABLE

_STEP_ROUNDS: Final = c.KING_STEP_COOLDOWN // c.TURN_LENGTH


@final
class King:
    """Plays a king: builds rats, keeps out of danger, and grazes by a mine."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        robot.chart.widen_for_king()
        self._walker = Walker(robot)
        self._treasury = Treasury(robot)
        self._court = Court(robot, self._treasury)
        self._post: Mine | None = None
        self._gatherers_owed: i64 = self._habits.first_gatherer_percent  # in percent of a rat
        self._alarm_round: i64 = LONG_AGO
        self._danger_round: i64 = LONG_AGO
        self._grazing_resumes: i64 = 0

    def take_turn(self) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        self._treasury.open_books(self._court.kings)
        self._court.sit()
        besieged = robot.rivals > 0 and robot.at_war()
        stalked = robot.cat_round == rc.round
        if besieged:
            self._alarm_round = rc.round
            self._suspect_traps()
            self._repel_rivals()
        holding = True
        if self._must_eat():
            self._danger_round = LONG_AGO
        elif besieged or robot.cat_is_about():
            self._danger_round = rc.round
            holding = retreat(robot, besieged)
        if not rc.on_foot:
            return  # the step sprang a trap, and it was fatal
        if stalked:
            self._repel_cat(holding)
        if rc.ready_to_act and self._treasury.wants_rat(self._court.kings, False):
            self._build_rat(self._destination(), False)
        if rc.round - self._danger_round > habits.calm_rounds:
            self._settle()
            digs = rc.bank > habits.king_digging_bank and rc.round % habits.king_digging_period == 0
            if rc.ready_to_act and digs:
                dig_ring(robot, CENTER)  # keeps every way out open, and restocks the dirt
        if rc.on_foot:
            self._court.announce(rc.round - self._alarm_round < habits.alarm_rounds)
        self._treasury.close_books()

    # Rats

    def _build_rat(self, towards: i64, guard: bool) -> bool:
        robot = self._robot
        rc = robot.rc
        best: i64 = NOWHERE
        least: i64 = 1 << 30
        for offset in disc(c.KING_REACH, 0):
            tile = rc.tile + offset
            if rc.can(c.BUILD_RAT, tile):
                cost = distance_squared(tile, towards)
                if robot.cat_is_about():
                    cost += self._habits.birth_hazard_cost * robot.cat_hazard(tile)
                if cost < least:
                    best = tile
                    least = cost
        if best == NOWHERE:
            dig_ring(robot, CENTER)
            return False
        rc.do(c.BUILD_RAT, best)
        self._commission(best, guard)
        return True

    def _destination(self) -> i64:
        robot = self._robot
        rally = channels.exact_place(robot.rc, channels.RALLY)
        if rally != NOWHERE:
            return rally
        return robot.rc.tile + (KING_RING + 1) * STEP[robot.random.below(8)]

    def _commission(self, tile: i64, guard: bool) -> None:
        """Give the newborn its role and its first permits."""
        robot = self._robot
        self._gatherers_owed += robot.orders.gatherer_percent
        fighter = self._gatherers_owed < 100
        if not fighter:
            self._gatherers_owed -= 100
        traps = fighter or guard or self._habits.gatherers_trap
        kinds: i64 = c.RAT_TRAP if robot.hostile and traps else 0
        if fighter and robot.orders.fights_cats and robot.rc.traitor == c.NOBODY:
            kinds |= c.CAT_TRAP
        robot.look_at_bodies()
        for index in range(robot.survey.body_count):
            if robot.survey.bodies[index].tile == tile:
                self._court.issue_warrant(robot.survey.bodies[index].id, fighter, kinds)

    # Danger

    def _must_eat(self) -> bool:
        """Hunger kills as surely as rivals do, so only a cat at hand keeps a king from cheese."""
        robot = self._robot
        habits = self._habits
        if robot.rc.bank >= robot.starving_bank or robot.pile_count == 0:
            return False
        cat_range = habits.starving_cat_range
        return not (robot.cat_is_about() and steps_to_cat(robot.rc.tile, robot.cat) <= cat_range)

    def _suspect_traps(self) -> None:
        robot = self._robot
        rc = robot.rc
        until = rc.round + self._habits.suspicion_rounds
        for index in range(robot.foes.count):
            foe = robot.foes.known[index]
            near = steps_between(foe.tile, rc.tile) <= self._habits.suspicion_range
            if near and not foe.is_king:
                robot.traps.suspect(foe.tile, rc.tile, until)

    def _repel_rivals(self) -> None:
        robot = self._robot
        rc = robot.rc
        if not rc.ready_to_act:
            return
        outnumbered = robot.hostile and robot.comrades <= robot.rivals + self._habits.guard_margin
        can_build = outnumbered and self._treasury.wants_rat(self._court.kings, True)
        if can_build and self._build_rat(robot.nearest_rival, True):
            return
        if robot.hostile:
            if self._bite_weakest():
                return
            if self._lay_trap():
                return
        if robot.orders.builds_shell:
            raise_shell(robot, robot.nearest_rival)

    def _lay_trap(self) -> bool:
        robot = self._robot
        if robot.rat_permits == 0:
            robot.rat_permits = self._court.draw_permits(c.RAT_TRAP)
        return lay_rat_trap(robot, KING_RING)

    def _bite_weakest(self) -> bool:
        robot = self._robot
        survey = robot.survey
        here = robot.rc.tile
        weakest: i64 = -1
        for index in range(survey.body_count):
            other = survey.bodies[index]
            if other.team != 1 - robot.team or not robot.rc.can(c.BITE, nearest_part(other, here)):
                continue
            if weakest < 0 or other.health < survey.bodies[weakest].health:
                weakest = index
        return weakest >= 0 and bite(
            robot, survey.bodies[weakest], nearest_part(survey.bodies[weakest], here)
        )

    def _repel_cat(self, holding: bool) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        post = self._post
        if post is not None and steps_to_cat(post.tile, robot.cat) <= habits.post_cat_range:
            post.dread += habits.post_cat_dread
        if not rc.ready_to_act or steps_to_cat(rc.tile, robot.cat) > habits.king_cat_range:
            return
        if robot.cat_permits == 0:
            robot.cat_permits = self._court.draw_permits(c.CAT_TRAP)
        if lay_cat_trap(robot):
            return
        coming = in_sight(c.CAT, robot.cat, robot.cat_facing, rc.tile)
        walls_up = coming and holding and robot.orders.builds_shell
        if not (walls_up and raise_shell(robot, robot.cat)):
            bite_cat(robot)

    # Peace

    def _settle(self) -> None:
        """Walk to a mine and graze round it."""
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        if not rc.ready_to_move:
            return
        if self._post is None or rc.round % habits.post_review_period < _STEP_ROUNDS:
            self._post = self._choose_post()
        post = self._post
        goal = rc.tile if post is None else post.tile
        robot.declare(intents.REIGN, goal)
        pile = self._nearest_pile(goal) if rc.round >= self._grazing_resumes else NOWHERE
        if pile == NOWHERE:
            direction = self._walker.next_direction(goal, 1, habits.journey_search)
        else:
            direction = self._walker.next_direction(pile, 1, habits.errand_search)
        if post is not None and self._walker.gave_up_on(goal):
            post.dread += habits.farthest_post
        if pile != NOWHERE and self._walker.gave_up_on(pile):
            self._grazing_resumes = rc.round + habits.grazing_pause
        if direction == CENTER:
            return
        feared = robot.traps.are_feared(rc.round, rc.tile + STEP[direction], KING_RING)
        if feared and rc.bank >= robot.starving_bank:
            return
        if robot.step(direction):
            self._walker.advance()
        elif not dig_ring(robot, direction) and rc.ready_to_act:
            robot.step(rotated(direction, 2 * robot.random.below(2) - 1))

    def _choose_post(self) -> Mine | None:
        robot = self._robot
        habits = self._habits
        here = robot.rc.tile
        best: Mine | None = None
        least: i64 = habits.farthest_post
        for mine in robot.chart.mines:
            cost = steps_between(here, mine.tile) + mine.dread + peril_of_post(robot, mine.tile)
            if mine is self._post:
                cost -= habits.post_loyalty
            if cost < least and not self._court.is_another_kings(mine.tile):
                best = mine
                least = cost
        return best

    def _nearest_pile(self, post: i64) -> i64:
        robot = self._robot
        habits = self._habits
        here = robot.rc.tile
        best: i64 = NOWHERE
        for index in range(robot.pile_count):
            pile = robot.piles[index]
            in_reach = steps_between(pile, here) <= KING_RING
            close = steps_between(pile, post) <= habits.grazing_range or in_reach
            close = close or robot.rc.bank < robot.famine_bank
            if robot.chart.costs[pile] == IMPASSABLE and not in_reach:
                continue  # beside a wall: leave it to the rats
            if close and (best == NOWHERE or steps_between(here, pile) < steps_between(here, best)):
                best = pile
        return best
