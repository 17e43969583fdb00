"""One look for every chart. Equal charts give equal bytes, and a label is never read as markup."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, MUTED, ACCENT = "#1b2230", "#8a94a8", "#2563c9"

_LINE_INCHES = 0.16
_STYLE = {
    "axes.edgecolor": MUTED,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "figure.labelsize": 9,
    "font.size": 9,
    "savefig.dpi": 130,
    "svg.fonttype": "none",
    "svg.hashsalt": "doctrine",
    "text.color": INK,
    "text.parse_math": False,
}


@contextmanager
def chart(width: float, height: float) -> Iterator[Figure]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an SVG's viewer has more fonts
        yield Figure((width, height), layout="constrained")


def render(figure: Figure, file_type: str) -> bytes:
    data = io.BytesIO()
    figure.savefig(data, format=file_type, metadata={"Date": None} if file_type == "svg" else None)
    return data.getvalue()


class Screen(NamedTuple):
    """How much room a chart has."""

    inches: float
    name_width: int  # in characters
    panels: int  # side by side


WIDE, NARROW = Screen(10, 30, 3), Screen(4.4, 17, 1)


def wrapped(names: Sequence[str], screen: Screen) -> tuple[list[str], float]:
    """Give names whole, since two may differ anywhere, and the inches that this adds to a row."""
    lines = [textwrap.wrap(name, screen.name_width) for name in names]
    return ["\n".join(each) for each in lines], _LINE_INCHES * (max(map(len, lines), default=1) - 1)


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
