"""The hash of all state that the rules define. docs/bc21.md gives the order."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body
from doctrine.games.bc21.rules.world import World
from doctrine.kit.sim.hashing import fold

_COOLDOWN_SCALE: Final = 4503599627370496.0  # 2 ** 52, which makes any cooldown whole
_LONGEST_COOLDOWN: Final = 2000.0  # a longer one outlasts any game


def digest_world(world: World) -> i64:
    state = fold(fold(fold(world.layout_digest, world.round), world.seed), world.ids.issued)
    for side in (c.TEAM_A, c.TEAM_B):
        team = world.teams[side]
        state = fold(fold(state, team.votes), len(team.buffs))
        for expiry, points in team.buffs:
            state = fold(fold(state, expiry), points)
    for body in world.bodies:
        state = fold(state, _digest_body(body))
    return fold(state, world.winner)


def _digest_body(body: Body) -> i64:
    state = fold(fold(fold(0, body.id), c.KINDS * body.team + body.kind), body.place)
    state = fold(fold(fold(state, body.influence), body.conviction), body.flag)
    state = fold(state, i64(min(body.cooldown, _LONGEST_COOLDOWN) * _COOLDOWN_SCALE))
    return fold(fold(state, body.age), body.parent)
