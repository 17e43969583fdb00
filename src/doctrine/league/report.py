"""A league as a static site: one page, its charts, and some games to watch."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from doctrine._util.charts import Screen
from doctrine._util.text import plural, spelt
from doctrine.errors import LeagueError
from doctrine.games import game_names, load_game
from doctrine.league import columns
from doctrine.league.evidence import Evidence
from doctrine.league.games import GameRow, find_game, game_rows, replay_game, telling_games
from doctrine.league.likeness import known_knobs
from doctrine.league.reading import find_store, read_league
from doctrine.league.report_charts import (
    choices_chart,
    leaderboard_chart,
    matrix_chart,
)
from doctrine.league.report_sheets import entrant_details
from doctrine.league.roster import Roster
from doctrine.league.standings import GameTable, Row
from doctrine.league.store import store_to_read
from doctrine.viewer.site import Site


def write_report(
    path: Path, folder: Path, game_ids: Sequence[int], tell: Callable[[str], None]
) -> Path:
    table, evidence = read_league(path)
    store_file = find_store(path)
    with store_to_read(store_file) as store:
        roster = store.roster()
        wanted = {find_game(store, game_id).id for game_id in game_ids}
        rows = game_rows(store, everything=bool(wanted))
        chosen = [row for row in rows if row.id in wanted] if wanted else telling_games(table, rows)
    site = Site(folder, "doctrine.league", "league report")
    only_game = next(iter(table.by_game.values())) if len(table.by_game) == 1 else None
    return site.write_index(
        "report.html",
        table=table,
        grids=_grids(table.rows, only_game.mixture if only_game else {}),
        total_cost=columns.total_cost(table.by_game.values()),
        chart=table.rows and site.picture("overall", partial(leaderboard_chart, table.rows)),
        sections=[
            _section(roster, each, evidence[game], site, n)
            for n, (game, each) in enumerate(table.by_game.items(), 1)
        ],
        labels={row.name: row.label for each in table.by_game.values() for row in each.rows},
        watch=list(_write_games(store_file, chosen, site, table.name, tell)),
    )


def _grids(rows: Sequence[Row], mixture: Mapping[str, float]) -> dict[str, Any]:
    return {
        "leaderboard": columns.leaderboard(rows),
        "equilibrium": columns.against_equilibrium(rows, mixture),
        "exploitability": columns.exploitability(rows),
        "usage": columns.model_usage(rows),
    }


def _section(
    roster: Roster, table: GameTable, evidence: Evidence, site: Site, number: int
) -> dict[str, Any]:
    def picture(kind: str, draw: Callable[[Screen], bytes]) -> str:
        return site.picture(f"{number}-{kind}", draw)

    game = evidence.game
    return {
        "title": load_game(game).title if game in game_names() else game,
        "table": table,
        "setups": list(_setups(roster, evidence)),
        "grids": _grids(table.rows, table.mixture),
        "misfits": columns.misfits(table),
        "matrix": table.rows and picture("matrix", partial(matrix_chart, table)),
        "choices": _choices(table, evidence, picture),
        "entrants": entrant_details(table, evidence),
    }


def _setups(roster: Roster, evidence: Evidence) -> Iterator[str]:
    divisions = [each for each in roster.divisions if each.setting.game == evidence.game]
    for division, played in zip(divisions, evidence.map_sets, strict=True):
        maps = ", ".join(f"{name} ({count:,})" for name, count in sorted(played.items()))
        options = ", ".join(f"{k} {spelt(v)}" for k, v in division.setting.options.items())
        pairs = plural(roster.pairs_in(division), "mirrored pair")
        yield (
            f"{pairs} for each two sheets, from seed {roster.seed}; {options}. "
            f"Games on each map: {maps or 'none yet'}."
        )


def _choices(table: GameTable, evidence: Evidence, picture: Callable[..., str]) -> str | None:
    """Chart the knobs that this release knows as the models, or else all entrants, use them."""
    sheets = {
        row.label: [e.sheet.sheet for e in evidence.entries[row.name] if e.failure is None]
        for row in [row for row in table.rows if row.samples] or table.rows
    }
    every = [sheet for own in sheets.values() for sheet in own]
    knobs = [
        knob
        for name, knob in known_knobs(evidence.game).items()
        if all(name in s and (knob.kind != "string" or s[name] in knob.choices) for s in every)
    ]
    return picture("choices", partial(choices_chart, knobs, sheets)) if knobs and every else None


def _write_games(
    store_file: Path, rows: Sequence[GameRow], site: Site, title: str, tell: Callable[[str], None]
) -> Iterator[GameRow]:
    for row in rows:
        try:
            with store_to_read(store_file) as store:
                replay = replay_game(store, row.id)
        except LeagueError as error:
            tell(f"left out: {error}")
            continue
        site.write_game(str(row.id), replay, back=(title, "../index.html#games"))
        yield row
