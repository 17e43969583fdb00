"""Measures the shared search, for `doctrine bench`."""

import time

from doctrine.kit.boards.game import BoardGame
from doctrine.kit.boards.play import Note
from doctrine.kit.game import STANDARD

_GAMES = 3


def search_speed(game: BoardGame) -> dict[str, int | None]:
    """Play whole games at the top level, and count the driver's time too."""
    options = game.options.model_validate({"level": 5, **game.pair_options})
    nodes, started = 0, time.process_time()
    for seed in range(_GAMES):
        play = game.start(game.boards[0], seed, 2, options)
        players = [game.player(STANDARD, game.knobs(), 2 * seed + n, options) for n in (0, 1)]
        while play.outcome() is None:
            nodes += Note.read(play.step(players).notes).nodes
    return {"search nodes a second": round(nodes / (time.process_time() - started))}
