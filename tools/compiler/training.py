"""Plays the games whose profile guides a tuned build. It runs before the package is installed."""

import sys
from importlib import import_module

from doctrine.kit.knobs import random_values
from doctrine.kit.sim.random import Random
from doctrine.match.editions import editions_of
from doctrine.match.entry import Entry
from doctrine.match.plan import make_plan
from doctrine.match.play import play_game
from doctrine.sheets.sheet import make_sheet

GAMES_PER_EDITION = 12


def train(name: str) -> None:
    game = import_module(f"doctrine.games.{name}.game").GAME
    maps = [game.named_map(each) for each in game.map_names()[:GAMES_PER_EDITION]]
    random = Random(1)
    for edition in editions_of(game):
        plan = make_plan(game, game.fewest_seats, 1, maps, GAMES_PER_EDITION, None, edition)
        for number in range(GAMES_PER_EDITION):
            sheets = [
                make_sheet(game, random_values(game.knobs, random)) for _ in range(plan.seats)
            ]
            play_game(plan, number, [Entry("", each) for each in sheets], keep_log=number % 4 == 0)


for game_name in sys.argv[1:]:
    train(game_name)
