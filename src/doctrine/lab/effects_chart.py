"""The effects of the knobs as a picture: a panel a knob."""

import math

from doctrine._util.charts import ACCENT, INK, MUTED, chart, render
from doctrine._util.text import spelt
from doctrine.lab.effects import Effects

_COLUMNS = 3


def effects_chart(effects: Effects, title: str, file_type: str) -> bytes:
    columns = min(_COLUMNS, len(effects.knobs))
    rows = math.ceil(len(effects.knobs) / columns)
    base = 100 * effects.baseline.win_rate
    with chart(max(6.5, 4.2 * columns), 0.9 + 1.9 * rows) as figure:
        figure.suptitle(title)
        figure.supxlabel("win rate in %, with the 95 % interval of the change; ◆ is the sheet")
        for index, (name, found) in enumerate(effects.knobs.items()):
            axes = figure.add_subplot(rows, columns, index + 1, title=name, xlim=(-3, 103))
            axes.axvline(base, color=MUTED, linewidth=1)
            for row, effect in enumerate(found):
                colour = ACCENT if effect.is_clear else INK if effect.current else MUTED
                axes.hlines(row, base + 100 * effect.low, base + 100 * effect.high, color=colour)
                axes.plot(100 * effect.win_rate, row, "D" if effect.current else "o", color=colour)
            axes.set_yticks(range(len(found)), [spelt(effect.value) for effect in found])
            axes.set_ylim(len(found) - 0.5, -0.5)
        return render(figure, file_type)
