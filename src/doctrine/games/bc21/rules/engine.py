"""Rounds and turns."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body
from doctrine.games.bc21.rules.call_log import read_call
from doctrine.games.bc21.rules.closing import close_round, expire_buffs
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.digest import digest_world
from doctrine.games.bc21.rules.house_rules import OFFICIAL, HouseRules
from doctrine.games.bc21.rules.layout import Layout
from doctrine.games.bc21.rules.scoring import check_end
from doctrine.games.bc21.rules.world import World
from doctrine.kit.battlecode.rules.engine import BaseEngine
from doctrine.kit.sim.log import LogReader


@final
class Engine(BaseEngine):
    """Plays a bc21 game round by round."""

    def __init__(
        self,
        layout: Layout,
        seed: i64,
        round_limit: i64 = c.ROUND_LIMIT,
        house_rules: HouseRules = OFFICIAL,
    ) -> None:
        super().__init__(round_limit)
        self.world = World(layout, seed, house_rules)
        self._controller = Controller(self.world, self.actions, self.notes)

    def digest(self) -> i64:
        return digest_world(self.world)

    def is_over(self) -> bool:
        return self.world.ending is not None

    def run_round(self) -> None:
        world = self.world
        world.round += 1
        expire_buffs(world)
        for position in range(len(world.bodies)):  # those made meanwhile wait for the next round
            body = world.bodies[position]
            if body.alive:
                body.cooldown = body.cooldown - 1.0 if body.cooldown > 1.0 else 0.0
                if body.team != c.NEUTRAL:
                    self._ask(body)
                body.age += 1
        self._clear_away_the_dead()
        close_round(world, self.round_limit)
        if world.ending is None:
            check_end(world, self.round_limit)

    def _ask(self, body: Body) -> None:
        self._controller._hand_to(body)
        self.make_calls(self._controller, body.team, body.serial)
        self.notes.end_turn(body.serial, body.tile)

    def follow(self, script: LogReader) -> None:
        call, target, amount = read_call(script)
        while call != c.END_TURN:
            self._controller.do(call, target, amount)
            call, target, amount = read_call(script)

    def _clear_away_the_dead(self) -> None:
        any_died = False
        for body in self.world.bodies:
            if not body.alive:
                self.forget(body.serial)
                any_died = True
        if any_died:
            self.world.bodies = vec[Body]([body for body in self.world.bodies if body.alive])
