"""Digging a stock of dirt, and the two things that the team builds with it."""

from mypy_extensions import i64

from doctrine.games.bc26.chassis.chart import Chart
from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.geometry import disc
from doctrine.kit.sim.grid import (
    CENTER,
    NOWHERE,
    STEP,
    STRIDE,
    distance_squared,
    rotated,
    steps_between,
)


def dig_for_stock(robot: Robot) -> None:
    """Take dirt that lies ahead, unless it may be part of the team's own works."""
    rc = robot.rc
    habits = robot.habits
    if not (robot.orders.builds_shell or robot.orders.plugs_gaps):
        return
    if rc.dirt >= habits.dirt_stock or rc.bank < habits.rat_digging_bank:
        return
    for turn in (0, 1, -1):
        tile = rc.tile + STEP[rotated(rc.facing, turn)]
        if robot.chart.holds(tile, c.DIRT) and not _is_gap(robot.chart, tile):
            rc.attempt(c.REMOVE_DIRT, tile)


def _is_gap(chart: Chart, tile: i64) -> bool:
    return _is_gap_across(chart, tile, 1) or _is_gap_across(chart, tile, STRIDE)


def _is_gap_across(chart: Chart, tile: i64, across: i64) -> bool:
    """Tell whether walls at most two tiles apart flank this tile."""
    if chart.holds(tile - across, c.WALL):
        return chart.holds(tile + across, c.WALL) or chart.holds(tile + 2 * across, c.WALL)
    return chart.holds(tile + across, c.WALL) and chart.holds(tile - 2 * across, c.WALL)


def plug_gap_behind(robot: Robot, gap: i64, king: i64, rival: i64) -> bool:
    """Close a gap that this rat has just come through, if it lies on the rival's way in."""
    rc = robot.rc
    if rc.dirt == 0 or steps_between(rc.tile, gap) != 1 or not _is_gap(robot.chart, gap):
        return False
    on_the_way = distance_squared(gap, rival) < distance_squared(king, rival)
    if not on_the_way or steps_between(gap, king) > robot.habits.choke_range or not rc.ready_to_act:
        return False
    return robot.face_tile(gap) and rc.attempt(c.PLACE_DIRT, gap)


def raise_shell(robot: Robot, danger: i64) -> bool:
    """Fill the tile of the king's ring that is nearest to the danger."""
    rc = robot.rc
    best: i64 = NOWHERE
    least = distance_squared(rc.tile, danger)
    for offset in disc(c.KING_REACH, 0):
        distance = distance_squared(rc.tile + offset, danger)
        if distance < least and rc.can(c.PLACE_DIRT, rc.tile + offset):
            best = rc.tile + offset
            least = distance
    return best != NOWHERE and rc.do(c.PLACE_DIRT, best)


def dig_ring(robot: Robot, direction: i64) -> bool:
    """Dig what blocks a king's step that way, or with CENTER any dirt round it."""
    rc = robot.rc
    destination = rc.tile + STEP[direction]
    for offset in disc(c.KING_REACH, 0):
        tile = rc.tile + offset
        in_the_way = direction == CENTER or steps_between(tile, destination) <= 1
        if in_the_way and robot.chart.holds(tile, c.DIRT) and rc.attempt(c.REMOVE_DIRT, tile):
            return True
    return False
