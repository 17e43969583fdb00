"""TOML files that people type: the cause of a syntax error, and the line that a value is on."""

import re
import secrets
import tomllib
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from doctrine._util.files import KB, decode, read_bytes
from doctrine._util.text import folded
from doctrine._util.toml_limits import depths, first_excess
from doctrine.errors import FileError

Keys = tuple[str | int, ...]  # the names and list indexes that lead to a value

# tomlkit would take many seconds over a larger or a deeper file.
_LONGEST_WITH_LINES = 48 * KB
_HEAVIEST_WITH_LINES = 30_000  # the sum of the squares of the names' depths
_BEFORE_BRACKET = re.compile(r"^(?=[ \t]*\[)", re.MULTILINE)
_POSITION = re.compile(r"(.*) \(at line (\d+), column (\d+)\)", re.DOTALL)
_HINTS = {
    "`": "Remove the code fence.",
    **dict.fromkeys("\u201c\u201d\u2018\u2019", "Replace curly quotes with straight ones."),
    ":": "Write = between a name and its value, and not a colon.",
    "/": "Comments start with #. A path, or a name that holds a slash, needs quotes.",
    "\r": "Save the file with the line endings of Linux or Windows, and not with CR alone.",
}


class _Place(NamedTuple):
    keys: Keys
    value: str | None  # if it is text
    line: int


@dataclass(frozen=True)
class TomlFile:
    """A parsed file that can tell on which line a value stands."""

    document: dict[str, Any]
    text: str

    def line_of(self, *keys: str | int, word: str | None = None) -> int | None:
        """Find a value, or else the nearest that holds it. `word` is a name or text inside it."""
        inside = self._places.get(_folded(keys), [])
        inside = [place for place in inside if place.keys[: len(keys)] == keys] or inside
        if not inside:
            return self.line_of(*keys[:-1], word=word) if len(keys) > 1 else None
        named = [p for p in inside if word and word in (p.value, *p.keys[len(keys) :])]
        return min(place.line for place in named or inside)

    @cached_property
    def _places(self) -> dict[Keys, list[_Place]]:
        """List each place under every one that holds it, in any letter case."""
        places = defaultdict(list)
        for place in self._find_places():
            keys = _folded(place.keys)
            for depth in range(len(keys)):
                places[keys[: depth + 1]].append(place)
        return places

    def _find_places(self) -> list[_Place]:
        """tomlkit keeps a file's layout, so a mark put on each item shows where it stands."""
        import tomlkit

        weight = sum(depth**2 for depth in depths(self.text))
        if len(self.text) > _LONGEST_WITH_LINES or weight > _HEAVIEST_WITH_LINES:
            return []
        mark = secrets.token_hex(8)
        try:
            document = tomlkit.parse(self.text + "\n")
        except (ValueError, RecursionError):  # it is stricter than tomllib about nesting
            return []
        lines = _line_numbers(document.as_string(), self.text)
        marked = list(_marked(document, (), (f"{mark}-{n}-" for n in range(len(self.text)))))
        return [
            _Place(*marked[int(number)], line)
            for line, text in zip(lines, document.as_string().split("\n"), strict=False)
            for number in re.findall(rf"{mark}-(\d+)-", text)
        ]


def _line_numbers(rewritten: str, text: str) -> list[int]:
    """tomlkit gathers [[tables]] that lie apart, so find each of its tables in the text again."""
    starts: defaultdict[str, deque[int]] = defaultdict(deque)
    line = 1
    for table in _BEFORE_BRACKET.split(text):
        starts[table.strip()].append(line)
        line += table.count("\n")
    numbers: list[int] = []
    for table in _BEFORE_BRACKET.split(rewritten):
        found, count = starts[table.strip()], table.count("\n")
        first = found.popleft() if found else None
        numbers += [0] * count if first is None else range(first, first + count)
    return numbers


def _marked(holder: Any, keys: Keys, marks: Iterator[str]) -> Iterator[tuple[Keys, str | None]]:
    from tomlkit import items, string

    children: Any
    if isinstance(holder, list):
        children = enumerate(list(holder))
    else:
        children = (holder.value if isinstance(holder, items.AbstractTable) else holder).body
    for key, item in children:
        if key is None:  # a comment or a blank
            continue
        own = (*keys, key if isinstance(key, int) else key.key)
        if isinstance(holder, items.Array) and not isinstance(item, list | dict):
            breaks = item.as_string().count("\n") if isinstance(item, items.String) else 0
            holder[key] = string(next(marks) + "\n" * breaks, multiline=True)
        else:
            item.trivia.indent += next(marks)
        yield own, str(item) if isinstance(item, str) else None
        if isinstance(item, list | dict) and item:
            yield from _marked(item, own, marks)


def _folded(keys: Keys) -> Keys:
    return tuple(folded(str(key)) for key in keys)


def read_toml(path: Path, limit: int, what: str) -> TomlFile:
    text = decode(read_bytes(path, limit, what), str(path))
    end, excess = first_excess(text) or (len(text), None)
    try:
        document = tomllib.loads(text[:end])  # a syntax error before an excess is the real cause
    except ValueError as error:
        if found := _POSITION.fullmatch(str(error)):
            reason, line, column = found[1], int(found[2]), int(found[3])
            cause = _cause(text.replace("\r\n", "\n").split("\n")[line - 1], column - 1, reason)
            raise FileError(f"{path}, line {line}, column {column}: {cause}") from error
        if excess is None:
            is_cut = "end of document" in str(error)
            cure = " Is a value, a closing quote or a bracket missing?" if is_cut else ""
            raise FileError(f"{path}: this is not TOML: {error}.{cure}") from error
    if excess is not None:
        line, column = text.count("\n", 0, end) + 1, end - text.rfind("\n", 0, end)
        raise FileError(f"{path}, line {line}, column {column}: {excess}")
    return TomlFile(document, text)


def _cause(row: str, column: int, reason: str) -> str:
    char = row[column : column + 1]
    if char > "~" and (char.isspace() or unicodedata.category(char) == "Cf"):
        name = unicodedata.name(char, "blank").lower()
        return f"there is a {name} (U+{ord(char):04X}). Delete it, or type a plain space."
    if reason.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        hint = "This name is given twice; keep one."
    elif char == ":" and "=" in row[column:]:
        hint = "A name that holds a colon needs quotes."
    elif char in _HINTS:
        hint = _HINTS[char]
    elif char == "{" and not row[:column].strip():
        hint = "Is it JSON? Write NAME = VALUE on each line."
    elif "\\" in row[:column] and ("hex" in reason or "Unescaped" in reason):
        hint = "Put a path with backslashes in single quotes."
    elif reason == "Invalid value":
        hint = "Words need quotes, except lower-case true and false."
    else:
        hint = "Check the quotes, commas and brackets there."
    return f"this is not TOML ({reason}). {hint}"
