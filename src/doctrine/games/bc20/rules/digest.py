"""The hash of all state that the rules define. docs/bc20.md gives the order."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.robots import Robot
from doctrine.games.bc20.rules.world import World
from doctrine.kit.sim.grid import NOWHERE, x_of, y_of
from doctrine.kit.sim.hashing import fold

_COOLDOWN_SCALE: Final = 16777216.0  # 2 ** 24, which makes any cooldown whole


def digest_world(world: World) -> i64:
    state = fold(fold(fold(0, world.round), world.seed), world.tiles_digest)
    state = fold(fold(state, world.air.global_pollution), world.air.factors_digest)
    state = fold(fold(fold(state, world.chain.digest), world.chain.ids.state), world.ids.issued)
    for side in (c.TEAM_A, c.TEAM_B):
        state = fold(fold(state, world.teams[side].soup), world.teams[side].minted)
    for robot in world.robots:
        state = fold(state, _digest_robot(robot))
    return fold(state, world.winner)


def _digest_robot(robot: Robot) -> i64:
    state = _fold_tile(fold(fold(fold(0, robot.id), robot.team), robot.kind), robot.tile)
    state = fold(fold(fold(state, i64(robot.cooldown * _COOLDOWN_SCALE)), robot.soup), robot.dirt)
    passenger = robot.passenger
    state = fold(state, c.NOBODY if passenger is None else passenger.id)
    if robot.effect_tile != NOWHERE:
        state = _fold_tile(state, robot.effect_tile)
    whim = robot.whim
    return state if whim is None else fold(state, whim.state)


def _fold_tile(state: i64, tile: i64) -> i64:
    return fold(fold(state, x_of(tile)), y_of(tile))
