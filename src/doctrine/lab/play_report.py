"""The report of how a sheet played. All of it is from that sheet's own side."""

from typing import Literal, get_args

from doctrine.match.record import Record

Result = Literal["won", "drawn", "lost"]
RESULTS: tuple[Result, ...] = get_args(Result)
Counts = dict[Result, int]


class Statistic(Record):
    """One of a game's statistics. Each list has the sheet's own figure, then its rival's."""

    name: str
    means: list[float]  # over the games in which it has a value; 0 if there are none
    standard_errors: float | None  # the size of the gap; None if every pair had the same gap
    shares: list[float] | None  # for the round of an event: of the games in which it happened


class Stage(Record):
    """The main figures at one round, as means over the games that got so far."""

    round: int  # for the end, the median
    is_end: bool
    games: int
    figures: dict[str, list[float | None]]  # None for a side that had no such figure


class Moment(Record):
    """A key event. With a side, the text continues that side's name."""

    round: int
    side: Literal["own", "rival"] | None
    text: str


class Loss(Record):
    """One lost game, with all that is needed to play it again."""

    rival: str
    map: str
    seed: int
    seat: int  # the sheet's own
    rounds: int
    end_reason: str
    points: list[int]
    hash: str
    moments: list[Moment]


class PlayReport(Record):
    """How a sheet's games ended, and how they went."""

    won: int
    drawn: int
    lost: int
    by_rival: dict[str, Counts]
    by_map: dict[str, Counts]
    endings: dict[str, Counts]  # by end reason
    measured_games: int  # those on which the rest is based
    statistics: list[Statistic]  # the most clearly different first
    stages: dict[Result, list[Stage]]
    typical_loss: Loss | None
