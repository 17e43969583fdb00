"""Damage, death and traps. They call one another: a death drops a passenger onto a trap."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.rules.bodies import Body
from doctrine.games.bc26.rules.constants import (
    CAT,
    CAT_TRAP,
    CAT_TRAP_STUN,
    KING,
    NO_TRAP,
    NOBODY,
    RAT,
    RAT_TRAP,
    RAT_TRAP_DAMAGE,
    RAT_TRAP_STUN,
    SHOW_DEATH,
    SHOW_TRAP,
    TEAM_A,
    TEAM_B,
)
from doctrine.games.bc26.rules.events import Happening
from doctrine.games.bc26.rules.geometry import footprint
from doctrine.games.bc26.rules.scoring import check_result
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.grid import STEP

_TRAP_KEY_BITS: Final = 16


def hurt(world: World, body: Body, damage: i64, cause: str) -> None:
    body.health -= damage
    if body.health <= 0:
        kill(world, body, cause)


def hurt_cat(world: World, cat: Body, damage: i64, team: i64, cause: str) -> None:
    """Deal damage for which `team` is credited."""
    world.teams[team].cat_damage += max(0, min(damage, cat.health))
    hurt(world, cat, damage, cause)


def kill(world: World, body: Body, cause: str) -> None:
    if not body.alive:
        return
    body.alive = False
    world.count_body(body, -1)
    for offset in footprint(body.kind, body.hand):
        world.clear_ground(body.tile + offset)
        world.clear_air(body.tile + offset)
    passenger = body.passenger
    if passenger is not None:
        put_down(world, passenger, body.tile)
    carrier = body.carrier
    if carrier is not None:
        carrier.passenger = None
    world.add_cheese(body.tile, body.cheese)
    world.show(SHOW_DEATH, body.team, body.tile, body.tile, body.kind)
    _mourn(world, body, cause)


def _mourn(world: World, body: Body, cause: str) -> None:
    if body.kind == RAT:
        world.teams[body.team].tally.rats_lost += 1
    elif body.kind == KING:
        world.teams[body.team].tally.kings_lost += 1
        world.record(Happening.KING_DEATH, body.team, body.tile, cause)
        if world.teams[body.team].king_counter == 0:
            check_result(world)
    else:
        what = Happening.CAT_DEATH if world.cats_alive > 0 else Happening.LAST_CAT_DEATH
        world.record(what, body.team, body.tile, cause)
        if world.cats_alive == 0 and world.traitor == NOBODY:
            check_result(world)


def kill_with_passenger(world: World, body: Body, cause: str) -> None:
    passenger = body.passenger
    if passenger is not None:
        kill(world, passenger, cause)
    kill(world, body, cause)


def put_down(world: World, rat: Body, tile: i64) -> None:
    carrier = rat.carrier
    if carrier is not None:
        carrier.passenger = None
    rat.carrier = None
    rat.carry_left = 0
    rat.since_release = 0
    rat.tile = tile
    world.set_ground(tile, rat)
    spring_traps(world, rat, tile)


def relocate(world: World, body: Body, tile: i64) -> None:
    """Move a body and its passenger, and spring the traps at each new tile."""
    offsets = footprint(body.kind, body.hand)
    for offset in offsets:
        world.clear_ground(body.tile + offset)
    body.tile = tile
    for offset in offsets:
        world.set_ground(tile + offset, body)
    passenger = body.passenger
    if passenger is not None:
        passenger.tile = tile
    for offset in offsets:
        spring_traps(world, body, tile + offset)


def spring_traps(world: World, victim: Body, tile: i64) -> None:
    # The walk goes by position in a list that a dropped passenger can shorten meanwhile.
    position = world.traps_watching[tile] - 1
    traps: list[int] | None = None
    while 0 <= position < world.traps_watching[tile]:
        if traps is None or len(traps) != world.traps_watching[tile]:
            traps = _watching_traps(world, tile)
        key = traps[position] & ((1 << _TRAP_KEY_BITS) - 1)
        _spring(world, victim, key >> 1, key & 1)
        position -= 1


def _watching_traps(world: World, tile: i64) -> list[int]:
    """List the traps on and round a tile, oldest first, each as its serial above its key."""
    traps: list[int] = []
    for offset in STEP:
        for team in (TEAM_A, TEAM_B):
            if world.trap_on(tile + offset, team) != NO_TRAP:
                key: int = 2 * (tile + offset) + team
                traps.append(world.trap_serials[key] << _TRAP_KEY_BITS | key)
    traps.sort()
    return traps


def _spring(world: World, victim: Body, tile: i64, owner: i64) -> None:
    kind = world.trap_on(tile, owner)
    if kind == CAT_TRAP and victim.kind == CAT:
        victim.move_cooldown = CAT_TRAP_STUN
        world.show(SHOW_TRAP, owner, tile, tile, world.house_rules.cat_trap_damage)
        world.remove_trap(tile, owner)
        hurt_cat(world, victim, world.house_rules.cat_trap_damage, owner, "a trap")
    elif kind == RAT_TRAP and victim.kind != CAT and victim.team != owner:
        victim.move_cooldown = RAT_TRAP_STUN
        world.show(SHOW_TRAP, owner, tile, tile, RAT_TRAP_DAMAGE)
        world.backstab(owner, tile, "a rat trap")
        world.remove_trap(tile, owner)
        hurt(world, victim, RAT_TRAP_DAMAGE, "a trap")
