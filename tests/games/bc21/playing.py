from doctrine.games import load_game
from doctrine.match.play import play_game
from doctrine.match.results import game_result
from tests.helpers import entry, plan_for

GAME = load_game("bc21")


def team(**knobs):
    return entry(GAME, **knobs)


def play(first, second, map_name, seed=1, rounds=1500, **house_rules):
    plan = plan_for(GAME, seed, [map_name], 1, round_limit=rounds, **house_rules)
    return game_result(play_game(plan, 0, [first, second]))
