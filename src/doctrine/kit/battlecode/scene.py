"""What the scenes of the Battlecode years share."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from doctrine.kit.battlecode.play import BattlecodePlay, WorldT
from doctrine.kit.scene import Camera, Place, Scene, TextBoard
from doctrine.kit.sim.film import Film
from doctrine.kit.sim.grid import NOWHERE, tile_at, x_of, y_of


class _Shooting(Protocol):
    """A year's compiled camera."""

    def shoot(self, notes: bytes) -> None: ...


class BattlecodeScene(Scene[BattlecodePlay[WorldT]]):
    """Films a year's world with its compiled camera, and prints it with a symbol for each tile."""

    pace = 8
    legend: str
    camera_class: Callable[[Any, Film], _Shooting]  # takes the world

    @abstractmethod
    def symbols(self, world: WorldT) -> Callable[[int], str]:
        """Give the function that tells each tile's symbol, as the world stands."""

    def size(self, play: BattlecodePlay[WorldT]) -> tuple[int, int]:
        return play.world.width, play.world.height

    def camera(self, play: BattlecodePlay[WorldT], film: Film) -> Camera:
        play.world.film = film
        return self.camera_class(play.world, film).shoot

    def event_places(self, play: BattlecodePlay[WorldT]) -> Sequence[Place | None]:
        tiles = [moment.tile for moment in play.world.moments]
        return [None if tile == NOWHERE else (x_of(tile), y_of(tile)) for tile in tiles]

    def text_board(self, play: BattlecodePlay[WorldT]) -> TextBoard:
        (width, height), symbol = self.size(play), self.symbols(play.world)
        rows = ["".join(symbol(tile_at(x, y)) for x in range(width)) for y in range(height)]
        return TextBoard(rows[::-1], self.legend)
