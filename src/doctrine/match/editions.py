"""The editions of a chassis. Release 0.1 named v1 by a digest of its source."""

from doctrine._util.text import find_name, listed, quoted
from doctrine.errors import UsageError
from doctrine.games import game_names, load_game
from doctrine.kit.bundled import FIRST_EDITION, Bundled
from doctrine.kit.game import STANDARD, AnyGame


def editions_of(game: AnyGame) -> list[str]:
    """Name the editions that this release can play."""
    return list(game.editions() or [game.chassis_version()])


def read_edition(game: AnyGame, typed: str | None) -> str:
    """Without a name, give the newest."""
    edition = game.chassis_version() if typed is None else find_name(typed, editions_of(game))
    if edition is None:
        known = listed(editions_of(game))
        raise UsageError(
            f"The chassis of {game.name} has no edition {quoted(typed)}, only {known}."
        )
    return edition


def edition_playing(game: AnyGame, chassis: str | type, default: str) -> str | None:
    """Give the edition that a seat's chassis stands for, or None if it is another bot."""
    if chassis == STANDARD:
        return default
    return next((edition for edition in editions_of(game) if edition == chassis), None)


def edition_named(game_name: str, chassis_version: str) -> str:
    """Give today's name for the chassis that a replay or a store names."""
    return FIRST_EDITION if chassis_version == _digest_in_0_1(game_name) else chassis_version


def name_in_keys(game_name: str, edition: str) -> str:
    """A league store's keys are digests that cannot be taken apart, so they keep 0.1's name."""
    return (edition == FIRST_EDITION and _digest_in_0_1(game_name)) or edition


def _digest_in_0_1(game_name: str) -> str | None:
    game = load_game(game_name) if game_name in game_names() else None
    return game.digest_in_0_1 if isinstance(game, Bundled) else None
