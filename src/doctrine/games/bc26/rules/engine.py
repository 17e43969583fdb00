"""Rounds and turns."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.bodies import Body
from doctrine.games.bc26.rules.call_log import read_call
from doctrine.games.bc26.rules.carrying import continue_flight, run_carry_timer
from doctrine.games.bc26.rules.cats import Cats
from doctrine.games.bc26.rules.controller import Controller
from doctrine.games.bc26.rules.digest import digest_world
from doctrine.games.bc26.rules.events import Happening
from doctrine.games.bc26.rules.harm import hurt, kill
from doctrine.games.bc26.rules.house_rules import HouseRules
from doctrine.games.bc26.rules.layout import Layout
from doctrine.games.bc26.rules.mines import run_mines
from doctrine.games.bc26.rules.scoring import climb_ladder
from doctrine.games.bc26.rules.world import World
from doctrine.kit.battlecode.rules.engine import BaseEngine
from doctrine.kit.sim.log import LogReader

_FAMINE_GAP: Final = 100  # fed rounds after which starving is news again


@final
class Engine(BaseEngine):
    """Plays a bc26 game round by round."""

    def __init__(
        self,
        layout: Layout,
        seed: i64,
        round_limit: i64 = c.ROUND_LIMIT,
        house_rules: HouseRules | None = None,
    ) -> None:
        super().__init__(round_limit)
        self.world = World(layout, seed, house_rules)
        self._controller = Controller(self.world, self.actions, self.notes)
        self._cats = Cats(self.world)

    def digest(self) -> i64:
        return digest_world(self.world)

    def is_over(self) -> bool:
        return self.world.ending is not None

    def run_round(self) -> None:
        world = self.world
        world.round += 1
        self._expire_squeaks()
        run_mines(world)
        for position in range(len(world.bodies)):  # rats built meanwhile wait for the next round
            body = world.bodies[position]
            if body.alive:
                self._take_turn(body)
        self._clear_away_the_dead()
        if world.round >= self.round_limit and world.ending is None:
            world.record_round_limit()
            climb_ladder(world)

    def _expire_squeaks(self) -> None:
        expired = self.world.round - c.SQUEAK_ROUNDS
        for body in self.world.bodies:
            while body.inbox and body.inbox[0].round <= expired:
                body.inbox.pop(0)

    def _take_turn(self, body: Body) -> None:
        world = self.world
        carrier = body.carrier
        if carrier is not None:
            run_carry_timer(world, body, carrier)
        if body.is_flying():
            continue_flight(world, body)
        prowl = body.prowl
        if body.on_foot() and (prowl is None or prowl.sleep == 0):
            _cool_down(body)
        if prowl is None and body.alive:
            self._ask(body)
        if body.on_foot() and body.since_release < c.RELEASE_GRACE:
            body.since_release += 1
        if body.kind == c.KING and world.teams[body.team].king_counter > 0:
            self._pay_upkeep(body)
        if prowl is not None:
            self._cats.take_turn(body, prowl)
        if body.disintegrating:
            kill(world, body, "disintegration")

    def _ask(self, body: Body) -> None:
        body.squeaked = False
        self._controller._hand_to(body)
        self.make_calls(self._controller, body.team, body.serial)
        self.notes.end_turn(body.serial, body.tile)

    def follow(self, script: LogReader) -> None:
        body = self._controller._body
        call, target, amount = read_call(script, body)
        while call != c.END_TURN:
            self._controller.do(call, target, amount)
            call, target, amount = read_call(script, body)

    def _pay_upkeep(self, king: Body) -> None:
        world = self.world
        team = world.teams[king.team]
        if team.bank >= world.house_rules.king_upkeep:
            team.bank -= world.house_rules.king_upkeep
            return
        if team.tally.starving_turns == 0 or world.round > team.tally.last_starved + _FAMINE_GAP:
            world.record(Happening.STARVATION, king.team, king.tile, "")
        team.tally.starving_turns += 1
        team.tally.last_starved = world.round
        hurt(world, king, c.STARVATION_DAMAGE, "hunger")

    def _clear_away_the_dead(self) -> None:
        any_died = False
        for body in self.world.bodies:
            if not body.alive:
                self.forget(body.serial)
                any_died = True
        if any_died:
            self.world.bodies = vec[Body]([body for body in self.world.bodies if body.alive])


def _cool_down(body: Body) -> None:
    body.action_cooldown = max(0, body.action_cooldown - c.TURN_LENGTH)
    body.move_cooldown = max(0, body.move_cooldown - c.TURN_LENGTH)
    body.turn_cooldown = max(0, body.turn_cooldown - c.TURN_LENGTH)
