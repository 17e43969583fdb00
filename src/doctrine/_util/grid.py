"""A table as text, which a terminal, a page or a prompt can each lay out in its own way."""

from typing import NamedTuple


class Grid(NamedTuple):
    """The first column names each line, and the others hold its figures."""

    headers: list[str]
    lines: list[list[str]]
