"""Recipes for bc20: two crowded towns that mine, build, ferry, shoot and bury."""

from random import Random
from typing import Any

from doctrine.games.bc20.maps import DEEP
from doctrine.games.bc20.rules import constants as c
from doctrine.kit.sim.grid import CENTER, STEP, bearing, steps_between
from tools.call_logs.callers import (
    Arguments,
    Recipe,
    Turn,
    call_at_random,
    every_robot,
    resigning,
    targets,
)
from tools.call_logs.log import Setting

_SIDE = 32
_LAST_BUSY_ROUND = 400
_CHANCES = {
    c.BUILD: 0.5,
    c.SHOOT: 0.02,
    c.DEPOSIT_SOUP: 0.1,
    c.MINE: 0.8,
    c.DROP: 0.3,
    c.PICK_UP: 0.1,
    c.DEPOSIT_DIRT: 0.4,
    c.DIG: 0.7,
    c.MOVE: 0.6,
    c.DISINTEGRATE: 0.0002,
}
_MOST_ALIVE = {c.MINER: 4, c.LANDSCAPER: 2}  # and one of each other kind, for a small log


def _arguments(rc: Any, world: Any, random: Random, call: int) -> Arguments:
    ways = range(-1, 10)
    if call == c.MOVE:
        way = bearing(rc.tile, world.teams[rc.team if rc.kind == c.MINER else c.TEAM_B].hq_tile)
        return targets([way, random.choice(ways), random.choice(ways)])
    if call in (c.PICK_UP, c.SHOOT):
        return targets([robot.id for robot in world.robots])
    if call == c.BUILD:
        alive = world.teams[rc.team].alive
        kinds = [kind for kind in range(c.KINDS) if alive[kind] < _MOST_ALIVE.get(kind, 1)]
        return [(way, kind) for way in ways for kind in kinds]
    if call in (c.DIG, c.DEPOSIT_DIRT):
        return targets(_earthworks(rc, world, call))
    return [(way, random.choice([30, c.MINER_LOAD, c.MINER_LOAD])) for way in ways]


def _earthworks(rc: Any, world: Any, call: int) -> list[int]:
    """Dig the ground, and bury any building but an HQ, which would end the game."""
    buildings = {way: world.building_on(rc.tile + step) for way, step in enumerate(STEP)}
    if call == c.DIG:
        return [way for way, building in buildings.items() if building is None]
    victims = [way for way, building in buildings.items() if building and building.kind != c.HQ]
    return victims or (list(buildings) if rc.dirt == c.DIRT_LIMIT[c.LANDSCAPER] else [])


def _bustle(rc: Any, world: Any, random: Random) -> None:
    if rc.round > _LAST_BUSY_ROUND:
        return
    if random.random() < 0.003:
        for _ in range(c.BLOCK_SIZE + 2):  # more than one block holds
            length = c.MESSAGE_LENGTH + random.choice([-1, 1, *[0] * 20])
            rc.submit([rc.round] * length, random.randint(1, 2))
    call_at_random(rc, random, _CHANCES, lambda call: _arguments(rc, world, random, call))


def _besiege(rc: Any, world: Any, random: Random) -> None:
    hq = world.teams[c.TEAM_B].hq_tile
    if rc.kind != c.LANDSCAPER:
        _bustle(rc, world, random)
    elif steps_between(rc.tile, hq) > 1:
        rc.attempt(c.MOVE, (bearing(rc.tile, hq) + random.randint(-2, 2)) % 8)
    elif not rc.attempt(c.DEPOSIT_DIRT, bearing(rc.tile, hq)):
        rc.attempt(c.DIG, CENTER)


def _town(heights: list[int], pond: str, cows: list[int]) -> dict[str, Any]:
    """Make a map that is the same when turned round, with both HQs near its middle."""
    random = Random(0)
    half = [[str(random.choice(heights)) for _ in range(_SIDE)] for _ in range(_SIDE // 2)]
    half[-1][12:15] = [str(heights[0])] * 3  # round an HQ
    half[-5][16] = pond
    rows = half + [row[::-1] for row in reversed(half)]
    return {
        "name": "town",
        "rows": [" ".join(row) for row in rows],
        "hqs": [{"x": 13, "y": 16}, {"x": 18, "y": 15}],
        "cows": [{"x": x, "y": x} for x in cows],
        "soup": [(x, y, 900) for x in (12, 14, 17, 19) for y in range(14, 18)],
    }


def _abyss() -> dict[str, Any]:
    """The gap between the lowest and the highest ground overflows, once either is worked."""
    rows = [["0"] * _SIDE for _ in range(_SIDE)]
    for y in range(13, 19):
        rows[y][11:21] = [str(-DEEP - 1 if x in (11, 20) else DEEP) for x in range(11, 21)]
    return _town([0], "0", cows=[]) | {"rows": [" ".join(row) for row in rows]}


def _recipe(name: str, game_map: dict[str, Any], turn: Turn, seed: int) -> Recipe:
    return Recipe(name, Setting("bc20", game_map, seed, {}), every_robot(turn))


_PASTURE = _town([4] * 12 + [1, 7, 8], "~0", cows=[10, 21])
RECIPES = [
    _recipe("abyss", _abyss(), resigning(_bustle, c.RESIGN, 250), seed=1),
    _recipe("flood", _town([8] * 8 + [1, 2, 3, 4, 5], "~", cows=[]), _bustle, seed=1),
    _recipe("pasture", _PASTURE, resigning(_bustle, c.RESIGN, 350), seed=1),
    _recipe("siege", _town([1], "1", cows=[*range(6), *range(26, 32)]), _besiege, seed=2),
]
