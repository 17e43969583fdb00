"""A king's paperwork: reports in, the shared array out, and the senior king's decisions."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels
from doctrine.games.bc26.chassis.chart import Mine
from doctrine.games.bc26.chassis.orders import permits_at_a_time
from doctrine.games.bc26.chassis.roaming import peril_of_post
from doctrine.games.bc26.chassis.robot import LONG_AGO, Robot
from doctrine.games.bc26.chassis.treasury import Treasury
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import COMPASS, NEIGHBOURS, NOWHERE, STEP, steps_between, x_of, y_of
from doctrine.kit.sim.paths import IMPASSABLE


@final
class Court:
    """A king's dealings with its team: reports, permits, rallies and assaults."""

    def __init__(self, robot: Robot, treasury: Treasury) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._treasury = treasury
        self.kings: i64 = 1
        self._throne: i64 = 0
        self._rally_round: i64 = LONG_AGO
        self._rally_mine: Mine | None = None
        self._last_census: i64 = 0
        rc = robot.rc
        while self._throne < c.KING_LIMIT - 1 and channels.king_place(rc, self._throne) != NOWHERE:
            self._throne += 1
        if channels.exact_place(rc, channels.HOME) == NOWHERE:
            channels.post_place(rc, channels.HOME, rc.tile)
        channels.post_place(rc, channels.RALLY, NOWHERE)
        thrones = max(rc.shared(channels.THRONES_USED), self._throne + 1)
        channels.post(rc, channels.THRONES_USED, thrones)

    def sit(self) -> None:
        rc = self._robot.rc
        self._hear_reports()
        senior = True
        self.kings = 1
        for throne in range(rc.shared(channels.THRONES_USED)):
            if throne != self._throne and channels.king_place(rc, throne) != NOWHERE:
                channels.vacate_if_silent(rc, throne)
                if self._habits.notices_vacancies and channels.king_place(rc, throne) == NOWHERE:
                    continue
                self.kings += 1
                senior = senior and throne > self._throne
        if senior and rc.round % self._habits.council_period == 0:
            self._reckon()
            self._plan_crowning()
            self._plan_assault()

    def announce(self, alarmed: bool) -> None:
        channels.post_king(self._robot.rc, self._throne, alarmed)

    def is_another_kings(self, tile: i64) -> bool:
        rc = self._robot.rc
        realm = self._habits.realm
        for throne in range(rc.shared(channels.THRONES_USED)):
            place = channels.king_place(rc, throne)
            if throne != self._throne and place != NOWHERE and steps_between(place, tile) < realm:
                return True
        return steps_between(channels.exact_place(rc, channels.RALLY), tile) < realm

    # Reports and permits

    def _hear_reports(self) -> None:
        robot = self._robot
        rc = robot.rc
        for index in range(rc.squeak_count):
            squeak = rc.squeak(index)
            if squeak.round == rc.round - 1:  # each is heard once, when its round is complete
                topic = squeak.content & channels.TOPIC_MASK
                self._hear(squeak.sender, topic, squeak.content >> channels.TOPIC_BITS)
        ruled_out = rc.shared(channels.RULED_OUT) | robot.chart.ruled_out
        channels.post(rc, channels.RULED_OUT, ruled_out)
        if robot.rival_king_round == rc.round:
            channels.post(rc, channels.RIVAL_KING, channels.roughly(robot.rival_king))
        if rc.round % self._habits.mine_posting_period == 1:
            for mine in robot.chart.mines:
                if mine.seen:
                    self._post_mine(mine.tile)

    def _hear(self, sender: i64, topic: i64, payload: i64) -> None:
        robot = self._robot
        if topic == channels.SAW_MINE:
            robot.chart.add_mine(payload, True)
            self._post_mine(payload)
        elif topic == channels.SAW_SYMMETRY:
            robot.chart.rule_out(payload)
        elif topic == channels.SAW_RIVAL_KING:
            channels.post(robot.rc, channels.RIVAL_KING, channels.roughly(payload))
        elif topic == channels.SAW_CAT:
            channels.post(robot.rc, channels.CAT, channels.roughly(payload))
        elif topic == channels.CENSUS:
            robot.census |= payload
        elif topic == channels.WANT_PERMITS:
            self.issue_warrant(sender, False, payload)

    def _post_mine(self, tile: i64) -> None:
        rc = self._robot.rc
        if not self._robot.chart.is_posted(rc, tile):
            count = rc.shared(channels.MINE_COUNT)
            channels.post(rc, channels.MINES + count, channels.roughly(tile))
            channels.post(rc, channels.MINE_COUNT, count + 1)

    def issue_warrant(self, rat: i64, fighter: bool, kinds: i64) -> None:
        rat_traps = self.draw_permits(c.RAT_TRAP) if kinds & c.RAT_TRAP else 0
        cat_traps = self.draw_permits(c.CAT_TRAP) if kinds & c.CAT_TRAP else 0
        if fighter or rat_traps + cat_traps > 0:
            channels.post_warrant(self._robot.rc, rat, fighter, rat_traps, cat_traps)

    def draw_permits(self, kind: i64) -> i64:
        """Take permits from a budget. No rat sees all traps laid, so this is what caps them."""
        rc = self._robot.rc
        orders = self._robot.orders
        budget = orders.rat_trap_budget if kind == c.RAT_TRAP else orders.cat_trap_budget
        slot: i64 = channels.RAT_TRAPS_ISSUED if kind == c.RAT_TRAP else channels.CAT_TRAPS_ISSUED
        drawn = min(permits_at_a_time(self._habits, budget, kind), budget - rc.shared(slot))
        channels.post(rc, slot, rc.shared(slot) + drawn)
        return drawn

    # The senior king's decisions

    def _reckon(self) -> None:
        """Judge whether the team outnumbers the rival, from the different rivals lately seen."""
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        if not robot.orders.strikes_when_ahead or robot.hostile:
            return
        seen: i64 = int(robot.census | self._last_census).bit_count()
        if rc.round % habits.census_period == 0:
            self._last_census = robot.census
            robot.census = 0
        # Some rivals go unseen, and some share a bit of the census.
        rivals = habits.unseen_rivals + seen + seen * seen // channels.CENSUS_BITS
        if rc.round >= habits.first_reckoning and seen > 0 and self._treasury.rats() > rivals:
            channels.post(rc, channels.AHEAD, 1)

    def _plan_assault(self) -> None:
        rc = self._robot.rc
        habits = self._habits
        lull = habits.wave_period - habits.wave_length
        wave = rc.round >= habits.first_wave and rc.round % habits.wave_period >= lull
        strong = self._treasury.is_flush() and rc.round > habits.first_assault
        channels.post(rc, channels.ASSAULT, 1 if self._robot.hostile and (wave or strong) else 0)

    def _plan_crowning(self) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        early = rc.round <= c.LAST_EARLY_ROUND
        limit = min(robot.orders.kings_wanted, c.KING_LIMIT if early else c.LATE_KING_LIMIT)
        if channels.exact_place(rc, channels.RALLY) != NOWHERE:
            if self.kings >= limit or rc.round > self._rally_round + habits.rally_patience:
                channels.post_place(rc, channels.RALLY, NOWHERE)
                self._rally_round = rc.round
                if self._rally_mine is not None:
                    self._rally_mine.dread += habits.rally_dread
        elif (
            self.kings < limit
            and rc.round >= max(habits.first_rally, self._rally_round + habits.rally_pause)
            and self._treasury.can_feed_another(self.kings)
        ):
            self._rally_round = rc.round
            channels.post_place(rc, channels.RALLY, self._rally_place())

    def _rally_place(self) -> i64:
        """Choose a mine on our side that has no king yet, or else open ground beside this king."""
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        self._rally_mine = None
        least: i64 = habits.rally_cost_limit
        for mine in robot.chart.mines:
            distance = steps_between(mine.tile, channels.nearest_king(rc, mine.tile))
            misfit = abs(distance - habits.rally_spacing)
            cost = misfit + mine.dread + peril_of_post(robot, mine.tile)
            if distance >= habits.realm and cost < least:
                self._rally_mine = mine
                least = cost
        if self._rally_mine is not None:
            return robot.chart.clamped(x_of(self._rally_mine.tile), y_of(self._rally_mine.tile), 1)
        return self._ground_nearby()

    def _ground_nearby(self) -> i64:
        robot = self._robot
        habits = self._habits
        costs = robot.chart.costs
        distance = habits.nearby_rally_distance
        best: i64 = NOWHERE
        least: i64 = 1 << 20
        for direction in COMPASS:
            tile = robot.rc.tile + distance * STEP[direction]
            if (
                costs[tile] == IMPASSABLE
                or steps_between(tile, channels.nearest_king(robot.rc, tile)) < distance
            ):
                continue
            cost = i64(costs[tile]) + peril_of_post(robot, tile)
            for offset in NEIGHBOURS:  # a king in a passage would cork it
                if costs[tile + offset] == IMPASSABLE:
                    cost += habits.nearby_rally_wall_cost
            if cost < least:
                best = tile
                least = cost
        return best
