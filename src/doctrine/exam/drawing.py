"""Draws the setting of a question: a generated map, a length of game and some house rules."""

from collections.abc import Sequence
from random import Random

from doctrine.errors import UsageError
from doctrine.exam.challenge import Challenge
from doctrine.games import game_names, load_game
from doctrine.kit.bundled import Bundled
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Value, describe
from doctrine.kit.sim.random import derive_seed
from doctrine.match.pairs import Setting, make_setting

_HOUSE_RULES = 3


def drawable_games(typed: Sequence[str]) -> list[AnyGame]:
    """By default, take the games that have house rules to draw."""
    games = list(dict.fromkeys(map(load_game, typed))) or [
        game
        for game in map(load_game, reversed(game_names()))
        if isinstance(game, Bundled) and game.question_options
    ]
    for game in games:
        if not isinstance(game, Bundled):
            raise UsageError(f"The exam takes only games of this package, and not {game.name}.")
    return games


def draw_challenge(game: AnyGame, seed: int, rival: dict[str, Value]) -> Challenge:
    setting = draw_setting(game, seed)
    return Challenge(setting=setting.stored, map=setting.maps[0].document(), rival=rival, seed=seed)


def draw_setting(game: AnyGame, seed: int) -> Setting:
    assert isinstance(game, Bundled)
    random, declared = Random(derive_seed("setting", seed)), describe(game.options)
    rules = [name for name in game.question_options if declared[name].is_house_rule]
    left_out = random.sample(rules, max(0, len(rules) - _HOUSE_RULES))
    drawn = {
        name: random.choice(values)
        for name, values in game.question_options.items()
        if name not in left_out
    }
    options = game.options(**{**game.pair_options, **drawn})
    return make_setting(game, options, [game.question_map(derive_seed("map", seed))])
