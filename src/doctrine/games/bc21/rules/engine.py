"""Rounds and turns."""

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body
from doctrine.games.bc21.rules.call_log import read_call
from doctrine.games.bc21.rules.closing import close_round, expire_buffs
from doctrine.games.bc21.rules.controller import Controller, Mind, Party
from doctrine.games.bc21.rules.layout import Layout
from doctrine.games.bc21.rules.scoring import check_end
from doctrine.games.bc21.rules.world import World
from doctrine.kit.battlecode.rules.engine import RoundEngine


@final
class Engine(RoundEngine):
    def __init__(self, layout: Layout, seed: i64, round_limit: i64 = c.ROUND_LIMIT) -> None:
        super().__init__(round_limit)
        self.world = World(layout, seed)
        self._controller = Controller(self.world, self.actions, self.notes)
        self._parties = vec[Party]([Party(), Party()])

    def play_round(self, party_a: Party, party_b: Party) -> None:
        self._parties[c.TEAM_A] = party_a
        self._parties[c.TEAM_B] = party_b
        self.run_round()

    def run_round(self) -> None:
        world = self.world
        world.round += 1
        expire_buffs(world)
        for position in range(len(world.bodies)):  # those made meanwhile wait for the next round
            body = world.bodies[position]
            if body.alive:
                body.cooldown = body.cooldown - 1.0 if body.cooldown > 1.0 else 0.0
                if body.team != c.NEUTRAL:
                    self._make_calls(body)
                body.age += 1
        self._clear_away_the_dead()
        close_round(world, self.round_limit)
        if world.ending is None:
            check_end(world, self.round_limit)

    def _make_calls(self, body: Body) -> None:
        script = self.script
        self.turns += 1
        self._controller._hand_to(body)
        if script is None:
            self._mind_of(body).take_turn(self._controller)
            self.notes.end_turn(body.serial, body.tile)
        else:
            call, target, amount = read_call(script)
            while call != c.END_TURN:
                self._controller.do(call, target, amount)
                call, target, amount = read_call(script)
        self.actions.write(c.END_TURN)

    def _mind_of(self, body: Body) -> Mind:
        mind = self.mind_at(body.serial)
        if mind is None:
            mind = self._parties[body.team].new_mind(self._controller)
            self.keep_mind(body.serial, mind)
        return cast(Mind, mind)

    def _clear_away_the_dead(self) -> None:
        for body in self.world.bodies:
            if not body.alive:
                self.keep_mind(body.serial, None)
        self.world.bodies = vec[Body]([body for body in self.world.bodies if body.alive])
