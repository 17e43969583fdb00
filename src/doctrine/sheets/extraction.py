"""Splits a model's text into prose and JSON, in one pass, and leaves its reasoning out."""

import re

from doctrine.sheets.loose_json import COLONS, OBJECT_OPENERS, QUOTES, Parsed, parse_at

_TAGS = "think thinking thought thoughts reasoning reflection scratchpad analysis seed:think"
# How each family of models opens and closes its reasoning.
_MARKERS = [
    *((rf"<{tag}(?: [^<>\n]{{0,80}})?>", f"</{tag}>") for tag in _TAGS.split()),
    (r"\[think]", r"\[/think]"),
    ("\u25c1think\u25b7", "\u25c1/think\u25b7"),
    (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),
    (r"<\|start_thinking\|>", r"<\|end_thinking\|>"),
    (r"<\|channel>thought", r"<channel\|>"),
    (  # gpt-oss, also as it looks when a server drops its special tokens
        r"<\|channel\|> ?(?:analysis|commentary(?! to=))|\A(?-i:analysis(?=[A-Z{]))",
        r"<\|channel\|> ?(?:final|commentary to=)|assistantfinal",
    ),
]
_OPENERS = [(re.compile(opener, re.I), re.compile(closer, re.I)) for opener, closer in _MARKERS]
_LANDMARK = re.compile(
    rf"(?P<opener>{'|'.join(opener for opener, _ in _MARKERS)})"
    rf"|(?P<closer>{'|'.join(closer for _, closer in _MARKERS)})"
    # A brace counts only before a comment or a name and a colon, which prose seldom has.
    rf"|(?:\[\s{{0,20}}+)?[{OBJECT_OPENERS}](?=\s{{0,200}}+"
    rf"(?://|/\*|\#|[{QUOTES}]?[\w$\\ -]{{1,60}}+[{QUOTES}]?\s{{0,9}}+[{COLONS}]))"
    r'|\[(?=\s{0,20}+\[\s{0,20}+")',
    re.IGNORECASE,
)

Part = str | Parsed


def split_reply(text: str) -> list[Part]:
    """Give the prose, and the outermost objects and lists, in order."""
    parts: list[Part] = []
    position = 0
    while found := _LANDMARK.search(text, position):
        parts.append(text[position : found.start()])
        position = found.end()
        if found["closer"]:  # a chat template may have written the opener
            parts.clear()
        elif found["opener"]:
            closer = next(end for start, end in _OPENERS if start.match(text, found.start()))
            closed = closer.search(text, position)
            position = len(text) if closed is None else closed.end()
        else:
            parsed = parse_at(text, found.start())
            parts.append(parsed)
            position = found.start() + len(parsed.text)
    return [*parts, text[position:]]


def without_reasoning(text: str) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in split_reply(text))
