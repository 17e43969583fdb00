"""Where to go when nothing presses: the round of the mines, and unseen ground."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels, intents
from doctrine.games.bc26.chassis.chart import SEEN, SYMMETRY_COUNT, UNKNOWN, Mine
from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.chassis.walking import Walker
from doctrine.kit.sim.grid import NOWHERE, distance_between, rotated, steps_between, tile_at
from doctrine.kit.sim.symmetry import SYMMETRIES

_SIGHT: Final = 5  # steps within which a king would have seen the rival's
_TWELFTHS: Final = 12  # the habits that weigh a mine are in twelfths of a step


def rival_home(robot: Robot) -> i64:
    """Guess where the rival's king began; guesses differ until the symmetry is known."""
    symmetry = robot.chart.likely_symmetry(robot.rc.id % SYMMETRY_COUNT)
    return robot.chart.twin(channels.exact_place(robot.rc, channels.HOME), symmetry)


def peril_of_post(robot: Robot, tile: i64) -> i64:
    """Rate a place for a king by how near it is to the rival's half, under any symmetry left."""
    habits = robot.habits
    home = channels.exact_place(robot.rc, channels.HOME)
    depth: i64 = 1 << 20
    for symmetry in SYMMETRIES:
        rival = robot.chart.twin(home, symmetry)
        if robot.chart.possible(symmetry) and steps_between(home, rival) > _SIGHT:
            depth = min(depth, distance_between(tile, rival) - distance_between(tile, home))
    return habits.shallow_post_peril * max(0, habits.safe_depth - depth)


@final
class Roamer:
    """Chooses a rat's next pile, mine or unseen place, and takes it there."""

    def __init__(self, robot: Robot, walker: Walker) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._walker = walker
        self._goal: i64 = NOWHERE
        self._mine: Mine | None = None
        self._deadline: i64 = 0
        self._spins: i64 = 0
        self._pile: i64 = NOWHERE
        self._pile_deadline: i64 = 0

    def reconsider(self) -> None:
        self._goal = NOWHERE

    def shun_goal(self) -> None:
        """Give up a goal that rivals stand before."""
        if self._mine is not None:
            self._mine.visited = self._robot.rc.round + self._habits.mine_shun_rounds
        self._goal = NOWHERE

    def fetch_pile(self, reach: i64) -> bool:
        robot = self._robot
        farthest = reach
        here = robot.rc.tile
        best: i64 = -1
        for index in range(robot.pile_count):
            if steps_between(here, robot.piles[index]) <= farthest:
                best = index
                farthest = steps_between(here, robot.piles[index]) - 1
        if best < 0:
            return False
        pile = robot.piles[best]
        if pile != self._pile:
            if robot.chart.is_walled_off(here, pile):
                robot.forget_pile(best)
                return self.fetch_pile(reach)
            self._pile = pile
            self._pile_deadline = robot.rc.round + self._habits.pile_patience
        if robot.rc.round > self._pile_deadline or self._walker.gave_up_on(pile):
            self._pile_deadline = 0
            robot.forget_pile(best)
            return False
        robot.declare(intents.FETCH_CHEESE, pile)
        self._walker.go(pile, 1, errand=True)
        if steps_between(robot.rc.tile, pile) <= 1:
            robot.face_tile(pile)
        return True

    def roam(self, forward: bool) -> bool:
        """Walk the round; a `forward` rat prefers the rival's side. True when a visit has ended."""
        robot = self._robot
        habits = self._habits
        if self._goal == NOWHERE:
            self._choose_goal(forward)
        goal = self._goal
        visit: i64 = intents.PATROL if forward else intents.VISIT_MINE
        robot.declare(intents.EXPLORE if self._mine is None else visit, goal)
        within = habits.explore_arrival if self._mine is None else habits.mine_arrival
        arrived = steps_between(robot.rc.tile, goal) <= within
        if robot.rc.round > self._deadline or self._walker.gave_up_on(goal):
            self.shun_goal()
        elif not arrived:
            self._walker.go(goal, 1)
        elif self._spins > 0:
            self._spins -= 1
            robot.face(rotated(robot.rc.facing, 2))
        else:
            if self._mine is not None:
                self._mine.visited = robot.rc.round
            self._goal = NOWHERE
            return True
        return False

    def _choose_goal(self, forward: bool) -> None:
        robot = self._robot
        habits = self._habits
        random = robot.random
        mine = None if random.below(100) < self._urge_to_explore() else self._best_mine(forward)
        self._mine = mine
        if mine is None:
            self._goal = self._unseen_place()
            self._spins = habits.explore_spins
        else:
            dx = random.between(-habits.mine_scatter, habits.mine_scatter)
            dy = random.between(-habits.mine_scatter, habits.mine_scatter)
            self._goal = robot.chart.near(mine.tile, dx, dy)
            self._spins = habits.mine_spins
        walk = habits.goal_patience_per_step * steps_between(robot.rc.tile, self._goal)
        self._deadline = robot.rc.round + habits.goal_patience + walk

    def _urge_to_explore(self) -> i64:
        robot = self._robot
        habits = self._habits
        early = robot.rc.round < robot.chart.width + robot.chart.height
        if robot.fighter and robot.orders.hunts_cats and not robot.at_war():
            # The last cats live where the round of the mines does not go.
            return habits.hunter_explore_percent
        if robot.fighter:
            return habits.early_fighter_explore_percent if early else habits.fighter_explore_percent
        if early:
            return habits.early_gatherer_explore_percent
        if robot.chart.symmetry == UNKNOWN:
            return habits.unsure_gatherer_explore_percent
        return habits.gatherer_explore_percent

    def _best_mine(self, forward: bool) -> Mine | None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        rival = rival_home(robot)
        best: Mine | None = None
        least: i64 = 1 << 30
        for mine in robot.chart.mines:
            home_run = steps_between(mine.tile, channels.nearest_king(rc, mine.tile))
            exposure = home_run - steps_between(mine.tile, rival)
            cost = steps_between(rc.tile, mine.tile) + robot.random.below(habits.mine_noise)
            refilled = min(rc.round - mine.visited, habits.mine_refill)
            cost -= refilled * habits.mine_refill_worth // _TWELFTHS
            if forward:
                cost += abs(exposure) * habits.mine_off_front_cost // _TWELFTHS
            else:
                cost += home_run * habits.mine_home_run_cost // _TWELFTHS
                cost += max(0, exposure) if robot.at_war() else i64(0)
            if cost < least:
                best = mine
                least = cost
        just_seen = best is not None and rc.round - best.visited < habits.mine_just_seen
        return None if just_seen and robot.random.below(habits.mine_just_seen_odds) == 0 else best

    def _unseen_place(self) -> i64:
        robot = self._robot
        habits = self._habits
        chart = robot.chart
        if chart.symmetry == UNKNOWN and len(chart.mines) > 0 and robot.fighter:
            mine = chart.mines[robot.random.below(len(chart.mines))]
            test = chart.twin(mine.tile, chart.likely_symmetry(robot.random.below(SYMMETRY_COUNT)))
            if not chart.holds(test, SEEN):
                return test
        best: i64 = NOWHERE
        least: i64 = 1 << 30
        margin = habits.explore_margin
        for _ in range(habits.explore_tries):
            x = robot.random.between(margin, chart.width - 1 - margin)
            tile = tile_at(x, robot.random.between(margin, chart.height - 1 - margin))
            cost = abs(steps_between(robot.rc.tile, tile) - habits.explore_distance)
            if chart.holds(tile, SEEN):
                cost += habits.explore_seen_cost
            if cost < least:
                best = tile
                least = cost
        return best
