"""Limits on a TOML file's shape, checked in one quick pass before it is parsed.

tomllib has none, and its time and memory grow with the square of a dotted name's length.
"""

import re
from collections.abc import Iterator

DEPTH_LIMIT = 32
NAME_LIMIT = 10_000
WORD_LIMIT = 1000  # Python refuses to print a number of more than 4,300 digits

# A closing quote is optional, so that an open string is passed once. The parser then refuses it.
_TOKEN = re.compile(
    r"""\#[^\n]*
      | (?P<text> "{3} (?: [^"\\] | \\. | "(?!"") )*+ "{0,5} | " (?: [^"\\\n] | \\. )*+ "?
                | '{3} (?: [^'] | '(?!'') )*+ '{0,5}         | ' [^'\n]*+ '? )
      | (?P<word> [\w-]+ )
      | [][{},=\n]""",
    re.VERBOSE | re.DOTALL,
)


def first_excess(text: str) -> tuple[int, str] | None:
    """Give the offset at which the text first passes a limit, and the complaint."""
    names = 0
    for token, level in _levels(text):
        names += level > 0
        if level > DEPTH_LIMIT:
            return token.start(), (
                f"this is nested more than {DEPTH_LIMIT} levels deep. Each part of a dotted name "
                "is a level, and so is each list. Use fewer, or put a name with dots in quotes."
            )
        if names > NAME_LIMIT:
            return token.start(), (
                f"the file has more than {NAME_LIMIT:,} names and lists by here. Each part of a "
                "dotted name counts. Remove some, or check that this is the right file."
            )
        if len(token["word"] or "") > WORD_LIMIT:
            return token.start(), (
                f"a name or number may have at most {WORD_LIMIT:,} characters. Shorten it, or "
                "put it in quotes if it is text."
            )
    return None


def depths(text: str) -> list[int]:
    """Give the depth of each part of a name, and of each list."""
    return [level for _, level in _levels(text) if level]


def _levels(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Give each part of a name and each list with its depth, and each plain value with 0."""
    table_level = level = 0
    in_name, in_header = True, False
    opened: list[tuple[str, int]] = []  # each open bracket, and the level inside it
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if token.lastgroup:
            level += in_name
            yield token, level if in_name else 0
        elif mark == "\n" and not opened:
            table_level = level = level if in_header else table_level
            in_name, in_header = True, False
        elif mark == "[" and in_name and not opened:
            level, in_header = 0, True
        elif mark == "[":
            level += 1
            opened.append((mark, level))
            yield token, level
        elif mark == "{":
            opened.append((mark, level))
            in_name = True
        elif mark == "," and opened:
            in_name, level = opened[-1][0] == "{", opened[-1][1]
        elif mark in ("]", "}", "="):
            in_name = False
            if opened and mark != "=":
                opened.pop()
