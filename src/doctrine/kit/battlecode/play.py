"""The harness's side of a Battlecode game: two teams whose robots all move in every round."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import ClassVar, Generic, TypeVar

from doctrine.kit.battlecode.rules.engine import BaseEngine
from doctrine.kit.battlecode.rules.players import Player
from doctrine.kit.battlecode.rules.world import BaseWorld, Incident, Moment
from doctrine.kit.game import Event, Outcome, Play, ScorePart, Step
from doctrine.kit.sim.grid import x_of, y_of
from doctrine.kit.sim.shares import share

SIDES = (0, 1)
FAULT_STATISTIC = {"faults": "calls that the rules refused"}
LIMIT_HEADLINE = {Incident.ROUND_LIMIT.value: ""}
_WORDING: dict[Enum, str] = {
    Incident.ROUND_LIMIT: "play stopped at the round limit",
    Incident.FAULT: "made an illegal call: {cause}",
}

WorldT = TypeVar("WorldT", bound=BaseWorld)


class BattlecodePlay(Play[Player], Generic[WorldT]):
    """Points are weighted shares of some totals, and events are the world's moments in words."""

    score_names: tuple[str, ...]
    wording: ClassVar[Mapping[Enum, str]]  # of each happening; it may use {cause} and {place}

    def __init__(self, engine: BaseEngine, world: WorldT) -> None:
        self.engine = engine
        self.world = world

    @abstractmethod
    def weights(self) -> tuple[int, ...]: ...

    @abstractmethod
    def totals(self) -> list[tuple[int, int]]: ...

    @abstractmethod
    def stats_of(self, side: int) -> dict[str, int]:
        """Give a side's statistics, all but its faults."""

    @property
    def round(self) -> int:
        return self.world.round

    @property
    def turns(self) -> int:
        return self.engine.turns

    def to_move(self) -> Sequence[int]:
        return SIDES

    def step(self, players: Sequence[Player]) -> Step:
        self.engine.play_round(players[0], players[1])
        return Step(self.engine.actions.take(), self.engine.notes.take())

    def play_unlogged(self, players: Sequence[Player], link: int, rounds: int) -> int:
        return self.engine.play_unlogged(players[0], players[1], link, rounds)

    def digest(self) -> int:
        return self.engine.digest()

    def replay(self, actions: bytes) -> None:
        self.engine.replay_round(actions)
        self.engine.actions.take()

    def outcome(self) -> Outcome | None:
        ending = self.world.ending
        return None if ending is None else Outcome(self.world.winner, ending.value)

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
        return [self.stats_of(side) | {"faults": self.world.faults[side]} for side in SIDES]

    def faults(self) -> int:
        return sum(self.world.faults[side] for side in SIDES)

    def events(self) -> list[Event]:
        return [self._tell(moment) for moment in self.world.moments]

    def _tell(self, moment: Moment) -> Event:
        place = f"({x_of(moment.tile)}, {y_of(moment.tile)})"
        wording = _WORDING.get(moment.what) or self.wording[moment.what]
        text = wording.format(cause=moment.cause, place=place)
        side = moment.team if moment.team in SIDES else None
        return Event(moment.round, moment.what.value, side, text)
