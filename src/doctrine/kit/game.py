"""The contract that a game fulfils. The harness knows games through this alone.

A *seat* supplies a sheet and keeps its number for a whole match. A *side* is a place in one game
(team A, the tigers). Everything here is numbered by side; the harness maps sides to seats.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from doctrine.kit.knobs import Knobs, Value
from doctrine.kit.live import Host
from doctrine.kit.scene import Scene
from doctrine.kit.sim.hashing import fold

if TYPE_CHECKING:
    from fastapi import APIRouter

STANDARD = "standard"
SCAFFOLD = "scaffold"
NETWORK = "network"  # the chassis of a seat that brings weights
PERSON = "person"
AGENT = "agent"  # it played turn by turn over HTTP
SHIPPED_CHASSIS = (STANDARD, SCAFFOLD, NETWORK)
FAULT = "fault"  # the kind of the event that tells of an illegal action


class GameMap(Protocol):
    """What the harness needs of a map."""

    @property
    def name(self) -> str: ...

    def document(self) -> dict[str, Any]:
        """Give the whole map as JSON data, which `Game.parse_map` takes back."""

    def card(self) -> str:
        """Say in a line or two what a strategist needs to know about this map."""


class Step(NamedTuple):
    """What happened in one round, in the game's own encoding."""

    actions: bytes
    notes: bytes  # the chassis's remarks for viewers; they are outside the hash


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: int | None  # a side, or None for a draw
    reason: str  # a key of `Game.endings`


@dataclass(frozen=True)
class Event:
    """A key moment. With a side, the text continues its seat's name: "broke the truce"."""

    round: int
    kind: str
    side: int | None
    text: str


@dataclass(frozen=True)
class ScorePart:
    """One term of the points: its weight, and each side's figure and share."""

    name: str
    weight: int
    totals: list[int]
    shares: list[float]


PlayerT = TypeVar("PlayerT")
KnobsT = TypeVar("KnobsT", bound=Knobs)
MapT = TypeVar("MapT", bound=GameMap)


class Play(ABC, Generic[PlayerT]):
    """One game in progress, stepped from outside. It may be read, or left, at any round."""

    @property
    @abstractmethod
    def round(self) -> int:
        """The number of steps taken."""

    @property
    @abstractmethod
    def turns(self) -> int:
        """The number of turns that player-controlled pieces have taken."""

    @abstractmethod
    def to_move(self) -> Sequence[int]:
        """Name the sides that the next step will ask: one, or several that move at once."""

    @abstractmethod
    def step(self, players: Sequence[PlayerT]) -> Step:
        """Play a round, asking each side's player. An illegal action becomes a fault."""

    @abstractmethod
    def replay(self, actions: bytes) -> None:
        """Play a round from a step's actions; raise ReplayError if they cannot be decoded."""

    @abstractmethod
    def digest(self) -> int:
        """Hash all the rules' state into 63 bits, alike in every process: never with `hash()`."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """Give None while the game goes on."""

    @abstractmethod
    def points(self) -> list[int]:
        """Give each side's points, from 0 to 100, as things stand."""

    @abstractmethod
    def stats(self) -> list[dict[str, int]]:
        """Give each side's figure for every key of `Game.statistics`."""

    @abstractmethod
    def faults(self) -> int:
        """Count the illegal actions so far."""

    @abstractmethod
    def events(self) -> list[Event]:
        """Give the key moments so far. An illegal action has the kind "fault"."""

    def score_parts(self) -> list[ScorePart]:
        """Break the points down. This serves our own games, and may change."""
        return []

    def play_unlogged(self, players: Sequence[PlayerT], link: int, rounds: int) -> int:
        """Play up to some rounds whose steps nobody will read, and carry on the chain of hashes.

        This serves our own games, and may change.
        """
        for _ in range(rounds):
            if self.outcome() is not None:
                break
            self.step(players)
            link = fold(link, self.digest())
        return link


class Learner(ABC, Generic[PlayerT]):
    """A game's way to learn a player from self-play, as a list of whole numbers."""

    weight_count: int
    weight_limit: int

    def fits(self, weights: object) -> bool:
        if not isinstance(weights, list) or len(weights) != self.weight_count:
            return False
        return all(type(each) is int and abs(each) <= self.weight_limit for each in weights)

    @abstractmethod
    def train(self, generations: int, seed: int) -> Iterator[list[int]]:
        """Yield the weights after each generation."""

    @abstractmethod
    def player(self, weights: Sequence[int], seed: int, options: Any) -> PlayerT: ...


class Game(ABC, Generic[KnobsT, MapT, PlayerT]):
    """A rule set with its knobs, maps and chassis, registered under `doctrine.games`."""

    name: str
    title: str
    knobs: type[KnobsT]
    options: type[Knobs]  # settings of a match that no sheet may choose
    pair_options: ClassVar[Mapping[str, Value]] = {}  # their defaults in leagues and the lab
    seat_options: tuple[str, ...] = ()  # those that a seat may have for itself: SEAT@NAME=VALUE
    sides: tuple[str, ...]  # their names, for the most seats that the game takes
    fewest_seats: int = 2
    rules_version: int  # raised by hand when a correction changes how some game goes
    endings: ClassVar[Mapping[str, str]]  # each reason for an end, as the winner would tell it
    defeats: ClassVar[Mapping[str, str]] = {}  # the same, as the loser would
    statistics: ClassVar[Mapping[str, str]]  # each statistic, and what it counts
    # The statistics that are the round in which a side did something, or else 0, and what it did.
    timings: ClassVar[Mapping[str, str]] = {}
    sided_statistics: ClassVar[Mapping[str, str]] = {}  # those of one side only, and that side
    scorecard: tuple[str, ...] = ()  # the statistics that a match's summary shows
    # The kinds of event whose latest a summary tells, and what it says if there was none.
    headlines: ClassVar[Mapping[str, str]] = {}
    aliases: ClassVar[Mapping[str, str]] = {}  # other names for shipped seats
    shipped: Traversable | None = None  # a folder of sheets and prompts
    scene: Scene[Any]
    learner: Learner[PlayerT] | None = None
    # Makes the routes that `doctrine serve --duel` adds. It serves our own games, and may change.
    live: Callable[[Host], "APIRouter"] | None = None

    @abstractmethod
    def brief(self, options: Any) -> str:
        """Tell a model the game and its points in a page, with the numbers that the rules use."""

    def map_card(self, game_map: MapT, options: Any) -> str:
        """Give a map's card as it is under these options."""
        return game_map.card()

    @abstractmethod
    def chassis_version(self) -> str:
        """Name the edition of the shipped chassis, such as "v1". Rename it when play changes.

        A league never mixes the games of two editions.
        """

    def editions(self) -> Sequence[str]:
        """Name the editions that `player` takes as a chassis, if there are several."""
        return ()

    @abstractmethod
    def map_names(self) -> Sequence[str]:
        """Name the maps from which a match seed picks."""

    def other_map_names(self) -> Sequence[str]:
        """Name the maps that are played only when asked for."""
        return ()

    def measure(self) -> Mapping[str, int | None]:
        """Give figures of the game's own for `doctrine bench`; None if one cannot be had here."""
        return {}

    @abstractmethod
    def named_map(self, name: str) -> MapT | None:
        """Give None if no map has this name."""

    @abstractmethod
    def read_map(self, path: Path) -> MapT:
        """Read a user's map file, or raise MapError naming it."""

    @abstractmethod
    def parse_map(self, document: Any, source: str) -> MapT:
        """Check JSON data as a map, or raise MapError naming `source`."""

    @abstractmethod
    def start(self, game_map: MapT, seed: int, sides: int, options: Any) -> Play[PlayerT]:
        """Set up a game for so many sides. All of its chance must come from the seed."""

    @abstractmethod
    def player(self, chassis: str | type, knobs: KnobsT, seed: int, options: Any) -> PlayerT:
        """Make a side's player for one game, from "standard", SCAFFOLD or a user's class."""


AnyGame = Game[Any, Any, Any]
