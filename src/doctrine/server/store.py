"""The server's SQLite file. A sheet is on the disk before its receipt is given."""

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from doctrine._util.database import Database
from doctrine.errors import FileError
from doctrine.match.entry import Entry
from doctrine.match.results import Results
from doctrine.server import tokens
from doctrine.sheets.sheet import Sheet

MISSED = "timeout: no sheet came before the deadline"

_KIND = Database(
    noun="server",
    application_id=0x44435453,
    version=1,
    error=FileError,
    named_in="--store",
    tables="""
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
    """,
)

State = Literal["waiting", "playing", "finished", "failed"]


class SeatStatus(BaseModel):
    name: str
    receipt: str | None = Field(description="The salted digest of its sheet, once that is in.")


class MatchStatus(BaseModel):
    """All that anyone may know. Until the results, it holds nothing of any sheet, nor the seed."""

    id: int
    game: str
    state: State
    deadline: float = Field(description="Seconds since 1970.")
    seats: list[SeatStatus]
    results: Results | None
    error: str | None


class TooLateError(Exception):
    """The seat has its sheet already, or the deadline has passed."""


class Store:
    """Its methods block, and may be called from any thread."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._turn = threading.Lock()  # a queue, where SQLite's own lock would have them poll

    @contextmanager
    def _transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        with self._turn, _KIND.connected(self._path) as db, db:
            db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield db

    def host_token_hash(self) -> str | None:
        with self._transaction() as db:
            return next((row[0] for row in db.execute("SELECT token_hash FROM host")), None)

    def set_host_token(self, token: str) -> None:
        with self._transaction(writes=True) as db:
            db.execute("REPLACE INTO host VALUES (1, ?)", [tokens.hash_of(token)])

    def create(
        self, stored_plan: str, deadline: float, seats: Sequence[Entry], most_open: int
    ) -> tuple[int, list[str]] | None:
        """Give the match's number and a token a seat, or None if too many matches are open."""
        with self._transaction(writes=True) as db:
            query = "SELECT count(*) FROM matches WHERE state IN ('waiting', 'playing')"
            if db.execute(query).fetchone()[0] >= most_open:
                return None
            match = self._add(db, seats[0].sheet.game, "waiting", deadline)
            db.execute("UPDATE matches SET fixture = ? WHERE id = ?", [stored_plan, match])
            made = [tokens.new_token(f"{match}.{seat}") for seat in range(len(seats))]
            db.executemany(
                "INSERT INTO seats (match, seat, name, token_hash, salt, sheet, brief) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                [
                    (
                        *(match, seat, entry.name, tokens.hash_of(made[seat])),
                        *(secrets.token_hex(16), entry.sheet.model_dump_json(), entry.brief),
                    )
                    for seat, entry in enumerate(seats)
                ],
            )
        return match, made

    def _add(self, db: sqlite3.Connection, game: str, state: State, deadline: float) -> int:
        query = "INSERT INTO matches (game, state, deadline) VALUES (?, ?, ?)"
        return db.execute(query, [game, state, deadline]).lastrowid or 0

    def seat_of(self, token: str) -> tuple[int, int] | None:
        place = [*token.split(".", 2), ""][:2]
        with self._transaction() as db:
            query = "SELECT match, seat, token_hash FROM seats WHERE match = ? AND seat = ?"
            row = db.execute(query, place).fetchone() if token.isascii() else None
        return (row[0], row[1]) if row and tokens.fits(token, row[2]) else None

    def submit(self, match: int, seat: int, entry: Entry) -> str:
        """Seal a seat's one sheet, and give its receipt."""
        with self._transaction(writes=True) as db:
            salt, receipt, state, deadline = db.execute(
                "SELECT salt, receipt, state, deadline FROM seats JOIN matches ON id = match "
                "WHERE match = ? AND seat = ?",
                [match, seat],
            ).fetchone()
            if receipt is not None:
                raise TooLateError(f"This seat's sheet is in already, with the receipt {receipt}.")
            if state != "waiting" or time.time() >= deadline:
                raise TooLateError(
                    "The deadline has passed, so this seat plays the standard sheet."
                )
            sealed = entry.sheet.seal(salt)
            db.execute(
                "UPDATE seats SET receipt = ?, sheet = ?, chassis = ?, repairs = ? "
                "WHERE match = ? AND seat = ?",
                [
                    *(sealed, entry.sheet.model_dump_json(), entry.chassis_name),
                    *(json.dumps(entry.repairs), match, seat),
                ],
            )
            db.execute(
                "UPDATE matches SET state = 'playing' WHERE id = ?1 AND NOT EXISTS "
                "(SELECT 1 FROM seats WHERE match = ?1 AND receipt IS NULL)",
                [match],
            )
        return sealed

    def sealed_matches(self) -> list[int]:
        """Close the matches whose deadline has passed, and list all that are to be played."""
        with self._transaction() as db:
            query = "SELECT id FROM matches WHERE state = 'waiting' AND deadline <= ?"
            for due in db.execute(query, [time.time()]).fetchall():
                query = "UPDATE seats SET fallback = ? WHERE match = ? AND receipt IS NULL"
                db.execute(query, [MISSED, *due])
                db.execute("UPDATE matches SET state = 'playing' WHERE id = ?", due)
            return [row[0] for row in db.execute("SELECT id FROM matches WHERE state = 'playing'")]

    def entries(self, match: int) -> tuple[str, list[Entry]]:
        """Give the plan and the entries. These are secret until the match is finished."""
        with self._transaction() as db:
            [(stored_plan,)] = db.execute("SELECT fixture FROM matches WHERE id = ?", [match])
            rows = db.execute(
                "SELECT name, sheet, chassis, repairs, fallback, salt, brief FROM seats "
                "WHERE match = ? ORDER BY seat",
                [match],
            )
            return stored_plan, [
                Entry(name, Sheet.model_validate_json(sheet), chassis, json.loads(repairs), *rest)
                for name, sheet, chassis, repairs, *rest in rows
            ]

    def finish(self, match: int, results: str, replay: str) -> None:
        with self._transaction(writes=True) as db:
            self._finish(db, match, results, replay)

    def add_finished(self, game: str, results: str, replay: str) -> int:
        with self._transaction(writes=True) as db:
            match = self._add(db, game, "finished", time.time())
            self._finish(db, match, results, replay)
        return match

    def _finish(self, db: sqlite3.Connection, match: int, results: str, replay: str) -> None:
        query = "UPDATE matches SET state = 'finished', results = ?, error = NULL WHERE id = ?"
        db.execute(query, [results, match])
        db.execute("INSERT INTO replays VALUES (?, ?)", [match, replay])

    def fail(self, match: int, error: str) -> None:
        with self._transaction(writes=True) as db:
            db.execute(
                "UPDATE matches SET state = 'failed', error = ? WHERE id = ?", [error, match]
            )

    def retry_failed(self) -> None:
        with self._transaction(writes=True) as db:
            db.execute("UPDATE matches SET state = 'playing' WHERE state = 'failed'")

    def statuses(self, newest: int, count: int) -> list[MatchStatus]:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT id, game, state, deadline, error, results FROM matches WHERE id <= ? "
                "ORDER BY id DESC LIMIT ?",
                [newest, count],
            )
            return [self._status(db, row) for row in rows.fetchall()]

    def _status(self, db: sqlite3.Connection, row: Sequence[Any]) -> MatchStatus:
        results = None if row[5] is None else Results.model_validate_json(row[5])
        query = "SELECT name, receipt FROM seats WHERE match = ? ORDER BY seat"
        seats = db.execute(query, row[:1]).fetchall()
        if results is not None and not seats:  # a live duel
            seats = [(seat.name, None) for seat in results.seats]
        return MatchStatus(
            **dict(zip(("id", "game", "state", "deadline", "error"), row, strict=False)),
            seats=[SeatStatus(name=name, receipt=receipt) for name, receipt in seats],
            results=results,
        )

    def replay(self, match: int) -> str | None:
        with self._transaction() as db:
            rows = db.execute("SELECT document FROM replays WHERE match = ?", [match])
            return next((row[0] for row in rows), None)


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    with _KIND.locked(path, "another server. Stop that, or name another file in --store."):
        with _KIND.connected(path) as db:
            if _KIND.is_blank(db, path):
                path.chmod(0o600)  # it will hold sealed sheets
                _KIND.create(db)
        yield Store(path)
