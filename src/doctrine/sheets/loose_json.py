"""Reads JSON as models write it, and never changes a value.

It forgives punctuation: comments, any quotes or none, missing and extra commas, full-width forms,
Markdown escapes and stray quotes. A value that is not JSON, such as `2 * 300`, is kept as the text
that was written, so that its knob refuses it. Libraries that repair JSON guess a value there.
"""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from doctrine._util.text import whole_characters
from doctrine._util.typed_json import NESTING_LIMIT, Members

QUOTES = "\"'\u201c\u201d\u2018\u2019"
COLONS = ":\uff1a"
OBJECT_OPENERS = "{\uff5b"
_OBJECT_CLOSERS = "}\uff5d"
_COMMAS = ",;\uff0c"
_LONGEST_LOOSE_VALUE = 4000

_STRING = re.compile(
    r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
    r"|[\u201c\u201d][^\u201c\u201d]*+[\u201c\u201d]|\u2018[^\u2018\u2019]*+\u2019",
    re.DOTALL,
)
_BLANK = r"\s++|(?://|\#)[^\n]*+|/\*.*?(?:\*/|\Z)"
_SPACE = re.compile(rf"(?:{_BLANK})*+", re.DOTALL)
_SEPARATOR = re.compile(rf"(?:{_BLANK}|[{_COMMAS}])*+", re.DOTALL)
_PLAIN_NAME = rf"[{QUOTES}][\w$\\ -]{{1,60}}+[{QUOTES}]"
_NAME = re.compile(
    rf"""(?: (?P<quoted>"(?:[^"\\]|\\.){{0,500}}+"|{_PLAIN_NAME})
           | (?P<bare>[^\W\d][\w$\\-]{{0,60}}+) ) \s{{0,200}}+ [{COLONS}]""",
    re.VERBOSE | re.DOTALL,
)
_MOVED_ON = r"```|</think>"
# The places where a value that is not JSON may end. At `abandoned`, its object was never finished.
_BARE_END = re.compile(
    rf"(?P<abandoned>{_MOVED_ON}|[{OBJECT_OPENERS}])"
    rf"|[{_COMMAS}{_OBJECT_CLOSERS}\n\#]|/\*|{_PLAIN_NAME}"
    r"|//(?!\s{0,9}\d+\s{0,9}[,}\n])"  # a comment, and no division
)
_QUOTED_END = re.compile(
    rf"(?P<abandoned>{_MOVED_ON}|\n[{OBJECT_OPENERS}])"
    rf"|[{_COMMAS}\n](?=\s{{0,200}}+{_PLAIN_NAME})|(?<=[^\\][{QUOTES}])"
)
_BARE_ITEM = re.compile(rf"[^][{OBJECT_OPENERS}{_OBJECT_CLOSERS}{_COMMAS}\n`]+")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = dict(zip("bfnrt", "\b\f\n\r\t", strict=True))


class Parsed(NamedTuple):
    """An object or list that was found in a reply."""

    value: Members | list[Any] | None  # None if it is never closed
    text: str
    loose: list[str]  # the values that were not JSON, as written


class _UnclosedError(Exception):
    pass


def parse_at(text: str, start: int) -> Parsed:
    """Read the object or list that opens at `start`."""
    parser = _Parser(text, start)
    try:
        value = parser.container(depth=1)
    except _UnclosedError:
        value = None
    return Parsed(value, text[start : parser.position], parser.loose)


class _Parser:
    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self.position = start
        self.loose: list[str] = []

    def container(self, depth: int) -> Members | list[Any]:
        is_list = self._is_at("[")
        self.position += 1
        if depth > NESTING_LIMIT:
            raise _UnclosedError
        return self._items(depth) if is_list else self._members(depth)

    def _members(self, depth: int) -> Members:
        pairs = []
        self._take(_SEPARATOR)
        while not self._is_at(_OBJECT_CLOSERS):
            if (name := _NAME.match(self._text, self.position)) is None:
                raise _UnclosedError
            self.position = name.end()
            self._take(_SPACE)
            pairs.append((_unescaped(name["bare"] or name["quoted"][1:-1]), self._value(depth)))
        self.position += 1
        return Members(pairs)

    def _items(self, depth: int) -> list[Any]:
        items: list[Any] = []
        self._take(_SEPARATOR)
        while not self._is_at("]"):
            if self._is_at("[" + OBJECT_OPENERS):
                items.append(self.container(depth + 1))
            elif string := self._take(_STRING):
                items.append(_unescaped(string[1:-1]))
            elif bare := self._take(_BARE_ITEM):
                items.append(self._as_written(bare))
            else:
                raise _UnclosedError
            self._take(_SEPARATOR)
        self.position += 1
        return items

    def _value(self, depth: int) -> Any:
        """Read a member's value, and go on to the next member or the closing brace."""
        start, is_quoted = self.position, self._is_at(QUOTES)
        if self._is_at("[" + OBJECT_OPENERS):
            inner = self.container(depth + 1)
            if self._reach_next_member():
                return inner
        elif (string := self._take(_STRING)) and self._reach_next_member():
            return _unescaped(string[1:-1])
        if is_quoted:
            self.position = start + 2  # past the opening quote, which cannot also be the end
        return self._loose_value(start, _QUOTED_END if is_quoted else _BARE_END)

    def _loose_value(self, start: int, ends: re.Pattern[str]) -> Any:
        limit = min(start + _LONGEST_LOOSE_VALUE, len(self._text))
        while self.position < limit and (end := ends.search(self._text, self.position, limit)):
            self.position = end.start()
            if end["abandoned"]:
                raise _UnclosedError
            if self._reach_next_member():
                return self._as_written(self._text[start : end.start()])
            self.position = max(self.position, end.start() + 1)
        self.position = max(self.position, limit)
        raise _UnclosedError

    def _reach_next_member(self) -> bool:
        separator = self._take(_SEPARATOR)
        if (name := _NAME.match(self._text, self.position)) is None:
            return self._is_at(_OBJECT_CLOSERS)
        return bool(name["quoted"]) or any(mark in separator for mark in _COMMAS + "\n")

    def _as_written(self, text: str) -> Any:
        text = text.strip()
        if not text.startswith(("[", "{", '"')):
            with suppress(ValueError):
                return json.loads(text)
        self.loose.append(text)
        is_quoted = len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES
        return _unescaped(text[1:-1] if is_quoted else text)

    def _is_at(self, characters: str) -> bool:
        return self.position < len(self._text) and self._text[self.position] in characters

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self.position)
        taken = found[0] if found else ""
        self.position += len(taken)
        return taken


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        if len(code) > 1:
            return chr(int(code[1:], 16))
        return _ESCAPED.get(code, escape[0] if code.isalnum() else code)

    return whole_characters(_ESCAPE.sub(character, text))
