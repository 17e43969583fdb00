"""Asks for a bc26 match's first seat, in this process."""

from doctrine.games import load_game
from doctrine.seats.seating import Asking, fill_seats, read_seats
from tests.helpers import plan_for

GAME = load_game("bc26")
PLAN = plan_for(GAME, maps=["pantry"])


def ask(*seats, told=None, plan=PLAN, **settings):
    asking = Asking(**{"deadline": 60, "sample": 0, "fresh": False, "fallback": True} | settings)
    told = [] if told is None else told
    return fill_seats(
        plan, read_seats(GAME, [*map(str, seats), "standard"][:2]), asking, told.append
    )[0]


def policy(tmp_path, model, *lines):
    (tmp_path / "p.toml").write_text("\n".join([f'model = "{model}"', *lines]))
    return tmp_path / "p.toml"
