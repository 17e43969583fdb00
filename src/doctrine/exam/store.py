"""One SQLite file that holds runs of the exam. Each write is a transaction."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

from doctrine._util.database import Database
from doctrine.errors import ExamError
from doctrine.exam.runs import Attempt, Run
from doctrine.exam.suite import Suite

_TABLES = """
CREATE TABLE suites (digest TEXT PRIMARY KEY, document TEXT NOT NULL);
CREATE TABLE runs (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, document TEXT NOT NULL,
    latest INTEGER NOT NULL -- the highest is that of the run that was last begun or resumed
);
CREATE TABLE attempts (
    run TEXT NOT NULL REFERENCES runs (key), question TEXT NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (run, question)
);
CREATE TABLE replies (
    key TEXT PRIMARY KEY, run TEXT NOT NULL, inquiry TEXT NOT NULL, document TEXT NOT NULL,
    cost REAL
);
CREATE INDEX replies_by_run ON replies (run, inquiry, cost);
CREATE TABLE practice (
    owner TEXT NOT NULL, number INTEGER NOT NULL, account TEXT NOT NULL,
    PRIMARY KEY (owner, number)
);
CREATE TABLE pairs (key TEXT PRIMARY KEY, document TEXT NOT NULL);
"""
_KIND = Database("exam", 0x44435458, 1, _TABLES, ExamError, "--store")


class RunLedger(NamedTuple):
    """The replies of one run."""

    db: sqlite3.Connection
    run: str

    def reply(self, key: str) -> str | None:
        row = self.db.execute("SELECT document FROM replies WHERE key = ?", [key]).fetchone()
        return None if row is None else str(row[0])

    def add_reply(self, key: str, inquiry: str, document: str, cost: float | None) -> None:
        with self.db:
            row = [key, self.run, inquiry, document, cost]
            self.db.execute("INSERT INTO replies VALUES (?, ?, ?, ?, ?)", row)

    def spent(self) -> float:
        query = "SELECT total(cost) FROM replies WHERE run = ?"
        return float(self.db.execute(query, [self.run]).fetchone()[0])

    def price_again(self, cost: Callable[[str], float | None]) -> None:
        """Give a cost, from its document, to each reply that has none."""
        query = "SELECT key, document FROM replies WHERE run = ? AND cost IS NULL"
        rows = [(cost(text), key) for key, text in self.db.execute(query, [self.run])]
        with self.db:
            self.db.executemany("UPDATE replies SET cost = ? WHERE key = ?", rows)

    def latest_replies(self) -> dict[str, str]:
        query = "SELECT inquiry, document FROM replies WHERE run = ? ORDER BY rowid"
        return dict(self.db.execute(query, [self.run]))


class Store:
    """The SQLite file of the exam."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def begin_run(self, suite: Suite, run: Run) -> None:
        with self._db:
            self._db.execute(
                "INSERT OR IGNORE INTO suites VALUES (?, ?)", [suite.digest, suite.text()]
            )
            self._db.execute(
                "INSERT INTO runs SELECT NULL, ?, ?, ifnull(max(latest), 0) + 1 FROM runs "
                "WHERE true ON CONFLICT (key) "
                "DO UPDATE SET document = excluded.document, latest = excluded.latest",
                [run.key, run.model_dump_json(exclude={"attempts"})],
            )

    def add_attempts(self, run: Run, attempts: Iterable[Attempt]) -> None:
        key = run.key
        with self._db:
            rows = ((key, attempt.id, attempt.model_dump_json()) for attempt in attempts)
            self._db.executemany("REPLACE INTO attempts VALUES (?, ?, ?)", rows)

    def add_first_attempt(self, run: Run, attempt: Attempt) -> bool:
        """Tell whether it was the first at its question. A later one is not stored."""
        with self._db:
            row = [run.key, attempt.id, attempt.model_dump_json()]
            query = "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?)"
            return bool(self._db.execute(query, row).rowcount)

    def practice_games(self, owner: str) -> int:
        query = "SELECT count(*) FROM practice WHERE owner = ?"
        return int(self._db.execute(query, [owner]).fetchone()[0])

    def account(self, owner: str, number: int) -> str:
        query = "SELECT account FROM practice WHERE owner = ? AND number = ?"
        return str(self._db.execute(query, [owner, number]).fetchone()[0])

    def add_accounts(self, owner: str, first: int, accounts: Sequence[str]) -> bool:
        """Store all of them, or none if another connection has taken one of their numbers."""
        rows = [(owner, number, account) for number, account in enumerate(accounts, first)]
        try:
            with self._db:
                self._db.executemany("INSERT INTO practice VALUES (?, ?, ?)", rows)
        except sqlite3.IntegrityError:
            return False
        return True

    def filled(self, run: Run) -> Run:
        """Give the run with all its attempts so far."""
        rows = self._db.execute("SELECT question, document FROM attempts WHERE run = ?", [run.key])
        attempts = {question: Attempt.model_validate_json(text) for question, text in rows}
        return run.model_copy(update={"attempts": attempts})

    def runs(self) -> list[Run]:
        """Give the runs in the order in which they were first begun."""
        rows = self._db.execute("SELECT document FROM runs ORDER BY id").fetchall()
        return [self.filled(Run.model_validate_json(text)) for (text,) in rows]

    def latest_keys(self) -> list[str]:
        return [key for (key,) in self._db.execute("SELECT key FROM runs ORDER BY latest DESC")]

    def suites(self) -> dict[str, Suite]:
        rows = self._db.execute("SELECT digest, document FROM suites")
        suites = {digest: Suite.model_validate_json(text) for digest, text in rows}
        if not all(suite.is_intact and suite.digest == key for key, suite in suites.items()):
            raise sqlite3.DatabaseError("a suite was edited")
        return suites

    def ledger(self, run: Run) -> RunLedger:
        return RunLedger(self._db, run.key)

    def kept_pair(self, key: str) -> str | None:
        row = self._db.execute("SELECT document FROM pairs WHERE key = ?", [key]).fetchone()
        return None if row is None else str(row[0])

    def keep_pairs(self, rows: Sequence[tuple[str, str]]) -> None:
        with self._db:
            self._db.executemany("REPLACE INTO pairs VALUES (?, ?)", rows)


def store_to_write(path: Path) -> AbstractContextManager[Store]:
    if_busy = "another run. Wait for it, or name another --store; `exam table` works meanwhile."
    return _as_store(_KIND.to_write(path, if_busy))


def store_to_read(path: Path) -> AbstractContextManager[Store]:
    return _as_store(_KIND.to_read(path))


def store_to_share(path: Path) -> AbstractContextManager[Store]:
    """For an agent's short transactions, which may go on beside a run and other agents."""
    return _as_store(_KIND.to_share(path))


@contextmanager
def _as_store(opening: AbstractContextManager[sqlite3.Connection]) -> Iterator[Store]:
    with opening as connection:
        yield Store(connection)
