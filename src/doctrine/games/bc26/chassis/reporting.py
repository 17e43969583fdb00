"""A baby rat's side of the conversation: reports to kings, warnings to comrades, permits."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels
from doctrine.games.bc26.chassis.chart import UNKNOWN
from doctrine.games.bc26.chassis.foes import TILE_MASK
from doctrine.games.bc26.chassis.robot import LONG_AGO, Robot, nearest_tile_of
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import NOWHERE, distance_squared

_ANSWER_ROUNDS: Final = 2  # by when a king's answer to a squeak can be read


@final
class Reporter:
    """Hears and sends one baby rat's squeaks, and collects its trap permits."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        self.warning: i64 = NOWHERE  # where a comrade last saw a rival
        self.warning_round: i64 = LONG_AGO
        self._mines_checked: i64 = 0
        self._reported_king_round: i64 = LONG_AGO
        self._reported_cat_round: i64 = LONG_AGO
        self._request_round: i64 = LONG_AGO
        written = robot.rc.shared(channels.WARRANTS_WRITTEN)
        self._warrants_read: i64 = (written - channels.WARRANT_RING) & c.SHARED_MAX
        self._read_warrants()

    def _read_warrants(self) -> None:
        robot = self._robot
        written = robot.rc.shared(channels.WARRANTS_WRITTEN)
        unread = min((written - self._warrants_read) & c.SHARED_MAX, channels.WARRANT_RING)
        for number in range(written - unread, written):
            fighter, rat_traps, cat_traps = channels.read_warrant(robot.rc, number)
            robot.fighter = robot.fighter or fighter
            robot.rat_permits += rat_traps
            robot.cat_permits += cat_traps
        self._warrants_read = written

    def listen(self) -> None:
        rc = self._robot.rc
        habits = self._habits
        if rc.round - self._request_round <= _ANSWER_ROUNDS:
            self._read_warrants()
        if self._robot.chart.symmetry == UNKNOWN and rc.round % habits.symmetry_test_period == 0:
            self._robot.chart.test_posted_mines(rc)
        for index in range(rc.squeak_count):
            squeak = rc.squeak(index)
            topic = squeak.content & channels.TOPIC_MASK
            if topic == channels.SAW_RIVAL and squeak.round > self.warning_round:
                self.warning = squeak.content >> channels.TOPIC_BITS & TILE_MASK
                self.warning_round = squeak.round
            if topic == channels.SAW_RIVAL and squeak.round >= rc.round - 1:
                self._robot.foes.hear(rc, squeak.content >> channels.TOPIC_BITS)

    def has_urgent_news(self) -> bool:
        """Tell whether the team would gain from a trip home: it knows too few mines."""
        rc = self._robot.rc
        too_few = rc.shared(channels.MINE_COUNT) < self._habits.enough_mines
        return too_few and self._unposted_mine() != NOWHERE

    def speak(self, king: i64) -> None:
        robot = self._robot
        rc = robot.rc
        warning_due = rc.round - self.warning_round > self._habits.warning_gap
        if robot.rivals > 0 and robot.hostile and warning_due:
            if not robot.cat_is_about():  # a squeak would turn the cat our way
                self.warning_round = rc.round
                self.warning = robot.nearest_rival
                self._say(channels.SAW_RIVAL, self._described(robot.nearest_rival))
        elif distance_squared(rc.tile, nearest_tile_of(king, -1, 1, rc.tile)) <= c.SQUEAK_REACH:
            self._report()

    def _described(self, rival: i64) -> i64:
        """Add what is known of the rat on a tile, so that comrades can plan without seeing it."""
        foes = self._robot.foes
        for index in range(foes.count):
            if foes.known[index].tile == rival and not foes.known[index].is_king:
                return foes.known[index].as_warning()
        return rival

    def _report(self) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        request_due = rc.round - self._request_round > habits.permit_request_gap
        if robot.chart.ruled_out & ~rc.shared(channels.RULED_OUT) and rc.round & 1:
            self._say(channels.SAW_SYMMETRY, robot.chart.ruled_out)
        elif self._unposted_mine() != NOWHERE:
            self._say(channels.SAW_MINE, self._unposted_mine())
        elif self._is_news(robot.rival_king_round, self._reported_king_round):
            self._reported_king_round = rc.round
            self._say(channels.SAW_RIVAL_KING, robot.rival_king)
        elif request_due and self.permits_wanted() != 0:
            self._request_round = rc.round
            self._warrants_read = rc.shared(channels.WARRANTS_WRITTEN)
            self._say(channels.WANT_PERMITS, self.permits_wanted())
        elif robot.census != 0 and robot.orders.strikes_when_ahead and not robot.hostile:
            self._say(channels.CENSUS, robot.census)
            robot.census = 0
        elif robot.orders.hunts_cats and self._is_news(robot.cat_round, self._reported_cat_round):
            self._reported_cat_round = rc.round + habits.cat_report_gap
            self._say(channels.SAW_CAT, robot.cat)

    def _is_news(self, seen: i64, reported: i64) -> bool:
        return seen > reported and self._robot.rc.round - seen < self._habits.stale_news

    def permits_wanted(self) -> i64:
        """Give a bit for each kind of trap that this rat could use and the team has left."""
        robot = self._robot
        rc = robot.rc
        orders = robot.orders
        wanted: i64 = 0
        traps = robot.fighter or self._habits.gatherers_trap
        rat_traps_left = rc.shared(channels.RAT_TRAPS_ISSUED) < orders.rat_trap_budget
        if robot.rat_permits == 0 and robot.hostile and traps and rat_traps_left:
            wanted |= c.RAT_TRAP
        cat_traps_left = rc.shared(channels.CAT_TRAPS_ISSUED) < orders.cat_trap_budget
        if robot.cat_permits == 0 and orders.fights_cats and robot.fighter and cat_traps_left:
            wanted |= c.CAT_TRAP if rc.traitor == c.NOBODY else 0
        return wanted

    def _unposted_mine(self) -> i64:
        chart = self._robot.chart
        while self._mines_checked < len(chart.mines):
            mine = chart.mines[self._mines_checked]
            if mine.seen and not chart.is_posted(self._robot.rc, mine.tile):
                return mine.tile
            self._mines_checked += 1
        return NOWHERE

    def _say(self, topic: i64, payload: i64) -> None:
        self._robot.rc.attempt(c.SQUEAK, 0, payload << channels.TOPIC_BITS | topic)
