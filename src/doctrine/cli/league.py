"""The `league` commands."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from doctrine.cli.options import (
    AsCsv,
    AsJson,
    Cluster,
    Workers,
    check_one_form,
    output_file,
    print_json,
)
from doctrine.errors import LeagueError, ProviderError, UsageError

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Rank sheets and models over many games.\n\n"
    "Example: doctrine league run examples/league.toml",
)

RunLeague = Annotated[Path, typer.Argument(metavar="FILE", help="The league file, or its store.")]
OneGame = Annotated[str | None, typer.Option(metavar="NAME", help="Only this one of its games.")]


@app.command()
def run(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="The league file.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check the file, count the work, and stop.")
    ] = False,
    exploit: Annotated[
        int | None,
        typer.Option(metavar="GAMES", help="Also tune a best response to each sheet."),
    ] = None,
    ask_again: Annotated[
        bool,
        typer.Option(
            "--ask-again", help="Also ask for samples that were cut off, or that a provider spoilt."
        ),
    ] = False,
    new_brief: Annotated[
        bool,
        typer.Option("--new-brief", help="Ask for all samples again, if the brief was reworded."),
    ] = False,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Ask for the sheets and play the games that the store lacks, then show the table.

    It may be stopped at any moment, and the same command goes on from there.

    Example: doctrine league run league.toml --dry-run
    """
    from doctrine.batch.pool import open_pool
    from doctrine.cli.league_report import print_standings, print_widths, print_workload
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import remark, say
    from doctrine.league import running
    from doctrine.league.forecast import expected_widths
    from doctrine.league.league import load_league
    from doctrine.league.reading import read_league
    from doctrine.league.store import store_to_read, store_to_write
    from doctrine.seats.seating import access_problems

    league = load_league(path, exploit, new_brief=new_brief)
    if dry_run:
        with store_to_read(league.store) as store:
            work = running.workload(league, store, ask_again)
            inquiries = running.open_inquiries(league, store, ask_again)
        print_workload(league, work, remark if as_json else say)
        print_widths(widths := expected_widths(league.roster), remark if as_json else say)
        for problem in access_problems(inquiry.policy for inquiry in inquiries):
            remark(f"warning: {problem}")
        if as_json:
            print_json(work.model_dump() | widths.model_dump())
        return
    with store_to_write(league.store) as store:
        print_workload(league, running.workload(league, store, ask_again), remark)
        if not league.roster.exploit and (last := store.last_roster()) and (budget := last.exploit):
            remark(f"The last run's best responses stay stored; --exploit {budget} shows them.")
        with open_pool(workers, cluster, remark) as pool:
            try:
                still_open = running.Run(league, store, pool, remark, stage).complete(ask_again)
            except KeyboardInterrupt:
                remark("Stopped. All that was finished is stored, and the same command goes on.")
                raise
    table, _ = read_league(league.store)
    if as_json:
        print_json(table.model_dump())
    else:
        print_standings(table, None)
        remark(f"For charts and games to watch: doctrine league report {shlex.quote(str(path))}")
    if still_open:
        raise ProviderError("These samples are still open:", still_open)


@app.command()
def table(
    path: RunLeague,
    game: OneGame = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Show the ratings, with 95 % intervals.

    Example: doctrine league table league.toml --csv > ratings.csv
    """
    from doctrine.cli.csv_rows import print_csv
    from doctrine.cli.league_report import print_standings
    from doctrine.cli.terminal import remark
    from doctrine.league.reading import game_of, read_league, rows_of
    from doctrine.league.standings import Row

    check_one_form(as_json, as_csv)
    standings, _ = read_league(path)
    if as_json:
        print_json(standings.model_copy(update={"rows": rows_of(standings, game)}).model_dump())
    elif as_csv:
        print_csv(Row, rows_of(standings, game))
        for note in standings.notes:
            remark(note)
    else:
        print_standings(standings, game and game_of(standings, game))


@app.command()
def explain(
    path: RunLeague,
    name: Annotated[str, typer.Argument(metavar="NAME", help="An entrant.")],
    game: OneGame = None,
    games: Annotated[
        int, typer.Option(metavar="N", help="Play N of its games again, for their statistics.")
    ] = 60,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Say how an entrant won and lost, and how its knobs differ from the leaders'.

    Example: doctrine league explain league.toml mine
    """
    from doctrine.batch.pool import open_pool
    from doctrine.cli.league_explanation import print_explanation
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import out, remark
    from doctrine.lab.trials import counting, pairs_in
    from doctrine.league.explaining import Explaining
    from doctrine.league.reading import entrant_of, find_store, read_league
    from doctrine.league.store import store_to_read

    pairs = pairs_in(games, "--games")
    standings, evidence = read_league(path)
    name, its_games = entrant_of(standings, name, game)
    with store_to_read(find_store(path)) as store:
        parts = [Explaining.read(store, each, name, pairs) for each in its_games]
    total = sum(2 * len(part.chosen) for part in parts)
    with open_pool(workers, cluster, remark) as pool, stage("games played again", total) as advance:
        for part in parts:
            try:
                part.play_again(counting(pool.play, advance))
            except LeagueError as error:
                remark(f"warning: no more games of {part.game} are measured. {error}")
    found = {p.game: p.explanation(standings.by_game[p.game], evidence[p.game]) for p in parts}
    if as_json:
        print_json({"name": name, "by_game": {g: each.model_dump() for g, each in found.items()}})
        return
    for number, (each, explanation) in enumerate(found.items()):
        out.line(2 * bool(number))
        print_explanation(path, each, standings.by_game[each], explanation)


@app.command()
def sheets(
    path: RunLeague, game: OneGame = None, as_json: AsJson = False, as_csv: AsCsv = False
) -> None:
    """List each sample and fixed sheet with its win rate. --csv and --json add the knobs.

    Example: doctrine league sheets league.toml --csv > sheets.csv
    """
    from doctrine.cli.league_explanation import print_sheets
    from doctrine.cli.league_report import print_sheets_csv
    from doctrine.league.reading import game_of, read_league
    from doctrine.league.sheet_rows import sheet_rows

    check_one_form(as_json, as_csv)
    standings, evidence = read_league(path)
    chosen = [game_of(standings, game)] if game else evidence
    rows = [row for each in chosen for row in sheet_rows(evidence[each])]
    if as_json:
        print_json([row.model_dump() for row in rows])
    elif as_csv:
        print_sheets_csv(rows)
    else:
        print_sheets(rows)


@app.command()
def report(
    path: RunLeague,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FOLDER", help="By default FILE-report, beside it."),
    ] = None,
    watch: Annotated[
        list[int] | None,
        typer.Option(metavar="ID", help="Include this game, from `league games`; repeat it."),
    ] = None,
) -> None:
    """Write a static site with the leaderboard, charts and games to watch.

    Example: doctrine league report league.toml -o site
    """
    from doctrine.cli.terminal import remark, say
    from doctrine.league.report import write_report

    folder = output or path.parent / f"{path.stem}-report"
    say(
        f"The report is in {write_report(path, folder, watch or (), remark)}. Open it in a browser."
    )


@app.command()
def games(
    path: RunLeague,
    entrants: Annotated[
        list[str] | None,
        typer.Option("--entrant", metavar="NAME", help="Only its games; twice, for a matchup."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also those of earlier sheets, seeds and versions.")
    ] = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """List the games, with the numbers that `league replay` takes.

    Example: doctrine league games league.toml --entrant mine --entrant standard
    """
    from doctrine._util.text import did_you_mean, find_name, quoted
    from doctrine.cli.csv_rows import print_csv
    from doctrine.cli.league_report import print_games
    from doctrine.league.games import GameRow, game_rows, mock_entrants
    from doctrine.league.reading import find_store
    from doctrine.league.store import store_to_read

    check_one_form(as_json, as_csv)
    with store_to_read(find_store(path)) as store:
        rows, mocks = list(game_rows(store, everything)), mock_entrants(store)
    names = {name for row in rows for name in (row.first, row.second)}
    for typed in entrants or ():
        if (name := find_name(typed, names)) is None:
            raise UsageError(
                f"No game has the entrant {quoted(typed)}.{did_you_mean(typed, names)}"
            )
        rows = [row for row in rows if name in (row.first, row.second)]
    if as_json:
        print_json([row.model_dump() for row in rows])
    elif as_csv:
        print_csv(GameRow, rows)
    else:
        print_games(rows, mocks)


@app.command()
def replay(
    path: RunLeague,
    game_id: Annotated[int, typer.Argument(metavar="ID", help="A number from `league games`.")],
    output: Annotated[
        Path | None,
        output_file("REPLAY", "match.json", "By default game-ID.json."),
    ] = None,
) -> None:
    """Write one of the league's games as a replay.

    Example: doctrine league replay league.toml 17 -o upset.json
    """
    from doctrine._util.files import refuse_to_overwrite
    from doctrine.cli.terminal import say
    from doctrine.league.games import replay_game
    from doctrine.league.reading import find_store
    from doctrine.league.store import store_to_read
    from doctrine.match.replay import REPLAY_OPENING, write_replay

    output = output or Path(f"game-{game_id}.json")
    refuse_to_overwrite(output, REPLAY_OPENING, "replay", "game.json")
    with store_to_read(find_store(path)) as store:
        played = replay_game(store, game_id)
    write_replay(output, played)
    say(f"The replay is in {output}. Watch it: doctrine view {shlex.quote(str(output))}")
