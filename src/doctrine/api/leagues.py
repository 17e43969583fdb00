"""The public functions that read a league."""

from pathlib import Path
from typing import Any

from doctrine.api.arguments import Location, log
from doctrine.league.games import game_rows
from doctrine.league.reading import find_store, read_league, rows_of
from doctrine.league.store import store_to_read


def league_table(league: Location, *, game: str | None = None) -> list[dict[str, Any]]:
    """Give a row an entrant, overall or in one game. `league` is the league file or its store."""
    table, _ = read_league(Path(league))
    for note in table.notes:
        log.warning(note)
    return [row.model_dump() for row in rows_of(table, game)]


def league_games(league: Location) -> list[dict[str, Any]]:
    """Give a row for each game that the league's table counts."""
    with store_to_read(find_store(Path(league))) as store:
        return [row.model_dump() for row in game_rows(store)]
