"""Seven rats pack into a 3x3 block, and the one in the middle becomes a king."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.chassis.walking import Walker
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import COMPASS, STEP, bearing, rotated, steps_between

_FULL_CIRCLE: Final = 4  # quarter turns


def form_king(robot: Robot, walker: Walker, centre: i64) -> None:
    rc = robot.rc
    distance = steps_between(rc.tile, centre)
    if distance > 2:
        walker.go(centre, 2)
    elif distance == 2:
        _squeeze_in(robot, centre)
    elif _clear_dirt(robot, centre):
        return
    elif distance == 1:
        if not robot.stride(bearing(rc.tile, centre)):
            _make_room(robot, centre)
    elif not _would_crush_rival(robot):
        rc.attempt(c.BECOME_KING)


def _squeeze_in(robot: Robot, centre: i64) -> None:
    here = robot.rc.tile
    for direction in COMPASS:
        if steps_between(here + STEP[direction], centre) == 1 and robot.stride(direction):
            return
    inwards = bearing(here, centre)
    if not _clear_dirt(robot, centre) and not robot.stride(rotated(inwards, 2)):
        robot.stride(rotated(inwards, robot.random.between(1, 7)))


def _make_room(robot: Robot, centre: i64) -> None:
    """Shuffle round the ring now and then, so that a free tile comes by those still outside."""
    direction = robot.random.below(8)
    if steps_between(robot.rc.tile + STEP[direction], centre) == 1:
        robot.stride(direction)


def _clear_dirt(robot: Robot, centre: i64) -> bool:
    here = robot.rc.tile
    for offset in STEP:
        tile = centre + offset
        if steps_between(here, tile) == 1 and robot.chart.holds(tile, c.DIRT):
            return robot.face_tile(tile) and robot.rc.attempt(c.REMOVE_DIRT, tile)
    return False


def _would_crush_rival(robot: Robot) -> bool:
    """Keep turning, to see all of the block, and spare rivals while hostilities are closed."""
    rc = robot.rc
    rival_range = robot.habits.rally_rival_range
    near = robot.rivals > 0 and steps_between(rc.tile, robot.nearest_rival) <= rival_range
    if near or rc.round > robot.vigil_round + 1:
        robot.vigil_turns = 0
    robot.vigil_round = rc.round
    if robot.face(rotated(rc.facing, 2)) and not near:
        robot.vigil_turns += 1
    if robot.hostile or robot.vigil_turns >= _FULL_CIRCLE:
        return False
    free: i64 = 0
    for direction in COMPASS:
        if rc.can(c.MOVE, direction):
            free += 1
    return free < len(STEP) - c.RATS_PER_CROWN  # with just seven in the block, all are ours
