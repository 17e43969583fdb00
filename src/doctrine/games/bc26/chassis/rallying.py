"""Seven rats pack into a 3x3 block, and the one in the middle becomes a king."""

from mypy_extensions import i64

from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.chassis.walking import Walker
from doctrine.games.bc26.rules import constants as c
from doctrine.sim.grid import COMPASS, STEP, bearing, rotated, steps_between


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
    """Keep turning, to see the block's dirt, and spare a rival that is seen inside it."""
    robot.face(rotated(robot.rc.facing, 2))
    beside = robot.rivals > 0 and steps_between(robot.rc.tile, robot.nearest_rival) == 1
    return beside and not robot.hostile
