"""A king gets out of harm's way."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import intents
from doctrine.games.bc26.chassis.earthworks import dig_ring
from doctrine.games.bc26.chassis.robot import Robot, nearest_part, steps_to_cat
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import CENTER, COMPASS, NEIGHBOURS, STEP, distance_squared, steps_between
from doctrine.kit.sim.paths import IMPASSABLE

_CLAW_RANGE: Final = 2  # from the king's centre
_SAFE_RANGE: Final = 5
_LOOKAHEAD: Final = 4
_CLAWED: Final = 80
_DIGGING: Final = 15
_JOSTLING: Final = 40


def retreat(robot: Robot, besieged: bool) -> bool:
    """Step or dig towards safety. True if the best thing is to stay."""
    rc = robot.rc
    best: i64 = CENTER
    least = 2 * _peril(robot, rc.tile, besieged)
    if robot.cat_is_about() and steps_to_cat(rc.tile, robot.cat) <= _CLAW_RANGE:
        least += _CLAWED  # a cat that a king blocks scratches for as long as it stays
    for step in COMPASS:
        tile = rc.tile + STEP[step]
        if robot.chart.costs[tile] == IMPASSABLE:
            continue
        beyond = tile if robot.chart.costs[tile + STEP[step]] == IMPASSABLE else tile + STEP[step]
        cost = _peril(robot, tile, besieged) + _peril(robot, beyond, besieged) + 4
        cost += _hindrance(robot, tile)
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
    hindrance: i64 = 0
    for offset in NEIGHBOURS:
        if robot.chart.holds(centre + offset, c.DIRT):
            hindrance += _DIGGING
    for index in range(robot.survey.body_count):
        other = robot.survey.bodies[index]
        if steps_between(nearest_part(other, centre), centre) <= 1:
            hindrance += _JOSTLING if other.kind == c.RAT else 1000
    return hindrance


def _peril(robot: Robot, tile: i64, besieged: bool) -> i64:
    peril: i64 = 0
    for index in range(robot.survey.body_count):
        other = robot.survey.bodies[index]
        if other.kind == c.CAT and other.tile != robot.cat:
            peril += _peril_from_cat(tile, other.tile, other.facing)
    if robot.cat_is_about():
        peril += _peril_from_cat(tile, robot.cat, robot.cat_facing)
    if besieged:
        peril -= 2 * min(distance_squared(tile, robot.nearest_rival), 36)
    for offset in NEIGHBOURS:  # keep room to go on
        if robot.chart.costs[tile + offset] == IMPASSABLE:
            peril += 3
    return peril


def _peril_from_cat(tile: i64, cat: i64, facing: i64) -> i64:
    """A king cannot outrun a cat, so what counts is to leave the line that it walks."""
    peril = -min(distance_squared(tile, cat), 50)
    for ahead in range(i64(_LOOKAHEAD)):
        closeness = max(0, _SAFE_RANGE - steps_to_cat(tile, cat + ahead * STEP[facing]))
        peril += 3 * closeness * closeness
    return peril
