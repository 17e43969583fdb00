"""Tries its actions against the rival's on what it can see, and draws from the best mix."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.relic.chassis.judgement import Judge, Ways
from doctrine.games.relic.chassis.mixing import ROUNDS, best_of, mix
from doctrine.games.relic.chassis.orders import Orders
from doctrine.games.relic.rules.constants import (
    ATTACK,
    DROP_RELIC,
    GUARD,
    HEAL,
    KINDS,
    PLACE_WALL,
    SCAN,
    TRAPS,
    WAIT,
)
from doctrine.games.relic.rules.controller import Controller
from doctrine.games.relic.rules.geometry import NOWHERE, TILES, distance, kind_of, target_of
from doctrine.games.relic.rules.position import Position, Trap
from doctrine.kit.sim.position import NOBODY
from doctrine.kit.sim.random import Random

INTENTS: Final = ("", "going for the relic", "taking the relic home", "stopping the carrier")
_WHIM: Final[i64] = 40
_DOUBT: Final[i64] = 12
_BOREDOM: Final[i64] = 30
_REACH: Final[i64] = 3  # from which a blow can land this turn


@final
class StandardPlayer:
    """The bot that plays a sheet, by weighing its actions against the rival's."""

    def __init__(self, orders: Orders, seed: i64) -> None:
        self._orders = orders
        self._random = Random(seed)
        self._rival_tile = NOWHERE
        self._rival_health: i64 = 0
        self._tries = vec[i64]([0] * (TILES * KINDS))  # of each kind of action, from each tile
        self._sprung: list[int] = []  # the rival's traps that it has run into
        self._last_action = WAIT

    def take_turn(self, rc: Controller) -> None:
        position = self._believed(rc)
        is_close = distance(position.fighters[0].tile, position.fighters[1].tile) <= _REACH
        own = [
            action
            for action in rc.legal
            if _is_worth_trying(action, is_close) and target_of(action) not in self._sprung
        ]
        rivals = [
            action
            for action in range(int(HEAL))
            if _is_worth_trying(action, is_close) and rc.would_allow(position, 1 - rc.id, action)
        ]
        values = self._table(rc, position, own, rivals)
        if self._random.below(100) < self._orders.wariness:
            row = mix(values, len(own), len(rivals))[self._random.below(ROUNDS)]
        else:
            row = _answer_to_the_obvious(values, len(own), len(rivals))
        rc.action = self._last_action = own[row]
        self._tries[_attempt(rc, rc.action)] += 1
        rc.intent = 1 if position.carrier == NOBODY else 2 if position.carrier == rc.id else 3

    def _believed(self, rc: Controller) -> Position:
        """Fill in a hidden rival, and traps that it has felt, from the public events."""
        position = rc.seen.copy()
        rival = position.fighters[1 - rc.id]
        for event in rc.events:
            if event.kind == "move" and event.actor != rc.id:
                self._rival_tile = event.tile
            if event.kind == "trap_triggered" and event.actor == rc.id:
                self._feel_trap(event.tile)
            if event.detail == "not_empty" and event.actor == rc.id and event.turn == rc.round - 1:
                aim = target_of(self._last_action)
                if aim != NOWHERE and not position.walls[aim] and aim != rival.tile:
                    self._feel_trap(aim)  # nothing else that it cannot see would be in the way
        if rival.tile == NOWHERE:
            is_traced = self._rival_tile != NOWHERE
            rival.tile = self._rival_tile if is_traced else position.layout.starts[1 - rc.id]
            rival.health = self._rival_health or rival.health
        self._rival_tile, self._rival_health = rival.tile, rival.health
        felt = [tile for tile in self._sprung if position.trap_owner(tile) == NOBODY]
        position.traps = position.traps + [Trap(tile, 1 - rc.id, True) for tile in felt]
        return position

    def _feel_trap(self, tile: i64) -> None:
        if tile not in self._sprung:
            self._sprung.append(tile)

    def _table(
        self, rc: Controller, position: Position, own: list[int], rivals: list[int]
    ) -> vec[i64]:
        judge, ways = Judge(self._orders, rc.id), Ways(position)
        values = vec[i64]([0] * (len(own) * len(rivals)))
        index: i64 = 0
        doubts = vec[i64]([self._random.below(_DOUBT) for _ in rivals])  # so that no tie has a bias
        for action in own:
            # What it has tried here before, and is back from, did not work.
            bonus = self._random.below(_WHIM) - _BOREDOM * self._tries[_attempt(rc, action)]
            if action == SCAN:
                bonus += self._worth_of_a_scan(position, rc.id)
            walled = ways
            if kind_of(action) == PLACE_WALL:
                walled = Ways(rc.imagine(position, action, WAIT))
            for answer in rivals:
                later = rc.imagine(position, action, answer)
                is_built = kind_of(action) == PLACE_WALL and later.walls[target_of(action)] != 0
                values[index] = judge.value(later, walled if is_built else ways) + bonus
                values[index] += doubts[index % len(rivals)]
                index += 1
        return values

    def _worth_of_a_scan(self, position: Position, side: i64) -> i64:
        unknown = position.layout.items[TRAPS] - position.fighters[1 - side].items[TRAPS]
        for trap in position.traps:
            if trap.owner != side:
                unknown -= 1
        is_near = (
            position.carrier == side or distance(position.fighters[side].tile, position.relic) <= 2
        )
        return 2 * self._orders.scanning * unknown if is_near and unknown > 0 else -_WHIM


def _attempt(rc: Controller, action: i64) -> i64:
    return rc.seen.fighters[rc.id].tile * KINDS + kind_of(action)


def _is_worth_trying(action: i64, is_close: bool) -> bool:
    return is_close if action == ATTACK or action == GUARD else action != DROP_RELIC


def _answer_to_the_obvious(values: vec[i64], rows: i64, columns: i64) -> i64:
    """Suppose that the rival does what is best against our actions on the whole."""
    by_column = vec[i64]([0] * columns)
    for index in range(rows * columns):
        by_column[index % columns] -= values[index]
    column = best_of(by_column)
    return best_of(vec[i64]([values[row * columns + column] for row in range(rows)]))


@final
class RandomPlayer:
    """A bot that takes any legal action at random."""

    def __init__(self, seed: i64) -> None:
        self._random = Random(seed)

    def take_turn(self, rc: Controller) -> None:
        rc.action = rc.legal[self._random.below(len(rc.legal))]
