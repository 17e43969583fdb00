"""Is a sheet better than its rivals? Pairs are played until a sequential test can tell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from doctrine.errors import UsageError
from doctrine.lab.evidence import Rate, SequentialTest, Verdict, fixed_rate, verdict_of
from doctrine.lab.play_report import PlayReport
from doctrine.lab.tally import Tally
from doctrine.lab.trials import Trials, pairs_in, whole_rounds
from doctrine.match.entry import Entry, distinct_names, is_mock, labelled
from doctrine.match.pairs import BareEntry
from doctrine.match.results import SeatResult, seat_result

RIVAL_LIMIT = 100


class Comparison(PlayReport, Rate):
    """The rate and the verdict are the first seat's, against all the others."""

    game: str
    seed: int
    verdict: Verdict
    margin: float
    fixed_size: bool  # whether the number of games was set beforehand
    played_alike: bool
    faults: int
    seats: list[SeatResult]


@dataclass(frozen=True)
class Stopping:
    """When a comparison may stop, and when it must."""

    margin: float
    fewest_games: int
    most_games: int
    rivals: int = 1

    def __post_init__(self) -> None:
        if not 0 <= self.margin < 0.5:
            raise UsageError(
                f"--margin must be from 0 to under 0.5, not {self.margin:g}; 0.05 means 45 to 55 %."
            )
        if not 1 <= self.rivals <= RIVAL_LIMIT:
            raise UsageError(f"Name from 1 to {RIVAL_LIMIT} rivals, not {self.rivals:,}.")
        pairs_in(self.most_games, "--games", 2 * self.rivals)
        if not 0 <= self.fewest_games <= self.most_games:
            raise UsageError(
                f"--min-games must be from 0 to --games, which is {self.most_games:,}."
            )

    @property
    def most_pairs(self) -> int:
        return whole_rounds(self.most_games // 2, self.rivals)

    def may_stop(self, pairs: int) -> bool:
        return 2 * pairs >= self.fewest_games and pairs % self.rivals == 0

    @property
    def is_fixed(self) -> bool:
        return self.fewest_games > 2 * (self.most_pairs - self.rivals)


class Comparing:
    """A comparison of one sheet with its rivals that is under way."""

    def __init__(self, trials: Trials, entries: Sequence[Entry], stopping: Stopping) -> None:
        self._trials, self._entries, self._stopping = trials, entries, stopping
        self._tally = Tally(trials.setting.game)
        self.names = distinct_names([labelled(e.name, is_mock(e.model or "")) for e in entries])
        self.test = SequentialTest()

    def steps(self) -> Iterator[None]:
        """Yield after each pair. The result is valid wherever the caller stops."""
        (own, *rivals), stopping = map(BareEntry.of, self._entries), self._stopping
        for number, pair in enumerate(
            self._trials.watch(own, rivals, "compare", stopping.most_pairs)
        ):
            self._tally.add(pair, self.names[1 + number % len(rivals)])
            self.test.add(pair.score)
            yield
            if stopping.may_stop(number + 1) and self.test.verdict(stopping.margin) != "undecided":
                return

    def result(self) -> Comparison:
        stopping, test, setting = self._stopping, self.test, self._trials.setting
        is_fixed = stopping.is_fixed and test.pairs == stopping.most_pairs
        rate = fixed_rate(test.scores()) if is_fixed else test.rate()
        return Comparison(
            **dict(rate),
            **dict(self._tally.report()),
            game=setting.game.name,
            seed=self._trials.seed,
            verdict=verdict_of(rate, stopping.margin)
            if is_fixed
            else test.verdict(stopping.margin),
            margin=stopping.margin,
            fixed_size=is_fixed,
            played_alike=self._tally.played_alike,
            faults=self._tally.faults,
            seats=[seat_result(entry, setting.game, setting.edition) for entry in self._entries],
        )
