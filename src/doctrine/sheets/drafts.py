"""Lists all that could be the sheet in a reply, and tells whether the reply says which is meant."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from doctrine.game import AnyGame
from doctrine.knobs import Knob, Value, describe
from doctrine.sheets.envelopes import Holder, find_sheets
from doctrine.sheets.extraction import Part
from doctrine.sheets.loose_json import Parsed
from doctrine.sheets.prose import calls_the_next_final, statements
from doctrine.sheets.sheet import TEXT_LIMITS
from doctrine.text import find_name, folded

_BESIDE_KNOBS = ("$schema", "format", "game", *TEXT_LIMITS)
_PAIR_LIMIT = 300


@dataclass(frozen=True)
class Draft:
    """One thing in a reply that sets knobs, or sets out to."""

    pairs: list[tuple[str, Any]]  # as written, with any names that are no knobs
    settings: dict[str, object]  # by knob: its value, or else what was written for it
    source: Part
    beside: dict[str, Any] = field(default_factory=dict)  # such as the notes
    is_whole: bool = True  # not an unclosed object, nor a remark in passing
    is_labelled_final: bool = False

    @property
    def is_json(self) -> bool:
        return isinstance(self.source, Parsed)


def find_drafts(game: AnyGame, parts: list[Part]) -> list[Draft]:
    knobs = describe(game.knobs)
    drafts: list[Draft] = []
    for number, part in enumerate(parts):
        if isinstance(part, str):
            drafts += _in_prose(knobs, part)
        elif part.value is not None:
            before = parts[number - 1]
            sheets = find_sheets(knobs, part.value) if knobs_named(knobs, part.text) else []
            is_final = len(sheets) == 1 and isinstance(before, str) and calls_the_next_final(before)
            drafts += (_in_json(knobs, holders, part, is_final) for holders in sheets)
            loose = "\n".join(part.loose)  # a sheet may hide in what is not JSON
            if knobs_named(knobs, loose) and (not sheets or any(statements(knobs, loose))):
                drafts.append(Draft([], {}, part, is_whole=False))
        elif knobs_named(knobs, part.text) or number == len(parts) - 2:
            drafts.append(Draft([], {}, part, is_whole=False))
    return drafts


def knobs_named(knobs: Mapping[str, Knob], text: str) -> list[str]:
    letters = folded(text.replace("\\", ""))
    return [name for name in knobs if folded(name) in letters]


def the_one_meant(game: AnyGame, drafts: list[Draft]) -> Draft | None:
    """Give the last JSON sheet, if all else agrees with it or it alone is labelled as final."""
    last = max(number for number, draft in enumerate(drafts) if draft.is_json)
    sheet, before, after = drafts[last], drafts[:last], drafts[last + 1 :]
    if sheet.is_labelled_final and not any(draft.is_labelled_final for draft in before):
        before = []
    played = game.knobs().model_dump() | sheet.settings

    def agrees(other: Draft) -> bool:
        if other.is_json:
            return other.settings == sheet.settings
        return all(played[name] == value for name, value in other.settings.items())

    # Before the sheet, a value that is named in passing is only thinking aloud.
    rivals = [draft for draft in before if draft.is_json or draft.is_whole] + after
    return sheet if sheet.is_whole and all(map(agrees, rivals)) else None


def last_complete(drafts: list[Draft]) -> Draft:
    """Give the last of the sheets that set the most knobs."""
    whole = [draft for draft in drafts if draft.is_whole]
    return max(reversed(whole), key=lambda draft: len(draft.settings))


def _in_prose(knobs: Mapping[str, Knob], prose: str) -> Iterator[Draft]:
    stated = list(statements(knobs, prose)) if knobs_named(knobs, prose) else []
    for is_listed in (True, False):
        if written := {each.knob: each.written for each in stated if each.is_listed == is_listed}:
            pairs = [*written.items()]
            yield Draft([*pairs], _settings(knobs, pairs), prose, is_whole=is_listed)


def _in_json(
    knobs: Mapping[str, Knob], holders: list[Holder], source: Parsed, is_labelled_final: bool
) -> Draft:
    own = {id(holder.path[-1]) for holder in holders}
    pairs, beside = [], {}
    for members in {id(each): each for holder in holders for each in holder.path}.values():
        for key, value in members.pairs[:_PAIR_LIMIT]:
            if name := find_name(key, _BESIDE_KNOBS):
                beside[name] = value
            elif id(members) in own or find_name(key, ["chassis"]):
                pairs.append((key, value))
    pairs = pairs[:_PAIR_LIMIT]
    return Draft(pairs, _settings(knobs, pairs), source, beside, True, is_labelled_final)


def _settings(knobs: Mapping[str, Knob], pairs: list[tuple[str, Any]]) -> dict[str, object]:
    def read(knob: Knob, written: object) -> Value | list[object]:
        try:
            return knob.read(written)
        except ValueError:
            return [written]  # equal to no legal value, not even as True is to 1

    settings: dict[str, object] = {}
    for key, written in pairs:
        if name := find_name(key, knobs):
            value = read(knobs[name], written)
            settings[name] = [settings[name], value] if name in settings else value
    return settings
