"""All that a game needs. docs/extending.md shows how a separate package adds one.

The names in `__all__` are public, and so is `doctrine.kit.testing.check_game`. The modules of this
folder are private: our own games use them, and they may change.
"""

from doctrine.errors import MapError, ReplayError
from doctrine.kit.boards.game import BoardGame
from doctrine.kit.game import SCAFFOLD, Event, Game, Outcome, Play, Step
from doctrine.kit.knobs import Knobs, choice
from doctrine.kit.scene import Gauge, Scene, TextBoard
from doctrine.kit.sim.position import NOBODY, PASS, Position, Strategy

__all__ = [
    "NOBODY",
    "PASS",
    "SCAFFOLD",
    "BoardGame",
    "Event",
    "Game",
    "Gauge",
    "Knobs",
    "MapError",
    "Outcome",
    "Play",
    "Position",
    "ReplayError",
    "Scene",
    "Step",
    "Strategy",
    "TextBoard",
    "choice",
]
