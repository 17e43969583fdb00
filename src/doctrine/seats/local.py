"""Seats that need no model: shipped names, sheet files and trained weights."""

import re
from dataclasses import replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from doctrine._util.files import file_names, opens_with
from doctrine._util.text import did_you_mean, find_name, inert, quoted, spelt
from doctrine._util.typed_json import parse_typed_json, read_typed_json
from doctrine.errors import SheetError, UsageError
from doctrine.games import names_a_file
from doctrine.kit.game import SCAFFOLD, STANDARD, AnyGame
from doctrine.match.entry import Entry
from doctrine.match.replay import REPLAY_OPENING
from doctrine.seats.weights import holds_weights, network_entry, parse_weights
from doctrine.sheets.reading import SIZE_LIMIT, parse_sheet, read_knobs
from doctrine.sheets.sheet import make_sheet

_OWN_OPTION = re.compile(r"(.+)@([^@=/]+=[^@=/]*)")


def shipped_files(game: AnyGame, suffix: str) -> dict[str, Traversable]:
    found = () if game.shipped is None else game.shipped.iterdir()
    return {file.name.removesuffix(suffix): file for file in found if file.name.endswith(suffix)}


def shipped_names(game: AnyGame) -> list[str]:
    return sorted({STANDARD, SCAFFOLD, *shipped_files(game, ".json")})


def local_entry(game: AnyGame, typed: str, folder: Path = Path()) -> Entry:
    """Take a shipped name or a path. Write ./NAME for a file that has a shipped name."""
    if (own := _OWN_OPTION.fullmatch(typed)) and not (folder / typed).is_file():
        return _with_option(game, local_entry(game, own[1], folder), own[2])
    names = shipped_names(game)
    name = find_name(typed, [*names, *game.aliases])
    if name is not None:
        name = game.aliases.get(name, name)
        file = shipped_files(game, ".json").get(name)
        if file is None:
            return Entry(name, make_sheet(game, {}), name)
        return _entry(game, name, parse_typed_json(file.read_text(encoding="utf-8"), name), name)
    if not names_a_file(typed, folder):
        raise UsageError(
            f"{quoted(typed)} is neither a file nor a shipped {game.name} seat "
            f"({', '.join(names)})."
            + did_you_mean(typed, [*names, "mock:random", *file_names(folder, ".json")])
        )
    path = folder / typed
    if opens_with(path, REPLAY_OPENING):
        raise SheetError(
            f"{path} is a replay, not a sheet. `doctrine transcript` prints its sheets, and the "
            "command that plays them again."
        )
    return _entry(game, inert(path.stem), read_typed_json(path, SIZE_LIMIT, "sheet"), str(path))


def _entry(game: AnyGame, name: str, document: Any, source: str) -> Entry:
    if holds_weights(document):
        return network_entry(game, name, parse_weights(game, document, source))
    return Entry(name, parse_sheet(game, document, source))


def _with_option(game: AnyGame, entry: Entry, setting: str) -> Entry:
    option = find_name(setting.partition("=")[0], game.seat_options)
    if option is None or option in entry.options:
        allowed = (
            ", ".join(f"@{each}=VALUE" for each in game.seat_options) or "no option of its own"
        )
        raise UsageError(f"A {game.name} seat takes {allowed}, not {quoted('@' + setting)}.")
    values, problems = read_knobs(game.options, [(option, setting.partition("=")[2])])
    if problems:
        raise UsageError(f"{entry.name}@{problems[0]}")
    value = values[option]
    options = {**entry.options, option: value}
    return replace(entry, name=f"{entry.name}@{option}={spelt(value)}", options=options)
