"""Finds knobs that a reply sets outside its JSON: in YAML, a list, a table or a sentence."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from doctrine.knobs import Knob
from doctrine.sheets.loose_json import COLONS, QUOTES
from doctrine.text import find_name

_MARKUP = rf"[ \t*`\\{QUOTES}]{{0,20}}+"
_LINE_START = re.compile(r"[\W\d_]*")
_LINE_END = re.compile(rf"{_MARKUP},?{_MARKUP}(?:$|\#|//|\||</)")
_FINAL_LABEL = re.compile(
    r"(?:(?:\A|\n)[#*_> \t]*final(?: (?:answer|sheet|json|version|doctrine))?[*_: \t]*|<answer>)"
    r"\s*(?:```\w*\s*)?\Z",
    re.IGNORECASE,
)
_LABEL_REACH = 100


class Statement(NamedTuple):
    knob: str
    written: str
    is_listed: bool  # as a line of its own or one of a row, and not in passing


def statements(knobs: Mapping[str, Knob], prose: str) -> Iterator[Statement]:
    names = "|".join(r"[ _\\-]{0,2}".join(map(re.escape, name.split("_"))) for name in knobs)
    setting = re.compile(
        rf"\b(?P<name>{names}){_MARKUP}(?:[{COLONS}=|>]|\b(?:to|should be)\b){_MARKUP}"
        r"(?P<value>[+-]?\w[\w\\%]*+(?:\.\d+)?)",
        re.IGNORECASE,
    )
    for line in prose.splitlines():
        found = list(setting.finditer(line))
        for each in found:
            name = find_name(each["name"].replace("\\", ""), knobs)
            written = each["value"].replace("\\", "")
            is_listed = len(found) > 1 or bool(_LINE_START.fullmatch(line, 0, each.start()))
            fills_the_line = is_listed and _LINE_END.match(line, each.end())
            if name and (fills_the_line or _is_legal(knobs[name], written)):
                yield Statement(name, written, is_listed)


def _is_legal(knob: Knob, written: str) -> bool:
    try:
        knob.read(written)
    except ValueError:
        return False
    return True


def calls_the_next_final(prose: str) -> bool:
    """Tell whether the prose ends in a label such as "Final answer:" or <answer>."""
    return _FINAL_LABEL.search(prose, max(0, len(prose) - _LABEL_REACH)) is not None
