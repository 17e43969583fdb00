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
from doctrine.games.bc26.chassis.robot import (
    FAMINE_BANK,
    LONG_AGO,
    Robot,
    nearest_part,
    steps_to_cat,
)
from doctrine.games.bc26.chassis.treasury import Treasury
from doctrine.games.bc26.chassis.walking import ERRAND, JOURNEY, Walker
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

_ALARM_ROUNDS: Final = 6
_CALM_ROUNDS: Final = 12  # after a danger, before the king walks back
_SPARE_BANK: Final = 300
_FARTHEST_POST: Final = 26
_GRAZING_RANGE: Final = 4
_GRAZING_PAUSE: Final = 40  # after a pile that a king is too big to reach


@final
class King:
    """Plays a king: builds rats, keeps out of danger, and grazes by a mine."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        robot.chart.widen_for_king()
        self._walker = Walker(robot)
        self._treasury = Treasury(robot)
        self._court = Court(robot, self._treasury)
        self._post: Mine | None = None
        self._gatherers_owed: i64 = 50  # in percent of a rat
        self._alarm_round: i64 = LONG_AGO
        self._danger_round: i64 = LONG_AGO
        self._grazing_resumes: i64 = 0

    def take_turn(self) -> None:
        robot = self._robot
        rc = robot.rc
        self._treasury.open_books(self._court.kings)
        self._court.sit()
        besieged = robot.rivals > 0 and robot.at_war()
        stalked = robot.cat_round == rc.round
        if besieged:
            self._alarm_round = rc.round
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
        if rc.round - self._danger_round > _CALM_ROUNDS:
            self._settle()
            if rc.ready_to_act and rc.bank > _SPARE_BANK and rc.round & 3 == 0:
                dig_ring(robot, CENTER)  # keeps every way out open, and restocks the dirt
        if rc.on_foot:
            self._court.announce(rc.round - self._alarm_round < _ALARM_ROUNDS)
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
                cost += 1000 * robot.cat_hazard(tile) if robot.cat_is_about() else 0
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
        return rally if rally != NOWHERE else robot.rc.tile + 3 * STEP[robot.random.below(8)]

    def _commission(self, tile: i64, guard: bool) -> None:
        """Give the newborn its role and its first permits."""
        robot = self._robot
        self._gatherers_owed += robot.orders.gatherer_percent
        fighter = self._gatherers_owed < 100
        if not fighter:
            self._gatherers_owed -= 100
        kinds: i64 = c.RAT_TRAP if robot.hostile and (fighter or guard) else 0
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
        if robot.rc.bank >= FAMINE_BANK // 2 or robot.pile_count == 0:
            return False
        return not (robot.cat_is_about() and steps_to_cat(robot.rc.tile, robot.cat) <= 3)

    def _repel_rivals(self) -> None:
        robot = self._robot
        rc = robot.rc
        if not rc.ready_to_act:
            return
        outnumbered = robot.hostile and robot.comrades <= robot.rivals + 1
        can_build = outnumbered and self._treasury.wants_rat(self._court.kings, True)
        if can_build and self._build_rat(robot.nearest_rival, True):
            return
        if robot.hostile:
            if self._bite_weakest():
                return
            if robot.rat_permits == 0:
                robot.rat_permits = self._court.draw_permits(c.RAT_TRAP)
            if lay_rat_trap(robot, 2):
                return
        if robot.orders.builds_shell:
            raise_shell(robot, robot.nearest_rival)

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
        if self._post is not None and steps_to_cat(self._post.tile, robot.cat) <= 4:
            self._post.dread += 1
        if not rc.ready_to_act or steps_to_cat(rc.tile, robot.cat) > 4:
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
        if not rc.ready_to_move:
            return
        if self._post is None or rc.round & 31 < 4:
            self._post = self._choose_post()
        post = self._post
        goal = rc.tile if post is None else post.tile
        robot.declare(intents.REIGN, goal)
        pile = self._nearest_pile(goal) if rc.round >= self._grazing_resumes else NOWHERE
        if pile == NOWHERE:
            direction = self._walker.next_direction(goal, 1, JOURNEY)
        else:
            direction = self._walker.next_direction(pile, 1, ERRAND)
        if post is not None and self._walker.gave_up_on(goal):
            post.dread += _FARTHEST_POST
        if pile != NOWHERE and self._walker.gave_up_on(pile):
            self._grazing_resumes = rc.round + _GRAZING_PAUSE
        if direction == CENTER:
            return
        if robot.step(direction):
            self._walker.advance()
        elif not dig_ring(robot, direction) and rc.ready_to_act:
            robot.step(rotated(direction, 2 * robot.random.below(2) - 1))

    def _choose_post(self) -> Mine | None:
        robot = self._robot
        here = robot.rc.tile
        best: Mine | None = None
        least: i64 = _FARTHEST_POST
        for mine in robot.chart.mines:
            cost = steps_between(here, mine.tile) + mine.dread + peril_of_post(robot, mine.tile)
            cost -= 3 if mine is self._post else 0
            if cost < least and not self._court.is_another_kings(mine.tile):
                best = mine
                least = cost
        return best

    def _nearest_pile(self, post: i64) -> i64:
        robot = self._robot
        here = robot.rc.tile
        best: i64 = NOWHERE
        for index in range(robot.pile_count):
            pile = robot.piles[index]
            close = steps_between(pile, post) <= _GRAZING_RANGE or steps_between(pile, here) <= 2
            close = close or robot.rc.bank < FAMINE_BANK
            if robot.chart.costs[pile] == IMPASSABLE and steps_between(pile, here) > 2:
                continue  # beside a wall: leave it to the rats
            if close and (best == NOWHERE or steps_between(here, pile) < steps_between(here, best)):
                best = pile
        return best
