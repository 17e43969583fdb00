"""What the rivals could do next turn to a rat that stands and faces in a given way."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.chassis.foes import Foe, gap
from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import (
    COMPASS,
    NOWHERE,
    STEP,
    bearing,
    eighths_between,
    steps_between,
)

_THROW_RANGE: Final = 4  # steps within which a thrown rat hits hard


def threat(robot: Robot, tile: i64, facing: i64, victim: i64, damage: i64, trap: i64) -> i64:
    """Rate a stance, once the foe on `victim` has taken `damage` and a `trap` has been laid."""
    habits = robot.habits
    foes = robot.foes
    worst: i64 = 0
    total: i64 = 0
    for index in range(foes.count):
        foe = foes.known[index]
        health = foe.health - damage if foe.tile == victim else foe.health
        if health > 0:
            cost = _threat_of(robot, foe, health, tile, facing, trap)
            worst = max(worst, cost)
            total += cost
    return worst + (total - worst) * habits.further_threat_percent // 100


def _threat_of(robot: Robot, foe: Foe, health: i64, tile: i64, facing: i64, trap: i64) -> i64:
    habits = robot.habits
    distance = gap(tile, foe)
    if foe.is_king:
        if distance <= 1:
            return habits.king_bite_cost
        return 0
    unwatched: i64 = 0
    if distance <= _THROW_RANGE and eighths_between(facing, bearing(tile, foe.tile)) > 1:
        unwatched = habits.unwatched_cost
    if foe.laden:
        in_line = foe.tile + distance * STEP[bearing(foe.tile, tile)] == tile
        if in_line and 1 < distance <= _THROW_RANGE:
            return unwatched + habits.in_line_cost
        return unwatched
    if distance > 2:
        return unwatched
    stunned = foe.walks_again > robot.rc.round
    worst: i64 = 0
    for side in COMPASS:
        place = tile + STEP[side]
        steps = steps_between(place, foe.tile)
        if steps > 1 or (steps == 1 and (stunned or robot.chart.holds(place, c.WALL | c.DIRT))):
            continue
        trapped = steps == 1 and (steps_between(place, trap) <= 1 or robot.traps.guard(place))
        left = health - c.RAT_TRAP_DAMAGE if trapped else health
        if left <= 0:
            continue
        lifts = left > robot.rc.health or eighths_between(side, facing) > 1
        cost = habits.lifted_cost if lifts else habits.bitten_cost
        worst = max(worst, cost * habits.trapped_threat_percent // 100 if trapped else cost)
    return unwatched + worst


def cat_threat(robot: Robot, tile: i64) -> i64:
    if not robot.cat_is_about():
        return 0
    return robot.cat_hazard(tile) * robot.habits.skirmish_hazard_cost


def plain_threat(robot: Robot, tile: i64, facing: i64) -> i64:
    return threat(robot, tile, facing, NOWHERE, 0, NOWHERE)
