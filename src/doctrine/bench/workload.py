"""The benchmark's games, run as a process of their own: python -m ... GAME COUNT."""

import json
import resource
import sys
import time

from doctrine.catalog import load_game, load_map
from doctrine.game import STANDARD
from doctrine.match.plan import make_plan
from doctrine.match.play import play_game
from doctrine.match.results import game_result
from doctrine.seats.local import local_entry

SEED = 2026


def main(name: str, count: int) -> None:
    """Play `standard` against itself on the named maps in turn, with hashing and logging on."""
    game = load_game(name)
    maps = [load_map(game, each) for each in game.map_names()[:count]]
    plan = make_plan(game, game.fewest_seats, SEED, maps, count)
    entries = [local_entry(game, STANDARD)] * plan.seats
    games = []
    for number in range(count):
        started = time.process_time()
        result = game_result(play_game(plan, number, entries))
        seconds = time.process_time() - started
        games.append({"turns": result.turns, "seconds": seconds, "hash": result.hash})
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak_mb = peak / 2**20 if sys.platform == "darwin" else peak / 2**10
    print(json.dumps({"games": games, "peak_mb": peak_mb}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
