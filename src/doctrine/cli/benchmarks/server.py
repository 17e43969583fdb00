"""Loads a server of its own on loopback: spectators, and many sealed matches, and tournaments."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from statistics import median
from typing import Any

import httpx2
from pydantic import BaseModel, Field
from websockets.asyncio.client import connect

from doctrine.cli.benchmarks.own_server import own_server, p99_ms, probing
from doctrine.cli.benchmarks.tournaments import measure_tournaments

SPECTATORS = 200
MATCHES = 50


class ServerReport(BaseModel):
    sockets: int = Field(description="spectators of a live duel, on WebSockets")
    fewest_states: int = Field(description="states that the worst served of them received")
    pollers: int = Field(description="spectators who waited for a sealed match, and got it")
    matches: int = Field(description="sealed matches submitted at once")
    matches_right: int = Field(description="those finished, with each receipt in the replay")
    seconds: float = Field(description="seconds from the first submission to the last replay")
    probes: int = Field(description="requests for /healthz meanwhile")
    median_ms: float = Field(description="their median, ms")
    p99_ms: float = Field(description="their 99th percentile, ms")
    page_requests: int = Field(description="requests for pages while 100 entrants play a round")
    page_p99_ms: float = Field(description="their 99th percentile, ms")
    round_seconds: float = Field(description="seconds for a round of 30 entrants at 4 pairs")
    expected_seconds: int = Field(description="what the host was told beforehand")


def measure_server(game: str, tell: Callable[[str], None]) -> ServerReport:
    duel = ["--duel", "--player1", "standard", "--player2", "standard", "--best-of", "7"]
    with own_server(*duel) as server, probing(server.port, ["/healthz"]) as times:
        tell(f"playing {MATCHES} sealed matches of {game} before {SPECTATORS} spectators")
        figures = asyncio.run(_load(f"127.0.0.1:{server.port}", server.token, game))
    return ServerReport(
        **figures,
        probes=len(times),
        median_ms=round(1000 * median(times), 1),
        p99_ms=p99_ms(times),
        **measure_tournaments(game, tell),
    )


async def _load(place: str, token: str, game: str) -> dict[str, Any]:
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=0)
    async with AsyncExitStack() as stack:
        client = httpx2.AsyncClient(
            base_url=f"http://{place}", limits=limits, timeout=120, trust_env=False
        )
        await stack.enter_async_context(client)

        async def call(path: str, bearer: str = "", body: object = None) -> Any:
            headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
            reply = await client.request(
                "GET" if body is None else "POST", path, json=body, headers=headers
            )
            return reply.raise_for_status().json()

        async def outcome(match: dict[str, Any]) -> str:
            while (status := await call(f"/api/matches/{match['id']}?wait=60"))["results"] is None:
                if status["state"] == "failed":
                    break
            return str(status["state"])

        async def is_right(match: dict[str, Any]) -> bool:
            sent = [call("/api/seat/sheet", seat["token"], {}) for seat in match["seats"]]
            receipts = [each["receipt"] for each in await asyncio.gather(*sent)]
            await outcome(match)
            replay = await call(f"/api/matches/{match['id']}/replay")
            return receipts == [seat["seal"] for seat in replay["seats"]]

        states = [0] * SPECTATORS

        async def watch(index: int) -> None:
            async with connect(f"ws://{place}/ws", proxy=None) as socket:
                async for message in socket:
                    states[index] += json.loads(message)["type"] == "state"

        watching = [asyncio.create_task(watch(index)) for index in range(SPECTATORS)]
        made = await asyncio.gather(
            *(call("/api/matches", token, {"game": game}) for _ in range(MATCHES))
        )
        polling = asyncio.gather(*(outcome(made[n % MATCHES]) for n in range(SPECTATORS)))
        started = time.perf_counter()
        right = await asyncio.gather(*map(is_right, made))
        return {
            "seconds": round(time.perf_counter() - started, 1),
            "pollers": (await polling).count("finished"),
            "sockets": sum(task.cancel() for task in watching),  # True for one that is still open
            "fewest_states": min(states),
            "matches": len(made),
            "matches_right": sum(right),
        }
