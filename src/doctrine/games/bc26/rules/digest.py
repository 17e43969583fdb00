"""The hash of all state that the rules define. docs/bc26.md gives its order."""

from mypy_extensions import i64

from doctrine.games.bc26.rules.bodies import Body, Prowl, Team
from doctrine.games.bc26.rules.constants import CAT_TRAP, NOBODY, RAT, RAT_TRAP
from doctrine.games.bc26.rules.geometry import footprint
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.grid import x_of, y_of
from doctrine.kit.sim.hashing import fold


def digest_world(world: World) -> i64:
    state = _fold4(
        world.layout_digest, world.round, world.traitor, world.backstab_round, world.winner
    )
    state = _fold4(
        state, world.ids.issued, world.mine_random.state, world.cat_random.state, world.tiles_digest
    )
    for last_spawn in world.last_spawn:
        state = fold(state, last_spawn)
    for team in world.teams:
        state = _fold_team(state, team)
    for body in world.bodies:
        state = fold(state, _digest_body(world, body))
    return state


def _fold4(state: i64, a: i64, b: i64, c: i64, d: i64) -> i64:
    return fold(fold(fold(fold(state, a), b), c), d)


def _fold_team(state: i64, team: Team) -> i64:
    state = _fold4(state, team.bank, team.cheese_delivered, team.cat_damage, team.rat_counter)
    state = _fold4(state, team.king_counter, team.dirt, team.traps[RAT_TRAP], team.traps[CAT_TRAP])
    for value in team.shared:
        state = fold(state, value)
    return state


def _digest_body(world: World, body: Body) -> i64:
    passenger = body.passenger
    state = _fold4(0, body.id, body.team, body.kind, 1 if body.hand else 0)
    state = _fold4(state, x_of(body.tile), y_of(body.tile), body.facing, slots_held(world, body))
    state = _fold4(state, body.health, body.cheese, body.last_grabber, body.since_release)
    state = _fold4(
        state,
        body.action_cooldown,
        body.move_cooldown,
        body.turn_cooldown,
        NOBODY if passenger is None else passenger.id,
    )
    if not body.on_foot():
        aloft: i64 = 1 if body.is_flying() and world.air.get(body.tile) is body else 0
        state = _fold4(state, body.carry_left, body.flight, body.throw_left, aloft)
    for squeak in body.inbox:
        state = fold(state, squeak.digest)
    prowl = body.prowl
    return state if prowl is None else _fold_prowl(state, prowl)


def _fold_prowl(state: i64, prowl: Prowl) -> i64:
    mode: i64 = 1 if prowl.attacking else 0
    state = _fold4(state, mode, prowl.waypoint, prowl.visited, prowl.attack_turns)
    state = fold(fold(fold(state, prowl.stuck), prowl.sleep), prowl.prey)
    if prowl.prey != NOBODY:
        state = fold(fold(state, x_of(prowl.prey_tile)), y_of(prowl.prey_tile))
    return state


def slots_held(world: World, body: Body) -> i64:
    """Give a bit for each of a body's tiles, in body order, set where the ground slot names it."""
    if body.kind == RAT:
        return 1 if world.ground[body.tile] is body else 0
    held: i64 = 0
    for offset in footprint(body.kind, body.hand):
        held = 2 * held + (1 if world.ground[body.tile + offset] is body else 0)
    return held
