"""Release 0.1 named a chassis by a digest of its source. Each of those digests is edition v1."""

from doctrine.games import game_names, load_game
from doctrine.kit.bundled import FIRST_EDITION, Bundled


def edition_named(game_name: str, chassis_version: str) -> str:
    """Give today's name for the chassis that a replay or a store names."""
    return FIRST_EDITION if chassis_version == _digest_in_0_1(game_name) else chassis_version


def name_in_keys(game_name: str, edition: str) -> str:
    """A league store's keys are digests that cannot be taken apart, so they keep 0.1's name."""
    return (edition == FIRST_EDITION and _digest_in_0_1(game_name)) or edition


def _digest_in_0_1(game_name: str) -> str | None:
    game = load_game(game_name) if game_name in game_names() else None
    return game.digest_in_0_1 if isinstance(game, Bundled) else None
