"""The command that measures speed and memory."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doctrine.cli.options import AsJson, print_json
from doctrine.errors import UsageError

if TYPE_CHECKING:
    from pydantic import BaseModel


def bench(
    game_name: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="By default, every game.")
    ] = None,
    viewer: Annotated[
        Path | None,
        typer.Option(metavar="REPLAY", help="Measure this replay's page in Chromium instead."),
    ] = None,
    league: Annotated[
        bool, typer.Option("--league", help="Measure what a league adds to its games instead.")
    ] = False,
    server: Annotated[
        bool, typer.Option("--server", help="Measure a server under load on loopback instead.")
    ] = False,
    exam: Annotated[
        bool, typer.Option("--exam", help="Measure the exam's sealed track, with a mock, instead.")
    ] = False,
    rewards: Annotated[
        bool, typer.Option("--rewards", help="Measure the reward for training instead.")
    ] = False,
    beside: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="Time another installation and this one, turn about, on the same games instead.",
        ),
    ] = None,
    editions: Annotated[
        bool, typer.Option("--editions", help="Time the chassis's editions, turn about, instead.")
    ] = False,
    maps: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="NAME|FILE", help="With those two: play one game on each map named."
        ),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="SEAT", help="With those two: the sheet for both sides.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure the engine on one core, compiled and interpreted.

    Exit 1 if the two play differently.

    Example: doctrine bench bc26
    """
    from doctrine.cli.benchmarks.engines import compare_engines
    from doctrine.cli.terminal import print_table, remark, say
    from doctrine.games import game_names, load_game

    contests = editions + (beside is not None)
    if league + server + exam + rewards + (viewer is not None) + contests > 1:
        raise UsageError(
            "Choose one of --viewer, --league, --server, --exam, --rewards, --beside and "
            "--editions."
        )
    if (maps or sheet) and not (contests and game_name):
        raise UsageError("--map and --sheet need a game, and --beside or --editions.")
    if rewards:
        from doctrine.cli.benchmarks.rewards import measure_rewards
        from doctrine.cli.progress import stage

        _print_figures("rewards, on one core", measure_rewards(game_name, stage), as_json)
        return
    if exam:
        from doctrine.cli.benchmarks.exam import measure_exam

        _print_figures("the exam", measure_exam(game_name), as_json)
        return
    if server:
        from doctrine.cli.benchmarks.server import measure_server

        name = load_game(game_name or game_names()[0]).name
        _print_figures(f"a server, with {name}", measure_server(name, remark), as_json)
        return
    if viewer is not None:
        if game_name is not None:
            raise UsageError("--viewer measures one replay, so leave the game out.")
        from doctrine.cli.benchmarks.viewer import measure_viewer

        _print_figures("viewer", measure_viewer(viewer), as_json)
        return
    if league:
        from doctrine.cli.benchmarks.league import measure_league

        name = load_game(game_name or game_names()[0]).name
        _print_figures(f"a league of {name}", measure_league(name, remark), as_json)
        return
    names = game_names() if game_name is None else [load_game(game_name).name]
    if contests:
        _hold_contests(names, beside, sheet or "standard", maps or [], as_json)
        return
    reports = [compare_engines(name, remark) for name in names]
    if as_json:
        print_json({report.game: report.model_dump() for report in reports})
    else:
        rows = [
            (
                report.game,
                engine,
                str(run.games),
                f"{run.turns:,}",
                f"{run.turns_per_second:,}",
                f"{run.ms_per_game:,.0f}",
                f"{run.peak_mb:.0f}",
            )
            for report in reports
            for engine, run in (("compiled", report.compiled), ("interpreted", report.interpreted))
            if run is not None
        ]
        print_table(("game", "engine", "games", "turns", "turns/s", "ms/game", "peak MB"), rows, 5)
        for report in reports:
            if report.compiled is not None and len(report.compiled.turn_ns) > 1:
                costs = report.compiled.turn_ns.items()
                told = " and ".join(f"{ns:,} ns among {crowd:,} pieces" for crowd, ns in costs)
                say(f"{report.game}: a compiled turn takes {told}.")
            for what, figure in report.own.items():
                say(
                    f"{report.game}: {what}: {'not installed' if figure is None else f'{figure:,}'}"
                )
            if report.speedup is not None:
                hashes = "equal" if report.hashes_equal else "DIFFERENT"
                say(
                    f"{report.game}: {report.speedup:.1f} times faster compiled, on the games that "
                    f"both played, with {hashes} hashes."
                )
    if any(report.hashes_equal is False for report in reports):
        raise typer.Exit(1)


def _hold_contests(
    names: list[str], beside: Path | None, sheet: str, maps: list[str], as_json: bool
) -> None:
    from doctrine.cli.benchmarks.contest import editions, installations, run_contest
    from doctrine.cli.terminal import print_table, remark
    from doctrine.games import load_game, load_map
    from doctrine.seats.local import local_entry

    laps = {}
    for game in map(load_game, names):
        contestants = editions(game) if beside is None else installations(game, beside)
        local_entry(game, sheet)  # a mistake is told once, and no model is called
        for each in maps:
            load_map(game, each)
        remark(f"{game.name}: playing the same games, turn about")
        laps[game.name] = run_contest(game, contestants, sheet, maps)
    if as_json:
        print_json({name: [lap.model_dump() for lap in own] for name, own in laps.items()})
    else:
        hashes = {True: "equal", False: "DIFFERENT", None: "-"}
        rows = [
            (
                name,
                lap.name,
                lap.edition,
                hashes[lap.hashes_equal if lap is not own[0] else None],
                f"{lap.turns:,}",
                f"{lap.turns_per_second:,}",
                f"{lap.ms_per_game:,.0f}",
                f"{lap.speed:.2f}",
            )
            for name, own in laps.items()
            for lap in own
        ]
        heads = (
            "game",
            "installation",
            "edition",
            "hashes",
            "turns",
            "turns/s",
            "ms/game",
            "speed",
        )
        print_table(heads, rows, 4)
    if any(lap.hashes_equal is False for own in laps.values() for lap in own):
        raise typer.Exit(1)


def _print_figures(title: str, report: "BaseModel", as_json: bool) -> None:
    from doctrine.cli.terminal import print_table

    if as_json:
        print_json(report.model_dump())
    else:
        fields = type(report).model_fields
        rows = [(fields[name].description or "", f"{value:,}") for name, value in report]
        print_table((title, ""), rows, figures=1)
