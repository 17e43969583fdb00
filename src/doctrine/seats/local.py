"""Seats that need no model: shipped names and sheet files."""

from pathlib import Path

from doctrine.catalog import names_a_file
from doctrine.errors import UsageError
from doctrine.files import parse_typed_json
from doctrine.game import SCAFFOLD, AnyGame
from doctrine.match.entry import Entry
from doctrine.sheets.reading import parse_sheet, read_sheet
from doctrine.sheets.sheet import Sheet, make_sheet
from doctrine.text import did_you_mean, find_name, inert, quoted


def shipped_names(game: AnyGame) -> list[str]:
    sheets = [file.name for file in game.shipped.iterdir() if file.name.endswith(".json")]
    return sorted([SCAFFOLD, *(name.removesuffix(".json") for name in sheets)])


def shipped_sheet(game: AnyGame, name: str) -> Sheet:
    text = (game.shipped / f"{name}.json").read_text(encoding="utf-8")
    return parse_sheet(game, parse_typed_json(text, name), name)


def local_entry(game: AnyGame, typed: str, folder: Path = Path()) -> Entry:
    """Take a shipped name or a path. Write ./NAME for a file that has a shipped name."""
    names = shipped_names(game)
    name = find_name(typed, [*names, *game.aliases])
    if name is not None:
        name = game.aliases.get(name, name)
        if name == SCAFFOLD:
            return Entry(name, make_sheet(game, {}), SCAFFOLD)
        return Entry(name, shipped_sheet(game, name))
    if not names_a_file(typed, folder):
        raise UsageError(
            f"{quoted(typed)} is neither a file nor a shipped {game.name} seat "
            f"({', '.join(names)})." + did_you_mean(typed, names)
        )
    path = folder / typed
    return Entry(inert(path.stem), read_sheet(game, path))
