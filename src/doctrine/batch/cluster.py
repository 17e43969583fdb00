"""A Dask cluster as an executor. Dask itself plays again what a lost worker held."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from doctrine._util.extras import needing_extra
from doctrine._util.text import quoted
from doctrine.batch import worker
from doctrine.errors import WorkerError

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120
_RECOUNT_SECONDS = 5


@contextmanager
def connect(
    address: str, tell: Callable[[str], None]
) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """Give the executor, and a way to count its workers as they come and go."""
    with needing_extra("cluster", "--cluster"):
        import distributed
    # Tornado would log a traceback for a result that is still on its way when we leave.
    for logger in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError("it is empty")
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(
            f"Found no Dask scheduler at {quoted(address)}: {error}. "
            "An address looks like tcp://127.0.0.1:8786."
        ) from error

    @lru_cache(maxsize=1)
    def count_workers(_period: float) -> int:
        _await_worker(client, tell)
        return max(1, len(client.nthreads()))

    with client:
        _await_worker(client, tell)
        _check_workers(client)
        try:
            yield (
                client.get_executor(pure=False),
                lambda: count_workers(time.monotonic() // _RECOUNT_SECONDS),
            )
        except (distributed.KilledWorker, OSError) as error:
            raise WorkerError(f"The cluster failed: {error} Run the command again.") from error


def _await_worker(client: Any, tell: Callable[[str], None]) -> None:
    if client.nthreads():
        return
    tell("waiting for a worker to join the cluster")
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError as error:
        raise WorkerError(
            f"No worker joined in {_WORKER_SECONDS} s. Start one with `dask worker ADDRESS`."
        ) from error


def _check_workers(client: Any) -> None:
    """Name the odd workers before any game. One that joins later is caught by its first task."""

    def installed() -> str:  # sent by value, so that it runs where the package is missing
        try:
            from doctrine.batch.worker import package_version
        except ImportError:
            return "no version with leagues"
        return package_version()

    ours = worker.package_version()
    versions = client.run(installed, on_error="ignore")
    if odd := [f"{at} has {theirs}" for at, theirs in versions.items() if theirs != ours]:
        raise WorkerError(f"Install doctrine-arena {ours} on every worker, or stop these:", odd)
