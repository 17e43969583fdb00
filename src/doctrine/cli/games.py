"""Commands about games, their maps and their sheets."""

import json
from pathlib import Path
from typing import Annotated

import typer

from doctrine._util.text import spelt
from doctrine.cli.options import AsJson, Force, GameName, output_file, print_json
from doctrine.errors import UsageError

Output = Annotated[Path | None, output_file("FILE", "mine.json", "Write to this file.")]


def games(as_json: AsJson = False) -> None:
    """List the games and their shipped seats.

    Example: doctrine games
    """
    from doctrine.cli.terminal import print_table
    from doctrine.games import game_names, load_game
    from doctrine.seats.local import shipped_names

    found = [load_game(name) for name in game_names()]
    if as_json:
        print_json([{"name": g.name, "title": g.title, "shipped": shipped_names(g)} for g in found])
    else:
        rows = [(game.name, game.title, ", ".join(shipped_names(game))) for game in found]
        print_table(("game", "title", "shipped seats"), rows)


def knobs(
    game_name: GameName,
    schema: Annotated[
        bool, typer.Option("--schema", "--json", help="Print the sheet's JSON Schema.")
    ] = False,
) -> None:
    """Explain each knob of a game's sheet.

    Example: doctrine knobs bc26
    """
    from rich.padding import Padding

    from doctrine.cli.terminal import out, say
    from doctrine.games import load_game
    from doctrine.kit.knobs import describe
    from doctrine.sheets.sheet import sheet_schema

    game = load_game(game_name)
    if schema:
        print_json(sheet_schema(game))
        return
    for knob in describe(game.knobs).values():
        say(knob.name, "bold")
        allowed = "" if knob.choices else f"Write {knob.allowed}. "
        text = f"{knob.meaning} {allowed}The default is {json.dumps(knob.default)}."
        out.print(Padding.indent(text, 2))
        for value, effect in knob.choices.items():
            out.print(Padding.indent(f"{value}: {effect}", 4))
        out.print()


def options(game_name: GameName, as_json: AsJson = False) -> None:
    """List the settings that both sides share, and the house rules among them.

    Example: doctrine options bc26
    """
    from doctrine.cli.terminal import print_table, remark
    from doctrine.games import load_game
    from doctrine.kit.knobs import describe

    game = load_game(game_name)
    declared = describe(game.options).values()
    if as_json:
        print_json(
            [
                {
                    "name": each.name,
                    "default": each.default,
                    "low": each.floor and each.low,
                    "high": each.ceiling and each.high,
                    "house_rule": each.is_house_rule,
                    "meaning": each.meaning,
                }
                for each in declared
            ]
        )
        return
    for title, is_house_rule in (("option", False), ("house rule", True)):
        rows = [
            (
                each.name,
                spelt(each.default),
                f"{each.low} to {each.high}" if each.floor and each.ceiling else each.allowed,
                each.meaning,
            )
            for each in declared
            if each.is_house_rule == is_house_rule
        ]
        if rows:
            print_table((title, "default", "range", "meaning"), rows)
            print()
    remark("Set one with --option NAME=VALUE." if declared else f"{game.name} has no options.")


def maps(
    game_name: GameName,
    name: Annotated[
        str | None, typer.Argument(metavar="[MAP]", help="A map or map file to print as JSON.")
    ] = None,
    output: Output = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """List a game's maps, or print one in the form that you can edit.

    Example: doctrine maps bc26 barnyard -o my-map.json
    """
    from doctrine._util.files import readable_json, write_new
    from doctrine.cli.terminal import print_table, remark
    from doctrine.games import all_map_names, load_game, load_map

    game = load_game(game_name)
    if name is not None:
        text = readable_json(load_map(game, name).document())
        if output is None:
            print(text, end="")
        else:
            write_new(output, text, overwrite=force)
            remark(f"Wrote {output}. Play it with --map {output}")
    elif output is not None:
        raise UsageError(f"Name the map to write, such as {game.map_names()[0]}.")
    else:
        cards = [(each, load_map(game, each).card()) for each in all_map_names(game)]
        if as_json:
            print_json([{"name": each, "card": card} for each, card in cards])
        else:
            print_table(("map", "card"), cards)
            if others := game.other_map_names():
                remark(f"Played only when asked for: {', '.join(others)}.")


def new(game_name: GameName, output: Output = None, force: Force = False) -> None:
    """Write a starter sheet, with a schema for your editor.

    Without -o it goes to standard output, and points to the installed schema.

    Example: doctrine new bc26 -o mine.json
    """
    from importlib.resources import files

    from doctrine._util.files import readable_json, write_atomically, write_new
    from doctrine.cli.terminal import remark
    from doctrine.games import load_game
    from doctrine.sheets.sheet import make_sheet, schema_text, sheet_schema, sheet_schema_name

    game = load_game(game_name)
    sheet = make_sheet(game, {}).model_dump()
    schema_name = sheet_schema_name(game.name)
    if output is None:
        installed = files("doctrine.schemas") / schema_name
        link = {"$schema": Path(str(installed)).as_uri()} if installed.is_file() else {}
        print(readable_json(link | sheet), end="")
        return
    beside = output.parent / schema_name
    foreign = beside.is_file() and b'"A sheet for ' not in beside.read_bytes()[:200]
    if foreign or output.name == schema_name or (output.exists() and not output.is_file()):
        raise UsageError(
            f"{output} and a schema, {beside}, cannot both be written. Choose another place."
        )
    write_new(output, readable_json({"$schema": f"./{schema_name}"} | sheet), overwrite=force)
    write_atomically(beside, schema_text(sheet_schema(game)))
    remark(f"Wrote {output}, and {schema_name} beside it for your editor.")
    remark(f"Edit it, then try: doctrine compare {game.name} {output} standard")


def check(
    game_name: GameName,
    seat: Annotated[
        str,
        typer.Argument(metavar="SEAT", help="A sheet or a policy file, or any seat as in `match`."),
    ],
    as_json: AsJson = False,
) -> None:
    """Print a sheet as it would be played, or what a policy holds, or else all its problems.

    No model is called.

    Example: doctrine check bc26 mine.json
    """
    from doctrine.cli.policy_report import policy_facts, print_policy
    from doctrine.cli.sheet_report import print_sheet
    from doctrine.cli.terminal import remark, say
    from doctrine.games import load_game
    from doctrine.seats.policy import Policy
    from doctrine.seats.seating import read_seat

    game = load_game(game_name)
    read = read_seat(game, seat, checks_servers=True)
    if isinstance(read, Policy):
        facts = policy_facts(game, read)
        if as_json:
            print_json(facts)
        else:
            print_policy(game, facts)
        return
    entry = read.settled(game)
    applied = entry.sheet
    if entry.weights and not as_json:
        say(f"These are valid {game.name} weights. A network plays them, and no knobs.", "green")
        return
    for change in entry.repairs:
        remark(f"note: {change}.")
    if as_json:
        print_json(applied.model_dump())
        return
    print_sheet(game, applied)
    say(f"This is a valid {game.name} sheet.", "green")
