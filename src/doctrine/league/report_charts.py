"""The report's charts, as SVG."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.patches import Rectangle

from doctrine._util.charts import ACCENT, INK, MUTED, Screen, chart, name_rows, render, wrapped
from doctrine._util.text import spelt
from doctrine.kit.knobs import Knob, Value
from doctrine.league.ratings import ANCHOR_RATING
from doctrine.league.standings import GameTable, Row

_LABELLED_CELLS = 16
_MARGIN = 700


def leaderboard_chart(rows: Sequence[Row], screen: Screen) -> bytes:
    names, more = wrapped([row.label for row in rows], screen)
    with chart(screen.inches, 0.8 + (0.32 + more) * len(rows)) as figure:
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
        name_rows(axes, names)
        return render(figure, "svg")


def matrix_chart(table: GameTable, screen: Screen) -> bytes:
    """Rows have an entrant's place and name, and columns its place alone."""
    names, more = wrapped([f"{n}. {row.label}" for n, row in enumerate(table.rows, 1)], screen)
    places = {row.name: place for place, row in enumerate(table.rows)}
    rates = np.full((len(names), len(names)), np.nan)
    count, for_names = len(names), 0.4 + 0.075 * screen.name_width
    width = max(min(screen.inches, for_names + 0.55 * count), for_names + 0.22 * count)
    with chart(
        width, 0.5 + count * (more + (0.45 if count <= _LABELLED_CELLS else 0.22))
    ) as figure:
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
        axes.set_xticks(range(len(names)), [str(n + 1) for n in range(count)])
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.spines[:].set_visible(False)
        name_rows(axes, names)
        return render(figure, "svg")


def choices_chart(
    knobs: Sequence[Knob], sheets: Mapping[str, Sequence[Mapping[str, Value]]], screen: Screen
) -> bytes:
    """Show a panel a knob and a row an entrant. A dot's area is its share of the sheets."""
    rows, (names, more) = -(-len(knobs) // screen.panels), wrapped(list(sheets), screen)
    with chart(1.1 * screen.inches, rows * (1.25 + (0.24 + more) * len(sheets))) as figure:
        for index, knob in enumerate(knobs):
            axes = figure.add_subplot(rows, screen.panels, index + 1, title=knob.name)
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
            name_rows(axes, names)
            axes.tick_params(labelleft=index % screen.panels == 0)
        return render(figure, "svg")
