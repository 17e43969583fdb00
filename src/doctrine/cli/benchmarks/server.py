"""Loads a server of its own on loopback: spectators, and many sealed matches at once."""

import asyncio
import http.client
import json
import os
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import httpx2
import loky
from pydantic import BaseModel, Field
from websockets.asyncio.client import connect

SPECTATORS = 200
MATCHES = 50
_PROBE_PAUSE = 0.01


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


def measure_server(game: str, tell: Callable[[str], None]) -> ServerReport:
    token = secrets.token_hex(16)
    duel = ["--duel", "--player1", "standard", "--player2", "standard", "--best-of", "7"]
    command = [sys.executable, "-P", "-m", "doctrine", "serve", "--port", "0", *duel]
    with (
        TemporaryDirectory() as folder,
        loky.ProcessPoolExecutor(1) as prober,  # a process of its own, so the load cannot delay it
        subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | {"DOCTRINE_HOST_TOKEN": token},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as server,
    ):
        stop = Path(folder, "stop")
        try:
            assert server.stdout is not None
            port = int(re.findall(r":(\d+)", server.stdout.readline())[0])
            prober.submit(_probe, port, Path(folder)).result()  # both are up
            tell(f"playing {MATCHES} sealed matches of {game} before {SPECTATORS} spectators")
            probing = prober.submit(_probe, port, stop)
            figures = asyncio.run(_load(f"127.0.0.1:{port}", token, game))
            stop.touch()
            times = probing.result()
        finally:
            stop.touch()
            server.terminate()
    return ServerReport(
        **figures,
        probes=len(times),
        median_ms=round(1000 * median(times), 1),
        p99_ms=round(1000 * quantiles(times, n=100)[-1], 1),
    )


def _probe(port: int, stop: Path) -> list[float]:
    connection, times = http.client.HTTPConnection("127.0.0.1", port), list[float]()
    while not (times and stop.exists()):
        started = time.perf_counter()
        connection.request("GET", "/healthz")
        connection.getresponse().read()
        times.append(time.perf_counter() - started)
        time.sleep(_PROBE_PAUSE)
    return times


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
