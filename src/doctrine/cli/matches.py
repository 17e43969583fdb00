"""Commands that play and check matches."""

import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from doctrine import native
from doctrine.cli.options import AsJson, GameName, print_json
from doctrine.text import plural


def match(
    game_name: GameName,
    seats: Annotated[
        list[str], typer.Argument(metavar="SEAT SEAT...", help="Sheet files or shipped names.")
    ],
    seed: Annotated[int, typer.Option(metavar="N", help="Picks the maps and seeds the games.")] = 1,
    maps: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="NAME|FILE", help="Play on this map; repeat it for more."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Play exactly N games instead of a best of three."),
    ] = None,
    options: Annotated[
        list[str] | None,
        typer.Option("--option", metavar="NAME=VALUE", help="Such as round_limit=500."),
    ] = None,
    chassis: Annotated[
        list[str] | None,
        typer.Option(metavar="INDEX=module:Class", help="Let your own class play seat INDEX."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="REPLAY", help="Keep the replay.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a match and show who won, and why.

    Example: doctrine match bc26 loyalist opportunist --seed 7 -o match.json
    """
    from contextlib import redirect_stdout

    from doctrine.catalog import load_game, load_map
    from doctrine.cli.match_report import MatchProgress, print_results
    from doctrine.cli.terminal import remark
    from doctrine.match import replay
    from doctrine.match.plan import make_plan
    from doctrine.match.play import play_series
    from doctrine.match.results import game_result, key_events, match_results
    from doctrine.seats.local import local_entries
    from doctrine.seats.own_chassis import with_own_chassis
    from doctrine.sheets.reading import read_options

    game = load_game(game_name)
    chosen_maps = [load_map(game, name) for name in maps or ()]
    plan = make_plan(game, len(seats), seed, chosen_maps, games, read_options(game, options or ()))
    if output is not None:
        replay.refuse_to_overwrite(output)
    started = time.perf_counter()
    played, events, records = [], [], []
    with redirect_stdout(sys.stderr):  # a user's chassis may print
        entries = with_own_chassis(local_entries(game, seats), chassis or ())
        with MatchProgress(entries) as progress:
            for table in play_series(plan, entries, progress.show):
                played.append(game_result(table))
                events.append(key_events(table))
                progress.finish(table.number, played[-1])
                if output is not None:
                    records.append(replay.game_record(table))
    results = match_results(plan, entries, played)
    run = replay.Run(seconds=round(time.perf_counter() - started, 3), compiled=native.is_compiled())
    if output is not None:
        replay.write_replay(output, replay.make_replay(plan, entries, results, records, run))
    if as_json:
        print_json(results.model_dump())
    else:
        print_results(game, entries, results, events)
        remark(f"The replay is in {output}" if output else "Add -o FILE to keep the replay.")


def verify(
    path: Annotated[Path, typer.Argument(metavar="REPLAY")], as_json: AsJson = False
) -> None:
    """Check a replay against the rules; exit 1 if it differs.

    Example: doctrine verify match.json
    """
    from doctrine.cli.terminal import say
    from doctrine.match import verify as verifier
    from doctrine.match.opening import open_replay

    opened = open_replay(path)
    verdict = verifier.verify(opened)
    if as_json:
        print_json({"ok": verdict.mismatch is None, **asdict(verdict)})
    else:
        if verdict.mismatch is None:
            games = opened.replay.results.games
            rounds = plural(sum(game.rounds for game in games), "round")
            say(f"OK: {path} holds {plural(len(games), 'game')} and {rounds}.", "green")
            say("The rules reproduce every hash and the results, and the seals fit the sheets.")
        else:
            say(f"MISMATCH in {path}: {verdict.mismatch}.", "red")
        if verdict.rederived:
            say("The sheets, played again, give exactly the logged actions.")
        for line in verdict.remarks:
            say(line, "yellow")
    if verdict.mismatch is not None:
        raise typer.Exit(1)
