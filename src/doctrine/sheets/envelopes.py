"""Finds the sheets inside one JSON document of a model's, whatever it wrapped them in."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from doctrine._util.text import folded
from doctrine._util.typed_json import NESTING_LIMIT, Members
from doctrine.sheets.loose_json import parse_at

_HOLDER_LIMIT = 50
_FINAL = re.compile("final(sheet|answer)?")
# Members that hold reasoning, or a sheet that is by its name not the answer.
_ASIDE = re.compile(
    r"reasoning|thinking|thoughts?|analysis|scratchpad"
    r"|.*(draft|default|example|previous|alternative|rejected|opponent|rival|enemy).*"
)
_ABOUT_A_VALUE = re.compile("value|default|range|confidence|(min|max)(imum)?")
_NAME_WORDS = {"name", "knob", "key", "parameter", "setting"}


@dataclass(frozen=True)
class Holder:
    """An object that sets knobs."""

    path: tuple[Members, ...]  # from the outermost envelope to the object itself
    keys: tuple[str, ...]  # the folded names that lead there
    knobs: dict[str, Any]


def find_sheets(knob_names: Collection[str], document: object) -> list[list[Holder]]:
    """Give the holders of each sheet. There is one sheet if the structure says which is meant."""
    names = {folded(name) for name in knob_names}
    holders = list(islice(_walk(_plain(document, names, 0), names, (), ()), _HOLDER_LIMIT))
    holders = [each for each in holders if not _only_explains(each)] or holders
    set_knobs = [name for holder in holders for name in holder.knobs]
    are_groups = len(holders) > 1 and len(set(set_knobs)) == len(set_knobs)
    if are_groups and set(set_knobs) == names:
        return [holders]
    final = [each for each in holders if each.keys and _FINAL.fullmatch(each.keys[0])]
    if len(final) == 1 and all(each.keys for each in holders):
        return [final]
    return [[holder] for holder in holders] + ([holders] if are_groups else [])


def _only_explains(holder: Holder) -> bool:
    return all(isinstance(v, str) and len(v.split()) > 2 for v in holder.knobs.values())


def _walk(
    value: Any, names: set[str], path: tuple[Members, ...], keys: tuple[str, ...]
) -> Iterator[Holder]:
    if isinstance(value, list):
        for item in value:
            yield from _walk(item, names, path, keys)
    elif isinstance(value, Members):
        path = (*path, value)
        knobs = {folded(k): v for k, v in value.pairs if folded(k) in names and not _is_schema(v)}
        if knobs:
            yield Holder(path, keys, knobs)
        for key, member in value.pairs:
            if not _ASIDE.fullmatch(folded(key)):
                yield from _walk(member, names, path, (*keys, folded(key)))


def _is_schema(value: object) -> bool:
    """A model that repeats the schema back has set nothing."""
    return isinstance(value, Members) and "type" in value


def _plain(value: Any, names: set[str], depth: int) -> Any:
    """Rewrite the other ways to give a knob a value as `knob: value`."""
    if depth > NESTING_LIMIT:
        return None
    if isinstance(value, str) and value.startswith("{"):  # as in a tool call's arguments
        inner = parse_at(value, 0)
        value = inner.value if inner.value and inner.text == value.strip() else value
    if isinstance(value, list):
        return _plain_list([_plain(item, names, depth + 1) for item in value], names)
    if not isinstance(value, Members):
        return value
    labels = [v for key, v in value.pairs if folded(key) in _NAME_WORDS and isinstance(v, str)]
    if len(labels) == 1 and len(given := _values_in(value)) == 1:
        return Members([(labels[0], _plain(given[0], names, depth + 1))])
    return Members(
        (key, _unwrapped(member) if folded(key) in names else _plain(member, names, depth + 1))
        for key, member in value.pairs
    )


def _plain_list(items: list[Any], names: set[str]) -> Any:
    """A list whose items each set one knob, and another one each, is one object."""
    pairs = []
    for item in items:
        if isinstance(item, Members) and len(item.pairs) == 1:
            pairs.append(item.pairs[0])
        elif isinstance(item, list) and len(item) == 2 and isinstance(item[0], str):
            pairs.append((item[0], item[1]))
        else:
            return items
    written = [folded(name) for name, _ in pairs]
    is_one_object = len(set(written)) == len(written) and not names.isdisjoint(written)
    return Members(pairs) if is_one_object else items


def _values_in(members: Members) -> list[Any]:
    return [member for key, member in members.pairs if folded(key) == "value"]


def _unwrapped(member: Any) -> Any:
    """Take the value out of `{"value": 2, "reason": "..."}`, unless another stands beside it."""
    if not isinstance(member, Members) or len(given := _values_in(member)) != 1:
        return member
    others = (v for key, v in member.pairs if not _ABOUT_A_VALUE.fullmatch(folded(key)))
    return given[0] if all(isinstance(each, str) for each in others) else member
