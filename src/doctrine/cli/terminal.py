"""Printing for people. Markup is off, so text from a file can never act as any."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from doctrine._util.grid import Grid
from doctrine._util.text import inert

_PIPED_WIDTH = 120  # at Rich's own 80, a scorecard's cells are broken over lines

out = Console(
    markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH
)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

Cell = str | Text


def say(text: str, style: str = "") -> None:
    out.print(Text(inert(text), style), soft_wrap=True)


def remark(text: str) -> None:
    """Print to standard error, which stays out of the way of `--json` and of pipes."""
    err.print(Text(inert(text), "dim"), soft_wrap=True)


def print_grid(grid: Grid) -> None:
    print_table(grid.headers, grid.lines, figures=len(grid.headers) - 1)


def print_table(headers: Sequence[Cell], rows: Iterable[Sequence[Cell]], figures: int = 0) -> None:
    """Print rows under headers. The last `figures` columns are aligned to the right."""

    def safe(cell: Cell) -> Text:
        return Text(inert(cell)) if isinstance(cell, str) else cell

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, header in enumerate(headers):
        numeric = index >= len(headers) - figures
        table.add_column(safe(header), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(safe, row))
    out.print(table)
