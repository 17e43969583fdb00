"""Is one sheet better than another? Pairs are played until a sequential test can tell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from doctrine.errors import UsageError
from doctrine.lab.evidence import Rate, SequentialTest, Verdict
from doctrine.lab.tally import OUTCOMES, Statistic, Tally
from doctrine.lab.trials import Trials, pairs_in
from doctrine.match.entry import Entry
from doctrine.match.pairs import BareEntry
from doctrine.match.results import SeatResult, seat_result


class Comparison(Rate):
    """The rate and the verdict are the first seat's."""

    game: str
    seed: int
    verdict: Verdict
    margin: float
    won: int
    drawn: int
    lost: int
    endings: dict[str, dict[str, int]]  # won, drawn and lost, for each end reason
    played_alike: bool
    faults: int
    seats: list[SeatResult]
    statistics: list[Statistic]


@dataclass(frozen=True)
class Stopping:
    """When a comparison may stop, and when it must."""

    margin: float
    fewest_games: int
    most_games: int

    def __post_init__(self) -> None:
        if not 0 <= self.margin < 0.5:
            raise UsageError(
                f"--margin must be from 0 to under 0.5, not {self.margin:g}; 0.05 means 45 to 55 %."
            )
        pairs_in(self.most_games, "--games")
        if not 0 <= self.fewest_games <= self.most_games:
            raise UsageError(
                f"--min-games must be from 0 to --games, which is {self.most_games:,}."
            )


class Comparing:
    """A comparison of two sheets that is under way."""

    def __init__(self, trials: Trials, entries: Sequence[Entry], stopping: Stopping) -> None:
        self._trials, self._entries, self._stopping = trials, entries, stopping
        self._tally = Tally()
        self.test = SequentialTest()

    def steps(self) -> Iterator[None]:
        """Yield after each pair. The result is valid wherever the caller stops."""
        first, second = map(BareEntry.of, self._entries)
        for pair in next(
            self._trials.run([first], [second], "compare", self._stopping.most_games // 2)
        ):
            self._tally.add(pair)
            self.test.add(pair.score)
            yield
            enough = 2 * self.test.pairs >= self._stopping.fewest_games
            if enough and self.test.verdict(self._stopping.margin) != "undecided":
                return

    def result(self) -> Comparison:
        outcomes = self._tally.outcomes
        return Comparison(
            **self.test.rate().model_dump(),
            game=self._trials.setting.game.name,
            seed=self._trials.seed,
            verdict=self.test.verdict(self._stopping.margin),
            margin=self._stopping.margin,
            won=outcomes["won"],
            drawn=outcomes["drawn"],
            lost=outcomes["lost"],
            endings={
                ending: {outcome: counts[outcome] for outcome in OUTCOMES.values()}
                for ending, counts in sorted(self._tally.by_ending.items())
            },
            played_alike=self._tally.played_alike,
            faults=self._tally.faults,
            seats=[seat_result(entry) for entry in self._entries],
            statistics=self._tally.statistics(),
        )
