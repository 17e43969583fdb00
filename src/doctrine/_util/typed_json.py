"""JSON as people type it, which is JSON5: comments, trailing commas, single quotes and bare names.

Each token is rewritten as plain JSON, and `json` parses the result. The json5 library takes five
seconds for 64 KB, and the quick ones drop a repeated name without a word.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from doctrine._util.files import decode, read_bytes
from doctrine._util.text import inert, quoted
from doctrine.errors import FileError

NESTING_LIMIT = 16

_TOKEN = re.compile(
    r"""(?: [\s\ufeff] | //[^\r\n\u2028\u2029]* | /\*.*?\*/ )*+
        (?: (?P<token> "(?:[^"\\\r\n]|\\\r\n|\\.)*+" | '(?:[^'\\\r\n]|\\\r\n|\\.)*+'
                     | [\w$+.\\-]+ | [][{}:,] )
          | (?P<last> .? ) )""",
    re.VERBOSE | re.DOTALL,
)
_NAME = re.compile(r"(?!\d)(?:[\w$]|\\u[0-9a-fA-F]{4})+")
_NUMBER = re.compile(
    r"([+-]?)(?:0[xX]([0-9a-fA-F]+)|(?=\.?\d)(0|[1-9]\d*)?(\.\d*)?([eE][+-]?\d+)?)", re.ASCII
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|\r\n|0[0-9]|.)", re.DOTALL)
_ESCAPED = dict(zip("bfnrtv0", "\b\f\n\r\t\v\0", strict=True))
_ESCAPED |= dict.fromkeys(["\n", "\r", "\r\n", "\u2028", "\u2029"], "")
_SIGNED_WORDS = {"+Infinity": "Infinity", "+NaN": "NaN", "-NaN": "NaN"}
_BRACKETS = {"[": 1, "{": 1, "]": -1, "}": -1}
_UNREADABLE = "?"  # which `json` refuses, and so reports in its place
_HINTS = {
    "#": "Comments start with //.",
    **dict.fromkeys("\u201c\u201d\u2018\u2019", "Replace curly quotes with straight ones."),
    "`": "Remove the code fence.",
    "%": "Leave the % out, and write a number in the knob's range, such as 70 or 0.7.",
    "=": "Write a colon between a name and its value.",
    **dict.fromkeys("\"'", "Close this quote on the same line. Write \\n for a line break."),
}
_ADVICE = (
    "Check the commas, brackets and quotes there. Words need quotes, except lower-case true and "
    "false, and numbers are written like 1200 or 0.5."
)


class Members(dict[str, Any]):
    """A JSON object that also keeps its members as written, repeated names included."""

    def __init__(self, pairs: Iterable[tuple[str, Any]]) -> None:
        self.pairs = list(pairs)
        super().__init__(self.pairs)


def read_typed_json(path: Path, limit: int, what: str) -> Any:
    return parse_typed_json(decode(read_bytes(path, limit, what), str(path)), str(path))


def parse_typed_json(text: str, source: str) -> Any:
    """Objects become `Members`."""
    if not text.strip():
        raise FileError(f"{source}: the file is empty.")
    found = list(_tokens(text))
    tokens = [each["token"] or "" for each in found]
    if max(accumulate(_BRACKETS.get(token, 0) for token in tokens)) > NESTING_LIMIT:
        raise FileError(f"{source}: brackets are nested more than {NESTING_LIMIT} deep.")
    try:
        lines = list(map(_as_json, ["", *tokens], tokens, tokens[1:]))  # a token on each
        lines.append(_UNREADABLE if found[-1]["last"] else "")
        return json.loads("\n".join(lines), object_pairs_hook=Members)
    except json.JSONDecodeError as error:
        culprit = error.lineno - 1
        message = _syntax_message(text, found[culprit], ["", *tokens][culprit])
        raise FileError(f"{source}, {message}") from error
    except ValueError as error:  # a number with thousands of digits
        reason = inert(str(error).partition(";")[0])
        raise FileError(f"{source}: this is not JSON: {reason}.") from error


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """The last one is the end of the text, or a character that cannot stand there."""
    for found in _TOKEN.finditer(text):
        yield found
        if not found["token"]:
            return


def _as_json(before: str, token: str, after: str) -> str:
    if token == ",":
        return "" if after in ("]", "}") and before not in ("[", "{") else token
    if token[0] in "\"'":
        return _string(token[1:-1])
    if after == ":" and _NAME.fullmatch(token):
        return _string(token)
    if (number := _NUMBER.fullmatch(token)) is None:
        return _SIGNED_WORDS.get(token, token)
    sign, hexadecimal, whole, fraction, exponent = number.groups("")
    digits = str(int(hexadecimal, 16)) if hexadecimal else whole or "0"
    return sign.strip("+") + digits + (fraction and fraction + "0") + exponent


def _string(written: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        if code in _ESCAPED or code[0] not in "ux0123456789":
            return _ESCAPED.get(code, code)
        if len(code) <= 2:
            raise ValueError
        return chr(int(code[1:], 16))

    try:
        return json.dumps(_ESCAPE.sub(character, written))
    except ValueError:
        return _UNREADABLE


def _syntax_message(text: str, culprit: re.Match[str], before: str) -> str:
    token = culprit["token"] or culprit["last"]
    start = culprit.end() - len(token)
    lines = re.split(r"\r\n?|\n", text[:start])
    advice = _HINTS.get(token, _ADVICE)
    is_text = token[:1] in ("'", '"') and bool(culprit["token"])
    opens_line = not lines[-1].strip() and before not in ("", "{", "[", ",", ":")
    if is_text and _string(token[1:-1]) == _UNREADABLE:
        advice = "Write a backslash twice, as \\\\."
    elif opens_line and (is_text or _NAME.fullmatch(token)):
        advice = "Is a comma missing at the end of the line before?"
    surprise = quoted(token[1:-1] if is_text else token) if token else "end of file"
    return f"line {len(lines)}, column {len(lines[-1]) + 1}: unexpected {surprise}. {advice}"
