"""Commands that brief and play matches."""

import shlex
import sys
import time
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doctrine._util.text import inert_lines
from doctrine.cli.options import (
    AsJson,
    Deadline,
    Fresh,
    GameName,
    Maps,
    Options,
    OwnChassis,
    Sample,
    Seed,
    output_file,
    print_json,
)
from doctrine.errors import UsageError

if TYPE_CHECKING:
    from doctrine.match.plan import Plan


Games = Annotated[
    int | None, typer.Option(metavar="N", help="Play exactly N games instead of a best of three.")
]


def plan_from(
    game_name: str, seats: int | None, seed: int, maps: Maps, games: Games, options: Options
) -> "Plan":
    from doctrine.games import load_game, load_map
    from doctrine.match.plan import make_plan
    from doctrine.sheets.reading import read_options

    game = load_game(game_name)
    chosen = [load_map(game, name) for name in maps or ()]
    settings = read_options(game, options or ())
    return make_plan(game, seats or game.fewest_seats, seed, chosen, games, settings)


def brief(
    game_name: GameName,
    seat: Annotated[int, typer.Option(metavar="K", help="The seat, counted from 0.")] = 0,
    prompt: Annotated[str, typer.Option(metavar="NAME|FILE", help="The seat's aim.")] = "default",
    seed: Seed = 1,
    maps: Maps = None,
    games: Games = None,
    options: Options = None,
    league: Annotated[
        bool, typer.Option("--league", help="The brief of a league or the lab instead.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print exactly what a model in that seat is sent.

    Example: doctrine brief bc26 --seed 7 --seat 1 --prompt loyalist
    """
    from doctrine.lab.trials import read_setting
    from doctrine.seats.brief import reply_schema, write_brief, write_pair_brief
    from doctrine.seats.prompts import load_prompt

    plan = plan_from(game_name, None, seed, maps, games, options)
    if not 0 <= seat < plan.seats:
        raise UsageError(f"--seat must be from 0 to {plan.seats - 1}, not {seat}.")
    aim = load_prompt(plan.game, prompt)
    if league:
        text = write_pair_brief(read_setting(game_name, maps or (), options or ()), aim)
    else:
        text = write_brief(plan, seat, aim)
    if as_json:
        print_json({"brief": text, "schema": reply_schema(plan.game)})
    else:
        print(inert_lines(text) if sys.stdout.isatty() else text, end="")


def match(
    game_name: GameName,
    seats: Annotated[
        list[str],
        typer.Argument(
            metavar="SEAT SEAT...",
            help="Sheet files, shipped names or random, each with any ,KNOB=VALUE after it; "
            "PROVIDER:MODEL[@PROMPT]; or policy files.",
        ),
    ],
    seed: Seed = 1,
    maps: Maps = None,
    games: Games = None,
    options: Options = None,
    deadline: Deadline = 600,
    sample: Sample = 0,
    fresh: Fresh = False,
    no_fallback: Annotated[
        bool, typer.Option("--no-fallback", help="Stop if a model gives no sheet.")
    ] = False,
    chassis: OwnChassis = None,
    output: Annotated[Path | None, output_file("REPLAY", "match.json", "Keep the replay.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play a match and show who won, and why.

    Example: doctrine match bc26 loyalist opportunist --seed 7 -o match.json
    """
    from doctrine._util.files import refuse_to_overwrite
    from doctrine.cli.match_report import MatchProgress, print_results
    from doctrine.cli.terminal import remark
    from doctrine.match import replay
    from doctrine.match.play import play_series
    from doctrine.match.results import game_result, key_events, match_results
    from doctrine.seats.own_chassis import choose_chassis
    from doctrine.seats.seating import Asking, fill_seats, read_seats

    plan = plan_from(game_name, len(seats), seed, maps, games, options)
    if output is not None:
        refuse_to_overwrite(output, replay.REPLAY_OPENING, "replay", "match.json")
    played, events, records = [], [], []
    with redirect_stdout(sys.stderr):  # a user's chassis may print
        chosen = choose_chassis(plan.game, chassis or (), plan.seats)
        plan = replace(plan, edition=chosen.edition)
        asking = Asking(deadline, sample, fresh, fallback=not no_fallback)
        entries = chosen.seated(fill_seats(plan, read_seats(plan.game, seats), asking, remark))
        started = time.perf_counter()
        with MatchProgress(entries) as progress:
            for logged in play_series(plan, entries, progress.show, keep_log=output is not None):
                played.append(game_result(logged))
                events.append(key_events(logged))
                progress.finish(logged.number, played[-1])
                if output is not None:
                    records.append(replay.game_record(logged))
    results = match_results(plan, entries, played)
    run = replay.run_since(started, plan, entries)
    if output is not None:
        replay.write_replay(output, replay.make_replay(plan, entries, results, records, run))
    if as_json:
        print_json(
            results.model_dump() | (run.model_dump(include={"calls"}) if any(run.calls) else {})
        )
    else:
        print_results(plan, entries, results, events)
        if output is None:
            remark("Add -o FILE to keep the replay.")
        else:
            remark(f"The replay is in {output}. Watch it: doctrine view {shlex.quote(str(output))}")
