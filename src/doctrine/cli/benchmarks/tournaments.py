"""Times a tournament's pages while a round is played, and a round of full-length games."""

import time
from collections.abc import Callable
from typing import Any

import httpx2

from doctrine.cli.benchmarks.own_server import own_server, p99_ms, probing
from doctrine.errors import ServerError
from doctrine.games import load_game
from doctrine.kit.knobs import random_values
from doctrine.kit.sim.random import Random

_CROWD, _CLUB, _PAIRS = 100, 30, 4
_SHORT = {"round_limit": 10}
_POLL_SECONDS = 0.5


def measure_tournaments(name: str, tell: Callable[[str], None]) -> dict[str, Any]:
    """The crowd plays short games, in two rounds, so that the second has results to show."""
    game, random = load_game(name), Random(1)
    with (
        own_server() as server,
        httpx2.Client(
            base_url=f"http://127.0.0.1:{server.port}", timeout=120, trust_env=False
        ) as http,
    ):

        def post(path: str, token: str, body: object = None) -> Any:
            headers = {"Authorization": f"Bearer {token}"}
            return http.post(path, json=body, headers=headers).raise_for_status().json()

        def filled(entrants: int, **terms: object) -> tuple[str, str]:
            """Give the path of a new tournament of random sheets, and one entrant's token."""
            made = post("/api/tournaments", server.token, {"game": name, **terms})
            path, token = f"/tournaments/{made['id']}", ""
            for number in range(entrants):
                entrant = {"name": f"entrant {number}"}
                token = post(f"/api{path}/entrants", made["invitation"], entrant)["token"]
                post("/api/seat/sheet", token, random_values(game.knobs, random))
            return path, token

        def play_round(path: str) -> int:
            """Give the seconds that the host was told to expect."""
            status = closed = post(f"/api{path}/close", server.token)
            while status["state"] == "playing":
                if status["error"]:
                    raise ServerError("A round could not be played, so nothing was measured.")
                time.sleep(_POLL_SECONDS)
                status = http.get(f"/api{path}/status").raise_for_status().json()
            return int(closed["expected_seconds"])

        tell(f"playing two short rounds of {_CROWD} entrants")
        short = _SHORT if _SHORT.keys() <= game.options.model_fields.keys() else {}
        path, token = filled(_CROWD, rounds=2, pairs=1, options=short)
        play_round(path)
        pages = [
            path,
            f"{path}/rounds/1",
            f"/api{path}",
            f"/api{path}/status",
            "/api/seat",
            "/home",
        ]
        with probing(server.port, pages, token) as times:
            play_round(path)
        tell(f"playing a round of {_CLUB} entrants at {_PAIRS} pairs")
        path, _ = filled(_CLUB, rounds=1, pairs=_PAIRS)
        started = time.perf_counter()
        expected = play_round(path)
        return {
            "page_requests": len(times),
            "page_p99_ms": p99_ms(times),
            "round_seconds": round(time.perf_counter() - started, 1),
            "expected_seconds": expected,
        }
