"""Pools that stay open until the program ends, for callers that come back with small batches."""

import atexit
import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from doctrine.batch.pool import Pool, open_pool
from doctrine.errors import WorkerError
from doctrine.match.pairs import Pair, PlayedPair

_log = logging.getLogger("doctrine")
_opening = threading.Lock()
_pools: dict[tuple[int, int | None, str | None], tuple[Pool, ExitStack]] = {}


@contextmanager
def warm_pool(workers: int | None = None, cluster: str | None = None) -> Iterator[Pool]:
    """Any thread may use it. If it loses its workers, the next caller gets a new one."""
    key = os.getpid(), workers, cluster  # a forked child cannot use its parent's
    with _opening:
        if key not in _pools:
            closing = ExitStack()
            _pools[key] = closing.enter_context(open_pool(workers, cluster, _log.info)), closing
        kept = _pools[key]
    try:
        yield kept[0]
    except WorkerError:
        with _opening:
            if _pools.get(key) is kept:
                _pools.pop(key)[1].close()
        raise


def warmly(
    workers: int | None = None, cluster: str | None = None
) -> Callable[[Iterable[Pair]], Iterator[PlayedPair]]:
    """Give a way to play pairs. A worker that dies, even while idle, costs only a second try."""

    def play_all(pairs: list[Pair]) -> Iterator[PlayedPair]:
        with warm_pool(workers, cluster) as pool:
            return iter(list(pool.play(pairs)))

    def play(pairs: Iterable[Pair]) -> Iterator[PlayedPair]:
        wanted = list(pairs)
        try:
            return play_all(wanted)
        except WorkerError:
            return play_all(wanted)

    return play


@atexit.register
def close_warm_pools() -> None:
    with _opening:
        for key in [key for key in _pools if key[0] == os.getpid()]:
            _pools.pop(key)[1].close()
