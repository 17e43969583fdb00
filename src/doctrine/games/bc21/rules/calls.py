"""What each call needs and does. `allowed` and `perform` are the one door for all play."""

import math

from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body
from doctrine.games.bc21.rules.events import Happening
from doctrine.games.bc21.rules.speeches import empower
from doctrine.games.bc21.rules.world import World
from doctrine.kit.sim.grid import CENTER as NO_STEP
from doctrine.kit.sim.grid import STEP, distance_squared


def allowed(world: World, body: Body, call: i64, target: i64, amount: i64) -> bool:
    """Judge a call. Its target is a direction, a bid, a flag, an id or a squared radius."""
    if not body.alive:
        return False
    if call == c.MOVE:
        return body.kind != c.CENTER and _can_act_towards(world, body, target)
    if call == c.SET_FLAG:
        return 0 <= target <= c.FLAG_LIMIT
    if call == c.BID:
        return body.kind == c.CENTER and 1 <= target <= body.influence
    if c.BUILD_POLITICIAN <= call <= c.BUILD_MUCKRAKER:
        affordable = body.kind == c.CENTER and 1 <= amount <= body.influence
        return affordable and _can_act_towards(world, body, target)
    if call == c.EMPOWER:
        return body.kind == c.POLITICIAN and body.cooldown < 1.0 and target <= c.SPEECH_REACH
    if call == c.EXPOSE:
        return _can_expose(body, world.body_with(target))
    return call == c.RESIGN


def perform(world: World, body: Body, call: i64, target: i64, amount: i64) -> None:
    """Carry out a call that `allowed` has accepted."""
    if call == c.MOVE:
        _charge(world, body)
        world.relocate(body, body.tile + STEP[target])
    elif call == c.SET_FLAG:
        body.flag = target
    elif call == c.BID:
        world.fund(body, body.bid)
        world.fund(body, -target)
        body.bid = target
    elif call == c.EMPOWER:
        empower(world, body, target)
    elif call == c.EXPOSE:
        _expose(world, body, target)
    elif call == c.RESIGN:
        for comrade in world.bodies:
            if comrade.alive and comrade.team == body.team:
                world.remove(comrade)
    else:
        _build(world, body, call, body.tile + STEP[target], amount)


def _can_act_towards(world: World, body: Body, direction: i64) -> bool:
    is_ready = body.cooldown < 1.0
    return is_ready and 0 <= direction < NO_STEP and world.is_free(body.tile + STEP[direction])


def _charge(world: World, body: Body) -> None:
    passability = world.passability[body.tile]
    body.cooldown += c.COOLDOWN[body.kind] / passability if passability > 0.0 else math.inf


def _build(world: World, center: Body, kind: i64, tile: i64, influence: i64) -> None:
    _charge(world, center)
    world.fund(center, -influence)
    unit = world.create(center.team, kind, tile, influence)
    unit.parent = center.id
    unit.cooldown = c.WARM_UP[kind]
    tally = world.teams[center.team].tally
    tally.built[kind] += 1
    if kind == c.POLITICIAN:
        tally.politician_influence += influence


def _can_expose(muckraker: Body, target: Body | None) -> bool:
    if muckraker.kind != c.MUCKRAKER or muckraker.cooldown >= 1.0 or target is None:
        return False
    in_reach = distance_squared(muckraker.tile, target.tile) <= c.EXPOSE_REACH
    return in_reach and target.kind == c.SLANDERER and target.team != muckraker.team


def _expose(world: World, muckraker: Body, id_: i64) -> None:
    slanderer = world.body_with(id_)
    assert slanderer is not None
    team = world.teams[muckraker.team]
    _charge(world, muckraker)
    team.pending_points += slanderer.influence
    world.remove(slanderer)
    world.show(c.SHOW_EXPOSE, muckraker.team, muckraker.tile, slanderer.tile, slanderer.influence)
    team.tally.exposes += 1
    if team.tally.exposes == 1:
        world.record(Happening.FIRST_EXPOSE, muckraker.team, slanderer.tile, "")
