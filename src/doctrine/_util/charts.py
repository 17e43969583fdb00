"""One look for every chart. Equal charts give equal bytes, and a label is never read as markup."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style
from matplotlib.figure import Figure

INK, MUTED, ACCENT = "#1b2230", "#8a94a8", "#2563c9"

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
