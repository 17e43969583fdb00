"""A league in the terminal, and as CSV."""

import csv
import sys
from collections.abc import Callable, Collection, Iterable, Sequence

from pydantic import BaseModel

from doctrine._util.text import inert, plural
from doctrine.cli.terminal import out, print_table, remark, say
from doctrine.league import columns
from doctrine.league.games import GameRow
from doctrine.league.league import League
from doctrine.league.running import Workload
from doctrine.league.standings import Row, Standings
from doctrine.match.entry import labelled

_GAMES_SHOWN = 500


def print_workload(league: League, work: Workload, tell: Callable[[str], None]) -> None:
    roster = league.roster
    names = {entrant.name for division in roster.divisions for entrant in division.entrants}
    schedule = "round robin" if roster.opponents is None else "gauntlet"
    tell(
        f"{roster.name}: {plural(len(names), 'entrant')} in {', '.join(roster.games)}, {schedule}, "
        f"{plural(roster.pairs, 'mirrored pair')} for each two sheets. Store: {league.store}"
    )
    for line in league.remarks:
        tell(line)
    calls = f"{plural(work.calls, 'model call')} to make"
    if work.calls and work.most_cost is not None:
        calls += f", for at most ${work.most_cost:,.2f}"
    tell(calls + ("; a bad reply gets one more." if work.calls else "."))
    limit = league.file.spend_limit
    if limit is not None and work.calls and (work.most_cost or 0) > limit:
        tell(f"The spend_limit of ${limit:g} may stop some of them.")
    bound = "Up to " if work.calls else ""
    tell(
        f"{bound}{plural(work.games, 'game')} to play; {work.stored_games:,} in the store already."
    )
    if work.searches:
        tell(f"{plural(work.searches, 'best response')} to tune, in {work.search_games:,} games.")


def print_standings(table: Standings, only: str | None) -> None:
    games = [only] if only else list(table.by_game)
    for game in games:
        _print_board(f"{table.name}: {game}", table.by_game[game].rows, len(games) == 1)
        if lines := columns.misfits(table.by_game[game]):
            say(
                "The ratings explain these badly; sheets can beat each other in a circle:", "yellow"
            )
            for line in lines:
                say(f"  {line}")
            out.print()
    if len(games) > 1:
        _print_board(f"{table.name}: overall, with the games weighed equally", table.rows, True)
    for note in table.notes:
        say(note, "yellow")


def _print_board(title: str, rows: Sequence[Row], with_usage: bool) -> None:
    say(title if rows else f"{title}: no games yet", "bold")
    usage = columns.model_usage(rows if with_usage else [])
    for grid in (columns.leaderboard(rows), columns.exploitability(rows), *usage):
        if grid.lines:
            print_table(grid.headers, grid.lines, figures=len(grid.headers) - 1)
            out.print()


def print_games(rows: Sequence[GameRow], mocks: Collection[str]) -> None:
    def seat(name: str, sample: int | None) -> str:
        return labelled(name, name in mocks) + ("" if sample is None else f" #{sample}")

    several = len({row.game for row in rows}) > 1
    lines = [
        (
            *(str(row.id), f"{row.game} {row.map}" if several else row.map),
            *(seat(row.first, row.first_sample), seat(row.second, row.second_sample)),
            *(
                {None: "drawn", row.first: "first"}.get(row.winner, "second"),
                f"{row.first_points}-{row.second_points}",
                f"{row.rounds:,}",
            ),
        )
        for row in rows[:_GAMES_SHOWN]
    ]
    print_table(("id", "map", "first", "second", "winner", "points", "rounds"), lines, 2)
    if len(rows) > _GAMES_SHOWN:
        remark(
            f"These are {_GAMES_SHOWN} of {len(rows):,}; narrow them by --entrant, or use --csv."
        )


def print_csv(kind: type[BaseModel], rows: Iterable[BaseModel]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(kind.model_fields)
    writer.writerows([_cell(value) for _, value in row] for row in rows)


def _cell(value: object) -> object:
    """Keep a spreadsheet from reading a name as a formula."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + inert(value)
