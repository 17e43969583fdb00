"""Lifting, carrying, dropping and throwing rats."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.rules.bodies import NOT_FLYING, Body
from doctrine.games.bc26.rules.constants import (
    CARRY_COOLDOWN,
    CARRY_TURNS,
    FLYER,
    RAT,
    RAT_REACH,
    RELEASE_GRACE,
    SHOW_IMPACT,
    SHOW_THROW,
)
from doctrine.games.bc26.rules.harm import hurt, kill, put_down, spring_traps
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.grid import STEP

_THROW_TURNS: Final = 4
_LANDING_DAMAGE: Final = 10
_LANDING_STUN: Final = 10
_IMPACT_DAMAGE_PER_TURN_LEFT: Final = 8
_FIRST_HOP_DAMAGE: Final = 4
_IMPACT_STUN: Final = 20
_CAT_NAP: Final = 2


def can_lift(world: World, rat: Body, tile: i64) -> bool:
    if rat.kind != RAT or rat.passenger is not None or not rat.ready_to_act():
        return False
    if not world.in_reach(rat, tile, RAT_REACH):
        return False
    target = world.ground[tile]
    if target is None or target is rat or target.kind != RAT:
        return False
    if target.team == rat.team:
        return True
    if target.last_grabber == rat.id and target.since_release < RELEASE_GRACE:
        return False
    return target.health < rat.health or not world.sees(target, rat.tile)


def lift(world: World, rat: Body, tile: i64) -> None:
    target = world.ground[tile]
    assert target is not None
    target.since_release = 0
    target.last_grabber = rat.id
    world.clear_ground(tile)
    dropped = target.passenger
    if dropped is not None:
        put_down(world, dropped, tile)
    _take_aboard(rat, target)
    if target.team != rat.team:
        world.teams[rat.team].tally.rival_lifts += 1
        world.backstab(rat.team, tile, "a ratnapping")
    rat.charge_action(CARRY_COOLDOWN)


def _take_aboard(carrier: Body, passenger: Body) -> None:
    carrier.passenger = passenger
    passenger.carrier = carrier
    passenger.tile = carrier.tile
    passenger.carry_left = CARRY_TURNS


def run_carry_timer(world: World, passenger: Body, carrier: Body) -> None:
    if passenger.carry_left > 0:
        passenger.carry_left -= 1
        return
    way_out = carrier.tile + STEP[passenger.facing]
    if world.is_free(way_out):
        put_down(world, passenger, way_out)
    else:
        carrier.passenger = None
        passenger.carrier = None
        world.set_ground(passenger.tile, passenger)
        _take_aboard(passenger, carrier)


def can_release(world: World, rat: Body, direction: i64) -> bool:
    """Tell whether a passenger can be dropped or thrown that way."""
    return (
        rat.passenger is not None
        and rat.ready_to_act()
        and world.is_free(rat.tile + STEP[direction])
    )


def drop(world: World, rat: Body, direction: i64) -> None:
    passenger = rat.passenger
    assert passenger is not None
    put_down(world, passenger, rat.tile + STEP[direction])
    rat.charge_action(CARRY_COOLDOWN)


def throw(world: World, rat: Body) -> None:
    flyer = rat.passenger
    assert flyer is not None
    world.teams[rat.team].tally.throws += 1
    rat.charge_action(CARRY_COOLDOWN)
    rat.passenger = None
    flyer.carrier = None
    flyer.flight = rat.facing
    flyer.throw_left = _THROW_TURNS
    flyer.thrown_round = world.round
    flyer.thrown_by_team = rat.team
    flyer.carry_left = 0
    flyer.since_release = 0
    _fly_leg(world, flyer)


def continue_flight(world: World, flyer: Body) -> None:
    flyer.throw_left -= 1
    if flyer.throw_left > 0 and flyer.thrown_round != world.round:
        _fly_leg(world, flyer)
    if _in_the_air(flyer) and flyer.throw_left <= 1:
        _come_down(world, flyer, _LANDING_DAMAGE, _LANDING_STUN)


def _in_the_air(flyer: Body) -> bool:
    return flyer.alive and flyer.flight != NOT_FLYING


def _fly_leg(world: World, flyer: Body) -> None:
    origin = flyer.tile
    _hop(world, flyer, _FIRST_HOP_DAMAGE)
    if _in_the_air(flyer):
        _hop(world, flyer, 0)
    world.show(SHOW_THROW, flyer.thrown_by_team, origin, flyer.tile)


def _hop(world: World, flyer: Body, extra_damage: i64) -> None:
    ahead = flyer.tile + STEP[flyer.flight]
    if not world.on_map(ahead):
        _come_down(world, flyer, _LANDING_DAMAGE, _LANDING_STUN)
        return
    if world.is_free(ahead):
        world.clear_air(flyer.tile)
        flyer.tile = ahead
        world.set_air(ahead, flyer)
        return
    damage = _LANDING_DAMAGE + _IMPACT_DAMAGE_PER_TURN_LEFT * flyer.throw_left + extra_damage
    struck = world.ground[ahead]
    if struck is None:
        if world.tiles[ahead] & FLYER:
            world.air[ahead].throw_left = 1
    elif struck.prowl is None:
        if struck.team != flyer.thrown_by_team:
            world.teams[flyer.thrown_by_team].tally.rival_collisions += 1
        hurt(world, struck, damage, "a thrown rat")
    else:
        world.teams[flyer.thrown_by_team].tally.rats_fed_to_cats += 1
        kill(world, flyer, "a cat")
        struck.prowl.sleep = _CAT_NAP
        return
    _come_down(world, flyer, damage, _IMPACT_STUN)


def _come_down(world: World, flyer: Body, damage: i64, stun: i64) -> None:
    flyer.flight = NOT_FLYING
    flyer.throw_left = 0
    flyer.since_release = 0
    world.show(SHOW_IMPACT, flyer.thrown_by_team, flyer.tile, flyer.tile, damage)
    hurt(world, flyer, damage, "a fall")
    world.clear_air(flyer.tile)
    if flyer.alive:
        world.set_ground(flyer.tile, flyer)
        spring_traps(world, flyer, flyer.tile)
    flyer.action_cooldown += stun
    flyer.move_cooldown += stun
    flyer.turn_cooldown += stun
