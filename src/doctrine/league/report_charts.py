"""The report's charts, as SVG."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from doctrine._util.charts import ACCENT, INK, MUTED, chart, render
from doctrine._util.text import spelt
from doctrine.kit.knobs import Knob, Value
from doctrine.league.ratings import ANCHOR_RATING
from doctrine.league.standings import GameTable, Row

_LABEL_LIMIT = 28
_LABELLED_CELLS = 16
_COLUMNS = 3
_MARGIN = 700


def _label(name: str) -> str:
    return name if len(name) <= _LABEL_LIMIT else f"{name[:13]}…{name[-14:]}"


def leaderboard_chart(rows: Sequence[Row]) -> bytes:
    with chart(9, 0.8 + 0.32 * len(rows)) as figure:
        axes = figure.add_subplot(xlabel="rating, with its 95 % interval")
        axes.axvline(ANCHOR_RATING, color=MUTED, linewidth=1, linestyle=":")
        for place, row in enumerate(rows):
            colour = INK if row.samples is None else ACCENT
            axes.hlines(place, row.low, row.high, color=colour, linewidth=2)
            axes.plot(row.rating, place, "o", color=colour)
            if row.valid_rating is not None and row.valid_rate != 1:
                axes.plot(row.valid_rating, place, "o", color=colour, markerfacecolor="white")
        left, right = axes.get_xlim()  # one vast interval must not squeeze the others
        ratings = [row.rating for row in rows]
        axes.set_xlim(max(left, min(ratings) - _MARGIN), min(right, max(ratings) + _MARGIN))
        _name_rows(axes, [row.label for row in rows])
        return render(figure, "svg")


def matrix_chart(table: GameTable) -> bytes:
    names = [row.label for row in table.rows]
    places = {row.name: place for place, row in enumerate(table.rows)}
    rates = np.full((len(names), len(names)), np.nan)
    side = min(9.0, 2.4 + 0.55 * len(names))
    with chart(side, side - 0.3) as figure:
        axes = figure.add_subplot()
        for matchup in table.matchups:
            row, column = places[matchup.first], places[matchup.second]
            rates[row, column] = matchup.win_rate
            if len(names) <= _LABELLED_CELLS:
                ink = "white" if abs(matchup.win_rate - 0.5) > 0.3 else INK
                text = f"{100 * matchup.win_rate:.0f}"
                axes.text(column, row, text, ha="center", va="center", color=ink)
            if matchup.misfit:
                corner = (column - 0.44, row - 0.44)
                axes.add_patch(Rectangle(corner, 0.88, 0.88, fill=False, ec="#f2b705", lw=2.5))
        edges = np.arange(len(names) + 1) - 0.5
        axes.pcolormesh(edges, edges, rates, cmap="RdBu", vmin=0, vmax=1, zorder=0)
        axes.set_xticks(range(len(names)), list(map(_label, names)), rotation=40, ha="left")
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.tick_params(axis="x", labelrotation_mode="anchor")
        axes.spines[:].set_visible(False)
        _name_rows(axes, names)
        return render(figure, "svg")


def choices_chart(
    knobs: Sequence[Knob], sheets: Mapping[str, Sequence[Mapping[str, Value]]]
) -> bytes:
    """Show a panel a knob and a row an entrant. A dot's area is its share of the sheets."""
    rows = -(-len(knobs) // _COLUMNS)
    with chart(11, rows * (1.25 + 0.24 * len(sheets))) as figure:
        for index, knob in enumerate(knobs):
            axes = figure.add_subplot(rows, _COLUMNS, index + 1, title=knob.name)
            words = ["false", "true"] if knob.kind == "boolean" else list(knob.choices)
            for place, own in enumerate(sheets.values()):
                for value, count in Counter(sheet[knob.name] for sheet in own).items():
                    x = words.index(spelt(value)) if words else float(value)
                    axes.scatter(x, place, 14 + 90 * count / len(own), ACCENT, alpha=0.7, lw=0)
            low, high = (0, len(words) - 1) if words else (knob.low, knob.high)
            axes.set_xlim(low - 0.1 * (high - low), high + 0.1 * (high - low))
            if words:
                slant = 20 if len("".join(words)) > 32 else 0
                axes.set_xticks(range(len(words)), words, rotation=slant, fontsize=8)
            axes.grid(axis="y", alpha=0.25)
            _name_rows(axes, list(sheets))
            axes.tick_params(labelleft=index % _COLUMNS == 0)
        return render(figure, "svg")


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), list(map(_label, names)))
    axes.set_ylim(len(names) - 0.5, -0.5)
