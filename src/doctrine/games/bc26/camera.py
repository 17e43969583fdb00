"""Films the world, in the order of the layers, details and figures that scene.py names."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.bodies import Body
from doctrine.games.bc26.rules.world import World
from doctrine.kit.battlecode.rules.notes import NoteReader
from doctrine.kit.sim.film import Film
from doctrine.kit.sim.grid import AREA, NOWHERE, tile_at, x_of, y_of

POSES: Final = ("standing", "carried", "flying", "asleep", "attacking")
_STANDING: Final[i64] = 0
_CARRIED: Final[i64] = 1
_FLYING: Final[i64] = 2
_ASLEEP: Final[i64] = 3
_ATTACKING: Final[i64] = 4
_SCENERY: Final = ~(c.OCCUPIED | c.FLYER)


@final
class Bc26Camera:
    """Records the tiles and bodies of each round for the viewer."""

    def __init__(self, world: World, film: Film) -> None:
        self._world = world
        self._film = film
        self._words = vec[i64]([0] * AREA)  # as last filmed
        self._notes = NoteReader()

    def shoot(self, notes: bytes) -> None:
        self._notes.read_round(notes, self._world.bodies_made)
        self._shoot_tiles()
        for body in self._world.bodies:
            self._shoot_body(body)
        self._film.figure(self._world.traitor)
        self._film.figure(self._world.backstab_round)
        self._film.figure(self._world.house_rules.cat_health)

    def _shoot_tiles(self) -> None:
        world = self._world
        words = world.tiles
        for y in range(world.height):
            first = tile_at(0, y)
            for tile in range(first, first + world.width):
                if words[tile] & _SCENERY != self._words[tile]:
                    self._words[tile] = words[tile] & _SCENERY
                    self._shoot_tile(tile, tile - first, y)

    def _shoot_tile(self, tile: i64, x: i64, y: i64) -> None:
        world = self._world
        self._film.tile(0, x, y, world.tiles[tile] & (c.WALL | c.DIRT | c.MINE))
        self._film.tile(1, x, y, world.cheese_on(tile))
        self._film.tile(2, x, y, world.trap_on(tile, c.TEAM_A))
        self._film.tile(3, x, y, world.trap_on(tile, c.TEAM_B))

    def _shoot_body(self, body: Body) -> None:
        target = self._notes.target(body.serial, body.tile)
        if body.prowl is not None:
            target = _cat_target(body)
        if not self._world.on_map(target):
            target = NOWHERE
        film = self._film
        film.unit(body.serial, body.kind, body.team, x_of(body.tile), y_of(body.tile))
        film.detail(body.facing)
        film.detail(x_of(target))
        film.detail(y_of(target))
        film.detail(self._notes.intent(body.serial))
        film.detail(body.cheese)
        film.detail(body.health)
        film.detail(_pose(body))
        film.detail(body.id)


def _cat_target(cat: Body) -> i64:
    prowl = cat.prowl
    assert prowl is not None
    return prowl.prey_tile if prowl.attacking else prowl.waypoints[prowl.waypoint]


def _pose(body: Body) -> i64:
    prowl = body.prowl
    if prowl is not None:
        return _ASLEEP if prowl.sleep > 0 else _ATTACKING if prowl.attacking else _STANDING
    if body.carrier is not None:
        return _CARRIED
    return _FLYING if body.is_flying() else _STANDING
