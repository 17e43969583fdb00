import gc

import pytest

from doctrine.games import load_game
from doctrine.match.plan import make_plan
from doctrine.match.play import play_game
from doctrine.match.results import game_result, key_events
from doctrine.seats.local import local_entry
from tests.helpers import GAMES


@pytest.mark.parametrize("name", GAMES)
def test_a_game_without_its_log_is_the_same_game(name):
    game = load_game(name)
    plan = make_plan(game, 2, 5, [], 1)
    entries = [local_entry(game, each) for each in ("standard", "random")]
    logged, unlogged = (play_game(plan, 0, entries, keep_log=keep) for keep in (True, False))
    assert game_result(unlogged) == game_result(logged)
    assert key_events(unlogged) == key_events(logged)
    assert (len(logged.steps), len(unlogged.steps)) == (logged.play.round, 0)
    assert gc.isenabled()
