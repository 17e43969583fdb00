"""Draws the setting of a question: a generated map, a length of game and some house rules."""

from random import Random

from doctrine.kit.bundled import Bundled
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import describe
from doctrine.kit.sim.random import derive_seed
from doctrine.match.pairs import Setting, make_setting

_HOUSE_RULES = 3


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
