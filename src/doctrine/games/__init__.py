"""The installed games, found through the `doctrine.games` entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from doctrine._util.text import did_you_mean, find_name, quoted
from doctrine.errors import UsageError
from doctrine.kit.game import AnyGame, GameMap


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="doctrine.games")}


def game_names() -> list[str]:
    return sorted(_entry_points())


def load_game(typed: str) -> AnyGame:
    names = game_names()
    name = find_name(typed, names)
    if name is None:
        raise UsageError(
            f"There is no game {quoted(typed)}; the games are {', '.join(names)}."
            + did_you_mean(typed, names)
        )
    game: AnyGame = _entry_points()[name].load()
    return game


def all_map_names(game: AnyGame) -> list[str]:
    return [*game.map_names(), *game.other_map_names()]


def load_map(game: AnyGame, typed: str, folder: Path = Path()) -> GameMap:
    """Take a map's name or the path of a map file."""
    game_map: GameMap | None = game.named_map(typed)
    if game_map is None and names_a_file(typed, folder):
        game_map = game.read_map(folder / typed)
    if game_map is None:
        raise UsageError(
            f"{game.name} has no map {quoted(typed)}, and there is no such file. "
            f"`doctrine maps {game.name}` lists the maps."
            + did_you_mean(typed, all_map_names(game))
        )
    return game_map


def names_a_file(typed: str, folder: Path = Path()) -> bool:
    """Tell whether a word that is no known name was meant as a path."""
    path = Path(typed)
    return bool(path.suffix) or len(path.parts) > 1 or (typed != "" and (folder / path).exists())
