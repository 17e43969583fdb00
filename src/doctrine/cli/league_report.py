"""A league in the terminal, and as CSV."""

from collections.abc import Callable, Collection, Mapping, Sequence

from doctrine._util.text import plural
from doctrine.cli.csv_rows import write_csv
from doctrine.cli.terminal import out, print_grid, print_table, remark, say
from doctrine.league import columns
from doctrine.league.forecast import Widths
from doctrine.league.games import GameRow
from doctrine.league.league import League
from doctrine.league.running import Workload
from doctrine.league.sheet_rows import SheetRow
from doctrine.league.standings import Row, Standings
from doctrine.match.entry import labelled

_GAMES_SHOWN = 500


def print_workload(league: League, work: Workload, tell: Callable[[str], None]) -> None:
    roster = league.roster
    names = {entrant.name for division in roster.divisions for entrant in division.entrants}
    schedule = "round robin" if roster.opponents is None else "gauntlet"
    fewest, most = (pick(map(roster.pairs_in, roster.divisions)) for pick in (min, max))
    pairs = f"{fewest:,} to " * (fewest < most) + plural(most, "mirrored pair")
    tell(
        f"{roster.name}: {plural(len(names), 'entrant')} in {', '.join(roster.games)}, {schedule}, "
        f"{pairs} for each two sheets. Store: {league.store}"
    )
    for game, edition in {each.game: each.edition for each in league.settings}.items():
        if edition != (newest := game.chassis_version()):
            tell(
                f"{game.name} plays with edition {edition} of its chassis. For the newest, set "
                f'editions = {{ {game.name} = "{newest}" }}; its games are then played afresh.'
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


def print_widths(widths: Widths, tell: Callable[[str], None]) -> None:
    opening = "In one game, between evenly matched entrants, expect"
    if widths.model_width:
        tell(
            f"{opening} a model's 95 % interval to be about {round(widths.model_width, -1):,} "
            "rating points wide. More samples narrow it; more pairs hardly do."
        )
        opening = "Expect"
    if widths.sheet_width:
        tell(
            f"{opening} a single sheet's 95 % interval to be about "
            f"{round(widths.sheet_width, -1) or widths.sheet_width:,} rating points wide."
        )


def print_standings(table: Standings, only: str | None) -> None:
    games = [only] if only else list(table.by_game)
    for game in games:
        own = table.by_game[game]
        title = f"{table.name}: {game}, chassis {own.chassis_version}"
        _print_board(title, own.rows, own.mixture, len(games) == 1)
        if lines := columns.misfits(own):
            say(
                "The ratings explain these badly; sheets can beat each other in a circle:", "yellow"
            )
            for line in lines:
                say(f"  {line}")
            out.print()
    if len(games) > 1:
        _print_board(f"{table.name}: overall, with the games weighed equally", table.rows, {}, True)
    if total := columns.total_cost(table.by_game[game] for game in games):
        say(total)
    for note in table.notes:
        say(note, "yellow")


def _print_board(
    title: str, rows: Sequence[Row], mixture: Mapping[str, float], with_usage: bool
) -> None:
    say(title if rows else f"{title}: no games yet", "bold")
    usage = columns.model_usage(rows if with_usage else [])
    equilibrium = columns.against_equilibrium(rows, mixture)
    for grid in (columns.leaderboard(rows), equilibrium, columns.exploitability(rows), *usage):
        if grid.lines:
            print_grid(grid)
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


def print_sheets_csv(rows: Sequence[SheetRow]) -> None:
    """Give each knob a column, under its own name unless another column has that."""
    members = [member for member in SheetRow.model_fields if member != "knobs"]
    knobs = list(dict.fromkeys(knob for row in rows for knob in row.knobs))
    write_csv(
        [*members, *(f"knob {knob}" if knob in members else knob for knob in knobs)],
        ([*(getattr(row, m) for m in members), *map(row.knobs.get, knobs)] for row in rows),
    )
