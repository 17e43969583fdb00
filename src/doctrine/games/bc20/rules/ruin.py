"""Burial, drowning and the flood. They call one another: a death spills dirt, and dirt kills."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.events import Happening
from doctrine.games.bc20.rules.robots import Robot
from doctrine.games.bc20.rules.world import World
from doctrine.kit.sim.grid import NEIGHBOURS, NOWHERE

BURIAL: Final = "burial"
FLOOD: Final = "the flood"
DROWNING: Final = "drowning"
_HIGHEST_TOLD: Final = 10  # above this the water passes an elevation every few rounds


def pour(world: World, tile: i64, dirt: i64) -> None:
    building = world.building_on(tile)
    if building is None:
        world.raise_tile(tile, dirt)
        if world.is_flooded(tile) and not world.is_below_water(tile):
            world.drain(tile)
        return
    building.dirt += dirt
    if building.dirt >= world.house_rules.dirt_limit(building.kind):
        destroy(world, building, BURIAL)


def destroy(world: World, robot: Robot, cause: str) -> None:
    if not robot.alive:
        return
    robot.alive = False
    del world.by_id[robot.id]
    world.teams[robot.team].alive[robot.kind] -= 1
    if world.ground[robot.tile] is robot:
        world.vacate(robot.tile)
    passenger = robot.passenger
    if passenger is not None and passenger.alive:
        set_down(world, passenger, robot.tile)
        drown_if_wet(world, passenger)
    if robot.dirt > 0:
        pour(world, robot.tile, robot.dirt)
    world.air.clear(robot)
    _mourn(world, robot, cause)


def _mourn(world: World, robot: Robot, cause: str) -> None:
    effect: i64 = c.SHOW_SPLASH if cause in (FLOOD, DROWNING) else c.SHOW_WRECK
    world.show(effect, robot.team, robot.tile, robot.tile, robot.kind)
    if cause == FLOOD:
        world.teams[robot.team].tally.lost_to_flood += 1
    if robot.kind == c.HQ:
        world.record(Happening.HQ_LOST, robot.team, robot.tile, cause)
    elif cause == BURIAL:
        world.record(Happening.BURIAL, robot.team, robot.tile, c.KIND_NAMES[robot.kind])


def set_down(world: World, passenger: Robot, tile: i64) -> None:
    passenger.carried = False
    world.place(passenger, tile)


def drown_if_wet(world: World, robot: Robot) -> None:
    if world.is_flooded(robot.tile):
        destroy(world, robot, DROWNING)


def raise_water(world: World) -> None:
    world.water_level = world.house_rules.level_after(world.round)
    passed = world.house_rules.dry_elevation(world.round - 1)
    if passed < world.house_rules.dry_elevation(world.round) and 0 < passed <= _HIGHEST_TOLD:
        world.record(Happening.HIGH_WATER, c.NEUTRAL, NOWHERE, str(passed))
    for tile in _take_sinking_shore(world):
        world.flood(tile)
        victim = world.ground[tile]
        if victim is not None and victim.kind != c.DRONE:
            destroy(world, victim, FLOOD)


def _take_sinking_shore(world: World) -> vec[i64]:
    """List the tiles that flood now. Those that are low but have no water beside them drop out."""
    shore = world.shore
    sinking = vec[i64]()
    kept: i64 = 0
    for tile in shore:
        if not world.is_flooded(tile) and not world.is_below_water(tile):
            shore[kept] = tile
            kept += 1
            continue
        world.on_shore[tile] = False
        if not world.is_flooded(tile) and _touches_water(world, tile):
            sinking = append(sinking, tile)
    if kept < len(shore):
        world.shore = shore[:kept]
    return sinking


def _touches_water(world: World, tile: i64) -> bool:
    for offset in NEIGHBOURS:
        if world.is_flooded(tile + offset):
            return True
    return False
