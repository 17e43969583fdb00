"""What each call needs and does. `allowed` and `perform` are the one door for all play."""

import math
from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.bodies import Body, Squeak
from doctrine.games.bc26.rules.carrying import can_lift, can_release, drop, lift, throw
from doctrine.games.bc26.rules.crowning import become_king, can_become_king
from doctrine.games.bc26.rules.events import Ending
from doctrine.games.bc26.rules.geometry import EARSHOT, footprint
from doctrine.games.bc26.rules.harm import hurt, hurt_cat, kill, relocate
from doctrine.games.bc26.rules.scoring import declare
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.crowd import ALL_LAYERS
from doctrine.kit.sim.grid import CENTER, STEP

_INT32: Final = 1 << 31


def allowed(world: World, body: Body, call: i64, target: i64, amount: i64) -> bool:
    """Judge a call. Its target is a direction, a tile or a slot of the shared array."""
    if not body.alive or body.disintegrating:
        return False
    if call == c.MOVE:
        return 0 <= target <= CENTER and _can_move(world, body, target)
    if call == c.TURN:
        return 0 <= target < CENTER and body.ready_to_turn()
    if call == c.BITE:
        return _can_bite(world, body, target, amount)
    if call == c.BUILD_RAT:
        return _can_build_rat(world, body, target)
    if call == c.PICK_UP_CHEESE:
        return _can_pick_up_cheese(world, body, target)
    if call == c.TRANSFER_CHEESE:
        return _can_transfer_cheese(world, body, target, amount)
    if call == c.REMOVE_DIRT:
        return _can_remove_dirt(world, body, target)
    if call == c.PLACE_DIRT:
        return _can_place_dirt(world, body, target)
    if call in (c.PLACE_RAT_TRAP, c.PLACE_CAT_TRAP):
        return _can_place_trap(world, body, target, _trap_kind(call))
    if call in (c.REMOVE_RAT_TRAP, c.REMOVE_CAT_TRAP):
        return _reaches(world, body, target) and world.trap_on(target, body.team) == _trap_kind(
            call
        )
    if call == c.LIFT:
        return can_lift(world, body, target)
    if call == c.DROP:
        return 0 <= target <= CENTER and can_release(world, body, target)
    if call == c.THROW:
        return can_release(world, body, body.facing)
    if call == c.BECOME_KING:
        return can_become_king(world, body)
    if call == c.SQUEAK:
        return not body.squeaked and -_INT32 <= amount < _INT32
    if call == c.WRITE_SHARED:
        return body.kind == c.KING and 0 <= target < c.SHARED_SLOTS and 0 <= amount <= c.SHARED_MAX
    return call in (c.DISINTEGRATE, c.RESIGN)


def perform(world: World, body: Body, call: i64, target: i64, amount: i64) -> None:
    """Carry out a call that `allowed` has accepted."""
    if call == c.MOVE:
        _move(world, body, target)
    elif call == c.TURN:
        body.facing = target
        body.turn_cooldown += c.TURN_LENGTH
    elif call == c.BITE:
        _bite(world, body, target, amount)
    elif call == c.BUILD_RAT:
        _build_rat(world, body, target)
    elif call == c.PICK_UP_CHEESE:
        _pick_up_cheese(world, body, target, amount)
    elif call == c.TRANSFER_CHEESE:
        body.cheese -= amount
        world.show(c.SHOW_DELIVERY, body.team, body.tile, target, amount)
        _deliver(world, body, amount)
        body.charge_action(c.ACTION_COOLDOWN)
    elif call == c.REMOVE_DIRT:
        _remove_dirt(world, body, target)
    elif call == c.PLACE_DIRT:
        _place_dirt(world, body, target)
    elif call in (c.PLACE_RAT_TRAP, c.PLACE_CAT_TRAP):
        _place_trap(world, body, target, _trap_kind(call))
    elif call in (c.REMOVE_RAT_TRAP, c.REMOVE_CAT_TRAP):
        world.remove_trap(target, body.team)
    elif call == c.LIFT:
        lift(world, body, target)
    elif call == c.DROP:
        drop(world, body, target)
    elif call == c.THROW:
        throw(world, body)
    elif call == c.BECOME_KING:
        become_king(world, body)
    elif call == c.SQUEAK:
        _squeak(world, body, amount)
    elif call == c.WRITE_SHARED:
        world.teams[body.team].shared[target] = amount
    elif call == c.DISINTEGRATE:
        body.disintegrating = True
    else:
        _resign(world, body.team)


def _reaches(world: World, body: Body, tile: i64) -> bool:
    return world.in_reach(body, tile, c.RAT_REACH if body.kind == c.RAT else c.KING_REACH)


def _can_act_on(world: World, body: Body, tile: i64) -> bool:
    return body.ready_to_act() and _reaches(world, body, tile)


def _can_move(world: World, body: Body, direction: i64) -> bool:
    if not body.ready_to_move():
        return False
    destination = body.tile + STEP[direction]
    if body.kind == c.RAT and world.is_free(destination):
        return True
    for offset in footprint(body.kind, body.hand):
        tile = destination + offset
        if not world.is_free(tile) and not (world.is_open(tile) and world.ground[tile] is body):
            return False
    return True


def _move(world: World, body: Body, direction: i64) -> None:
    relocate(world, body, body.tile + STEP[direction])
    if body.kind == c.KING:
        body.charge_move(c.KING_STEP_COOLDOWN)
    else:
        body.charge_move(c.FORWARD_COOLDOWN if direction == body.facing else c.SIDESTEP_COOLDOWN)


def _can_bite(world: World, body: Body, tile: i64, cheese: i64) -> bool:
    if not _can_act_on(world, body, tile) or tile == body.tile or not world.is_open(tile):
        return False
    victim = world.ground[tile]
    return victim is not None and victim.team != body.team and 0 <= cheese <= world.funds(body)


def _bite(world: World, body: Body, tile: i64, cheese: i64) -> None:
    victim = world.ground[tile]
    assert victim is not None
    body.charge_action(c.ACTION_COOLDOWN)
    world.pay(body, cheese)
    damage: i64 = c.BITE_DAMAGE + math.ceil(math.sqrt(float(cheese)))
    world.show(c.SHOW_BITE, body.team, body.tile, tile, damage)
    if victim.kind == c.CAT:
        hurt_cat(world, victim, damage, body.team, "a bite")
    else:
        world.teams[body.team].tally.rival_bites += 1
        hurt(world, victim, damage, "a bite")
        world.backstab(body.team, tile, "a bite")


def _can_build_rat(world: World, king: Body, tile: i64) -> bool:
    team = world.teams[king.team]
    return (
        king.kind == c.KING
        and _can_act_on(world, king, tile)
        and world.is_free(tile)
        and team.bank >= team.rat_price()
    )


def _build_rat(world: World, king: Body, tile: i64) -> None:
    team = world.teams[king.team]
    team.bank -= team.rat_price()
    team.tally.rats_built += 1
    king.charge_action(c.ACTION_COOLDOWN)
    world.add_body(Body(world.ids.take(), king.team, c.RAT, tile, king.facing, king.hand))


def _can_pick_up_cheese(world: World, body: Body, tile: i64) -> bool:
    return (
        world.in_reach(body, tile, c.PICK_UP_REACH)
        and world.cheese_on(tile) > 0
        and not body.is_flying()
    )


def _pick_up_cheese(world: World, body: Body, tile: i64, wanted: i64) -> None:
    amount = max(0, min(wanted, world.cheese_on(tile)))
    world.add_cheese(tile, -amount)
    if body.kind == c.KING:
        _deliver(world, body, amount)
    else:
        body.cheese += amount


def _deliver(world: World, body: Body, amount: i64) -> None:
    team = world.teams[body.team]
    team.bank += amount
    team.cheese_delivered += amount


def _can_transfer_cheese(world: World, rat: Body, tile: i64, amount: i64) -> bool:
    if not (1 <= amount <= rat.cheese and rat.ready_to_act()):
        return False
    if not world.in_reach(rat, tile, c.TRANSFER_REACH):
        return False
    king = world.ground[tile]
    return king is not None and king.kind == c.KING and king.team == rat.team


def _can_remove_dirt(world: World, body: Body, tile: i64) -> bool:
    return (
        _can_act_on(world, body, tile)
        and world.tiles[tile] & c.DIRT != 0
        and world.funds(body) >= c.DIG_PRICE
    )


def _remove_dirt(world: World, body: Body, tile: i64) -> None:
    world.set_dirt(tile, False)
    world.teams[body.team].dirt += 1
    world.teams[body.team].tally.dirt_dug += 1
    world.pay(body, c.DIG_PRICE)
    body.charge_action(c.DIRT_COOLDOWN)


def _can_place_dirt(world: World, body: Body, tile: i64) -> bool:
    return (
        _can_act_on(world, body, tile)
        and world.teams[body.team].dirt > 0
        and world.tiles[tile] & (c.WALL | c.DIRT | c.MINE | c.OCCUPIED) == 0
    )


def _place_dirt(world: World, body: Body, tile: i64) -> None:
    world.set_dirt(tile, True)
    world.teams[body.team].dirt -= 1
    world.teams[body.team].tally.dirt_placed += 1
    body.charge_action(c.DIRT_COOLDOWN)


def _trap_kind(call: i64) -> i64:
    return c.RAT_TRAP if call in (c.PLACE_RAT_TRAP, c.REMOVE_RAT_TRAP) else c.CAT_TRAP


def _can_place_trap(world: World, body: Body, tile: i64, kind: i64) -> bool:
    if not _can_act_on(world, body, tile) or not world.is_free(tile):
        return False
    if world.tiles[tile] & c.MINE or world.trap_on(tile, body.team) != c.NO_TRAP:
        return False
    standing = world.teams[body.team].traps[kind]
    if kind == c.RAT_TRAP:
        return standing < c.RAT_TRAP_LIMIT and world.funds(body) >= world.house_rules.rat_trap_price
    if world.traitor != c.NOBODY and (
        world.traitor == body.team or world.round > world.backstab_round + c.CAT_TRAP_GRACE
    ):
        return False
    return standing < c.CAT_TRAP_LIMIT and world.funds(body) >= c.CAT_TRAP_PRICE


def _place_trap(world: World, body: Body, tile: i64, kind: i64) -> None:
    tally = world.teams[body.team].tally
    if kind == c.RAT_TRAP:
        body.charge_action(c.RAT_TRAP_COOLDOWN)
        world.pay(body, world.house_rules.rat_trap_price)
        tally.rat_traps_laid += 1
    else:
        body.charge_action(c.CAT_TRAP_COOLDOWN)
        world.pay(body, c.CAT_TRAP_PRICE)
        tally.cat_traps_laid += 1
    world.ids.take()
    world.add_trap(tile, body.team, kind)


def _squeak(world: World, sender: Body, content: i64) -> None:
    sender.squeaked = True
    squeak = Squeak(content, sender.id, world.round, sender.tile)
    world.listings += 1
    sender.listed_in = world.listings
    for index in range(world.crowd.scan(sender.tile, EARSHOT, ALL_LAYERS, 0, world.found)):
        listener = world.ground[world.found[index]]
        if listener is not None and listener.listed_in != world.listings:
            listener.listed_in = world.listings
            if listener.team in (sender.team, c.NEUTRAL):
                listener.inbox.append(squeak)


def _resign(world: World, team: i64) -> None:
    for body in world.bodies:
        if body.team == team:
            kill(world, body, "resignation")
    world.deciding_totals = None
    declare(world, 1 - team, Ending.RESIGNATION)
