"""Lists all that could be the sheet in a reply, and tells whether the reply says which is meant."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from doctrine._util.text import find_name, folded
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Knob, Value, describe
from doctrine.sheets.envelopes import Holder, find_sheets
from doctrine.sheets.extraction import Part
from doctrine.sheets.prose import announces_a_final, calls_the_next_final, statements
from doctrine.sheets.reading import read_knobs
from doctrine.sheets.sheet import TEXT_LIMITS

_BESIDE_KNOBS = ("$schema", "format", "game", *TEXT_LIMITS)
_PAIR_LIMIT = 300


@dataclass(frozen=True)
class Draft:
    """A sheet in a reply, or JSON that set out to be one and has no `pairs`."""

    part: int  # its place in the reply
    pairs: list[tuple[str, Any]] = field(default_factory=list)  # as written, unknown names too
    settings: dict[str, object] = field(default_factory=dict)  # by knob, to compare drafts by
    beside: dict[str, Any] = field(default_factory=dict)  # such as the notes
    loose: str = ""  # its values that were not JSON


def find_drafts(game: AnyGame, parts: list[Part]) -> list[Draft]:
    knobs = describe(game.knobs)
    drafts: list[Draft] = []
    for number, part in enumerate(parts):
        if isinstance(part, str):
            continue
        names_a_knob = _names_a_knob(knobs, part.text)
        sheets = find_sheets(knobs, part.value) if names_a_knob else []
        loose = "\n".join(part.loose)
        drafts += (_in_json(knobs, holders, number, loose) for holders in sheets)
        if part.value is None:
            has_failed = names_a_knob or number == len(parts) - 2
        else:
            has_sheet = isinstance(part.value, dict) and any(
                folded(k) == "sheet" for k in part.value
            )
            has_failed = not sheets and (has_sheet or _names_a_knob(knobs, loose))
            has_failed |= bool(loose) and any(each.readings for each in statements(knobs, loose))
        drafts += [Draft(number)] * has_failed
    return drafts


def _names_a_knob(knobs: Mapping[str, Knob], text: str) -> bool:
    letters = folded(text.replace("\\", ""))
    return any(folded(name) in letters for name in knobs)


def the_one_meant(game: AnyGame, parts: list[Part], drafts: list[Draft]) -> Draft | None:
    """Give the last sheet, if nothing else differs from it or it alone is labelled as final."""
    sheet = drafts[-1]
    played = game.knobs().model_dump() | sheet.settings
    before, after = _prose(parts[: sheet.part]), _prose(parts[sheet.part :])
    labelled = {d.part for d in drafts if calls_the_next_final(_prose(parts[d.part - 1 : d.part]))}
    if labelled == {sheet.part}:
        before, drafts = "", [draft for draft in drafts if draft.part == sheet.part]
    knobs = describe(game.knobs)
    # Before the sheet, a value that is named in passing is only thinking aloud.
    stated = [each for each in statements(knobs, before) if each.is_listed and each.readings]
    stated += statements(knobs, after)
    is_settled = (
        sheet.pairs
        and all(draft.settings == sheet.settings for draft in drafts)
        and all(played[each.knob] in each.readings for each in stated)
        and not announces_a_final(after)
    )
    return sheet if is_settled else None


def last_complete(game: AnyGame, parts: list[Part], drafts: list[Draft]) -> Draft:
    """Give the last of the sheets that set the most knobs. One in YAML or a list counts too."""
    knobs = describe(game.knobs)
    candidates = [draft for draft in drafts if draft.pairs]
    for number, part in enumerate(parts):
        stated = list(statements(knobs, part)) if isinstance(part, str) else []
        pairs: list[tuple[str, Any]] = [
            (each.knob, each.written) for each in stated if each.is_exact
        ]
        values, problems = read_knobs(game.knobs, pairs)
        if len(values) > 1 and not problems:
            candidates.append(Draft(number, pairs, dict(values)))
    return max(reversed(candidates), key=lambda draft: (len(draft.settings), draft.part))


def _prose(parts: list[Part]) -> str:
    return "\n".join(part for part in parts if isinstance(part, str))


def _in_json(knobs: Mapping[str, Knob], holders: list[Holder], part: int, loose: str) -> Draft:
    own = {id(holder.path[-1]) for holder in holders}
    wrappers = {id(each): each for holder in holders for each in holder.path}
    pairs, beside = [], {}
    for members in wrappers.values():
        for key, value in members.pairs[:_PAIR_LIMIT]:
            if name := find_name(key, _BESIDE_KNOBS):
                beside[name] = value
            elif (id(members) in own and id(value) not in wrappers) or find_name(key, ["chassis"]):
                pairs.append((key, value))
    pairs = pairs[:_PAIR_LIMIT]
    return Draft(part, pairs, _settings(knobs, pairs), beside, loose)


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
