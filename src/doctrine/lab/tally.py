"""Running totals of what happened in pairs, which become the report of how a sheet played."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median, median_low

from doctrine.kit.game import AnyGame
from doctrine.lab.play_report import (
    RESULTS,
    Counts,
    Loss,
    Moment,
    PlayReport,
    Result,
    Stage,
    Statistic,
)
from doctrine.match.course import Course, main_figures
from doctrine.match.pairs import PlayedPair
from doctrine.match.results import GameResult

RESULT_OF: Mapping[float, Result] = {1.0: "won", 0.5: "drawn", 0.0: "lost"}
_STAGES = (0.25, 0.5, 0.8)  # of the median game's length
_END = 0  # stands for a game's last round, whichever that is
_LOSSES_KEPT = 1000
_MOMENTS = 8  # of a typical loss


@dataclass
class _Means:
    """One figure of the sheet and of its rivals."""

    totals: list[int] = field(default_factory=lambda: [0, 0])
    counts: list[int] = field(default_factory=lambda: [0, 0])

    def add(self, values: Sequence[int | None]) -> None:
        for whose, value in enumerate(values):
            if value is not None:
                self.totals[whose] += value
                self.counts[whose] += 1

    def means(self) -> list[float | None]:
        pairs = zip(self.totals, self.counts, strict=True)
        return [round(total / count, 2) if count else None for total, count in pairs]


@dataclass
class _Gap:
    """The difference in one figure between the sheet and its rivals, pair by pair."""

    total: int = 0
    squares: int = 0

    def standard_errors(self, pairs: int) -> float:
        spread = pairs * self.squares - self.total**2
        if spread == 0:
            return math.inf if self.total else 0.0
        return abs(self.total) * math.sqrt((pairs - 1) / spread)


class Tally:
    """Adds up the games of one sheet. `count` takes a result, and `measure` how it came about."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.pairs = 0  # that were measured
        self.faults = 0
        self.played_alike = True  # whether swapping the entries has never changed a game
        self._by_rival, self._by_map, self._by_ending = (
            defaultdict[str, Counter[Result]](Counter) for _ in range(3)
        )
        self._statistics = defaultdict[str, _Means](_Means)
        self._gaps = defaultdict[str, _Gap](_Gap)
        self._lengths = defaultdict[Result, Counter[int]](Counter)
        self._stages = defaultdict[tuple[Result, int, str], _Means](_Means)
        self._losses: list[Loss] = []

    def add(self, pair: PlayedPair, rival: str) -> None:
        for game, score in zip(pair.games, pair.scores(), strict=True):
            self.count(rival, game.map, game.end_reason, score)
        self.measure(pair, rival)

    def count(self, rival: str, map_name: str, end_reason: str, score: float) -> None:
        for counts in (self._by_rival[rival], self._by_map[map_name], self._by_ending[end_reason]):
            counts[RESULT_OF[score]] += 1

    def measure(self, pair: PlayedPair, rival: str) -> None:
        """The sheet is the pair's first entry, and the pair must have its courses."""
        assert pair.courses is not None
        self.pairs += 1
        self.played_alike &= pair.games[0].hash == pair.games[1].hash
        gaps = Counter[str]()
        games = zip(pair.games, pair.courses, pair.scores(), strict=True)
        for seat, (game, course, score) in enumerate(games):
            self.faults += game.faults
            for name in self._game.statistics:
                own, other = values = self._values(name, game, game.stats, seat)
                self._statistics[name].add(values)
                if name in self._game.timings:
                    own, other = own is not None, other is not None
                gaps[name] += (own or 0) - (other or 0)
            self._add_course(RESULT_OF[score], game, course, seat)
            if score == 0 and len(self._losses) < _LOSSES_KEPT:
                self._losses.append(_loss(rival, game, course, seat))
        for name, gap in gaps.items():
            self._gaps[name].total += gap
            self._gaps[name].squares += gap**2

    def _add_course(self, result: Result, game: GameResult, course: Course, seat: int) -> None:
        self._lengths[result][game.rounds] += 1
        for name in main_figures(self._game):
            for number, stats in (*course.figures.items(), (_END, game.stats)):
                self._stages[result, number, name].add(self._values(name, game, stats, seat))

    def _values(
        self, name: str, game: GameResult, stats: Sequence[Mapping[str, int]], own_seat: int
    ) -> list[int | None]:
        """Give None where a 0 would only mean "never" or "not for this side"."""
        side, is_timing = self._game.sided_statistics.get(name), name in self._game.timings
        return [
            None if side not in (None, game.sides[seat]) or (is_timing and not value) else value
            for seat in (own_seat, 1 - own_seat)
            for value in [stats[seat][name]]
        ]

    def report(self) -> PlayReport:
        results = sum(self._by_rival.values(), Counter[Result]())
        return PlayReport(
            won=results["won"],
            drawn=results["drawn"],
            lost=results["lost"],
            by_rival=_in_full(self._by_rival),
            by_map=_in_full(dict(sorted(self._by_map.items()))),
            endings=_in_full(dict(sorted(self._by_ending.items()))),
            measured_games=2 * self.pairs,
            statistics=self._sorted_statistics(),
            stages={each: self._stages_of(each) for each in RESULTS if each in self._lengths},
            typical_loss=self._typical_loss(),
        )

    def _sorted_statistics(self) -> list[Statistic]:
        sizes = {name: gap.standard_errors(self.pairs) for name, gap in self._gaps.items()}
        return [
            Statistic(
                name=name,
                means=[mean or 0.0 for mean in each.means()],
                standard_errors=None if math.isinf(sizes[name]) else round(sizes[name], 1),
                shares=[round(count / (2 * self.pairs), 4) for count in each.counts]
                if name in self._game.timings
                else None,
            )
            for name, each in sorted(self._statistics.items(), key=lambda item: -sizes[item[0]])
        ]

    def _stages_of(self, result: Result) -> list[Stage]:
        lengths = self._lengths[result]
        usual = median_low(lengths.elements())
        known = {n for each, n, _ in self._stages if each == result and _END < n < usual}
        chosen = {
            min(known, key=lambda n: (abs(n - share * usual), n)) for share in _STAGES if known
        }
        return [
            Stage(
                round=number or usual,
                is_end=number == _END,
                games=sum(count for length, count in lengths.items() if length >= number),
                figures={
                    name: self._stages[result, number, name].means()
                    for name in main_figures(self._game)
                },
            )
            for number in (*sorted(chosen), _END)
        ]

    def _typical_loss(self) -> Loss | None:
        """Of the losses with the commonest ending, take the most middling in length and points."""
        if not self._losses:
            return None
        reason = max(
            (loss.end_reason for loss in self._losses), key=lambda r: self._by_ending[r]["lost"]
        )
        losses = [loss for loss in self._losses if loss.end_reason == reason]
        rounds = median(loss.rounds for loss in losses) or 1
        points = median(loss.points[0] for loss in losses)
        return min(
            losses, key=lambda x: abs(x.rounds / rounds - 1) + abs(x.points[0] - points) / 50
        )


def report_of(game: AnyGame, played: Iterable[PlayedPair]) -> PlayReport:
    """Report on watched pairs against one rival, which is not named."""
    tally = Tally(game)
    for pair in played:
        tally.add(pair, "the rival")
    return tally.report()


def _in_full(groups: Mapping[str, Counter[Result]]) -> dict[str, Counts]:
    return {name: {each: counts[each] for each in RESULTS} for name, counts in groups.items()}


def _loss(rival: str, game: GameResult, course: Course, seat: int) -> Loss:
    return Loss(
        rival=rival,
        map=game.map,
        seed=course.seed,
        seat=seat,
        rounds=game.rounds,
        end_reason=game.end_reason,
        points=[game.points[seat], game.points[1 - seat]],
        hash=game.hash,
        moments=[
            Moment(
                round=event.round,
                side=None if event.seat is None else "own" if event.seat == seat else "rival",
                text=event.text,
            )
            for event in sorted(course.moments[:_MOMENTS], key=lambda each: each.round)
        ],
    )
