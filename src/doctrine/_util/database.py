"""What our SQLite files share: a mark of their kind, a schema version, and one writer at a time."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from doctrine.errors import DoctrineError

_BUSY_SECONDS = 120


@dataclass(frozen=True)
class Database:
    """One kind of our SQLite files, and the way to open, lock and create one."""

    noun: str
    application_id: int
    version: int
    tables: str
    error: type[DoctrineError]
    named_in: str  # where a user names another file
    upgrades: Mapping[int, str] = field(default_factory=dict)  # the SQL that leads to a version

    @contextmanager
    def to_write(self, path: Path, if_busy: str) -> Iterator[sqlite3.Connection]:
        """Make the file if there is none, and keep other writers out of it."""
        with self.locked(path, if_busy), self.connected(path) as connection:
            if self.is_blank(connection, path):
                self.create(connection)
            self.mark_current(connection)
            yield connection

    @contextmanager
    def to_share(self, path: Path) -> Iterator[sqlite3.Connection]:
        """Make the file if there is none, and leave it to SQLite to have writers take turns."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with self.connected(path) as connection:
            if self.is_blank(connection, path):
                with FileLock(f"{path.resolve()}.lock", timeout=_BUSY_SECONDS):
                    if self.is_blank(connection, path):
                        self.create(connection)
            yield connection

    @contextmanager
    def to_read(self, path: Path) -> Iterator[sqlite3.Connection]:
        """Give the file as it is at one moment, or an empty one. A writer waits meanwhile."""
        if path.exists():
            with self.connected(path) as connection:
                connection.execute("BEGIN")
                if not self.is_blank(connection, path):
                    yield connection
                    return
        with closing(sqlite3.connect(":memory:")) as connection:
            self.create(connection)
            yield connection

    @contextmanager
    def locked(self, path: Path, if_busy: str) -> Iterator[None]:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise self.error(f"{path} is in use by {if_busy}") from None
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def connected(self, path: Path) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(path.absolute(), timeout=_BUSY_SECONDS)) as connection:
                yield connection
        except sqlite3.OperationalError as error:
            raise self.error(f"{path}: cannot use this store: {error}.") from error
        except (sqlite3.DatabaseError, ValidationError) as error:
            raise self.error(
                f"{path} is damaged, or is no {self.noun}'s store. Restore it, or name another in "
                f"{self.named_in}."
            ) from error

    def is_blank(self, connection: sqlite3.Connection, path: Path) -> bool:
        """Refuse a file that is neither empty nor of this kind, or is from a newer release."""
        if connection.execute("SELECT count(*) FROM sqlite_master").fetchone() == (0,):
            return True
        if connection.execute("PRAGMA application_id").fetchone() != (self.application_id,):
            raise self.error(
                f"{path} is another program's database, and no {self.noun}'s. Name another file in "
                f"{self.named_in}."
            )
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if not 1 <= version <= self.version:
            raise self.error(
                f"{path} has schema {version}, and this release reads up to {self.version}. "
                "Upgrade doctrine-arena."
            )
        return False

    def create(self, connection: sqlite3.Connection) -> None:
        connection.executescript(
            f"BEGIN; {self.tables} PRAGMA application_id = {self.application_id}; "
            f"PRAGMA user_version = {self.version}; COMMIT;"
        )

    def mark_current(self, connection: sqlite3.Connection) -> None:
        """Upgrade the file in one transaction. Older releases then refuse it as newer."""
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if found != self.version:
            steps = "".join(sql for to, sql in sorted(self.upgrades.items()) if to > found)
            connection.executescript(
                f"BEGIN; {steps} PRAGMA user_version = {self.version}; COMMIT;"
            )
