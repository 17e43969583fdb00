"""The public names with which a separate package adds a game. docs/extending.md shows how."""

from doctrine.game import Event, Game, Outcome, Play, Step
from doctrine.gamekit.board_game import BoardGame
from doctrine.knobs import Knobs, choice
from doctrine.scene import Scene, TextBoard
from doctrine.sim.position import NOBODY, PASS, Position, Strategy

__all__ = [
    "NOBODY",
    "PASS",
    "BoardGame",
    "Event",
    "Game",
    "Knobs",
    "Outcome",
    "Play",
    "Position",
    "Scene",
    "Step",
    "Strategy",
    "TextBoard",
    "choice",
]
