"""A server on loopback for a benchmark, and a process that times its answers."""

import http.client
import itertools
import os
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import loky

from doctrine.errors import ServerError

_PROBE_PAUSE = 0.01


class OwnServer(NamedTuple):
    port: int
    token: str  # the host's


@contextmanager
def own_server(*flags: str) -> Iterator[OwnServer]:
    token = secrets.token_hex(16)
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, "-P", "-m", "doctrine", "serve", "--port", "0", *flags],
            cwd=folder,
            env=os.environ | {"DOCTRINE_HOST_TOKEN": token},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as server,
    ):
        try:
            assert server.stdout is not None
            yield OwnServer(int(re.findall(r":(\d+)", server.stdout.readline())[0]), token)
        finally:
            server.terminate()


@contextmanager
def probing(port: int, paths: Sequence[str], token: str = "") -> Iterator[list[float]]:
    """Ask for the paths in turn, from a process of its own so that the load cannot delay it.

    The list gets each answer's seconds at the end.
    """
    with TemporaryDirectory() as folder, loky.ProcessPoolExecutor(1) as prober:
        prober.submit(_probe, port, ["/healthz"], token, Path(folder)).result()  # both are up
        times, stop = list[float](), Path(folder, "stop")
        probe = prober.submit(_probe, port, paths, token, stop)
        try:
            yield times
        finally:
            stop.touch()
        times += probe.result()


def _probe(port: int, paths: Sequence[str], token: str, stop: Path) -> list[float]:
    connection, times = http.client.HTTPConnection("127.0.0.1", port), list[float]()
    for path in itertools.cycle(paths):
        started = time.perf_counter()
        connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        (answer := connection.getresponse()).read()
        if answer.status != 200:
            raise ServerError(f"{path} answered with {answer.status}, so nothing was measured.")
        times.append(time.perf_counter() - started)
        if stop.exists():
            break
        time.sleep(_PROBE_PAUSE)
    return times


def p99_ms(times: Sequence[float]) -> float:
    return round(1000 * quantiles(times, n=100)[-1], 1)
