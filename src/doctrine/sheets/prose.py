"""Finds knobs that a reply sets outside its JSON: in YAML, a list, a table or a sentence."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from doctrine._util.text import find_name
from doctrine.kit.knobs import Knob, Value
from doctrine.sheets.loose_json import COLONS, QUOTES

_MARKUP = rf"[ \t*`\\{QUOTES}]{{0,20}}+"
_ARROW = r"->|=>|\u2192|\bto\b"
_NUMBER = r"[+-]?\.?\d(?:[\w%]|[.,]\d)*+"
# What may stand between a knob and its value. An old value, as in "from 2 to 4", is passed over.
_LINK = (
    rf"{_MARKUP}(?:[{COLONS}=|]|\bfrom\b)?{_MARKUP}[\w.]{{1,30}}+{_MARKUP}(?:{_ARROW})(?={_MARKUP}\d)"
    rf"|{_MARKUP}\bfrom\b{_MARKUP}\w{{1,30}}+{_MARKUP}to\b"
    rf"|{_MARKUP}[{COLONS},]?\s{{1,40}}+{_MARKUP}value{_MARKUP}[{COLONS}]"
    rf"|{_MARKUP}(?:{_ARROW}|[{COLONS}=|>]|\b(?:is|should be)\b)"
    r"|[ *`]{1,9}+(?=\d)"
)
_LINE_START = re.compile(r"(?:\A|\n)(?:[^\w\n]|[\d_])*+(?:(?:knob|name): *)?\Z")
_LINE_END = re.compile(rf"{_MARKUP},?{_MARKUP}(?:\r?\n|\Z|\#|//|\||</)")
_LINE_REACH = 40
_FINAL = (
    r"(?:(?:\A|\n)[#*_> \t]*(?:here(?: is|'s) )?(?:my |the )?"
    r"final(?: (?:answer|sheet|json|version|doctrine))?(?: is)?"
    r"(?=[*_]*+\s*+[:\n])[*_: \t]*|<answer>)"
)
_FINAL_ANYWHERE = re.compile(_FINAL, re.IGNORECASE)
_FINAL_AT_THE_END = re.compile(rf"{_FINAL}\s*(?:```\w*\s*)?\Z", re.IGNORECASE)
_LABEL_REACH = 100
_QUOTED_NAME = re.compile(rf"[{QUOTES}]([\w\\ -]{{1,60}})(?=[{QUOTES}])")


class Statement(NamedTuple):
    """A place where a reply's prose gives a knob a value."""

    knob: str
    written: str
    readings: list[Value]  # the legal values that it may mean: 50% is 50 or 0.5
    is_listed: bool  # it opens a line, or is one of a row, and is no remark in passing
    is_exact: bool  # the line holds nothing else


def statements(knobs: Mapping[str, Knob], prose: str) -> Iterator[Statement]:
    def spellings(names: list[str]) -> str:
        words = (map(re.escape, name.split("_")) for name in sorted(names, key=len, reverse=True))
        return "|".join(r"[ _\\-]{0,2}".join(each) for each in words)

    choices = spellings([*(choice for knob in knobs.values() for choice in knob.choices), "true"])
    setting = re.compile(
        rf"\b(?P<name>{spellings([*knobs])})\b(?:{_LINK}){_MARKUP}"
        rf"(?P<value>{_NUMBER}|(?:{choices})\b|\w[\w\\]*+)",
        re.IGNORECASE,
    )
    follows_one = -1
    for found in setting.finditer(prose):
        name, written = find_name(found["name"].replace("\\", ""), knobs), found["value"]
        opens = _LINE_START.search(prose, max(0, found.start() - _LINE_REACH), found.start())
        is_in_a_row = follows_one >= 0 and not prose[follows_one : found.start()].strip(" ,;")
        follows_one = found.end()
        if name is not None:
            is_exact = bool(opens and _LINE_END.match(prose, found.end()))
            readings = _readings(knobs[name], written.replace("\\", ""))
            is_word_for_number = knobs[name].kind in ("integer", "number") and written[0].isalpha()
            if readings or (is_exact and not is_word_for_number):
                yield Statement(name, written, readings, bool(opens or is_in_a_row), is_exact)


def _readings(knob: Knob, written: str) -> list[Value]:
    bare = written.removesuffix("%")
    forms = [bare, bare.replace(",", ""), bare.replace(",", "."), f"{bare}e-2" * (bare != written)]
    readings = []
    for form in forms:
        with suppress(ValueError):
            readings.append(knob.read(form))
    return readings


def names_in_quotes(knobs: Mapping[str, Knob], text: str) -> list[str]:
    found = (find_name(each.replace("\\", ""), knobs) for each in _QUOTED_NAME.findall(text))
    return list(dict.fromkeys(filter(None, found)))


def calls_the_next_final(prose: str) -> bool:
    """Tell whether the prose ends in a label such as "Final answer:" or <answer>."""
    return _FINAL_AT_THE_END.search(prose, max(0, len(prose) - _LABEL_REACH)) is not None


def announces_a_final(prose: str) -> bool:
    return _FINAL_ANYWHERE.search(prose) is not None
