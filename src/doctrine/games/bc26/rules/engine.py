"""Rounds and turns."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.errors import ReplayError
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.bodies import Body
from doctrine.games.bc26.rules.call_log import read_call
from doctrine.games.bc26.rules.carrying import continue_flight, run_carry_timer
from doctrine.games.bc26.rules.cats import Cats
from doctrine.games.bc26.rules.controller import Clan, Controller, Mind
from doctrine.games.bc26.rules.events import Happening
from doctrine.games.bc26.rules.harm import hurt, kill
from doctrine.games.bc26.rules.layout import Layout
from doctrine.games.bc26.rules.mines import run_mines
from doctrine.games.bc26.rules.scoring import climb_ladder
from doctrine.games.bc26.rules.world import World
from doctrine.sim.grid import NOWHERE
from doctrine.sim.log import LogReader, LogWriter
from doctrine.sim.notes import NoteWriter

_FAMINE_GAP: Final = 100  # fed rounds after which starving is news again


@final
class Engine:
    def __init__(self, layout: Layout, seed: i64, round_limit: i64 = c.ROUND_LIMIT) -> None:
        self.world = World(layout, seed)
        self.round_limit = round_limit
        self.turns: i64 = 0
        self.actions = LogWriter()
        self.notes = NoteWriter()
        self._controller = Controller(self.world, self.actions, self.notes)
        self._cats = Cats(self.world)
        self._clans = vec[Clan]([Clan(), Clan()])
        self._minds = vec[Mind | None]()  # by the body's serial
        self._script: LogReader | None = None

    def play_round(self, clan_a: Clan, clan_b: Clan) -> None:
        self._clans[c.TEAM_A] = clan_a
        self._clans[c.TEAM_B] = clan_b
        self._script = None
        self._run_round()

    def replay_round(self, actions: bytes) -> None:
        script = LogReader(actions)
        self._script = script
        self._run_round()
        if not script.at_end():
            raise ReplayError("the log holds more turns than there are rats")

    def _run_round(self) -> None:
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
            world.record(Happening.ROUND_LIMIT, c.NEUTRAL, NOWHERE, "")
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
            self._make_calls(body)
        if body.on_foot() and body.since_release < c.RELEASE_GRACE:
            body.since_release += 1
        if body.kind == c.KING and world.teams[body.team].king_counter > 0:
            self._pay_upkeep(body)
        if prowl is not None:
            self._cats.take_turn(body, prowl)
        if body.disintegrating:
            kill(world, body, "disintegration")

    def _make_calls(self, body: Body) -> None:
        self.turns += 1
        body.squeaked = False
        self._controller._hand_to(body)
        script = self._script
        if script is None:
            self._mind_of(body).take_turn(self._controller)
            self.notes.end_turn(body.serial, body.tile)
        else:
            call, target, amount = read_call(script, body)
            while call != c.END_TURN:
                self._controller.do(call, target, amount)
                call, target, amount = read_call(script, body)
        self.actions.write(c.END_TURN)

    def _mind_of(self, body: Body) -> Mind:
        while len(self._minds) <= body.serial:
            self._minds = append(self._minds, None)
        mind = self._minds[body.serial]
        if mind is None:
            mind = self._clans[body.team].new_mind(self._controller)
            self._minds[body.serial] = mind
        return mind

    def _pay_upkeep(self, king: Body) -> None:
        world = self.world
        team = world.teams[king.team]
        if team.bank >= c.KING_UPKEEP:
            team.bank -= c.KING_UPKEEP
            return
        if team.tally.starving_turns == 0 or world.round > team.tally.last_starved + _FAMINE_GAP:
            world.record(Happening.STARVATION, king.team, king.tile, "")
        team.tally.starving_turns += 1
        team.tally.last_starved = world.round
        hurt(world, king, c.STARVATION_DAMAGE, "hunger")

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


def _cool_down(body: Body) -> None:
    body.action_cooldown = max(0, body.action_cooldown - c.TURN_LENGTH)
    body.move_cooldown = max(0, body.move_cooldown - c.TURN_LENGTH)
    body.turn_cooldown = max(0, body.turn_cooldown - c.TURN_LENGTH)
