"""Seats that need no model: shipped names, random sheets, sheet files and trained weights."""

import os.path
import re
from collections.abc import Sequence
from importlib.resources.abc import Traversable
from itertools import count, islice
from pathlib import Path
from typing import Any

from doctrine._util.files import file_names, opens_with
from doctrine._util.text import did_you_mean, find_name, folded, inert, quoted
from doctrine._util.typed_json import parse_typed_json, read_typed_json
from doctrine.errors import SheetError, UsageError
from doctrine.games import names_a_file
from doctrine.kit.game import SCAFFOLD, STANDARD, AnyGame
from doctrine.kit.knobs import random_values
from doctrine.kit.sim.random import Random, derive_seed
from doctrine.match.entry import Entry
from doctrine.match.replay import REPLAY_OPENING
from doctrine.seats.changes import with_changes
from doctrine.seats.weights import holds_weights, network_entry, parse_weights
from doctrine.sheets.reading import SIZE_LIMIT, parse_sheet
from doctrine.sheets.sheet import make_sheet

RANDOM = "random"

_DRAW = re.compile(rf"{RANDOM}([0-9]{{0,18}})")
_MARK = re.compile("[,@]")
_CHANGE = re.compile("[,@][^,@=]*=")
_MOST_MARKS_IN_A_PATH = 32


def shipped_files(game: AnyGame, suffix: str) -> dict[str, Traversable]:
    found = () if game.shipped is None else game.shipped.iterdir()
    return {file.name.removesuffix(suffix): file for file in found if file.name.endswith(suffix)}


def shipped_names(game: AnyGame) -> list[str]:
    return sorted({STANDARD, SCAFFOLD, *shipped_files(game, ".json")})


def local_entry(game: AnyGame, typed: str, folder: Path = Path()) -> Entry:
    """Take a shipped name, `random` or a path, with any changes after it.

    A shipped name hides a file of that name, and a file hides `random`.
    """
    name, changes = split_seat(game, typed, folder)
    is_own = is_file(folder / name) and not _shipped_name(game, name)
    entry = None if is_own else _built_in(game, name)
    return with_changes(game, entry or _from_file(game, name, folder), changes)


def built_in_entry(game: AnyGame, typed: str) -> Entry | None:
    """Take a shipped name or `random`, with any changes after it. No user's file is looked at."""
    name = _MARK.split(typed, 1)[0]
    entry = _built_in(game, name)
    return entry and with_changes(game, entry, typed[len(name) :])


def split_seat(game: AnyGame, typed: str, folder: Path = Path()) -> tuple[str, str]:
    """Part a seat's name from its changes. A file's own name may hold commas, @ and =."""
    marks = [mark.start() for mark in islice(_MARK.finditer(typed), _MOST_MARKS_IN_A_PATH)]
    for end in (len(typed), *reversed(marks)):
        for name in (typed[:end], typed[:end].strip()):
            if is_file(folder / name):
                return name, typed[end:]
    name = _MARK.split(typed, 1)[0]
    if typed.lower().endswith((".json", ".toml")):  # a missing file, whose name is told in full
        name = typed
    elif not _shipped_name(game, name) and _draw_number(name) is None:
        change = _CHANGE.search(typed, typed.rfind("/") + 1)  # after a missing file, or a pipe
        name = typed[: change.start()] if change else typed
    return name, typed[len(name) :]


def is_file(path: Path) -> bool:
    """`Path.is_file` raises if a seat with many changes is too long to be a file's name."""
    return os.path.isfile(path)  # noqa: PTH113


def with_distinct_draws(game: AnyGame, seats: Sequence[str], folder: Path = Path()) -> list[str]:
    """Give each repeat of a `random` seat a number of its own, so that it is another sheet."""

    def is_draw(name: str) -> bool:
        return not (is_file(folder / name) or _shipped_name(game, name))

    parts = [split_seat(game, typed, folder) for typed in seats]
    taken = {_draw_number(name) for name, _ in parts}
    spare = (f"{RANDOM}{n}" for n in count(2) if n not in taken and is_draw(f"{RANDOM}{n}"))
    distinct, seen = [], set()
    for typed, (name, changes) in zip(seats, parts, strict=True):
        if folded(name) != RANDOM or not is_draw(name):
            distinct.append(typed)
        else:
            distinct.append(next(spare) + changes if changes in seen else typed)
            seen.add(changes)
    return distinct


def _shipped_name(game: AnyGame, typed: str) -> str | None:
    name = find_name(typed, [*shipped_names(game), *game.aliases])
    return name and game.aliases.get(name, name)


def _draw_number(typed: str) -> int | None:
    draw = _DRAW.fullmatch(folded(typed))
    return None if draw is None else int(draw[1] or 1)


def _built_in(game: AnyGame, typed: str) -> Entry | None:
    if name := _shipped_name(game, typed):
        file = shipped_files(game, ".json").get(name)
        if file is None:
            return Entry(name, make_sheet(game, {}), name)
        return _entry(game, name, parse_typed_json(file.read_text(encoding="utf-8"), name), name)
    number = _draw_number(typed)
    return None if number is None else _drawn(game, folded(typed), number)


def _drawn(game: AnyGame, name: str, number: int) -> Entry:
    """Stored leagues and seals depend on this draw and its notes, so neither may change."""
    values = random_values(game.knobs, Random(derive_seed("random seat", game.name, number)))
    settled = game.knobs(**values).settled()[0].model_dump()
    return Entry(name, make_sheet(game, settled, f"Random sheet {number}."))


def _from_file(game: AnyGame, typed: str, folder: Path) -> Entry:
    if not (is_file(folder / typed) or _looks_like_a_path(typed, folder)):
        names = shipped_names(game)
        close = did_you_mean(typed, [*names, RANDOM, "mock:random", *file_names(folder, ".json")])
        raise UsageError(
            f"{quoted(typed)} is neither a file nor a shipped {game.name} seat "
            f"({', '.join(names)})." + (_cure(typed) or close)
        )
    path = folder / typed
    if opens_with(path, REPLAY_OPENING):
        raise SheetError(
            f"{path} is a replay, not a sheet. `doctrine transcript` prints its sheets, and the "
            "command that plays them again."
        )
    return _entry(game, inert(path.stem), read_typed_json(path, SIZE_LIMIT, "sheet"), str(path))


def _looks_like_a_path(typed: str, folder: Path) -> bool:
    if "=" in typed and "/" not in typed and not typed.endswith(".json"):
        return False  # a change that has come apart from its sheet, such as ratio=0.5
    try:
        return names_a_file(typed, folder)
    except OSError:  # such as a name that is too long, which reading it will report
        return True


def _cure(typed: str) -> str:
    if "=" in typed:
        return " To change a knob, write SHEET,KNOB=VALUE as one word, with no space."
    if folded(typed).startswith(RANDOM):
        return f" The random sheets are {RANDOM}, {RANDOM}2, {RANDOM}3 and so on."
    return ""


def _entry(game: AnyGame, name: str, document: Any, source: str) -> Entry:
    if holds_weights(document):
        return network_entry(game, name, parse_weights(game, document, source))
    return Entry(name, parse_sheet(game, document, source))
