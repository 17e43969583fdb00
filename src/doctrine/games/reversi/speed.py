"""Random playouts driven from Python, ours beside OpenSpiel's, for `doctrine bench`."""

import time
from collections.abc import Callable
from importlib.util import find_spec
from random import Random

from doctrine.games.reversi.maps import STARTS
from doctrine.kit.sim.position import PASS

_PLAYOUTS = 2000


def playouts_a_second() -> dict[str, int | None]:
    return {
        "random playouts a second, driven from Python": _rate(_ours()),
        "the same with OpenSpiel's othello, from the extra `bench`": (
            _rate(_open_spiels()) if find_spec("pyspiel") else None
        ),
    }


def _rate(playout: Callable[[Random], None]) -> int:
    random, started = Random(1), time.process_time()
    for _ in range(_PLAYOUTS):
        playout(random)
    return round(_PLAYOUTS / (time.process_time() - started))


def _ours() -> Callable[[Random], None]:
    start = STARTS[1].position()

    def playout(random: Random) -> None:
        position = start.copy()
        while not position.ending():
            position.play(random.choice(position.legal_moves() or [PASS]))

    return playout


def _open_spiels() -> Callable[[Random], None]:
    import pyspiel

    game = pyspiel.load_game("othello")

    def playout(random: Random) -> None:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))

    return playout
