"""What the HQ makes of the ground in its sight, in round 1. Its bulletins tell the team."""

from mypy_extensions import i64

from doctrine.games.bc20.chassis.habits import Habits
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.sim.grid import (
    EAST,
    NEIGHBOURS,
    NORTH,
    NOWHERE,
    SOUTH,
    STEP,
    WEST,
    steps_between,
    x_of,
    y_of,
)


def rim(rc: Controller, habits: Habits, highest: i64) -> i64:
    """Give the lowest elevation at which a way leads from here to water, or out of sight."""
    floor = max(0, min(rc.sense_tile(rc.tile) >> c.ELEVATION_SHIFT, highest))
    is_wary = floor >= habits.lowest_open_ground
    for level in range(floor, habits.trusted_rim):
        basin: list[int] = [rc.tile]
        for tile in basin:
            for offset in NEIGHBOURS:
                word = rc.sense_tile(tile + offset)
                if word & c.FLOODED or (is_wary and word == c.UNSEEN and rc.on_map(tile + offset)):
                    return level
                is_low = word != c.UNSEEN and word >> c.ELEVATION_SHIFT <= level
                if is_low and tile + offset not in basin:
                    basin.append(tile + offset)
    return max(floor, habits.trusted_rim)


def waste_percent(rc: Controller, habits: Habits) -> i64:
    """Give the share of the ground that is too high or too deep to join the lattice."""
    tiles: i64 = 0
    waste: i64 = 0
    for offset in disc(rc.sight):
        if rc.on_map(rc.tile + offset):
            tiles += 1
            if _unevenness(rc, rc.tile + offset) > habits.deepest_cut:
                waste += 1
    return min(habits.most_waste_percent, 100 * waste // tiles)


def best_door(rc: Controller, habits: Habits) -> i64:
    """Pick the side of the HQ with the most even ground, and then the one nearest the middle."""
    best = NOWHERE
    least: i64 = 1 << 40
    for side in (NORTH, EAST, SOUTH, WEST):
        door = rc.tile + STEP[side]
        work: i64 = 0
        for offset in STEP:
            if offset == 0 or steps_between(rc.tile, door + offset) == 2:
                work += min(habits.deepest_wall_fill, max(c.CLIMB, _unevenness(rc, door + offset)))
        dx = 2 * x_of(door) + 1 - rc.width
        dy = 2 * y_of(door) + 1 - rc.height
        effort = (work << 16) + dx * dx + dy * dy
        if effort < least and rc.on_map(door):
            best = door
            least = effort
    return best


def _unevenness(rc: Controller, tile: i64) -> i64:
    word = rc.sense_tile(tile)
    if word == c.UNSEEN:
        return 1 << 20
    return abs((word >> c.ELEVATION_SHIFT) - (rc.sense_tile(rc.tile) >> c.ELEVATION_SHIFT))
