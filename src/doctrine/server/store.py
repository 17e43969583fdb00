"""Sealed matches in the server's file. A sheet is on the disk before its receipt is given."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from doctrine.match.entry import Entry
from doctrine.match.results import Results
from doctrine.server import tokens
from doctrine.server.database import ServerFile, open_file
from doctrine.server.refusals import conflict
from doctrine.sheets.sheet import Sheet

MISSED = "timeout: no sheet came before the deadline"

_LISTED = ("id", "game", "state", "deadline", "error", "created")

State = Literal["waiting", "playing", "finished", "failed"]


class SeatStatus(BaseModel):
    name: str
    receipt: str | None = Field(description="The salted digest of its sheet, once that is in.")
    fallback: str | None = Field(description="Set if it sent none, and so plays the standard one.")


class MatchStatus(BaseModel):
    """All that anyone may know. Until the results, it holds nothing of any sheet, nor the seed."""

    id: int
    game: str
    state: State
    deadline: float = Field(description="Seconds since 1970.")
    created: float | None = Field(description="Likewise; null for a match from release 0.1.")
    seats: list[SeatStatus]
    results: Results | None
    error: str | None


class Store:
    """Its methods block, and may be called from any thread."""

    def __init__(self, file: ServerFile) -> None:
        self.file, self._transaction = file, file.transaction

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
        query = "INSERT INTO matches (game, state, deadline, created) VALUES (?, ?, ?, ?)"
        return db.execute(query, [game, state, deadline, time.time()]).lastrowid or 0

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
                raise conflict(f"This seat's sheet is in already, with the receipt {receipt}.")
            if state != "waiting" or time.time() >= deadline:
                raise conflict(
                    "The deadline has passed, so this seat plays the standard sheet as a fallback."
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
        query = "SELECT id FROM matches WHERE state = 'waiting' AND deadline <= ?"
        with self._transaction() as db:
            is_any_due = db.execute(query, [time.time()]).fetchone() is not None
        # A transaction that began to read cannot wait for a round's worker when it comes to write.
        with self._transaction(writes=is_any_due) as db:
            for due in db.execute(query, [time.time()]).fetchall() if is_any_due else ():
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

    def statuses(self, newest: int, count: int, search: str = "") -> list[MatchStatus]:
        """`search` keeps the matches with that number, or that text in their game or a name."""
        with self._transaction() as db:
            db.create_function("has", 1, lambda text: search.casefold() in text.casefold())
            rows = db.execute(
                f"SELECT {', '.join(_LISTED)}, results FROM matches WHERE id <= ?1 AND (?3 = '' "
                "OR id = ?3 OR has(game) "
                "OR EXISTS (SELECT 1 FROM seats WHERE match = matches.id AND has(name)) "
                "OR fixture IS NULL AND EXISTS "  # a live duel has its names only in its results
                "(SELECT 1 FROM json_each(results, '$.seats') "
                "WHERE has(json_extract(value, '$.name')))) ORDER BY id DESC LIMIT ?2",
                [newest, count, search],
            )
            return [self._status(db, row) for row in rows.fetchall()]

    def _status(self, db: sqlite3.Connection, row: Sequence[Any]) -> MatchStatus:
        results = None if row[-1] is None else Results.model_validate_json(row[-1])
        query = "SELECT name, receipt, fallback FROM seats WHERE match = ? ORDER BY seat"
        seats = db.execute(query, row[:1]).fetchall()
        if results is not None and not seats:  # a live duel
            seats = [(seat.name, None, None) for seat in results.seats]
        return MatchStatus(
            **dict(zip(_LISTED, row, strict=False)),
            seats=[SeatStatus(name=n, receipt=receipt, fallback=why) for n, receipt, why in seats],
            results=results,
        )

    def replay(self, match: int) -> str | None:
        with self._transaction() as db:
            rows = db.execute("SELECT document FROM replays WHERE match = ?", [match])
            return next((row[0] for row in rows), None)


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    with open_file(path) as file:
        yield Store(file)
