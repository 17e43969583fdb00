"""The benchmark's games, run as a process of their own: python -m ... GAME COUNT."""

import json
import sys
import time

import psutil

from doctrine._util import native
from doctrine.games import load_game, load_map
from doctrine.kit.game import STANDARD
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.plan import make_plan
from doctrine.match.play import play_game
from doctrine.match.results import game_result
from doctrine.seats.local import local_entry

SEED = 2026
CROWDS = (100, 1000)


class _Crowds:
    """Times stretches of play in which about 100, or about 1,000, pieces take a turn each round."""

    def __init__(self) -> None:
        self._last = (0, 0, 0.0)
        self._turns = dict.fromkeys(CROWDS, 0)
        self._seconds = dict.fromkeys(CROWDS, 0.0)

    def watch(self, logged: LoggedPlay) -> None:
        now = logged.play.round, logged.play.turns, time.process_time()
        rounds, turns = now[0] - self._last[0], now[1] - self._last[1]
        for crowd in CROWDS:
            if rounds > 0 and 0.75 * crowd <= turns / rounds <= 1.25 * crowd:
                self._turns[crowd] += turns
                self._seconds[crowd] += now[2] - self._last[2]
        self._last = now

    def turn_ns(self) -> dict[int, int]:
        return {
            c: round(1e9 * self._seconds[c] / turns) for c, turns in self._turns.items() if turns
        }


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def main(name: str, count: int) -> None:
    """Play `standard` against itself on the named maps in turn, as a league would."""
    game = load_game(name)
    maps = [load_map(game, each) for each in game.map_names()[:count]]
    plan = make_plan(game, game.fewest_seats, SEED, maps, count)
    entries = [local_entry(game, STANDARD)] * plan.seats
    games, crowds = [], _Crowds()
    for number in range(count):
        started = time.process_time()
        result = game_result(play_game(plan, number, entries, crowds.watch, keep_log=False))
        seconds = time.process_time() - started
        games.append({"turns": result.turns, "seconds": seconds, "hash": result.hash})
    peak_mb = _peak_bytes() / 2**20
    own = game.measure() if native.is_compiled(name) else {}
    print(json.dumps({"games": games, "peak_mb": peak_mb, "turn_ns": crowds.turn_ns(), "own": own}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
