"""The report of how a sheet played, in the words and tables that people and models both get."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from doctrine._util.grid import Grid
from doctrine._util.text import plural
from doctrine.kit.game import AnyGame
from doctrine.lab.play_report import RESULTS, Counts, Loss, PlayReport, Result, Stage, Statistic
from doctrine.match.course import main_figures

_CLEAR_GAP = 2  # standard errors
_NOUNS: Mapping[Result, str] = {"won": "won game", "drawn": "drawn game", "lost": "lost game"}


@dataclass(frozen=True)
class Telling:
    """Puts a report into words. The rivals are named only in the table by rival."""

    game: AnyGame
    report: PlayReport
    own: str
    rival: str = "the rival"
    most_statistics: int | None = None  # if set, only so many, and only those that clearly differ

    def parts(self) -> Iterator[Grid | list[str]]:
        """Yield tables and paragraphs, in the order in which they are to be read."""
        report = self.report
        if report.endings:
            yield Grid([f"how the games ended for {self.own}", "games"], list(self._endings()))
        for title, groups in (("against", report.by_rival), ("on the map", report.by_map)):
            if len(groups) > 1:
                yield counts_grid(title, groups)
        if statistics := self._statistics():
            title = (
                "what differs most" if self.most_statistics else "the clearest differences first"
            )
            yield Grid([f"{title}, in a mean game", self.own, self.rival], statistics)
        for result, stages in report.stages.items():
            yield self._stages(result, stages)
        if report.typical_loss is not None:
            yield list(self._loss(report.typical_loss))

    def _endings(self) -> Iterator[list[str]]:
        for result in RESULTS:
            counts = {reason: each[result] for reason, each in self.report.endings.items()}
            for reason in sorted(filter(counts.get, counts), key=lambda reason: -counts[reason]):
                yield [f"{result}: {ending_told(self.game, reason, result)}", f"{counts[reason]:,}"]

    def _statistics(self) -> list[list[str]]:
        shown = [each for each in self.report.statistics if any(each.means)]
        if self.most_statistics:
            clear = [
                s for s in shown if s.standard_errors is None or s.standard_errors > _CLEAR_GAP
            ]
            shown = [s for s in shown if s.shares or s in clear[: self.most_statistics]]
        return list(map(self._statistic, shown))

    def _statistic(self, found: Statistic) -> list[str]:
        if found.shares is None:
            return [self.game.statistics[found.name], *map(_figure, found.means)]
        told = (
            f"in {_percent(share)}, at round {mean:,.0f}" if mean else "never"
            for share, mean in zip(found.shares, found.means, strict=True)
        )
        return [self.game.timings[found.name], *told]

    def _stages(self, result: Result, stages: Sequence[Stage]) -> Grid:
        games = stages[-1].games
        lines = [
            [label, *(" : ".join(map(_figure, stage.figures[name])) for stage in stages)]
            for name, label in main_figures(self.game).items()
            if any(any(stage.figures[name]) for stage in stages)
        ]
        if any(stage.games < games for stage in stages):
            lines.append(["games that got so far", *(f"{stage.games:,}" for stage in stages)])
        rounds = (f"end, near {s.round:,}" if s.is_end else f"round {s.round:,}" for s in stages)
        return Grid([f"in {plural(games, _NOUNS[result])} (own : rival's)", *rounds], lines)

    def _loss(self, loss: Loss) -> Iterator[str]:
        rival = loss.rival if len(self.report.by_rival) > 1 else self.rival
        yield (
            f"A typical loss was to {rival} on {loss.map}, in round {loss.rounds:,} and with "
            f"{loss.points[0]} points to {loss.points[1]}: "
            f"{ending_told(self.game, loss.end_reason, 'lost')}."
        )
        for moment in loss.moments:
            who = {"own": f"{self.own} ", "rival": f"{rival} ", None: ""}[moment.side]
            yield f"  round {moment.round:,}: {who}{moment.text}"


def ending_told(game: AnyGame, reason: str, result: Result) -> str:
    """Word it from the side that had this result."""
    told = game.endings.get(reason, reason)
    if result != "lost":
        return told
    return game.defeats.get(reason, f'as the winner would put it, "{told}"')


def counts_grid(title: str, groups: Mapping[str, Counts]) -> Grid:
    """List the groups from the best result to the worst."""
    results = [each for each in RESULTS if any(counts[each] for counts in groups.values())]
    return Grid(
        [title, *results, "win rate"],
        [
            [name, *(f"{counts[each]:,}" for each in results), f"{win_rate(counts):.0%}"]
            for name, counts in sorted(groups.items(), key=lambda item: -win_rate(item[1]))
        ],
    )


def win_rate(counts: Counts) -> float:
    return (counts["won"] + counts["drawn"] / 2) / sum(counts.values())


def counts_told(report: PlayReport) -> str:
    counts = {result: getattr(report, result) for result in RESULTS}
    return ", ".join(f"{count:,} {result}" for result, count in counts.items() if count)


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def _figure(mean: float | None) -> str:
    if mean is None:
        return "-"
    return f"{mean:,.0f}" if abs(mean) >= 10 else f"{mean:.1f}"
