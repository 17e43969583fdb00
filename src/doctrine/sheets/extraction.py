"""Finds the JSON objects in a model's text, in one pass."""

import re
from dataclasses import dataclass

_THOUGHT = r"think|thinking|thought|reasoning"
_LANDMARK = re.compile(
    rf"(?:<|\[(?=/?think]))(?P<closing>/?)(?P<tag>{_THOUGHT})[>\]]"
    # A brace counts only before a comment or a name and a colon, which prose seldom has.
    r"""|(?:\[\s{0,20})?\{(?=\s{0,200}(?://|/\*|\#|["'\u201c]?[\w$ -]{1,60}["'\u201d]?\s{0,9}:))""",
    re.IGNORECASE,
)
_TOKEN = re.compile(
    r"""  "(?:[^"\\]|\\.)*+"
        | (?<![\w'])'(?:[^'\\\n]|\\.){0,2000}+'
        | (?://|\#)[^\n]* | /\*.*?(?:\*/|\Z)
        | (?P<restart>```|</think>|\n(?=[^\W\d][^\n{}":]{0,200}+:?[ \r]{0,9}+\n\s{0,20}+\{))
        | [][{}"]""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Span:
    text: str
    closed: bool


def find_objects(text: str) -> list[Span]:
    """List the outermost objects, and lists of objects, that stand outside the model's thoughts."""
    spans: list[Span] = []
    position = 0
    while found := _LANDMARK.search(text, position):
        position = found.end()
        if found["closing"]:  # some servers strip the opening tag
            spans.clear()
        elif found["tag"]:
            end = re.compile(rf"[<\[]/{found['tag']}[>\]]", re.IGNORECASE).search(text, position)
            position = len(text) if end is None else end.end()
        else:
            position, closed = _end_of_object(text, found.start())
            spans.append(Span(text[found.start() : position], closed))
    return spans


def _end_of_object(text: str, start: int) -> tuple[int, bool]:
    brackets = {"{": 1, "}": -1} if text[start] == "{" else {"[": 1, "]": -1}
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token["restart"]:  # an abandoned draft: the text has moved on
            return token.start(), False
        if token[0] == '"':
            break
        depth += brackets.get(token[0], 0)
        if depth == 0:
            return token.end(), True
    return len(text), False
