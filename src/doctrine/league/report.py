"""A league as a static site: one page, its charts, and some games to watch."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import zip_longest
from pathlib import Path
from typing import Any

import jinja2

from doctrine._util.files import refuse_to_overwrite, write_atomically
from doctrine._util.text import inert, inert_lines, plural, spelt
from doctrine.errors import FileError, LeagueError
from doctrine.games import game_names, load_game
from doctrine.kit.knobs import describe
from doctrine.league import columns, report_charts
from doctrine.league.evidence import Evidence
from doctrine.league.games import GameRow, find_game, game_rows, replay_game
from doctrine.league.reading import find_store, read_league
from doctrine.league.standings import GameTable, Standings
from doctrine.league.store import Store, store_to_read
from doctrine.match.opening import open_replay
from doctrine.match.replay import write_replay
from doctrine.seats.brief import aim_of
from doctrine.viewer.filming import film_game
from doctrine.viewer.page import render_page

GAMES_BY_DEFAULT = 8
_OPENING = re.compile(rb"<!doctype html>\s*<!-- doctrine-report -->")


def write_report(
    path: Path, folder: Path, game_ids: Sequence[int], tell: Callable[[str], None]
) -> Path:
    table, evidence = read_league(path)
    index = folder / "index.html"
    if folder.is_dir() and not index.exists() and any(folder.iterdir()):
        raise FileError(f"{folder} holds other files. Name a new folder, or an earlier report's.")
    refuse_to_overwrite(index, _OPENING, "league report", "index.html")
    store_file = find_store(path)
    with store_to_read(store_file) as store:
        setups = {game: list(_setups(store, game)) for game in table.by_game}
        wanted = {find_game(store, game_id).id for game_id in game_ids}
        rows = game_rows(store, everything=bool(wanted))
        chosen = (
            [row for row in rows if row.id in wanted] if wanted else _telling_games(table, rows)
        )
    if not index.exists():  # marks the folder as ours, in case the rest is interrupted
        write_atomically(index, "<!doctype html>\n<!-- doctrine-report -->\n")

    def picture(name: str, svg: bytes) -> str:
        write_atomically(folder / "charts" / f"{name}.svg", svg)
        return f"charts/{name}.svg"

    template = files("doctrine.league").joinpath("report.html").read_text(encoding="utf-8")
    page = jinja2.Template(template, autoescape=True, undefined=jinja2.StrictUndefined).render(
        table=table,
        setups=setups,
        leaderboard=columns.leaderboard(table.rows),
        exploitability=columns.exploitability(table.rows),
        usage=columns.model_usage(table.rows),
        chart=table.rows and picture("overall", report_charts.leaderboard_chart(table.rows)),
        sections=[
            _section(game, each, evidence[game], lambda kind, svg, n=n: picture(f"{n}-{kind}", svg))
            for n, (game, each) in enumerate(table.by_game.items(), 1)
            if each.rows
        ],
        labels={row.name: row.label for each in table.by_game.values() for row in each.rows},
        watch=list(_write_games(store_file, chosen, folder, tell)),
    )
    write_atomically(index, page)
    return index


def _setups(store: Store, game: str) -> Iterator[str]:
    roster = store.roster()
    for division in roster.divisions:
        if division.setting.game == game:
            maps = ", ".join(
                inert(json.loads(store.map_text(key))["name"]) for key in division.maps
            )
            options = ", ".join(f"{k} {spelt(v)}" for k, v in division.setting.options.items())
            pairs = plural(roster.pairs, "mirrored pair")
            yield f"{pairs} for each two sheets, from seed {roster.seed}, on {maps}; {options}."


def _section(
    game: str, table: GameTable, evidence: Evidence, picture: Callable[..., str]
) -> dict[str, Any]:
    entries = {row.label: evidence.entries[row.name] for row in table.rows}
    sheets = {
        name: [entry.sheet.sheet for entry in own if entry.failure is None]
        for name, own in entries.items()
    }
    of_models = {row.label: sheets[row.label] for row in table.rows if row.samples}
    return {
        "game": game,
        "title": load_game(game).title if game in game_names() else game,
        "table": table,
        "leaderboard": columns.leaderboard(table.rows),
        "usage": columns.model_usage(table.rows),
        "exploitability": columns.exploitability(table.rows),
        "misfits": columns.misfits(table),
        "matrix": picture("matrix", report_charts.matrix_chart(table)),
        "choices": _choices(game, of_models or sheets, picture),
        "asked": {
            name: {
                "model": inert(own[0].calls[0].asked),
                "versions": inert(
                    ", ".join(dict.fromkeys(call.model for each in own for call in each.calls))
                ),
                "settings": inert(own[-1].calls[-1].settings_told()),
                "aim": inert_lines(aim_of(own[0].brief or "")),
            }
            for name, own in entries.items()
            if own and own[0].calls
        },
        "entries": {
            name: [
                {
                    "failure": inert(entry.failure or ""),
                    "knobs": ", ".join(f"{k} {spelt(v)}" for k, v in entry.sheet.sheet.items()),
                    "notes": inert(entry.sheet.notes),
                    "repairs": [inert(repair) for repair in entry.repairs],
                }
                for entry in own
            ]
            for name, own in entries.items()
        },
    }


def _choices(
    game: str, sheets: Mapping[str, Sequence[Mapping[str, Any]]], picture: Callable[..., str]
) -> str | None:
    """Chart the knobs that this release knows as the sheets use them."""
    every = [sheet for own in sheets.values() for sheet in own]
    knobs = [
        knob
        for name, knob in (describe(load_game(game).knobs) if game in game_names() else {}).items()
        if all(name in s and (knob.kind != "string" or s[name] in knob.choices) for s in every)
    ]
    return picture("choices", report_charts.choices_chart(knobs, sheets)) if knobs else None


def _telling_games(table: Standings, rows: Iterable[GameRow]) -> list[GameRow]:
    """Choose each entrant's first win over the strongest rival that it beat, leaders first."""
    ratings = {g: {row.name: row.rating for row in each.rows} for g, each in table.by_game.items()}
    best: dict[tuple[str, str], tuple[float, GameRow]] = {}
    for row in rows:
        if row.winner is not None:
            loser = row.second if row.winner == row.first else row.first
            rating = ratings[row.game].get(loser, -1e9)
            if (row.game, row.winner) not in best or rating > best[row.game, row.winner][0]:
                best[row.game, row.winner] = rating, row
    by_game = [[best[g, name][1] for name in ratings[g] if (g, name) in best] for g in ratings]
    return [row for tier in zip_longest(*by_game) for row in tier if row][:GAMES_BY_DEFAULT]


def _write_games(
    store_file: Path, rows: Sequence[GameRow], folder: Path, tell: Callable[[str], None]
) -> Iterator[GameRow]:
    for row in rows:
        try:
            with store_to_read(store_file) as store:
                replay = replay_game(store, row.id)
        except LeagueError as error:
            tell(f"left out: {error}")
            continue
        path = folder / "games" / f"{row.id}.json"
        write_replay(path, replay)
        opened = open_replay(path)
        write_atomically(path.with_suffix(".html"), render_page(opened, [film_game(opened, 0)]))
        yield row
