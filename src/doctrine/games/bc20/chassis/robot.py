"""What every robot has and does: the ledger, the plan, the roll call, and a look at its rivals."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64, u8

from doctrine.games.bc20.chassis import homeland
from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.budget import Budget
from doctrine.games.bc20.chassis.estate import Estate
from doctrine.games.bc20.chassis.ledger import Ledger
from doctrine.games.bc20.chassis.orders import Orders
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller, Sighting, Survey
from doctrine.games.bc20.rules.geometry import MOST_IN_SIGHT
from doctrine.kit.sim.grid import AREA, COMPASS, NOWHERE, STEP, distance_squared, steps_between
from doctrine.kit.sim.paths import UNKNOWN_HEIGHT, PathFinder
from doctrine.kit.sim.random import Random
from doctrine.kit.sim.symmetry import SYMMETRIES, mirrored

_NOTE_SLACK: Final = 6  # steps that a target may move before viewers get a new note
_HEIGHT_LIMIT: Final = 30_000  # a chart holds 16 bits a tile


@final
class Shared:
    """What a team's robots share: its orders and secret, and scratch space that holds no news."""

    def __init__(self, orders: Orders, secret: i64) -> None:
        self.orders = orders
        self.secret = secret
        self.verdicts: list[bool] = []  # whether each minted message bears the secret
        self.survey = Survey()
        self.sighting = Sighting()
        self.words = vec[i64]([0] * MOST_IN_SIGHT)
        self.finder = PathFinder()
        self.blank_heights = vec[i16]([i16(UNKNOWN_HEIGHT)] * AREA)
        self.blank_costs = vec[u8]()
        self.prices = vec[u8]()


def height_in(word: i64) -> i64:
    """Give a tile's elevation, cut to what a chart can hold."""
    return max(-_HEIGHT_LIMIT, min(word >> c.ELEVATION_SHIFT, _HEIGHT_LIMIT))


@final
class Robot:
    """What every kind of mind is built on: one robot's controller, news, plan and budget."""

    def __init__(self, rc: Controller, shared: Shared, random: Random) -> None:
        self.rc = rc
        self.shared = shared
        self.orders = shared.orders
        self.habits = shared.orders.habits
        self.random = random
        self.compass = COMPASS  # the order in which it tries the directions
        self._quirks: i64 = 0
        if self.habits.breaks_ties_at_random:
            first = random.below(8)
            hand = 2 * random.below(2) - 1
            self.compass = vec[i64]([(first + hand * turn) & 7 for turn in COMPASS])
            self._quirks = random.below(1 << 20) | 1
        self.ledger = Ledger(rc, self.habits, shared.secret, shared.verdicts)
        if rc.kind == c.HQ:
            self.ledger.home = rc.tile
            self.ledger.home_elevation = height_in(rc.sense_tile(rc.tile))
            highest = min(self.orders.top_level, news.HIGHEST_RIM)
            self.ledger.rim = homeland.rim(rc, self.habits, highest)
            self.ledger.waste_percent = homeland.waste_percent(rc, self.habits)
            if self.habits.chooses_door:
                self.ledger.door = homeland.best_door(rc, self.habits)
        self.ledger.catch_up()
        self.ledger.end_first_reading()
        self.ledger.home = self.ledger.home or rc.tile
        self.estate = Estate(rc, shared.orders, self.ledger)
        self.budget = Budget(rc, shared.orders, self.ledger, self.estate)
        self.number = self.ledger.own_number  # NOBODY if its builder did not announce it
        self.answers_roll = self.number != c.NOBODY
        self._roll_due = rc.round - 1 + self.habits.roll_call_period
        self._intent = c.NOBODY
        self._intent_target = NOWHERE

    def wake(self) -> None:
        self.ledger.catch_up()
        if self.rc.round % self.habits.plan_period == 0:
            self.estate.update(self.rc.round)

    def answer_roll(self) -> None:
        rc = self.rc
        due = self.answers_roll and rc.round >= self._roll_due
        if due and self.ledger.post(news.ROLL_CALL, rc.tile, rc.kind, self.number):
            self._roll_due = rc.round + self.habits.roll_call_period

    def build(self, kind: i64, direction: i64, announce: bool = True) -> bool:
        rc = self.rc
        tile = rc.tile + STEP[direction]
        if not rc.attempt(c.BUILD, direction, kind):
            return False
        if announce:
            self.ledger.post(news.ROLL_CALL, tile, kind, self.ledger.counts[kind])
        return True

    def dry_elevation_in(self, rounds: i64) -> i64:
        """Give the lowest elevation that stays dry for some more rounds."""
        return self.orders.rules.dry_elevation(self.rc.round + rounds)

    def ranked(self, effort: i64, tile: i64) -> i64:
        """Break a tie between tiles in this robot's own way, so that it favours no side."""
        return effort * 16 + (tile * tile * self._quirks >> 12 & 15)

    def declare(self, intent: i64, target: i64 = NOWHERE) -> None:
        """Leave a note for viewers, unless it says much the same as the last one."""
        if intent != self._intent or steps_between(target, self._intent_target) > _NOTE_SLACK:
            self._intent = intent
            self._intent_target = target
            self.rc.note(intent, target)

    # The rival

    def look_at_rivals(self) -> Survey:
        """List the rival's robots in sight, and pass on what that shows of where its HQ is."""
        rc = self.rc
        survey = self.shared.survey
        rc.sense_robots(survey, 1 << (1 - rc.team))
        if self.ledger.rival == NOWHERE:
            self._test_symmetries(survey)
        return survey

    def _test_symmetries(self, rivals: Survey) -> None:
        ledger = self.ledger
        for index in range(rivals.count):
            if rivals.robots[index].kind == c.HQ:
                ledger.learn_of_rival(rivals.robots[index].tile, news.ANY_SYMMETRY)
                ledger.post(news.RIVAL, ledger.rival, ledger.symmetries)
                return
        for symmetry in SYMMETRIES:
            if ledger.symmetries >> symmetry & 1 and self.rc.sees(self.mirror_of_home(symmetry)):
                self.rule_out(symmetry)

    def rule_out(self, symmetry: i64) -> None:
        before = self.ledger.symmetries
        self.ledger.learn_of_rival(NOWHERE, news.ANY_SYMMETRY ^ 1 << symmetry)
        if self.ledger.symmetries != before:
            self.ledger.post(news.RIVAL, NOWHERE, self.ledger.symmetries)

    def mirror_of_home(self, symmetry: i64) -> i64:
        return mirrored(self.ledger.home, symmetry, self.rc.width, self.rc.height)

    def rival_home(self) -> i64:
        """Give the rival HQ, or the nearest place where it may be."""
        if self.ledger.rival != NOWHERE:
            return self.ledger.rival
        best = NOWHERE
        here = self.rc.tile
        for symmetry in SYMMETRIES:
            if self.ledger.symmetries >> symmetry & 1:
                place = self.mirror_of_home(symmetry)
                if best == NOWHERE or distance_squared(here, place) < distance_squared(here, best):
                    best = place
        return best

    def is_abroad(self) -> bool:
        rival = self.ledger.rival
        here = self.rc.tile
        return rival != NOWHERE and (
            distance_squared(here, rival) < distance_squared(here, self.ledger.home)
        )

    def has_comrade_on(self, tile: i64, kind: i64) -> bool:
        seen = self.shared.sighting
        return self.rc.sense_robot(tile, seen) and seen.team == self.rc.team and seen.kind == kind
