"""What a game supplies so that it can be watched and read. docs/viewer.md has the browser's half.

Tiles are (x, y) from the bottom left corner, and everything is numbered by side.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any, ClassVar, Generic, Literal, TypeVar

from doctrine.kit.sim.film import Film

PlayT = TypeVar("PlayT")

# Adds the board as it stands to the film. It is given the chassis's notes on the last round.
Camera = Callable[[bytes], None]
Place = tuple[int, int]


@dataclass(frozen=True)
class Gauge:
    """A statistic that is shown as the game goes, and charted."""

    statistic: str
    label: str


@dataclass(frozen=True)
class Mark:
    """How a kind of event shows on the scrubber. The label must not give the result away."""

    label: str
    weight: Literal["minor", "major", "pivotal"]


@dataclass(frozen=True)
class TextBoard:
    """The board in characters, for a transcript."""

    rows: Sequence[str]  # the top one first, a character a tile
    legend: str
    column_labels: Sequence[str] = ()  # by default, x
    row_labels: Sequence[str] = ()  # the top one first; by default, y


class Scene(ABC, Generic[PlayT]):
    """How a game is shown: filmed for the viewer, and printed for a transcript."""

    layers: tuple[str, ...] = ()  # names for the layers of `Film.tile`
    details: tuple[str, ...] = ()  # names for each unit's `Film.detail`s
    figures: tuple[str, ...] = ()  # names for the camera's `Film.figure`s
    gauges: tuple[Gauge, ...] = ()
    marks: ClassVar[Mapping[str, Mark]] = {}  # by kind of event
    # By ending, the counts that decide it. The end card shows them above the points.
    deciding: ClassVar[Mapping[str, Sequence[Gauge]]] = {}
    side_labels: tuple[str, ...] = ()  # the page's words for sides that are named after colours
    remarks_on_turns = True  # whether a transcript adds `remark` to a round's events
    pace: float = 2  # rounds a second at 1x
    painter: Traversable | None = None  # a folder of ES modules; by default, a plain look

    def facts(self) -> Mapping[str, Any]:
        """Give the painter, as JSON data, what it must know of the rules."""
        return {}

    def remark(self, notes: bytes) -> str:
        """Put a round's notes into a few words, where a round is one move."""
        return ""

    def event_places(self, play: PlayT) -> Sequence[Place | None]:
        """Give the tile, if any, on which each of `play.events()` happened."""
        return ()

    @abstractmethod
    def size(self, play: PlayT) -> tuple[int, int]: ...

    @abstractmethod
    def camera(self, play: PlayT, film: Film) -> Camera:
        """Set up before the first round. The camera is called then, and after each round."""

    @abstractmethod
    def text_board(self, play: PlayT) -> TextBoard: ...
