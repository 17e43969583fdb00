"""Rounds and turns."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.call_log import read_call, read_message
from doctrine.games.bc20.rules.controller import Controller
from doctrine.games.bc20.rules.cows import Herd
from doctrine.games.bc20.rules.digest import digest_world
from doctrine.games.bc20.rules.house_rules import HouseRules
from doctrine.games.bc20.rules.layout import Layout
from doctrine.games.bc20.rules.robots import Robot
from doctrine.games.bc20.rules.ruin import destroy, raise_water
from doctrine.games.bc20.rules.scoring import climb_ladder
from doctrine.games.bc20.rules.world import World
from doctrine.kit.battlecode.rules.engine import BaseEngine
from doctrine.kit.sim.floats import float32
from doctrine.kit.sim.log import LogReader


@final
class Engine(BaseEngine):
    """Plays a bc20 game round by round."""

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
        self._herd = Herd(self.world)

    def digest(self) -> i64:
        return digest_world(self.world)

    def is_over(self) -> bool:
        return self.world.ending is not None

    def run_round(self) -> None:
        world = self.world
        world.round += 1
        world.teams[c.TEAM_A].soup += c.INCOME
        world.teams[c.TEAM_B].soup += c.INCOME
        for position in range(len(world.robots)):  # those built meanwhile wait for the next round
            robot = world.robots[position]
            if robot.alive and robot.carried:
                world.air.clear(robot)
            elif robot.alive:
                self._take_turn(robot)
        self._mint_block()
        raise_water(world)
        self._clear_away_the_dead()
        hqs = world.teams[c.TEAM_A].alive[c.HQ] + world.teams[c.TEAM_B].alive[c.HQ]
        if world.ending is None and (hqs < 2 or world.round >= self.round_limit - 1):
            if hqs == 2:
                world.record_round_limit()
            climb_ladder(world)

    def _take_turn(self, robot: Robot) -> None:
        robot.cooldown = float32(robot.cooldown - 1.0) if robot.cooldown > 1.0 else 0.0
        whim = robot.whim
        if whim is None:
            self._ask(robot)
        else:
            self._herd.take_turn(robot, whim)
        if self._produce(robot) or whim is not None:
            self.world.air.renew(robot)
        else:
            self.world.air.clear(robot)
        if robot.doom:
            destroy(self.world, robot, robot.doom)

    def _ask(self, robot: Robot) -> None:
        self._controller._hand_to(robot)
        self.make_calls(self._controller, robot.team, robot.serial)
        self.notes.end_turn(robot.serial, robot.tile)

    def follow(self, script: LogReader) -> None:
        call, target, amount = read_call(script)
        while call != c.END_TURN:
            if call == c.SUBMIT:
                self._controller._submit(read_message(script), amount)
            else:
                self._controller.do(call, target, amount)
            call, target, amount = read_call(script)

    def _produce(self, robot: Robot) -> bool:
        """Let a building make or refine soup, and tell whether it did."""
        if robot.kind == c.VAPORATOR:
            self.world.teams[robot.team].soup += self.world.house_rules.vaporator_yield
            return True
        if not robot.is_building or robot.soup <= 0:
            return False
        refined = min(robot.soup, c.REFINING_RATE)
        robot.soup -= refined
        self.world.teams[robot.team].soup += refined
        return True

    def _mint_block(self) -> None:
        chain = self.world.chain
        first = len(chain.minted)
        chain.mint(self.world.round)
        for index in range(first, len(chain.minted)):
            self.world.teams[chain.minted[index].team].minted += 1

    def _clear_away_the_dead(self) -> None:
        any_died = False
        for robot in self.world.robots:
            if not robot.alive:
                self.forget(robot.serial)
                any_died = True
        if any_died:
            self.world.robots = vec[Robot]([robot for robot in self.world.robots if robot.alive])
