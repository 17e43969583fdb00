"""Hands pairs to workers and gives them back in order, so that no result depends on the workers."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager

import loky

from doctrine.batch import worker
from doctrine.errors import UsageError, WorkerError
from doctrine.match.pairs import Pair, PlayedPair
from doctrine.match.slowness import warn_if_uncompiled

WORKER_LIMIT = 1024
_TASK_SECONDS = 0.1  # quick games travel in bundles about this long
_BUNDLE_LIMIT = 200
_LOT_SECONDS = 0.5
_CHECK_SECONDS = 5
_TASKS_AHEAD = 12  # a worker, so that one long game leaves nobody idle


class Pool:
    """Plays pairs on local or remote workers, and gives the results in the order asked."""

    def __init__(self, executor: Executor, count_workers: Callable[[], int]) -> None:
        self._executor = executor
        self._count_workers = count_workers
        self._pair_seconds: dict[str, float] = {}  # a running mean for each game
        self.game_seconds = 0.0

    @property
    def workers(self) -> int:
        return self._count_workers()

    def play(self, pairs: Iterable[Pair]) -> Iterator[PlayedPair]:
        """Take from `pairs` only a little ahead of what is given back."""
        waiting: deque[tuple[str, Future[list[PlayedPair]]]] = deque()
        try:
            for bundle in self._bundles(pairs):
                if isinstance(self._executor, loky.ProcessPoolExecutor):  # a cluster's say it
                    for pair in bundle:
                        warn_if_uncompiled(pair.setting.game)
                task = self._executor.submit(worker.play_pairs, worker.package_version(), bundle)
                waiting.append((bundle[0].setting.game, task))
                while len(waiting) >= _TASKS_AHEAD * self._count_workers():
                    yield from self._collect(*waiting.popleft())
            while waiting:
                yield from self._collect(*waiting.popleft())
        except (BrokenExecutor, CancelledError) as error:
            raise WorkerError(
                "The workers were lost. Run the command again; a league goes on where it stopped."
            ) from error

    def play_in_lots(self, pairs: Iterable[Pair]) -> Iterator[list[PlayedPair]]:
        """Give results in lots to store, with a rest between one lot and the next.

        Commits made back to back would keep readers out of a store, and workers waiting on a disk.
        """
        lot: list[PlayedPair] = []
        due = time.monotonic() + _LOT_SECONDS
        for played in self.play(pairs):
            lot.append(played)
            if time.monotonic() >= due:
                yield lot
                lot, due = [], time.monotonic() + _LOT_SECONDS
        if lot:
            yield lot

    def _bundles(self, pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
        bundle: list[Pair] = []
        seconds = 0.0
        for pair in pairs:
            bundle.append(pair)
            seconds += self._pair_seconds.get(pair.setting.game, _TASK_SECONDS)
            if seconds >= _TASK_SECONDS or len(bundle) >= _BUNDLE_LIMIT:
                yield bundle
                bundle, seconds = [], 0.0
        if bundle:
            yield bundle

    def _collect(self, game: str, task: Future[list[PlayedPair]]) -> list[PlayedPair]:
        while not wait([task], _CHECK_SECONDS).done:
            self._count_workers()  # a cluster says so if it has none, and gives up in the end
        played = task.result()
        seconds = sum(pair.seconds for pair in played)
        self.game_seconds += seconds
        each = seconds / len(played)
        self._pair_seconds[game] = 0.8 * self._pair_seconds.get(game, each) + 0.2 * each
        return played


@contextmanager
def open_pool(
    workers: int | None = None,
    cluster: str | None = None,
    tell: Callable[[str], None] = lambda _: None,
) -> Iterator[Pool]:
    """Use every local core, or `workers` of them, or the Dask scheduler at `cluster`."""
    if cluster is not None:
        if workers is not None:
            raise UsageError("--workers is for local cores, so leave it out with --cluster.")
        from doctrine.batch.cluster import connect

        with connect(cluster, tell) as (remote, count_workers):
            yield Pool(remote, count_workers)
        return
    count: int = loky.cpu_count() if workers is None else workers
    if not 1 <= count <= WORKER_LIMIT:
        raise UsageError(f"--workers must be from 1 to {WORKER_LIMIT}, not {count}.")
    # Unlike the standard library's, loky's pool works from a notebook or an unguarded script.
    executor = loky.ProcessPoolExecutor(count, initializer=worker.follow, initargs=(os.getpid(),))
    try:
        yield Pool(executor, lambda: count)
    finally:
        executor.shutdown(kill_workers=True)
