"""A person's file becomes a sheet, or a list of all its problems. Nothing is repaired."""

from collections.abc import Iterable, Mapping
from typing import Any

from doctrine._util.files import KB
from doctrine._util.text import did_you_mean, find_name, plural, quoted
from doctrine._util.typed_json import Members
from doctrine.errors import ForeignSheetError, SheetError, UsageError
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Knobs, Value, describe
from doctrine.sheets.sheet import SHEET_FORMAT, TEXT_LIMITS, Sheet, make_sheet

SIZE_LIMIT = 64 * KB
_ENVELOPE = ("$schema", "format", "game", "sheet", "origin", *TEXT_LIMITS)
PROBLEM_LIMIT = 50

Pairs = Iterable[tuple[str, Any]]


def parse_sheet(game: AnyGame, document: object, source: str) -> Sheet:
    if not isinstance(document, Members):
        raise SheetError(
            f"{source}: a sheet is one JSON object, not {quoted(document)}. "
            f"`doctrine new {game.name}` writes one to start from."
        )
    envelope, loose, problems = _open_envelope(document)
    _refuse_foreign(game, envelope, source)
    values, knob_problems = read_knobs(game.knobs, _knob_pairs(game, envelope, loose, problems))
    problems += knob_problems
    texts = {name: _read_text(name, envelope.get(name), problems) for name in TEXT_LIMITS}
    if problems:
        raise SheetError(
            f"{source} has {plural(len(problems), 'problem')}:", problems[:PROBLEM_LIMIT]
        )
    return make_sheet(game, values, **texts)


def read_options(
    game: AnyGame, settings: Iterable[str], defaults: Mapping[str, Value] | None = None
) -> Knobs:
    """Read a match's `NAME=VALUE` options as strictly as knobs."""
    pairs = [setting.partition("=")[::2] for setting in settings]
    values, problems = read_knobs(game.options, pairs, "option")
    if problems:
        raise UsageError(f"--option takes NAME=VALUE, for the options of {game.name}:", problems)
    return game.options(**{**(defaults or {}), **values})


def read_knobs(
    model: type[Knobs], pairs: Pairs, noun: str = "knob"
) -> tuple[dict[str, Value], list[str]]:
    """Give the values that are right, and a problem for each that is not."""
    knobs = describe(model)
    values: dict[str, Value] = {}
    problems = []
    seen = set()
    for typed, written in pairs:
        name = find_name(typed, knobs)
        if name is None:
            problems.append(_unknown(typed, knobs, noun))
            continue
        if name in seen:
            problems.append(f"{name}: is given more than once; keep one.")
            values.pop(name, None)
            continue
        seen.add(name)
        try:
            values[name] = knobs[name].read(written)
        except ValueError as error:
            problems.append(f"{name}: {error}")
    return values, problems


def _unknown(typed: str, names: Iterable[str], noun: str) -> str:
    if noun == "knob" and find_name(typed, _ENVELOPE):
        return f'{quoted(typed)}: there is no such knob. Move it out, beside "sheet".'
    return no_such_name(typed, names, noun)


def no_such_name(typed: str, names: Iterable[str], noun: str) -> str:
    if find_name(typed, ["chassis"]):
        cure = " A sheet never selects the chassis; remove it."
    else:
        cure = did_you_mean(typed, names) or f" The {noun}s are {', '.join(names) or 'none'}."
    return f"{quoted(typed)}: there is no such {noun}.{cure}"


def _open_envelope(document: Members) -> tuple[dict[str, Any], list[tuple[str, Any]], list[str]]:
    envelope: dict[str, Any] = {}
    loose = []
    problems = []
    for typed, value in document.pairs:
        name = find_name(typed, _ENVELOPE)
        if name is None:
            loose.append((typed, value))
        elif name in envelope:
            problems.append(f"{name}: is given more than once; keep one.")
        else:
            envelope[name] = value
    return envelope, loose, problems


def _refuse_foreign(game: AnyGame, envelope: dict[str, Any], source: str) -> None:
    named = envelope.get("game", game.name)
    if not find_name(str(named), [game.name]):
        raise ForeignSheetError(
            f"{source}: this sheet is for the game {quoted(named)}, not {game.name}. "
            'Play it in that game, or correct its "game".'
        )
    version = envelope.get("format", SHEET_FORMAT)
    if str(version).strip() not in (f"{SHEET_FORMAT}", f"{SHEET_FORMAT}.0"):
        raise SheetError(
            f"{source}: this sheet has format {quoted(version)}, and this release reads format "
            f"{SHEET_FORMAT}. Upgrade doctrine-arena."
        )


def _knob_pairs(
    game: AnyGame, envelope: dict[str, Any], loose: Pairs, problems: list[str]
) -> Pairs:
    if "sheet" not in envelope:
        return loose
    for typed, _ in loose:
        if find_name(typed, describe(game.knobs)):
            problems.append(f'{quoted(typed)}: this knob stands outside "sheet"; move it inside.')
        else:
            problems.append(_unknown(typed, _ENVELOPE, "member"))
    if isinstance(envelope["sheet"], Members):
        return envelope["sheet"].pairs
    problems.append(f"sheet: must be an object of knobs, not {quoted(envelope['sheet'])}.")
    return []


def _read_text(name: str, written: object, problems: list[str]) -> str:
    if written is None:
        return ""
    if not isinstance(written, str):
        problems.append(f"{name}: {quoted(written)} is not text; put it in quotes.")
        return ""
    try:
        text = written.encode().decode().strip()
    except UnicodeEncodeError:
        problems.append(f"{name}: holds half of a \\u escape pair; type the character again.")
        return ""
    if len(text) > TEXT_LIMITS[name]:
        problems.append(f"{name}: has {len(text)} characters; shorten it to {TEXT_LIMITS[name]}.")
    return text
