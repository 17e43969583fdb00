"""Films the world, in the order of the layers, details and figures that scene.py names."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.robots import Robot
from doctrine.games.bc20.rules.world import World
from doctrine.kit.battlecode.rules.notes import NoteReader
from doctrine.kit.sim.film import Film
from doctrine.kit.sim.grid import AREA, NOWHERE, tile_at, x_of, y_of

LEVEL_SCALE: Final = 100
POLLUTION_STEP: Final = 200  # it is filmed in steps, or every tile would change in every round
_SCENERY: Final = ~(c.OCCUPIED | c.BUILDING | c.HOVERED)


@final
class Bc20Camera:
    """Records the world after each round, for the viewer."""

    def __init__(self, world: World, film: Film) -> None:
        self._world = world
        self._film = film
        self._words = vec[i64]([0] * AREA)  # as last filmed, as is the next
        self._haze = vec[i64]([0] * AREA)
        self._notes = NoteReader()

    def shoot(self, notes: bytes) -> None:
        world = self._world
        self._notes.read_round(notes, world.robots_made)
        for y in range(world.height):
            self._shoot_row(y)
        for robot in world.robots:
            self._shoot_robot(robot)
        self._film.figure(i64(world.water_level * LEVEL_SCALE))
        self._film.figure(world.air.global_pollution)
        self._film.figure(world.house_rules.flood_speed)
        self._film.figure(world.house_rules.hq_dirt_limit)

    def _shoot_row(self, y: i64) -> None:
        world = self._world
        film = self._film
        first = tile_at(0, y)
        for tile in range(first, first + world.width):
            word = world.tiles[tile] & _SCENERY
            if word != self._words[tile] or word & c.SOUP:
                self._words[tile] = word
                film.tile(0, tile - first, y, world.elevation(tile))
                film.tile(1, tile - first, y, word & c.FLOODED)
                film.tile(2, tile - first, y, world.soup[tile])
            haze = world.air.pollution(tile) // POLLUTION_STEP
            if haze != self._haze[tile]:
                self._haze[tile] = haze
                film.tile(3, tile - first, y, haze)

    def _shoot_robot(self, robot: Robot) -> None:
        target = self._notes.target(robot.serial, robot.tile)
        if not self._world.on_map(target):
            target = NOWHERE
        film = self._film
        film.unit(robot.serial, robot.kind, robot.team, x_of(robot.tile), y_of(robot.tile))
        film.detail(robot.dirt)
        film.detail(robot.soup)
        film.detail(self._notes.intent(robot.serial))
        film.detail(x_of(target))
        film.detail(y_of(target))
        film.detail(1 if robot.carried else 0)
        film.detail(0 if robot.kind == c.COW else self._world.air.sight(robot))
        film.detail(robot.id)
