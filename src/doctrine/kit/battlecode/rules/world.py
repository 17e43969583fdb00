"""The state that every Battlecode year has, beside its own."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from doctrine.kit.sim.film import Film
from doctrine.kit.sim.grid import NOWHERE

TOLD_FAULTS: Final = 100  # a team's further faults are counted, but get no moment
_NOBODY: Final = -1


class Incident(Enum):
    """The kinds of moment that every year has. Each year's `Happening` lists its own."""

    ROUND_LIMIT = "round_limit"
    FAULT = "fault"


@dataclass(frozen=True)
class Moment:
    """Something worth telling that happened on a tile, before it is put into words."""

    round: int
    what: Enum
    team: int
    tile: int
    cause: str


@mypyc_attr(allow_interpreted_subclasses=True)
class BaseWorld:
    """The size of the board, the round, the result, and what viewers are to be told."""

    def __init__(self, width: i64, height: i64) -> None:
        self.width = width
        self.height = height
        self.round: i64 = 0
        self.winner: i64 = _NOBODY
        self.ending: Enum | None = None
        self.faults = vec[i64]([0, 0])  # by team
        self.moments: list[Moment] = []
        self.film: Film | None = None

    def record(self, what: Enum, team: i64, tile: i64, cause: str) -> None:
        self.moments.append(Moment(self.round, what, team, tile, cause))

    def record_round_limit(self) -> None:
        self.record(Incident.ROUND_LIMIT, _NOBODY, NOWHERE, "")

    def record_fault(self, team: i64, tile: i64, cause: str) -> None:
        self.faults[team] += 1
        if self.faults[team] <= TOLD_FAULTS:
            self.record(Incident.FAULT, team, tile, cause)

    def show(self, effect: i64, team: i64, origin: i64, target: i64, amount: i64 = 0) -> None:
        film = self.film
        if film is not None:
            film.effect_between(effect, team, origin, target, amount)
