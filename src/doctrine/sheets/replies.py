"""A model's reply becomes knobs and a list of faults, or a failure with its cause."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import json_repair

from doctrine.errors import FileError
from doctrine.files import MB, NESTING_LIMIT, Members, parse_typed_json
from doctrine.game import AnyGame
from doctrine.knobs import Value, describe
from doctrine.sheets.extraction import find_objects
from doctrine.sheets.reading import read_knobs
from doctrine.sheets.sheet import TEXT_LIMITS, Sheet, make_sheet
from doctrine.text import find_name, folded, quoted

REPLY_LIMIT = MB
_LENIENT_LIMIT = 16_000  # characters; the lenient parsers are slow
_OBJECTS_TRIED = 20
_FAULT_LIMIT = 30
_PAIR_LIMIT = 300
_BESIDE_KNOBS = ("$schema", "format", "game", *TEXT_LIMITS)


class Unusable(Enum):
    CUT_OFF = "the reply was cut off"
    REFUSED = "the model refused"
    EMPTY = "the reply was empty"
    UNPARSABLE = "the reply held no JSON object that could be read"
    NO_KNOBS = "the reply named none of the game's knobs"
    TOO_LARGE = "the reply was over 1 MB"


@dataclass(frozen=True)
class Reading:
    values: dict[str, Value]
    texts: dict[str, str]
    faults: list[str] = field(default_factory=list)  # worth asking again about
    trims: list[str] = field(default_factory=list)

    def corrected_by(self, second: "Reading") -> "Reading":
        """Lay a second reply over this one; a model may send only what it changed."""
        spoilt = {fault.partition(":")[0] for fault in second.faults}
        kept = {name: value for name, value in self.values.items() if name not in spoilt}
        values = kept | second.values
        unanswered = [
            fault
            for fault in self.faults
            if (name := fault.partition(":")[0]).isidentifier() and name not in {*values, *spoilt}
        ]
        trims = [trim for trim in self.trims if trim.partition(":")[0] not in second.texts]
        return Reading(
            values, self.texts | second.texts, unanswered + second.faults, trims + second.trims
        )

    def sheet(self, game: AnyGame) -> Sheet:
        return make_sheet(game, self.values, **self.texts)

    def repairs(self, game: AnyGame) -> list[str]:
        knobs = describe(game.knobs)

        def outcome(fault: str) -> str:
            knob = knobs.get(fault.partition(":")[0])
            if knob is not None:
                return f" It plays the default, {quoted(knob.default)}."
            return " It was ignored." if fault.startswith('"') else ""

        return [fault + outcome(fault) for fault in self.faults] + self.trims


def read_reply(game: AnyGame, text: str) -> Reading | Unusable:
    """Read the last object that holds a knob. An earlier draft never stands in for it."""
    if len(text.encode(errors="replace")) > REPLY_LIMIT:
        return Unusable.TOO_LARGE
    if not text.strip():
        return Unusable.EMPTY
    names = {folded(name) for name in describe(game.knobs)}
    spans = find_objects(text)
    if spans and not spans[-1].closed and text.endswith(spans[-1].text):
        return Unusable.CUT_OFF
    mentions = [span for span in spans if any(map(folded(span.text).__contains__, names))]
    for span in reversed(mentions[-_OBJECTS_TRIED:]):
        if not span.closed:
            return Unusable.CUT_OFF
        document, faults = _parse(span.text)
        if document is None:
            return Unusable.UNPARSABLE
        paths = list(_paths_to_knobs(document, names, ()))
        if paths:
            return _read_path(game, _likeliest(game, paths), faults)
    return Unusable.NO_KNOBS if spans or text.strip() == "{}" else Unusable.UNPARSABLE


def _parse(text: str) -> tuple[Members | None, list[str]]:
    try:
        return json.loads(text, object_pairs_hook=Members, strict=False), []
    except (ValueError, RecursionError):
        if len(text) > _LENIENT_LIMIT:
            return None, []
    try:
        return parse_typed_json(text, "the JSON"), []
    except FileError as error:
        fault = f"{error} The rest was read as well as it could be."
    try:
        mended = json.loads(json_repair.repair_json(text), object_pairs_hook=Members)
    except (ValueError, RecursionError):
        return None, []
    return (mended, [fault]) if isinstance(mended, Members) else (None, [])


def _paths_to_knobs(
    value: Any, names: set[str], path: tuple[Members, ...]
) -> Iterator[tuple[Members, ...]]:
    """Yield each object that sets a knob, with the envelopes round it, outermost first."""
    if len(path) > NESTING_LIMIT:
        return
    if isinstance(value, list):
        for item in value:
            if isinstance(item, Members):
                yield from _paths_to_knobs(item, names, path)
    elif isinstance(value, Members):
        path = (*path, value)
        if any(folded(key) in names and not isinstance(v, Members) for key, v in value.pairs):
            yield path
        for _, member in value.pairs:
            yield from _paths_to_knobs(member, names, path)


def _likeliest(game: AnyGame, paths: list[tuple[Members, ...]]) -> tuple[Members, ...]:
    """Take the last object that sets a knob validly, which one of reasons by knob does not."""
    for path in reversed(paths[-_OBJECTS_TRIED:]):
        if read_knobs(game.knobs, path[-1].pairs[:_PAIR_LIMIT])[0]:
            return path
    return paths[-1]


def _read_path(game: AnyGame, path: tuple[Members, ...], faults: list[str]) -> Reading:
    watched = [*describe(game.knobs), "chassis"]
    pairs = []
    beside: dict[str, Any] = {}
    for members in path:
        for key, value in members.pairs:
            if name := find_name(key, _BESIDE_KNOBS):
                beside[name] = value
            elif members is path[-1] or find_name(key, watched):
                pairs.append((key, value))
    if not find_name(str(beside.get("game", game.name)), [game.name]):
        faults.append(f'"game": {quoted(beside["game"])} is not {game.name}.')
    values, knob_faults = read_knobs(game.knobs, pairs[:_PAIR_LIMIT])
    texts, trims = {}, []
    for name, limit in TEXT_LIMITS.items():
        written = beside.get(name)
        if isinstance(written, str):
            whole = written.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
            texts[name] = whole[:limit].rstrip()
            if len(whole) > limit:
                trims.append(f"{name}: cut from {len(whole):,} to {limit} characters.")
        elif written is not None:
            trims.append(f"{name}: {quoted(written)} is not text, and was left out.")
    return Reading(values, texts, (faults + knob_faults)[:_FAULT_LIMIT], trims)
