"""How cows wander."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.calls import allowed, perform
from doctrine.games.bc20.rules.robots import Robot
from doctrine.games.bc20.rules.world import World
from doctrine.kit.sim.floats import int32
from doctrine.kit.sim.grid import DX, DY, STEP, bearing, tile_at
from doctrine.kit.sim.random import Random
from doctrine.kit.sim.symmetry import HORIZONTAL, ROTATIONAL, VERTICAL, mirrored, x_sign, y_sign

_ATTEMPTS: Final[i64] = 4


@final
class Herd:
    """Plays every cow of a world. It must be made before the first round."""

    def __init__(self, world: World) -> None:
        self._world = world
        last_cow: i64 = 0
        for robot in world.robots:
            if robot.kind == c.COW:
                robot.whim = Random(int32(84307 * world.seed + 20201 * (robot.id >> 1)))
                last_cow = robot.id
        self.symmetry = _guess_symmetry(world, last_cow)

    def take_turn(self, cow: Robot, whim: Random) -> None:
        world = self._world
        for _ in range(_ATTEMPTS):
            direction = i64(8.0 * whim.double())
            if cow.id & 1:
                direction = self._mirror(direction)
            dry = not world.is_flooded(cow.tile + STEP[direction])
            if dry and allowed(world, cow, c.MOVE, direction, 0):
                perform(world, cow, c.MOVE, direction, 0)
                return

    def _mirror(self, direction: i64) -> i64:
        dx = DX[direction] * x_sign(self.symmetry)
        return bearing(tile_at(0, 0), tile_at(dx, DY[direction] * y_sign(self.symmetry)))


def _guess_symmetry(world: World, last_cow: i64) -> i64:
    """Guess as the official engine does: before all are placed, and stopping at one survivor."""
    left = [VERTICAL, HORIZONTAL, ROTATIONAL]
    for x in range(world.width):
        for y in range(world.height):
            tile = tile_at(x, y)
            left = [
                symmetry
                for symmetry in left
                if _features(world, tile, last_cow)
                == _features(world, mirrored(tile, symmetry, world.width, world.height), last_cow)
            ]
            if len(left) <= 1:
                return left[0] if left else ROTATIONAL
    return left[0]


def _features(world: World, tile: i64, last_cow: i64) -> tuple[i64, i64, i64]:
    robot = world.ground[tile]
    kind = c.NOBODY if robot is None or robot.id > last_cow else robot.kind
    return world.soup[tile], world.elevation(tile), kind
