"""Scoring, and the results document. Every list is in seat order."""

from collections.abc import Sequence
from statistics import fmean
from typing import Annotated, TypeVar

from pydantic import Field

from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Value
from doctrine.match.editions import edition_playing
from doctrine.match.entry import Call, Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.plan import Plan
from doctrine.match.record import Record

UNFINISHED = "unfinished"
SCORE_PER_WIN = 100

T = TypeVar("T")
Points = Annotated[int, Field(ge=0, le=100)]
Figure = Annotated[int, Field(gt=-(2**53), lt=2**53)]


class SeatResult(Record):
    name: str
    chassis: str
    model: str | None = Field(description="The model that wrote the sheet, if one did.")
    sheet: dict[str, Value]
    repairs: list[str]
    fallback: str | None
    edition: str | None = Field(
        None, description="Of the shipped chassis; null for another bot, and from release 0.1."
    )


class SharesResult(Record):
    """One term of the points: its weight, and each seat's total and share."""

    name: str = Field(pattern=r"^[A-Za-z][A-Za-z0-9 ,'-]{0,39}$")
    weight: Points
    totals: list[Figure]
    shares: list[Annotated[float, Field(ge=0, le=1)]]


class GameResult(Record):
    map: str
    sides: list[str]
    rounds: int = Field(ge=0)
    turns: int
    winner: int | None
    end_reason: str
    points: list[Points]
    shares: list[SharesResult]
    faults: int
    hash: str = Field(description="The last link of the hash chain, in hexadecimal.")
    stats: list[dict[str, Figure]]


class Results(Record):
    """The results of a Doctrine Arena match. Every list is in seat order."""

    game: str
    seed: int
    winner: int | None
    scores: list[float] = Field(description="100 for each game won, plus the mean points.")
    seats: list[SeatResult]
    games: list[GameResult]


class PrintedResults(Results):
    """The results of a Doctrine Arena match. Every list is in seat order."""

    calls: list[list[Call]] = Field([], description="Only if a model was asked: each seat's calls.")


class KeyEvent(Record):
    """A key moment of a game, told by seat."""

    round: int = Field(ge=0)
    kind: str
    seat: int | None
    text: str = Field(description="With a seat, it continues that seat's name.")

    def told(self, names: Sequence[str]) -> str:
        return self.text if self.seat is None else f"{names[self.seat]} {self.text}"


def game_result(logged: LoggedPlay) -> GameResult:
    def by_seat(by_side: Sequence[T]) -> list[T]:
        return [by_side[side] for side in logged.sides]

    play = logged.play
    outcome = play.outcome()
    return GameResult(
        map=logged.plan.map_of(logged.number).name,
        sides=by_seat(logged.plan.game.sides),
        rounds=play.round,
        turns=play.turns,
        winner=None if outcome is None else logged.seat_of(outcome.winner),
        end_reason=UNFINISHED if outcome is None else outcome.reason,
        points=by_seat(play.points()),
        shares=[
            SharesResult(
                name=part.name,
                weight=part.weight,
                totals=by_seat(part.totals),
                shares=[round(share, 4) for share in by_seat(part.shares)],
            )
            for part in play.score_parts()
        ],
        faults=play.faults(),
        hash=f"{logged.chain[-1]:016x}",
        stats=by_seat(play.stats()),
    )


def key_events(logged: LoggedPlay) -> list[KeyEvent]:
    return [
        KeyEvent(
            round=event.round, kind=event.kind, seat=logged.seat_of(event.side), text=event.text
        )
        for event in logged.play.events()
    ]


def seat_result(entry: Entry, game: AnyGame, edition: str) -> SeatResult:
    return SeatResult(
        name=entry.name,
        chassis=entry.chassis_name,
        model=entry.model,
        sheet=entry.sheet.sheet,
        repairs=list(entry.repairs),
        fallback=entry.fallback,
        edition=edition_playing(game, entry.chassis, edition),
    )


def match_results(plan: Plan, entries: Sequence[Entry], games: Sequence[GameResult]) -> Results:
    scores = [
        SCORE_PER_WIN * sum(game.winner == seat for game in games)
        + fmean(game.points[seat] for game in games)
        for seat in range(plan.seats)
    ]
    decided = games[-1].end_reason != UNFINISHED and scores.count(max(scores)) == 1
    return Results(
        game=plan.game.name,
        seed=plan.seed,
        winner=scores.index(max(scores)) if decided else None,
        scores=scores,
        seats=[seat_result(entry, plan.game, plan.edition) for entry in entries],
        games=list(games),
    )
