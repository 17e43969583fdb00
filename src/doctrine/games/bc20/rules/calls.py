"""What each call needs and does. `allowed` and `perform` are the one door for all actions."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.events import Happening
from doctrine.games.bc20.rules.robots import Robot
from doctrine.games.bc20.rules.ruin import DROWNING, destroy, drown_if_wet, pour, set_down
from doctrine.games.bc20.rules.world import World
from doctrine.kit.sim.floats import int32
from doctrine.kit.sim.grid import CENTER, STEP, distance_squared

_INT32_MIN: Final = -(1 << 31)


def allowed(world: World, robot: Robot, call: i64, target: i64, amount: i64) -> bool:
    """Judge a call. Its target is a direction or an id; a build's amount is the kind to build."""
    if not robot.alive or robot.doom:
        return False
    if call in (c.DISINTEGRATE, c.RESIGN):
        return True
    if robot.cooldown >= 1.0:
        return False
    if call == c.PICK_UP:
        return _can_pick_up(robot, world.by_id.get(target))
    if call == c.SHOOT:
        return _can_shoot(robot, world.by_id.get(target))
    if not 0 <= target <= CENTER or not world.on_map(robot.tile + STEP[target]):
        return False
    return _allowed_on(world, robot, call, robot.tile + STEP[target], amount)


def _allowed_on(world: World, robot: Robot, call: i64, tile: i64, amount: i64) -> bool:
    if call == c.MOVE:
        if robot.is_building or not _is_vacant(world, robot, tile):
            return False
        return robot.kind == c.DRONE or _can_climb(world, robot.tile, tile)
    if call == c.DIG:
        building = world.building_on(tile)
        has_room = robot.kind == c.LANDSCAPER and robot.dirt < c.DIRT_LIMIT[c.LANDSCAPER]
        return has_room and (building is None or building.dirt > 0)
    if call == c.DEPOSIT_DIRT:
        return robot.kind == c.LANDSCAPER and robot.dirt > 0
    if call == c.MINE:
        return robot.kind == c.MINER and robot.soup < c.MINER_LOAD and world.soup[tile] > 0
    if call == c.DEPOSIT_SOUP:
        building = world.building_on(tile)
        if robot.kind != c.MINER or robot.soup <= 0 or amount != int32(amount):
            return False
        return building is not None and building.kind in (c.HQ, c.REFINERY)
    if call == c.BUILD:
        return _can_build(world, robot, amount, tile)
    return call == c.DROP and robot.passenger is not None and _is_vacant(world, robot, tile)


def perform(world: World, robot: Robot, call: i64, target: i64, amount: i64) -> None:
    """Carry out a call that `allowed` has accepted."""
    if call == c.PICK_UP:
        _pick_up(world, robot, world.by_id[target])
    elif call == c.SHOOT:
        _shoot(world, robot, world.by_id[target])
    elif call == c.DISINTEGRATE:
        robot.doom = "disintegration"
    elif call == c.RESIGN:
        for comrade in world.robots:
            if comrade.team == robot.team:
                destroy(world, comrade, "resignation")
    elif call == c.MOVE and robot.kind != c.DRONE and world.is_flooded(robot.tile + STEP[target]):
        robot.doom = DROWNING
    else:
        world.air.charge(robot)
        _perform_on(world, robot, call, robot.tile + STEP[target], amount)


def _perform_on(world: World, robot: Robot, call: i64, tile: i64, amount: i64) -> None:
    if call == c.MOVE:
        _move(world, robot, tile)
    elif call == c.DIG:
        _dig(world, robot, tile)
    elif call == c.DEPOSIT_DIRT:
        _deposit_dirt(world, robot, tile)
    elif call == c.MINE:
        _mine(world, robot, tile)
    elif call == c.DEPOSIT_SOUP:
        _deposit_soup(world, robot, tile, min(amount, robot.soup))
    elif call == c.BUILD:
        _build(world, robot.team, amount, tile)
    else:
        _drop(world, robot, tile)


def can_submit(world: World, robot: Robot, message: vec[i64], fee: i64) -> bool:
    if not robot.alive or robot.doom or len(message) != c.MESSAGE_LENGTH:
        return False
    for word in message:
        if word != int32(word):
            return False
    return 1 <= fee <= world.teams[robot.team].soup


def submit(world: World, robot: Robot, message: vec[i64], fee: i64) -> None:
    world.teams[robot.team].soup -= fee
    world.chain.submit(message, fee, robot.team)


def _is_vacant(world: World, robot: Robot, tile: i64) -> bool:
    if world.tiles[tile] & c.OCCUPIED:
        return False
    return distance_squared(robot.tile, tile) <= world.air.sight(robot)


def _can_climb(world: World, origin: i64, tile: i64) -> bool:
    gap = int32(world.elevation(origin) - world.elevation(tile))
    return abs(gap) <= c.CLIMB or gap == _INT32_MIN  # whose absolute value wraps


def _move(world: World, robot: Robot, tile: i64) -> None:
    world.vacate(robot.tile)
    world.place(robot, tile)
    passenger = robot.passenger
    if passenger is not None:
        passenger.tile = tile


def _can_build(world: World, robot: Robot, kind: i64, tile: i64) -> bool:
    if not 0 <= kind < c.KINDS or c.BUILDER[kind] != robot.kind:
        return False
    if world.teams[robot.team].soup < world.house_rules.cost(kind) or not _is_vacant(
        world, robot, tile
    ):
        return False
    return kind == c.DRONE or (not world.is_flooded(tile) and _can_climb(world, robot.tile, tile))


def _build(world: World, side: i64, kind: i64, tile: i64) -> None:
    team = world.teams[side]
    team.soup -= world.house_rules.cost(kind)
    robot = Robot(world.ids.take(), side, kind, tile)
    robot.cooldown = float(c.WARM_UP)
    world.add_robot(robot)
    team.tally.built[kind] += 1
    if team.tally.built[kind] == 1 and robot.is_building:
        world.record(Happening.FIRST_BUILD, side, tile, c.KIND_NAMES[kind])


def _mine(world: World, miner: Robot, tile: i64) -> None:
    amount = min(
        min(world.house_rules.mining_rate, world.soup[tile]), int32(c.MINER_LOAD - miner.soup)
    )
    world.set_soup(tile, max(0, int32(world.soup[tile] - amount)))
    miner.soup = int32(miner.soup + amount)
    world.teams[miner.team].tally.soup_mined += amount
    world.show(c.SHOW_MINING, miner.team, miner.tile, tile)


def _deposit_soup(world: World, miner: Robot, tile: i64, amount: i64) -> None:
    depot = world.ground[tile]
    assert depot is not None
    miner.soup = int32(miner.soup - amount)
    depot.soup = int32(depot.soup + amount)


def _dig(world: World, landscaper: Robot, tile: i64) -> None:
    landscaper.dirt += 1
    building = world.building_on(tile)
    if building is None:
        world.raise_tile(tile, -1)
    else:
        building.dirt -= 1


def _deposit_dirt(world: World, landscaper: Robot, tile: i64) -> None:
    landscaper.dirt -= 1
    tally = world.teams[landscaper.team].tally
    tally.dirt_placed += 1
    building = world.building_on(tile)
    effect: i64 = c.SHOW_EARTHWORK if building is None else c.SHOW_BURYING
    world.show(effect, landscaper.team, landscaper.tile, tile)
    is_rivals = building is not None and building.team != landscaper.team
    if is_rivals and building is not None and building.kind == c.HQ:
        tally.dirt_on_rival_hq += 1
        if tally.siege_round == 0:
            tally.siege_round = world.round
            world.record(Happening.SIEGE, landscaper.team, tile, "")
    pour(world, tile, 1)
    if is_rivals and world.building_on(tile) is None:
        tally.buildings_buried += 1


def _can_pick_up(drone: Robot, unit: Robot | None) -> bool:
    if drone.kind != c.DRONE or drone.passenger is not None or unit is None or unit.carried:
        return False
    return (
        c.can_be_carried(unit.kind) and distance_squared(drone.tile, unit.tile) <= c.PICK_UP_REACH
    )


def _pick_up(world: World, drone: Robot, unit: Robot) -> None:
    if unit.team != drone.team:
        world.show(c.SHOW_SNATCH, drone.team, drone.tile, unit.tile)
    world.vacate(unit.tile)
    unit.tile = drone.tile
    unit.carried = True
    drone.passenger = unit
    world.air.charge(drone)


def _drop(world: World, drone: Robot, tile: i64) -> None:
    passenger = drone.passenger
    assert passenger is not None
    drone.passenger = None
    set_down(world, passenger, tile)
    drown_if_wet(world, passenger)
    tally = world.teams[drone.team].tally
    if passenger.team == drone.team:
        tally.units_ferried += 1
    elif passenger.team != c.NEUTRAL and not passenger.alive:
        tally.rivals_drowned += 1
        if tally.rivals_drowned == 1:
            world.record(Happening.FIRST_DROWNING, drone.team, tile, c.KIND_NAMES[passenger.kind])


def _can_shoot(gun: Robot, drone: Robot | None) -> bool:
    if gun.kind not in (c.HQ, c.NET_GUN) or drone is None or drone.kind != c.DRONE:
        return False
    return distance_squared(gun.tile, drone.tile) <= c.GUN_REACH


def _shoot(world: World, gun: Robot, drone: Robot) -> None:
    world.show(c.SHOW_SHOT, gun.team, gun.tile, drone.tile)
    if drone.team != gun.team:
        world.teams[gun.team].tally.drones_shot += 1
    destroy(world, drone, "a net")
    world.air.charge(gun)
