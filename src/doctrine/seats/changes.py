"""What may follow a sheet's name in a seat: `,KNOB=VALUE` and `@OPTION=VALUE`, in any order."""

import re
from dataclasses import replace

from doctrine._util.text import find_name, plural, quoted, spelt
from doctrine.errors import UsageError
from doctrine.kit.game import STANDARD, AnyGame
from doctrine.kit.knobs import Value, describe
from doctrine.match.entry import Entry
from doctrine.sheets.reading import PROBLEM_LIMIT, no_such_name, read_knobs
from doctrine.sheets.sheet import TEXT_LIMITS, make_sheet

# The comma of "0,5" or "1,200" stays in its value, which is then refused as a whole.
_CHANGE = re.compile(r"([,@])((?:[^,@]|(?<=\d),(?=\d))*+)")
_IN_QUOTES = re.compile(r"""(["'])(.*)\1""")


def with_changes(game: AnyGame, entry: Entry, written: str) -> Entry:
    """Make the changes as if in the sheet's file, and add them to the entry's name."""
    changes = _CHANGE.findall(written)
    if knobs := [text for mark, text in changes if mark == "," and text.strip()]:
        entry = _with_knobs(game, entry, _read_values(game, entry, knobs))
    for option in (text for mark, text in changes if mark == "@"):
        entry = _with_option(game, entry, option)
    return entry


def _read_values(game: AnyGame, entry: Entry, changes: list[str]) -> dict[str, Value]:
    if entry.chassis != STANDARD:
        raise UsageError(
            f"{entry.name} does not play from knobs, so it takes no {quoted(',' + changes[0])}. "
            f"Change a sheet instead, such as {STANDARD}."
        )
    knobs, pairs, problems = describe(game.knobs), [], []
    for change in changes[: len(knobs) + PROBLEM_LIMIT]:  # any more cannot all be right
        name, equals, value = map(_bare, change.partition("="))
        if not equals:
            problems.append(f"{quoted(name)}: write KNOB=VALUE, or a space before another seat.")
        elif find_name(name, knobs):
            pairs.append((name, value))
        else:
            problems.append(_no_knob(game, name))
    values, value_problems = read_knobs(game.knobs, pairs)
    if problems := [*problems, *value_problems][:PROBLEM_LIMIT]:
        seat = quoted(",".join([entry.name, *changes]))
        raise UsageError(
            f"The {game.name} seat {seat} has {plural(len(problems), 'problem')}:", problems
        )
    return values


def _bare(typed: str) -> str:
    in_quotes = _IN_QUOTES.fullmatch(typed.strip())
    return in_quotes[2] if in_quotes else typed.strip()


def _no_knob(game: AnyGame, typed: str) -> str:
    if option := find_name(typed, game.seat_options):
        return f"{option}: this is no knob, but a seat's own option. Write @{option}=VALUE."
    if option := find_name(typed, describe(game.options)):
        return (
            f"{option}: this is no knob, but an option that all sides share. Set it with --option, "
            "or in a league's options."
        )
    return no_such_name(typed, describe(game.knobs), "knob")


def _with_knobs(game: AnyGame, entry: Entry, values: dict[str, Value]) -> Entry:
    """The motto is dropped and the notes are marked, since they describe another sheet.

    A seal covers the notes, so they depend neither on a file's name nor on the changes' order.
    """
    changes = [f"{name}={spelt(value)}" for name, value in values.items()]
    notes = f"Changed: {', '.join(sorted(changes))}."
    if entry.sheet.notes:
        notes += f" Before that: {entry.sheet.notes}"
    if len(notes) > TEXT_LIMITS["notes"]:
        notes = notes[: TEXT_LIMITS["notes"] - 3] + "..."
    sheet = make_sheet(game, entry.sheet.sheet | values, notes)
    return replace(entry, name=",".join([entry.name, *changes]), sheet=sheet)


def _with_option(game: AnyGame, entry: Entry, change: str) -> Entry:
    typed, _, written = map(_bare, change.partition("="))
    option = find_name(typed, game.seat_options)
    if option is None or option in entry.options:
        allowed = (
            ", ".join(f"@{each}=VALUE" for each in game.seat_options) or "no option of its own"
        )
        knob = find_name(typed, describe(game.knobs))
        raise UsageError(
            f"A {game.name} seat takes {allowed}, not {quoted('@' + change)}."
            + (f" {knob} is a knob, so write a comma in place of the @." if knob else "")
        )
    values, problems = read_knobs(game.options, [(option, written)])
    if problems:
        raise UsageError(f"{entry.name}@{problems[0]}")
    value = values[option]
    options = {**entry.options, option: value}
    return replace(entry, name=f"{entry.name}@{option}={spelt(value)}", options=options)
