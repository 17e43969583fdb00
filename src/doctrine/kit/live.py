"""What the server lends to a game that adds routes, by which it is played turn by turn."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from starlette.requests import HTTPConnection
    from starlette.responses import Response

MESSAGE_LIMIT = 8 * 1024  # bytes of a WebSocket message
SERIES_LENGTHS = (1, 3, 5, 7)


class LiveLog(Protocol):
    """Logs the games of one live series, in which each slot keeps its side."""

    @property
    def play(self) -> Any:
        """The game's own `Play` that is under way."""

    def start_game(self) -> None:
        """Set up the next game, and drop the one under way unless it was kept."""

    def step(self, players: Sequence[Any]) -> None:
        """Play a round. For a side whose player is None, the sheet in its slot plays."""

    def keep_game(self) -> None: ...

    def save(self, names: Sequence[str]) -> None:
        """Store the kept games as a finished match, with a name for each side."""


@dataclass(frozen=True)
class LiveFlags:
    """What the host asked of `doctrine serve --duel`."""

    best_of: int
    turn_seconds: float
    sheet_names: Mapping[int, str]  # by the side that a sheet plays
    needs_tokens: bool  # whether a slot must be kept from strangers


class Host(ABC):
    """The server, as a game's routes see it. Every request has passed its guard."""

    flags: LiveFlags

    @abstractmethod
    def new_log(self) -> LiveLog:
        """Begin a series with a fresh seed."""

    @abstractmethod
    def serve_files(self, prefix: str, folder: Traversable) -> None:
        """Serve a folder's scripts and styles under /assets/PREFIX/."""

    @abstractmethod
    def page(self, name: str) -> "Response":
        """Answer with one of those files, named PREFIX/FILE."""

    @abstractmethod
    def new_token(self, prefix: str) -> str: ...

    @abstractmethod
    def presents(self, connection: "HTTPConnection", token: str) -> bool: ...

    @abstractmethod
    def is_host(self, connection: "HTTPConnection") -> bool: ...

    @abstractmethod
    def within_rate(self, connection: "HTTPConnection") -> bool:
        """Count one more message of a WebSocket against its client's allowance."""

    @abstractmethod
    def announce(self, label: str, text: str) -> None:
        """Print a line for the host at the start."""

    @abstractmethod
    def link(self, path: str, *, for_host: bool = False) -> str:
        """Give a path's full address. The host's link also carries the host's token."""
