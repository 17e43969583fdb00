"""Small helpers for names that people type and for the messages that answer them."""

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence

_QUOTE_LIMIT = 60
_BIDI_CONTROLS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)


def folded(name: str) -> str:
    """Reduce a name to what is left when case, spaces, hyphens and underscores do not count."""
    return re.sub(r"[\s_\-\u200b\ufeff]+", "", name).casefold()


def find_name(typed: str, names: Iterable[str]) -> str | None:
    wanted = folded(typed)
    return next((name for name in names if folded(name) == wanted), None)


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """Give a question to append to a message, or nothing if no name is close."""
    by_folded = {folded(name): name for name in names}
    wanted = folded(typed)[:_QUOTE_LIMIT]
    close = difflib.get_close_matches(wanted, by_folded, n=1)
    close = close or [name for name in by_folded if len(wanted) > 2 and wanted in name]
    return f' Did you mean "{by_folded[close[0]]}"?' if close else ""


def inert(text: str) -> str:
    """Spell out each character that could steer a terminal or break a line."""
    return "".join(
        char.encode("unicode_escape").decode()
        if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _BIDI_CONTROLS
        else char
        for char in text
    )


def inert_lines(text: str) -> str:
    """Do as `inert` does, but keep the line breaks."""
    return "\n".join(map(inert, re.split(r"\r?\n", text)))


def quoted(value: object) -> str:
    """Show a value from a user's file in a message: as JSON, short and on one line."""
    shown = inert(json.dumps(value, ensure_ascii=False, default=str))
    return shown if len(shown) <= _QUOTE_LIMIT else shown[: _QUOTE_LIMIT - 3] + "..."


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def spelt(value: object) -> str:
    """Show a knob's value as it is typed, without quotes."""
    return value if isinstance(value, str) else json.dumps(value)


def whole_characters(text: str) -> str:
    """Join each surrogate pair, and replace a lone half, which no file could hold."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
