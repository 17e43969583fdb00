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
    as_json: AsJson = False,
) -> None:
    """Measure the engine on one core, compiled and interpreted.

    Exit 1 if the two play differently.

    Example: doctrine bench bc26
    """
    from doctrine.cli.benchmarks.engines import compare_engines
    from doctrine.cli.terminal import print_table, remark, say
    from doctrine.games import game_names, load_game

    if league + server + exam + rewards + (viewer is not None) > 1:
        raise UsageError("Choose one of --viewer, --league, --server, --exam and --rewards.")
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


def _print_figures(title: str, report: "BaseModel", as_json: bool) -> None:
    from doctrine.cli.terminal import print_table

    if as_json:
        print_json(report.model_dump())
    else:
        fields = type(report).model_fields
        rows = [(fields[name].description or "", f"{value:,}") for name, value in report]
        print_table((title, ""), rows, figures=1)
