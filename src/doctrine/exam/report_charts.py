"""The charts of the exam's report, as SVG."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes

from doctrine._util.charts import ACCENT, INK, MUTED, Screen, chart, name_rows, render, wrapped
from doctrine.exam.marking import PRACTICE_PAIRS
from doctrine.exam.standings import BASELINES, Row

_SCORE = "score, with its 95 % interval"
_LEGEND_INCHES = 0.22
_LEVELS = [BASELINES[key] for key in ("random", "single", "response")]


def scores_chart(rows: Sequence[Row], screen: Screen) -> bytes:
    names, more = wrapped([row.name for row in rows], screen)
    with chart(screen.inches, 0.8 + (0.32 + more) * len(rows)) as figure:
        axes = figure.add_subplot(xlabel=_SCORE)
        for end in (0, 100):
            axes.axvline(end, color=MUTED, linewidth=1, linestyle=":")
        for place, row in enumerate(rows):
            colour = MUTED if row.is_baseline else ACCENT
            axes.hlines(place, row.low, row.high, color=colour, linewidth=2)
            axes.plot(row.score, place, "o", color=colour)
        name_rows(axes, names)
        return render(figure, "svg")


def priced(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.cost is not None and row.kind == "model"]


def cost_chart(rows: Sequence[Row], screen: Screen) -> bytes:
    shown = priced(rows)
    with chart(screen.inches, 3.6 + _LEGEND_INCHES * len(shown)) as figure:
        axes = figure.add_subplot(xlabel="cost of the run, in dollars", ylabel="score")
        costs = [row.cost or 0.0 for row in shown]
        marks = []
        for row, cost in zip(shown, costs, strict=True):
            marks += axes.plot(cost, row.score, "o")
            axes.vlines(cost, row.low, row.high, color=marks[-1].get_color(), linewidth=1.5)
        if min(costs) > 0 and max(costs) > 20 * min(costs):
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:g}")
        else:
            axes.set_xlim(-0.02 * max(costs), 1.1 * max(costs) or 1)
        for row in rows:
            if row.name in _LEVELS:
                _level(axes, row)
        figure.legend(marks, _names(shown, screen), loc="outside lower left", frameon=False)
        return render(figure, "svg")


def curve_chart(rows: Sequence[Row], screen: Screen) -> bytes:
    shown = [row for row in rows if row.curve]
    games = [2 * PRACTICE_PAIRS * step for step in range(len(shown[0].curve))]
    with chart(screen.inches, 3.6 + _LEGEND_INCHES * len(shown)) as figure:
        axes = figure.add_subplot(xlabel="practice games for each question", ylabel=_SCORE)
        lines = []
        for row in shown:
            style, colour = ("--o", INK) if row.is_baseline else ("-o", None)
            lines += axes.plot(games, [each.score for each in row.curve], style, color=colour)
            lows, highs = [each.low for each in row.curve], [each.high for each in row.curve]
            axes.fill_between(games, lows, highs, color=lines[-1].get_color(), alpha=0.12, lw=0)
        axes.set_xticks(games[:: 1 + len(games) // 11])
        figure.legend(lines, _names(shown, screen), loc="outside lower left", frameon=False)
        return render(figure, "svg")


def _level(axes: Axes, row: Row) -> None:
    axes.axhline(row.score, color=MUTED, linewidth=1, linestyle=":")
    place = axes.get_yaxis_transform()
    side = "top" if row.name == BASELINES["random"] else "bottom"  # the next may lie very close
    axes.text(0.5, row.score, row.name, transform=place, color=MUTED, ha="center", va=side, size=8)


def _names(rows: Sequence[Row], screen: Screen) -> list[str]:
    return [textwrap.fill(row.name, 3 * screen.name_width) for row in rows]
