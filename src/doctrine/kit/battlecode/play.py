"""The harness's side of a Battlecode game: two teams whose robots all move in every round."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Protocol, TypeVar

from doctrine.kit.battlecode.rules.moments import Moment
from doctrine.kit.battlecode.rules.notes import NoteWriter
from doctrine.kit.game import Event, Outcome, Play, ScorePart, Step
from doctrine.kit.sim.grid import x_of, y_of
from doctrine.kit.sim.log import LogWriter
from doctrine.kit.sim.shares import share

SIDES = (0, 1)
TeamT = TypeVar("TeamT")
TeamT_contra = TypeVar("TeamT_contra", contravariant=True)


class AnyEngine(Protocol[TeamT_contra]):
    turns: int
    actions: LogWriter
    notes: NoteWriter

    def play_round(self, a: TeamT_contra, b: TeamT_contra, /) -> None: ...

    def replay_round(self, actions: bytes) -> None: ...


class AnyWorld(Protocol):
    round: int
    winner: int
    moments: list[Moment]

    @property
    def ending(self) -> Enum | None: ...


class TeamPlay(Play[TeamT]):
    """Points are weighted shares of some totals, and events are the world's moments in words."""

    score_names: tuple[str, ...]

    def __init__(
        self, engine: AnyEngine[TeamT], world: AnyWorld, wording: Mapping[Enum, str]
    ) -> None:
        self._engine = engine
        self._world = world
        self._wording = wording  # each may use {cause} and {place}

    @abstractmethod
    def weights(self) -> tuple[int, ...]: ...

    @abstractmethod
    def totals(self) -> list[tuple[int, int]]: ...

    @abstractmethod
    def stats_of(self, side: int) -> dict[str, int]:
        """Give a side's statistics, "faults" among them."""

    @property
    def round(self) -> int:
        return self._world.round

    @property
    def turns(self) -> int:
        return self._engine.turns

    def to_move(self) -> Sequence[int]:
        return SIDES

    def step(self, players: Sequence[TeamT]) -> Step:
        self._engine.play_round(players[0], players[1])
        return Step(self._engine.actions.take(), self._engine.notes.take())

    def replay(self, actions: bytes) -> None:
        self._engine.replay_round(actions)
        self._engine.actions.take()

    def outcome(self) -> Outcome | None:
        ending = self._world.ending
        return None if ending is None else Outcome(self._world.winner, ending.value)

    def score_parts(self) -> list[ScorePart]:
        terms = zip(self.score_names, self.weights(), self.totals(), strict=True)
        return [
            ScorePart(n, weight, [a, b], [share(a, b), share(b, a)]) for n, weight, (a, b) in terms
        ]

    def points(self) -> list[int]:
        points = [0.0, 0.0]
        for part in self.score_parts():  # not sum(), which rounds differently from Python 3.12 on
            for side in SIDES:
                points[side] += part.weight * part.shares[side]
        return [int(each) for each in points]

    def stats(self) -> list[dict[str, int]]:
        return [self.stats_of(side) for side in SIDES]

    def faults(self) -> int:
        return sum(stats["faults"] for stats in self.stats())

    def events(self) -> list[Event]:
        return [self._tell(moment) for moment in self._world.moments]

    def _tell(self, moment: Moment) -> Event:
        place = f"({x_of(moment.tile)}, {y_of(moment.tile)})"
        text = self._wording[moment.what].format(cause=moment.cause, place=place)
        side = moment.team if moment.team in SIDES else None
        return Event(moment.round, moment.what.value, side, text)
