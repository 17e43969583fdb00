"""The server's SQLite file: its tables, and how they are reached."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from doctrine._util.database import Database
from doctrine.errors import StoreError
from doctrine.league.store import TABLES as LEAGUE_TABLES

_VERSION_1 = """
CREATE TABLE host (id INTEGER PRIMARY KEY CHECK (id = 1), token_hash TEXT NOT NULL);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL, state TEXT NOT NULL,
    deadline REAL NOT NULL, error TEXT, results TEXT, fixture TEXT
);
CREATE INDEX by_state ON matches (state);
CREATE TABLE replays (match INTEGER PRIMARY KEY REFERENCES matches, document TEXT NOT NULL);
CREATE TABLE seats (
    match INTEGER NOT NULL REFERENCES matches, seat INTEGER NOT NULL, name TEXT NOT NULL,
    token_hash TEXT NOT NULL, salt TEXT NOT NULL, receipt TEXT, fallback TEXT,
    chassis TEXT NOT NULL DEFAULT 'standard', repairs TEXT NOT NULL DEFAULT '[]',
    sheet TEXT NOT NULL, -- the standard one, until there is a receipt
    brief TEXT NOT NULL, PRIMARY KEY (match, seat)
);
"""
# The rounds of tournaments are played as leagues, and their games lie in a league's tables.
_TO_VERSION_2 = f"""
ALTER TABLE matches ADD COLUMN created REAL;
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY, created REAL NOT NULL, invitation_hash TEXT NOT NULL,
    state TEXT NOT NULL, round INTEGER NOT NULL, deadline REAL, error TEXT,
    played INTEGER NOT NULL, games INTEGER NOT NULL, -- of the round that is being played
    game_seconds REAL NOT NULL, -- on the clock, with all workers busy
    outline TEXT NOT NULL, plan TEXT NOT NULL
);
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY AUTOINCREMENT, tournament INTEGER NOT NULL REFERENCES tournaments,
    name TEXT NOT NULL, token_hash TEXT -- null once the host has removed it
);
CREATE INDEX entrants_by_tournament ON entrants (tournament);
CREATE TABLE submissions (
    entrant INTEGER NOT NULL REFERENCES entrants, round INTEGER NOT NULL, receipt TEXT NOT NULL,
    salt TEXT NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (entrant, round)
);
CREATE TABLE rounds (
    tournament INTEGER NOT NULL REFERENCES tournaments, number INTEGER NOT NULL,
    field TEXT, results TEXT, -- null until it is finished: its sheets for a brief, and all of it
    lineup TEXT NOT NULL, PRIMARY KEY (tournament, number)
);
CREATE TABLE round_reports (
    entrant INTEGER PRIMARY KEY REFERENCES entrants, text TEXT NOT NULL -- of its latest round
);
{LEAGUE_TABLES}
"""
KIND = Database(
    "server", 0x44435453, 2, _VERSION_1 + _TO_VERSION_2, StoreError, "--store", {2: _TO_VERSION_2}
)


class ServerFile:
    """Its transactions block, and may begin in any thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = threading.Lock()  # a queue, where SQLite's own lock would have them poll

    @contextmanager
    def transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        with self._turn, KIND.connected(self.path) as db, db:
            db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield db


@contextmanager
def open_file(path: Path) -> Iterator[ServerFile]:
    """Make or upgrade the file, and keep other servers out of it."""
    with KIND.locked(path, "another server. Stop that, or name another file in --store."):
        with KIND.connected(path) as db:
            if KIND.is_blank(db, path):
                path.chmod(0o600)  # it will hold sealed sheets
                KIND.create(db)
            KIND.mark_current(db)
        yield ServerFile(path)
