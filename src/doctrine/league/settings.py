"""The games, maps and options of a league file become its settings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from doctrine._util.text import find_name, quoted
from doctrine.errors import DoctrineError
from doctrine.games import load_game, load_map
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Knobs
from doctrine.league.file import LeagueFile, Problems
from doctrine.league.past import Past
from doctrine.match.editions import read_edition
from doctrine.match.pairs import Setting, make_setting
from doctrine.sheets.reading import read_knobs

_MAP_LIMIT = 200
_SET_LIMIT = 20


def read_games(file: LeagueFile, problems: Problems) -> dict[str, AnyGame]:
    games: dict[str, AnyGame] = {}
    if not file.games and "games" not in problems.members:
        problems.add("games", 'games: name at least one, as games = ["NAME"].')
    for index, typed in enumerate(file.games):
        try:
            game = load_game(typed)
            make_setting(game, game.options(), [load_map(game, game.map_names()[0])])
        except DoctrineError as error:
            problems.add("games", f"games[{index}]: {error}", index)
            continue
        if game.name in games:
            problems.add("games", f"games[{index}]: {game.name} is listed twice; keep one.", index)
        games[game.name] = game
    return games


def by_game(
    member: str, table: dict[str, Any], games: Sequence[str], problems: Problems
) -> dict[str, Any]:
    """Spell a table's keys as the league's games are spelt."""
    found: dict[str, Any] = {}
    for typed, value in table.items():
        name = find_name(typed, games)
        if name in found:
            problems.add(member, f"{member}: {name} is given more than once; keep one.", typed)
        elif name is not None:
            found[name] = value
        elif "games" not in problems.members:
            complaint = f"{member}: {quoted(typed)} is none of the league's games"
            problems.add(member, f"{complaint}, which are {', '.join(games)}.", typed)
    return found


def read_settings(
    file: LeagueFile, games: dict[str, AnyGame], folder: Path, past: Past, problems: Problems
) -> list[Setting]:
    if isinstance(file.maps, dict):
        maps = by_game("maps", file.maps, list(games), problems)
    else:
        maps = dict.fromkeys(games, file.maps)
    shared = {name: value for name, value in file.options.items() if not isinstance(value, dict)}
    tables = {name: value for name, value in file.options.items() if name not in shared}
    own = by_game("options", tables, list(games), problems)
    editions = by_game("editions", file.editions, list(games), problems)
    settings = []
    for name, game in games.items():
        options = _options(game, shared, own.get(name, {}), problems)
        try:
            edition = read_edition(game, editions.get(name, past.edition(game)))
        except DoctrineError as error:
            problems.add("editions", f"editions: {error}", name)
            edition = game.chassis_version()
        for names in _map_sets(maps.get(name), problems):
            setting = _setting(game, options, names, folder, problems)
            settings.append(replace(setting, edition=edition))
    return settings


def _options(
    game: AnyGame, shared: dict[str, Any], own: dict[str, Any], problems: Problems
) -> Knobs:
    values = dict(game.pair_options)
    for keys, table in (((), shared), ((game.name,), own)):
        read, complaints = read_knobs(game.options, table.items(), "option")
        values |= read
        for complaint in complaints:
            typed = complaint.partition(":")[0].strip('"')
            problems.add("options", f"options of {game.name}: {complaint}", *keys, typed)
    return game.options(**values)


def _map_sets(written: object, problems: Problems) -> list[list[str]]:
    if written is None:
        return [[]]
    listed = written if isinstance(written, list) else [written]
    sets: list[Any] = (
        listed if listed and all(isinstance(each, list) for each in listed) else [listed]
    )
    if not all(each and all(isinstance(name, str) for name in each) for each in sets):
        problems.add("maps", 'maps: write a list of names, such as ["a", "b"], or a list of lists.')
    elif len(sets) > _SET_LIMIT or max(map(len, sets)) > _MAP_LIMIT:
        problems.add("maps", f"maps: at most {_SET_LIMIT} sets of {_MAP_LIMIT} maps.")
    else:
        return sets
    return [[]]


def _setting(
    game: AnyGame, options: Knobs, names: Sequence[str], folder: Path, problems: Problems
) -> Setting:
    maps = []
    for typed in names:
        try:
            maps.append(load_map(game, typed.strip(), folder))
        except DoctrineError as error:
            problems.add("maps", f"maps: {error}", word=typed)
    return make_setting(game, options, maps)
