"""A sheet in the terminal."""

from doctrine._util.text import spelt
from doctrine.cli.terminal import print_table, say
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import describe
from doctrine.sheets.sheet import Sheet


def print_sheet(game: AnyGame, sheet: Sheet) -> None:
    knobs = describe(game.knobs)
    rows = [
        (name, spelt(value), "default" if value == knobs[name].default else "")
        for name, value in sheet.sheet.items()
    ]
    print_table(("knob", "value", ""), rows)
    for label, text in (("notes", sheet.notes), ("motto", sheet.motto)):
        if text:
            say(f"{label}: {text}")
