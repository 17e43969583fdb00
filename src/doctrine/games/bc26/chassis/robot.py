"""What every robot has: senses, a memory of its own, and the team's orders."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels
from doctrine.games.bc26.chassis.chart import SEEN, TERRAIN, Chart
from doctrine.games.bc26.chassis.foes import Foes
from doctrine.games.bc26.chassis.orders import Orders
from doctrine.games.bc26.chassis.traps import Traps
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.controller import Controller, Sighting, Survey
from doctrine.games.bc26.rules.geometry import in_sight, middle_distance_x4
from doctrine.kit.sim.grid import (
    CENTER,
    NOWHERE,
    STEP,
    STRIDE,
    bearing,
    distance_squared,
    steps_between,
    x_of,
    y_of,
)
from doctrine.kit.sim.paths import PathFinder
from doctrine.kit.sim.random import Random

LONG_AGO: Final = -10_000
KING_RING: Final = 2  # steps from a king's centre to the tiles round its body

_POUNCE_RANGE_X4: Final = 52  # a cat's, as four times the squared distance
_CAT_STEP_ROUNDS: Final = 2
_MOST_EXTRA: Final[i64] = 3  # damage bought for a bite on a cat; its price grows as the square
_CHEESE_WEIGHT: Final[i64] = c.COOPERATION_WEIGHTS[2]
_RAT_TRAP_BIT: Final[i64] = c.RAT_TRAP << c.TRAP_SHIFT
_NOTE_SLACK: Final = 8  # steps that a target may move before viewers get a new note


@final
class Robot:
    """What one rat or king sees and remembers, and its basic moves."""

    def __init__(
        self, rc: Controller, orders: Orders, random: Random, survey: Survey, finder: PathFinder
    ) -> None:
        self.rc = rc
        self.orders = orders
        self.habits = orders.habits
        self.random = random
        # Scratch space, shared for speed. A robot overwrites it before it reads it.
        self.survey = survey
        self.finder = finder
        self.chart = Chart(rc.width, rc.height, self.habits)
        self.team = rc.team
        # These levels of the bank stand for so many rounds of a king's food.
        rules = rc.house_rules
        self.starving_bank = self.habits.starving_bank * rules.king_upkeep // c.KING_UPKEEP
        self.famine_bank = self.habits.famine_bank * rules.king_upkeep // c.KING_UPKEEP
        food = (self.habits.rat_trap_bank - c.RAT_TRAP_PRICE) * rules.king_upkeep // c.KING_UPKEEP
        self.rat_trap_bank = food + rules.rat_trap_price
        # A point of damage is a larger share of weaker cats, and so worth more cheese.
        extra = self.habits.extra_against_cat * c.CAT_HEALTH
        self.extra_against_cat = min(
            _MOST_EXTRA, (extra + rules.cat_health // 2) // rules.cat_health
        )
        # The hurry to deliver is for the points that cheese scores.
        weight = min(rules.cheese_weight, 2 * _CHEESE_WEIGHT)
        self.first_loads_round = self.habits.first_loads_round * weight // _CHEESE_WEIGHT
        self.hostile = False
        self.fighter = False
        self.rat_permits: i64 = 0
        self.cat_permits: i64 = 0
        # The latest look
        self.rivals: i64 = 0
        self.comrades: i64 = 0
        self.nearest_rival: i64 = NOWHERE
        self._looked_from: i64 = NOWHERE
        self._looked_towards: i64 = CENTER
        # Memory
        self.piles = vec[i64]([NOWHERE] * self.habits.piles_remembered)
        self.pile_count: i64 = 0
        self.foes = Foes(self.habits)
        self.traps = Traps()
        self.cat: i64 = NOWHERE
        self.cat_facing: i64 = 0
        self.cat_round: i64 = LONG_AGO
        self._cat_walked: i64 = LONG_AGO  # when it was last seen to walk straight on
        self.rival_king: i64 = NOWHERE
        self.rival_king_round: i64 = LONG_AGO
        self.census: i64 = 0
        self.vigil_round: i64 = LONG_AGO  # when it last stood in the middle of a rally
        self.vigil_turns: i64 = 0  # quarter turns made there with no rival near
        self._intent: i64 = -1
        self._intent_target: i64 = NOWHERE

    def wake(self) -> None:
        rc = self.rc
        orders = self.orders
        self.hostile = (
            rc.round >= orders.war_round
            or (orders.retaliates and rc.traitor != c.NOBODY)
            or rc.shared(channels.AHEAD) != 0
        )
        self.chart.read_board(rc)
        moved = rc.tile != self._looked_from or rc.facing != self._looked_towards
        if moved or rc.round % self.habits.ground_look_period == 0:
            self._look_at_ground()
        self.look_at_bodies()

    def at_war(self) -> bool:
        return self.hostile or self.rc.traitor != c.NOBODY

    def is_last_call(self) -> bool:
        """Tell whether points are about to decide, so that a new king is worth any price."""
        return self.orders.round_limit - self.rc.round < self.habits.last_call_rounds

    def declare(self, intent: i64, target: i64) -> None:
        """Leave a note for viewers, unless it says much the same as the last one."""
        if intent != self._intent or steps_between(target, self._intent_target) > _NOTE_SLACK:
            self._intent = intent
            self._intent_target = target
            self.rc.note(intent, target)

    # Moving. Each change of view is followed by a look at the ground.

    def face(self, direction: i64) -> bool:
        if direction == self.rc.facing or direction == CENTER:
            return True
        if not self.rc.attempt(c.TURN, direction):
            return False
        self._look_at_ground()
        return True

    def face_tile(self, tile: i64) -> bool:
        """Bring a tile into the field of view, turning only if need be."""
        return self.rc.sees(tile) or self.face(bearing(self.rc.tile, tile))

    def step(self, direction: i64) -> bool:
        if not self.rc.attempt(c.MOVE, direction):
            return False
        self._look_at_ground()
        return True

    def stride(self, direction: i64) -> bool:
        """Step, turning first where possible, since forwards is nearly twice as fast."""
        if not self.rc.can(c.MOVE, direction):
            return False
        if direction != self.rc.facing:
            self.rc.attempt(c.TURN, direction)
        return self.step(direction)

    # Looking

    def _look_at_ground(self) -> None:
        rc = self.rc
        self._looked_from = rc.tile
        self._looked_towards = rc.facing
        if self.pile_count > 0:
            self._forget_piles_in_sight()
        self.traps.forget_those_in_sight(rc)
        known = self.chart.known
        tile, word, place = rc._next_news(known, 0)
        while tile != NOWHERE:
            if i64(known[tile]) != word & TERRAIN | SEEN:
                self.chart.learn(tile, word & TERRAIN)
            if word >> c.CHEESE_SHIFT:
                self._find_cheese(tile)
            if word & _RAT_TRAP_BIT and self.habits.skirmishes:
                self.traps.remember(tile)
            tile, word, place = rc._next_news(known, place)

    def _forget_piles_in_sight(self) -> None:
        index: i64 = 0
        while index < self.pile_count:
            if self.rc.sees(self.piles[index]):
                self.forget_pile(index)
            else:
                index += 1

    def forget_pile(self, index: i64) -> None:
        self.pile_count -= 1
        self.piles[index] = self.piles[self.pile_count]

    def gathers(self) -> bool:
        return not self.fighter or self.rc.bank < self.famine_bank

    def _wants_cheese(self) -> bool:
        """A load slows a rat, so a fighter takes only the spoils of war."""
        if self.rc.kind == c.KING:
            return True
        return self.rc.cheese < self.habits.heaviest_load and (self.gathers() or self.at_war())

    def _find_cheese(self, tile: i64) -> None:
        if self._wants_cheese() and self.rc.attempt(c.PICK_UP_CHEESE, tile, c.ALL_CHEESE):
            return
        if self.pile_count == self.habits.piles_remembered:
            self.forget_pile(0)
        self.piles[self.pile_count] = tile
        self.pile_count += 1

    def look_at_bodies(self) -> None:
        self.rc.sense_bodies(self.survey)
        self.rivals = 0
        self.comrades = 0
        self.nearest_rival = NOWHERE
        if self.foes.count > 0:
            self.foes.forget(self.rc, self.survey.bodies, self.survey.body_count)
        for index in range(self.survey.body_count):
            other = self.survey.bodies[index]
            if other.kind == c.CAT:
                self._see_cat(other)
            elif other.team != self.team:
                self._see_rival(other)
            elif other.kind == c.RAT:
                self.comrades += 1

    def _see_cat(self, cat: Sighting) -> None:
        here = self.rc.tile
        nearer = middle_distance_x4(cat.tile, here) <= middle_distance_x4(self.cat, here)
        if nearer or self.cat_round != self.rc.round:
            if cat.tile == self.cat + STEP[cat.facing]:
                self._cat_walked = self.rc.round
            elif cat.tile != self.cat or cat.facing != self.cat_facing:
                self._cat_walked = LONG_AGO
            self.cat = cat.tile
            self.cat_facing = cat.facing
            self.cat_round = self.rc.round

    def _see_rival(self, rival: Sighting) -> None:
        here = self.rc.tile
        tile = nearest_part(rival, here)
        if self.rivals == 0 or distance_squared(here, tile) < distance_squared(
            here, self.nearest_rival
        ):
            self.nearest_rival = tile
        self.rivals += 1
        if self.habits.skirmishes and self.at_war():
            self.foes.see(self.rc, rival)
        if rival.kind == c.KING:
            self.rival_king = rival.tile
            self.rival_king_round = self.rc.round
        else:
            self.census |= 1 << (rival.id % channels.CENSUS_BITS)

    # Rat traps

    def may_lay_trap(self) -> bool:
        rc = self.rc
        if self.rat_permits == 0 or rc.bank < self.rat_trap_bank:
            return False
        return rc.traps_standing(c.RAT_TRAP) < c.RAT_TRAP_LIMIT

    def lay_trap(self, tile: i64) -> bool:
        if not self.rc.attempt(c.PLACE_RAT_TRAP, tile):
            return False
        self.rat_permits -= 1
        self.traps.remember(tile)
        return True

    # Cats

    def cat_is_about(self) -> bool:
        return self.rc.round - self.cat_round <= self.habits.cat_memory

    def cat_hazard(self, tile: i64) -> i64:
        """Rate a tile by the cat last seen: its steps kill, and it may pounce on what it sees."""
        habits = self.habits
        if habits.reads_cats:
            return self._foreseen_hazard(tile)
        stride = STEP[self.cat_facing]
        if steps_to_cat(tile, self.cat + stride) == 0:
            return habits.next_step_hazard
        if steps_to_cat(tile, self.cat + 2 * stride) == 0:
            return habits.second_step_hazard
        if not in_sight(c.CAT, self.cat, self.cat_facing, tile):
            return 0
        in_range = middle_distance_x4(self.cat, tile) <= _POUNCE_RANGE_X4
        return habits.pounce_hazard if in_range else habits.watched_hazard

    def _foreseen_hazard(self, tile: i64) -> i64:
        """A cat that walks on only tramples. One that has stopped turns about and pounces."""
        habits = self.habits
        stride = STEP[self.cat_facing]
        unseen_steps = (self.rc.round - self.cat_round + 1) // _CAT_STEP_ROUNDS
        for ahead in range(1, unseen_steps + 3):
            if steps_to_cat(tile, self.cat + ahead * stride) == 0:
                soon = ahead <= unseen_steps + 1
                return habits.next_step_hazard if soon else habits.second_step_hazard
        in_view = in_sight(c.CAT, self.cat, self.cat_facing, tile)
        hazard: i64 = 0
        if in_view and steps_to_cat(tile, self.cat) <= 1:
            hazard = habits.swerve_hazard
        if middle_distance_x4(self.cat, tile) > _POUNCE_RANGE_X4:
            return habits.watched_hazard if in_view else hazard
        if self.cat_round - self._cat_walked < _CAT_STEP_ROUNDS:
            return hazard + habits.pounce_hazard if in_view else hazard
        return hazard + (habits.stalked_hazard if in_view else habits.behind_cat_hazard)


def nearest_tile_of(location: i64, low: i64, high: i64, to: i64) -> i64:
    """Give the tile of a square body, spanning `low` to `high` from its location, nearest `to`."""
    dx = max(low, min(x_of(to) - x_of(location), high))
    dy = max(low, min(y_of(to) - y_of(location), high))
    return location + dx + dy * STRIDE


def nearest_part(body: Sighting, to: i64) -> i64:
    if body.kind == c.RAT:
        return body.tile
    return nearest_tile_of(body.tile, -1 if body.kind == c.KING else 0, 1, to)


def steps_to_cat(tile: i64, cat: i64) -> i64:
    return steps_between(tile, nearest_tile_of(cat, 0, 1, tile))
