"""A real Dask scheduler and workers, on loopback."""

import gc
import json
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import doctrine as arena
from doctrine import WorkerError
from doctrine.batch.cluster import connect
from doctrine.batch.warm import close_warm_pools
from doctrine.batch.worker import play_pairs
from tests.league.leagues import run_league, stored_games, wait_until, write_league
from tests.server.serving import serving

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
DIES_AT_ITS_FIRST_TASK = """
import os
from doctrine.batch import worker
worker.play_pairs = lambda *_: os._exit(9)
"""


@pytest.fixture
def cluster(tmp_path):
    """Give the scheduler's address, and a function that adds a worker."""
    with ExitStack() as stack:

        def start(name, *arguments):
            log = tmp_path / f"{name}.log"
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = subprocess.Popen(
                command, cwd=tmp_path, stderr=stack.enter_context(log.open("w"))
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process, log

        def add_worker(name, *more):
            options = ["--nthreads", "1", "--no-nanny", "--local-directory", tmp_path, *more]
            process, log = start(name, "worker", address, *options)
            wait_until(lambda: "Registered to" in log.read_text())
            return process

        info = tmp_path / "scheduler.json"
        start("scheduler", "scheduler", "--port", "0", "--scheduler-file", info)
        wait_until(lambda: info.exists() and info.read_text().rstrip().endswith("}"))
        address = json.loads(info.read_text())["address"]
        yield address, add_worker


def test_replies_and_a_tournaments_round_are_played_on_a_cluster(cluster, tmp_path):
    address, add_worker = cluster
    add_worker("one")
    [question], reply = arena.questions(game="bc21", limit=1), '{"muck_ratio": 5}'
    try:
        assert arena.score_all([question], [reply], cluster=address) == [
            arena.score(question, reply)
        ]
    finally:
        close_warm_pools()
    with serving(tmp_path, "--cluster", address) as server:
        cup = server.tournament("Ann")
        cup.submit("Ann", spawn_curve="lean")
        assert [row["games"] for row in cup.play_round()["rows"]] == [4, 4]


def test_a_cluster_that_loses_a_worker_gives_the_local_results(doctrine, tmp_path, pool, cluster):
    address, add_worker = cluster
    (tmp_path / "doomed.py").write_text(DIES_AT_ITS_FIRST_TASK)
    doomed, _ = add_worker("one", "--preload", "doomed.py"), add_worker("two")
    local, remote = (
        write_league(tmp_path, ["loyalist", "scaffold"], pairs=60, name=name) for name in "ab"
    )
    doctrine("league", "run", remote, "--cluster", address)
    assert doomed.poll() == 9
    run_league(local, pool)
    assert stored_games(remote) == stored_games(local)

    compare = ["compare", "bc26", "standard", "scaffold", "--option", "round_limit=200", "--json"]
    there, here = doctrine(*compare, "--cluster", address), doctrine(*compare, "--workers", 1)
    assert (there.stdout, there.stderr) == (here.stdout, "")

    (tmp_path / "older.py").write_text("import doctrine\ndoctrine.__version__ = '0.0.1'")
    add_worker("odd", "--preload", "older.py")
    assert " has 0.0.1+" in doctrine(*compare, "--cluster", address, expect=2).stderr


def test_a_result_that_is_left_on_its_way_is_dropped_quietly(cluster, tmp_path, caplog):
    """`compare` leaves as soon as it knows its answer."""
    address, add_worker = cluster
    add_worker("one")
    sending = tmp_path / "sending"

    class SlowToSend:
        def __reduce__(self):
            sending.touch()
            time.sleep(0.5)
            return int, ()

    with connect(address, print) as (executor, _):
        executor.submit(SlowToSend)
        wait_until(sending.exists)
    gc.collect()
    assert "Traceback" not in caplog.text


def test_a_worker_that_joins_late_refuses_another_versions_task():
    with pytest.raises(WorkerError, match="Install the same"):
        play_pairs("0.0.1", [])
