"""Finds where the knobs lie inside a model's JSON, whatever it wrapped them in."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from doctrine.files import NESTING_LIMIT, Members
from doctrine.knobs import Knobs, describe
from doctrine.sheets.reading import read_knobs
from doctrine.text import folded

_HOLDER_LIMIT = 50
_SHEET_WORDS = ("final", "sheet", "doctrine", "knobs")  # the most telling first


@dataclass(frozen=True)
class Holder:
    """An object that sets knobs."""

    path: tuple[Members, ...]  # from the outermost envelope to the object itself
    keys: tuple[str, ...]  # the folded names that lead there
    knobs: dict[str, Any]


def find_holders(model: type[Knobs], document: object) -> list[Holder]:
    """Give the objects that make up the sheet, and not those of drafts, guesses or reasons."""
    names = {folded(name) for name in describe(model)}
    holders = list(islice(_walk(document, names, (), ()), _HOLDER_LIMIT))
    for word in _SHEET_WORDS:
        holders = [h for h in holders if any(key.startswith(word) for key in h.keys)] or holders
    return [h for h in holders if read_knobs(model, h.knobs.items())[0]] or holders


def overlap(holders: list[Holder]) -> bool:
    names = [name for holder in holders for name in holder.knobs]
    return len(set(names)) < len(names)


def _walk(
    value: Any, names: set[str], path: tuple[Members, ...], keys: tuple[str, ...]
) -> Iterator[Holder]:
    if len(keys) > NESTING_LIMIT:
        return
    if isinstance(value, str) and value.startswith("{"):  # as in a tool call's arguments
        with suppress(ValueError, RecursionError):
            value = json.loads(value, object_pairs_hook=Members)
    if isinstance(value, list):
        for item in value:
            yield from _walk(item, names, path, (*keys, ""))
    elif isinstance(value, Members):
        path = (*path, value)
        knobs = {folded(k): v for k, v in value.pairs if folded(k) in names and not _is_schema(v)}
        if knobs:
            yield Holder(path, keys, knobs)
        for key, member in value.pairs:
            yield from _walk(member, names, path, (*keys, folded(key)))


def _is_schema(value: object) -> bool:
    """A model that repeats the schema back has set nothing."""
    return isinstance(value, Members) and "type" in value
