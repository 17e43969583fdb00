"""Cheese appears round the mines."""

import math
from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.rules.constants import OFF_MAP, WALL
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.grid import STRIDE
from doctrine.kit.sim.symmetry import HORIZONTAL, VERTICAL, mirrored

_QUIET_CHANCE: Final = 0.9900000095367432  # 1 - 0.01 in float32


def run_mines(world: World) -> None:
    for number in range(len(world.mines)):
        age = world.round - world.last_spawn[number]
        if world.mine_random.unit() < 1.0 - math.pow(_QUIET_CHANCE, float(age)):
            _spawn(world, world.mines[number])


def _spawn(world: World, mine: i64) -> None:
    partner = mirrored(mine, world.symmetry, world.width, world.height)
    dx = (world.mine_random.bits(32) & 7) - 4
    dy = (world.mine_random.bits(32) & 7) - 4
    # On mirrored maps the official engine flips the wrong axis, and so must we.
    partner_dx = dx if world.symmetry == VERTICAL else -dx
    partner_dy = dy if world.symmetry == HORIZONTAL else -dy
    drop = mine + dx + dy * STRIDE
    partner_drop = partner + partner_dx + partner_dy * STRIDE
    if (world.tiles[drop] | world.tiles[partner_drop]) & (WALL | OFF_MAP):
        drop = mine
        partner_drop = partner
    world.add_cheese(drop, world.house_rules.mine_yield)
    world.add_cheese(partner_drop, world.house_rules.mine_yield)
    for number in range(len(world.mines)):
        if world.mines[number] in (mine, partner):
            world.last_spawn[number] = world.round
