"""Markdown in which text from users and models stays text."""

import re
from collections.abc import Iterable, Sequence

from doctrine._util.text import inert


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def literal(text: str) -> str:
    """Put foreign text in a code span, where nothing is markup, a tag or a link."""
    text = inert(text) or " "
    ticks, pad = _ticks(text, 1), " " if text[0] in "` " or text[-1] in "` " else ""
    return f"{ticks}{pad}{text}{pad}{ticks}"


def block(lines: Iterable[str], language: str = "text") -> str:
    body = "\n".join(map(inert, lines))
    fence = _ticks(body, 3)
    return f"{fence}{language}\n{body}\n{fence}"


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    # Renderers disagree about an escaped bar inside a code span, so it is spelt out.
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\x7c") for cell in row) + " |"
        for row in (headers, ["---"] * len(headers), *rows)
    )


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
