"""A model's reply becomes knobs and a list of faults, or a failure with its cause."""

import json
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import json_repair

from doctrine.errors import FileError
from doctrine.files import MB, Members, parse_typed_json
from doctrine.game import AnyGame
from doctrine.knobs import Value, describe
from doctrine.sheets.envelopes import Holder, find_holders, overlap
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
    counts = [
        sum(name in folded(span.text) for name in names) for span in mentions[-_OBJECTS_TRIED:]
    ]
    for span in reversed(mentions[-_OBJECTS_TRIED:]):
        if not span.closed:
            return Unusable.CUT_OFF
        document, faults = _parse(span.text)
        if document is None:
            return Unusable.UNPARSABLE
        count = counts.pop()
        if holders := find_holders(game.knobs, document):
            if max(counts, default=0) > 2 * count:  # perhaps an aside, and not the sheet at all
                faults.append(
                    "The last JSON object counts, but an earlier one set many more knobs."
                )
            return _read(game, holders, faults)
    return Unusable.NO_KNOBS if spans or text.strip() == "{}" else Unusable.UNPARSABLE


def _parse(text: str) -> tuple[object, list[str]]:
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
    return (mended, [fault]) if isinstance(mended, Members | list) else (None, [])


def _read(game: AnyGame, holders: list[Holder], faults: list[str]) -> Reading:
    if overlap(holders):
        holders = [max(reversed(holders), key=lambda holder: len(holder.knobs))]
        faults.append("Several objects set the same knobs; the fullest one was read.")
    watched = [*describe(game.knobs), "chassis"]
    own = {id(holder.path[-1]) for holder in holders}
    pairs = []
    beside: dict[str, Any] = {}
    for members in {id(each): each for holder in holders for each in holder.path}.values():
        for key, value in members.pairs[:_PAIR_LIMIT]:
            if name := find_name(key, _BESIDE_KNOBS):
                beside[name] = value
            elif id(members) in own or find_name(key, watched):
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
