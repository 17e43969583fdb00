"""Opens a league that has been run, from its file or from its store."""

from pathlib import Path

from doctrine._util.text import did_you_mean, find_name, quoted
from doctrine.errors import DoctrineError, LeagueError, UsageError
from doctrine.games import game_names, load_game
from doctrine.league.evidence import Evidence
from doctrine.league.file import is_a_store, read_league_file, store_path
from doctrine.league.league import load_league
from doctrine.league.roster import Roster
from doctrine.league.standings import Row, Standings, read_evidence, standings
from doctrine.league.store import store_to_read


def find_store(path: Path) -> Path:
    if is_a_store(path):
        return path
    file, problems = read_league_file(path)
    store = store_path(path, file)
    if not store.exists():
        problems.raise_any()
        raise LeagueError(f"{path} has not been run: there is no {store}. Use `league run` first.")
    return store


def read_league(path: Path) -> tuple[Standings, dict[str, Evidence]]:
    """Give the results of the latest run, and say if a run now would be another."""
    store_file = find_store(path)
    with store_to_read(store_file) as store:
        roster, evidence = read_evidence(store)
    notes = _other_versions(roster)
    if not notes and store_file != path and not _is_unchanged(path, roster):
        notes = [f"{path}, or a file that it names, is not as in the store's last run. Run it."]
    return standings(roster, evidence, notes), evidence


def rows_of(table: Standings, game: str | None) -> list[Row]:
    return table.rows if game is None else table.by_game[game_of(table, game)].rows


def game_of(table: Standings, typed: str) -> str:
    if (name := find_name(typed, table.by_game)) is None:
        raise UsageError(f"This league has no {quoted(typed)}, only {', '.join(table.by_game)}.")
    return name


def entrant_of(table: Standings, typed: str, game: str | None) -> tuple[str, list[str]]:
    """Give an entrant's name, and the games in which it is rated: all, or the one asked for."""
    games = [game_of(table, game)] if game else list(table.by_game)
    rated = [(row, each) for each in games for row in table.by_game[each].rows]
    names = {spelling: row.name for row, _ in rated for spelling in (row.label, row.name)}
    if (found := find_name(typed, names)) is None:
        cure = did_you_mean(typed, names.values()) or " `doctrine league table` lists them."
        raise UsageError(f"No entrant {quoted(typed)} is rated in {', '.join(games)}.{cure}")
    return names[found], [each for row, each in rated if row.name == names[found]]


def _other_versions(roster: Roster) -> list[str]:
    settings = {division.setting.game: division.setting for division in roster.divisions}
    return [
        f"{game} was played by another version of its rules or chassis than is installed. "
        "A new run would play it afresh."
        for game, setting in settings.items()
        if game not in game_names() or not setting.is_installed(load_game(game))
    ]


def _is_unchanged(path: Path, roster: Roster) -> bool:
    try:
        now = load_league(path).roster
    except DoctrineError:
        return False
    return now.model_copy(update={"exploit": roster.exploit, "warnings": roster.warnings}) == roster
