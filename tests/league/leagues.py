"""Small leagues of short games, and ways to look into them."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, nullcontext

from doctrine.league.league import load_league
from doctrine.league.reading import read_league
from doctrine.league.running import Run
from doctrine.league.store import store_to_write
from tests.helpers import HANG_SECONDS


def write_league(folder, entrants, more="", pairs=2, rounds=40, name="league", games=("bc26",)):
    path = folder / f"{name}.toml"
    path.write_text(
        f"games = {json.dumps(games)}\nentrants = {json.dumps(entrants)}\npairs = {pairs}\n"
        f"options = {{ round_limit = {rounds} }}\n{more}\n"
    )
    return path


def run_league(path, pool, exploit=None, stage=lambda *_: nullcontext(int), ask_again=False):
    """Give the standings, and why samples are still open."""
    league = load_league(path, exploit)
    with store_to_write(league.store) as store:
        still_open = Run(league, store, pool, print, stage).complete(ask_again)
    return read_league(path)[0], still_open


def rows(standings):
    return {row.name: row for row in standings.rows}


def query(path, sql):
    with closing(sqlite3.connect(path.with_suffix(".sqlite"), timeout=HANG_SECONDS)) as db, db:
        return db.execute(sql).fetchall()


def stored_games(path):
    return query(path, "SELECT * FROM games ORDER BY id")


def count(path, table):
    if not path.with_suffix(".sqlite").exists():
        return 0
    try:
        return query(path, f"SELECT count(*) FROM {table}")[0][0]
    except sqlite3.OperationalError:  # the tables are not made yet
        return 0


@contextmanager
def running(path):
    """Run a league in a process of its own, which is killed when this is left."""
    command = [sys.executable, "-m", "doctrine", "league", "run", path]
    with (
        path.with_suffix(".log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log) as run,
    ):
        try:
            yield run
        finally:
            run.kill()


def wait_until(condition):
    give_up = time.monotonic() + HANG_SECONDS
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)
