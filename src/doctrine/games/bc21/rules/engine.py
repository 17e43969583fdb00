"""Rounds and turns."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.errors import ReplayError
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body
from doctrine.games.bc21.rules.call_log import read_call
from doctrine.games.bc21.rules.closing import close_round, expire_buffs
from doctrine.games.bc21.rules.controller import Controller, Mind, Party
from doctrine.games.bc21.rules.layout import Layout
from doctrine.games.bc21.rules.scoring import check_end
from doctrine.games.bc21.rules.world import World
from doctrine.sim.log import LogReader, LogWriter
from doctrine.sim.notes import NoteWriter


@final
class Engine:
    def __init__(self, layout: Layout, seed: i64, round_limit: i64 = c.ROUND_LIMIT) -> None:
        self.world = World(layout, seed)
        self.round_limit = round_limit
        self.turns: i64 = 0
        self.actions = LogWriter()
        self.notes = NoteWriter()
        self._controller = Controller(self.world, self.actions, self.notes)
        self._parties = vec[Party]([Party(), Party()])
        self._minds = vec[Mind | None]()  # by the body's serial

    def play_round(self, party_a: Party, party_b: Party) -> None:
        self._parties[c.TEAM_A] = party_a
        self._parties[c.TEAM_B] = party_b
        self._run_round(None)

    def replay_round(self, actions: bytes) -> None:
        script = LogReader(actions)
        self._run_round(script)
        if not script.at_end():
            raise ReplayError("the log holds more turns than there are robots")

    def _run_round(self, script: LogReader | None) -> None:
        world = self.world
        world.round += 1
        expire_buffs(world)
        for position in range(len(world.bodies)):  # those made meanwhile wait for the next round
            body = world.bodies[position]
            if body.alive:
                body.cooldown = body.cooldown - 1.0 if body.cooldown > 1.0 else 0.0
                if body.team != c.NEUTRAL:
                    self._make_calls(body, script)
                body.age += 1
        self._clear_away_the_dead()
        close_round(world, self.round_limit)
        if world.ending is None:
            check_end(world, self.round_limit)

    def _make_calls(self, body: Body, script: LogReader | None) -> None:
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
        while len(self._minds) <= body.serial:
            self._minds = append(self._minds, None)
        mind = self._minds[body.serial]
        if mind is None:
            mind = self._parties[body.team].new_mind(self._controller)
            self._minds[body.serial] = mind
        return mind

    def _clear_away_the_dead(self) -> None:
        bodies = self.world.bodies
        living: i64 = 0
        for body in bodies:
            if body.alive:
                bodies[living] = body
                living += 1
            elif body.serial < len(self._minds):
                self._minds[body.serial] = None
        if living < len(bodies):
            self.world.bodies = bodies[:living]
