"""Films the world, in the order of the layers, details and figures that scene.py names."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body
from doctrine.games.bc21.rules.world import OFF_MAP, World
from doctrine.kit.battlecode.rules.notes import NoteReader
from doctrine.kit.sim.film import Film
from doctrine.kit.sim.grid import AREA, NOWHERE, tile_at, x_of, y_of

_PERCENT: Final = 100.0


@final
class Bc21Camera:
    """Records each round of a world for the viewer."""

    def __init__(self, world: World, film: Film) -> None:
        self._world = world
        self._film = film
        self._notes = NoteReader()
        for y in range(world.height):
            for x in range(world.width):
                film.tile(0, x, y, i64(world.passability[tile_at(x, y)] * _PERCENT + 0.5))

    def shoot(self, notes: bytes) -> None:
        self._notes.read_round(notes, self._world.bodies_made)
        for body in self._world.bodies:
            self._shoot_body(body)
        percent = self._world.house_rules.exposure_buff_percent
        for side in (c.TEAM_A, c.TEAM_B):  # in official points, which is how the painter reads them
            self._film.figure(self._world.teams[side].buff_points * percent // c.IN_FULL)

    def _shoot_body(self, body: Body) -> None:
        target = self._notes.target(body.serial, body.tile)
        if not 0 <= target < AREA or self._world.passability[target] == OFF_MAP:
            target = NOWHERE
        film = self._film
        film.unit(body.serial, body.kind, body.team, x_of(body.tile), y_of(body.tile))
        film.detail(self._notes.intent(body.serial))
        film.detail(x_of(target))
        film.detail(y_of(target))
        film.detail(body.influence)
        film.detail(body.conviction)
        film.detail(body.id)
