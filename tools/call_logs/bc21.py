"""Recipes for bc21: a crowded campaign, and a long game of saving."""

from random import Random
from typing import Any

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.economy import breakpoints
from doctrine.kit.sim.grid import EAST, NORTH, SOUTH, WEST, bearing, tile_at
from tools.call_logs.callers import (
    Arguments,
    Recipe,
    call_at_random,
    every_robot,
    resigning,
    targets,
)
from tools.call_logs.log import Setting

_SIDE = 20
_MOST_ROBOTS = 10  # of a team, for a small log
_PAYMENT_STEPS = list(breakpoints(1500))
_CHANCES = {
    c.BUILD_SLANDERER: 0.2,
    c.BUILD_MUCKRAKER: 0.1,
    c.BUILD_POLITICIAN: 0.3,
    c.EXPOSE: 0.05,
    c.EMPOWER: 0.05,
    c.MOVE: 0.5,
    c.BID: 0.3,
    c.SET_FLAG: 0.02,
}


def _arguments(rc: Any, world: Any, random: Random, call: int) -> Arguments:
    if call == c.MOVE:
        way = bearing(world.body_with(rc.id).tile, tile_at(10, 10))
        return targets([way, random.randint(-1, 8), random.randint(-1, 8)])
    if call == c.EXPOSE:
        return targets([body.id for body in world.bodies])
    if call == c.EMPOWER:
        return targets([-1, 1, 2, 4, c.SPEECH_REACH, c.SPEECH_REACH + 1])
    if call == c.SET_FLAG:
        return targets([-1, 1, c.FLAG_LIMIT, c.FLAG_LIMIT + 1])
    if call == c.BID:
        return targets([0, 1, 2, 5, rc.influence + 1])
    influence = random.choice(_PAYMENT_STEPS) - random.randint(0, 1)
    return [(way, influence if rc.team_size < _MOST_ROBOTS else 0) for way in range(9)]


def _campaign(rc: Any, world: Any, random: Random) -> None:
    def arguments(call: int) -> Arguments:
        has_spoken = world.body_with(rc.id) is None
        return targets([0]) if has_spoken else _arguments(rc, world, random, call)

    call_at_random(rc, random, _CHANCES, arguments)


def _save(rc: Any, world: Any, random: Random) -> None:
    """Put all into slanderers, which give it back as politicians, until a Center is full."""
    if rc.kind == c.POLITICIAN:
        rc.attempt(c.EMPOWER, 1)
    elif rc.round % 76 == 1:  # each of four places is free again when its turn comes
        way = (NORTH, EAST, SOUTH, WEST)[rc.round // 76 % 4]
        rc.attempt(c.BUILD_SLANDERER, way, rc.influence)


def _map(passabilities: list[float], influence: int) -> dict[str, Any]:
    random = Random(0)
    rows = [[str(random.choice(passabilities)) for _ in range(_SIDE)] for _ in range(_SIDE)]
    rows[9][7] = rows[9][12] = "1"  # under the teams' Centers
    return {
        "name": "ward",
        "origin": (10_000, 20_000),
        "rows": [" ".join(row) for row in rows],
        "centers": [
            {"x": 7, "y": 10, "team": "a", "influence": influence},
            {"x": 12, "y": 10, "team": "b", "influence": influence // 2},
            {"x": 10, "y": 8, "team": "neutral", "influence": 70},
        ],
    }


_ROUGH = _map([1] * 20 + [0.7, 0.3, 0], 20_000)
RECIPES = [
    Recipe(
        "campaign", Setting("bc21", _ROUGH, 1, {}), every_robot(resigning(_campaign, c.RESIGN, 300))
    ),
    Recipe("savings", Setting("bc21", _map([1], 1_000_000), 1, {}), every_robot(_save)),
]
