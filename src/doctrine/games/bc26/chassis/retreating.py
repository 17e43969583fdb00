"""A king gets out of harm's way."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import intents
from doctrine.games.bc26.chassis.earthworks import dig_ring
from doctrine.games.bc26.chassis.habits import Habits
from doctrine.games.bc26.chassis.robot import KING_RING, Robot, nearest_part, steps_to_cat
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import CENTER, COMPASS, NEIGHBOURS, STEP, distance_squared, steps_between
from doctrine.kit.sim.paths import IMPASSABLE

_BLOCKED: Final[i64] = 1000  # the cost of a cat or a king in the way


def retreat(robot: Robot, besieged: bool) -> bool:
    """Step or dig towards safety. True if the best thing is to stay."""
    rc = robot.rc
    habits = robot.habits
    best: i64 = CENTER
    least = 2 * _peril(robot, rc.tile, besieged)
    if robot.cat_is_about() and steps_to_cat(rc.tile, robot.cat) <= KING_RING:
        # A cat that a king blocks scratches for as long as it stays.
        least += habits.retreat_clawed_cost
    for step in COMPASS:
        tile = rc.tile + STEP[step]
        if robot.chart.costs[tile] == IMPASSABLE:
            continue
        beyond = tile if robot.chart.costs[tile + STEP[step]] == IMPASSABLE else tile + STEP[step]
        cost = _peril(robot, tile, besieged) + _peril(robot, beyond, besieged)
        cost += habits.retreat_step_cost + _hindrance(robot, tile)
        if robot.traps.are_feared(rc.round, tile, KING_RING):
            cost += habits.retreat_trap_cost
        if cost < least:
            best = step
            least = cost
    if best == CENTER:
        return True
    robot.declare(intents.FLEE, rc.tile + STEP[best])
    dig_ring(robot, best)
    robot.step(best)
    return False


def _hindrance(robot: Robot, centre: i64) -> i64:
    """Rate the dirt and the bodies that stand where the king would."""
    habits = robot.habits
    hindrance: i64 = 0
    for offset in NEIGHBOURS:
        if robot.chart.holds(centre + offset, c.DIRT):
            hindrance += habits.retreat_dirt_cost
    for index in range(robot.survey.body_count):
        other = robot.survey.bodies[index]
        if steps_between(nearest_part(other, centre), centre) <= 1:
            hindrance += habits.retreat_rat_cost if other.kind == c.RAT else _BLOCKED
    return hindrance


def _peril(robot: Robot, tile: i64, besieged: bool) -> i64:
    habits = robot.habits
    peril: i64 = 0
    for index in range(robot.survey.body_count):
        other = robot.survey.bodies[index]
        if other.kind == c.CAT and other.tile != robot.cat:
            peril += _peril_from_cat(habits, tile, other.tile, other.facing)
    if robot.cat_is_about():
        peril += _peril_from_cat(habits, tile, robot.cat, robot.cat_facing)
    if besieged:
        distance = min(distance_squared(tile, robot.nearest_rival), habits.retreat_rival_horizon)
        peril -= habits.retreat_rival_worth * distance
    for offset in NEIGHBOURS:  # keep room to go on
        if robot.chart.costs[tile + offset] == IMPASSABLE:
            peril += habits.retreat_wall_cost
    return peril


def _peril_from_cat(habits: Habits, tile: i64, cat: i64, facing: i64) -> i64:
    """A king cannot outrun a cat, so what counts is to leave the line that it walks."""
    peril = -min(distance_squared(tile, cat), habits.retreat_cat_horizon)
    clearance = habits.retreat_clearance
    line_cost = habits.retreat_line_cost
    for ahead in range(habits.retreat_lookahead):
        closeness = max(0, clearance - steps_to_cat(tile, cat + ahead * STEP[facing]))
        peril += line_cost * closeness * closeness
    return peril
