"""One SQLite file that holds a league. Each write is a transaction, so a kill loses no part of one.

Rows are keyed by digests of all that decides them. So what another sheet, map, seed or version
produced stays in the file, and is never found by a roster that does not name it.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from doctrine._util.database import Database
from doctrine.errors import LeagueError
from doctrine.league.roster import Meeting, Roster, StoredEntry
from doctrine.match.pairs import PlayedPair, StoredSetting

TABLES = """
CREATE TABLE roster (id INTEGER PRIMARY KEY CHECK (id = 1), document TEXT NOT NULL);
CREATE TABLE maps (key TEXT PRIMARY KEY, document TEXT NOT NULL);
CREATE TABLE replies (key TEXT PRIMARY KEY, sheet TEXT NOT NULL, document TEXT NOT NULL, cost REAL);
CREATE TABLE sheets (key TEXT PRIMARY KEY, document TEXT NOT NULL);
CREATE TABLE meetings (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, setting TEXT NOT NULL,
    first_name TEXT NOT NULL, first_sheet TEXT NOT NULL REFERENCES sheets,
    second_name TEXT NOT NULL, second_sheet TEXT NOT NULL REFERENCES sheets
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY, meeting INTEGER NOT NULL REFERENCES meetings,
    pair INTEGER NOT NULL, leg INTEGER NOT NULL, -- in leg 1, the meeting's second sheet has seat 0
    map TEXT NOT NULL REFERENCES maps, map_name TEXT NOT NULL, seed INTEGER NOT NULL,
    score REAL NOT NULL, first_points INTEGER NOT NULL, second_points INTEGER NOT NULL,
    rounds INTEGER NOT NULL, end_reason TEXT NOT NULL, faults INTEGER NOT NULL, hash TEXT NOT NULL,
    UNIQUE (meeting, pair, leg)
);
CREATE TABLE responses (key TEXT PRIMARY KEY, document TEXT NOT NULL);
CREATE TABLE search_pairs (key TEXT PRIMARY KEY, document TEXT NOT NULL);
"""
# Version 2 has the tables of version 1. Its documents may have more members.
_KIND = Database("league", 0x44435452, 2, TABLES, LeagueError, "`store`")


class Scheduled(NamedTuple):
    """A pair that is being played, and where the store will keep it."""

    meeting: Meeting
    pair: int
    map_key: str
    seed: int


class StoredPair(NamedTuple):
    number: int
    score: float  # the first's
    faults: int
    map_name: str
    is_alike: bool  # whether its two games were one and the same


class StoredGame(NamedTuple):
    id: int
    meeting: str
    setting: str
    first_name: str
    first_sheet: str
    second_name: str
    second_sheet: str
    pair: int
    leg: int
    map: str
    map_name: str
    seed: int
    score: float  # the first's
    first_points: int
    second_points: int
    rounds: int
    end_reason: str
    faults: int
    hash: str


_GAMES = (
    f"SELECT games.id, key, {', '.join(StoredGame._fields[2:])} "
    "FROM games JOIN meetings ON meetings.id = meeting"
)


class Store:
    """The SQLite file of a league."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._db = connection
        self.path = path

    def begin_run(
        self, roster: Roster, maps: Mapping[str, str], sheets: Mapping[str, StoredEntry]
    ) -> None:
        with self._db:
            self._put_roster(roster)
            self._put_inputs(maps, sheets)

    def _put_inputs(self, maps: Mapping[str, str], sheets: Mapping[str, StoredEntry]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO maps VALUES (?, ?)", maps.items())
        self._put_sheets(sheets)

    def end_run(self, roster: Roster) -> None:
        with self._db:
            self._put_roster(roster)

    def _put_roster(self, roster: Roster) -> None:
        self._db.execute("REPLACE INTO roster VALUES (1, ?)", [roster.model_dump_json()])

    def roster(self) -> Roster:
        if (roster := self.last_roster()) is None:
            raise LeagueError(f"{self.path} holds nothing yet. Run `doctrine league run` first.")
        return roster

    def last_roster(self) -> Roster | None:
        row = self._db.execute("SELECT document FROM roster").fetchone()
        return Roster.model_validate_json(row[0]) if row else None

    def map_text(self, key: str) -> str:
        return self._document("maps", key) or ""

    def reply(self, key: str) -> str | None:
        return self._document("replies", key)

    def add_reply(self, key: str, sheet: str, document: str, cost: float | None) -> None:
        with self._db:
            self._db.execute(
                "INSERT INTO replies VALUES (?, ?, ?, ?)", [key, sheet, document, cost]
            )

    def unpriced_replies(self) -> list[tuple[str, str, str]]:
        return list(self._db.execute("SELECT key, sheet, document FROM replies WHERE cost IS NULL"))

    def set_costs(self, costs: Mapping[str, float], sheets: Mapping[str, StoredEntry]) -> None:
        with self._db:
            rows = [(cost, key) for key, cost in costs.items()]
            self._db.executemany("UPDATE replies SET cost = ? WHERE key = ?", rows)
            self._put_sheets(sheets)

    def spent(self) -> float:
        return float(self._db.execute("SELECT total(cost) FROM replies").fetchone()[0])

    def sheets(self, keys: Iterable[str]) -> dict[str, StoredEntry]:
        found = {key: self._document("sheets", key) for key in keys}
        return {key: StoredEntry.model_validate_json(text) for key, text in found.items() if text}

    def sheets_of(self, roster: Roster) -> dict[str, StoredEntry]:
        entrants = (entrant for division in roster.divisions for entrant in division.entrants)
        return self.sheets(slot.key for entrant in entrants for slot in entrant.slots)

    def add_sheet(self, key: str, entry: StoredEntry) -> None:
        """Set aside the sheet that the sample had, if any. That one must have played no game."""
        with self._db:
            aside = f"{key}/{len(self.sheets_set_aside(key)) + 1}"
            self._db.execute("UPDATE sheets SET key = ? WHERE key = ?", [aside, key])
            self._put_sheets({key: entry})

    def sheets_set_aside(self, key: str) -> dict[str, StoredEntry]:
        rows = self._db.execute("SELECT key, document FROM sheets WHERE key GLOB ?", [f"{key}/*"])
        return {aside: StoredEntry.model_validate_json(text) for aside, text in rows}

    def _put_sheets(self, sheets: Mapping[str, StoredEntry]) -> None:
        rows = [(key, entry.model_dump_json()) for key, entry in sheets.items()]
        self._db.executemany("REPLACE INTO sheets VALUES (?, ?)", rows)

    def settings(self) -> list[StoredSetting]:
        """Give every setting in which a game was played, the latest first."""
        query = "SELECT setting FROM meetings GROUP BY setting ORDER BY max(id) DESC"
        return [StoredSetting.model_validate_json(text) for (text,) in self._db.execute(query)]

    def meetings_of_models(self) -> Iterator[tuple[str, str, str]]:
        """Give the keys of each meeting of a model's sheet and of its two sheets, latest first."""
        return self._db.execute(
            "WITH briefed AS (SELECT key FROM sheets WHERE json_extract(document, '$.brief') > '') "
            "SELECT key, first_sheet, second_sheet FROM meetings "
            "WHERE first_sheet IN briefed OR second_sheet IN briefed ORDER BY id DESC"
        )

    def pairs_played(self) -> dict[str, int]:
        """Count each meeting's pairs. They are written in order, so these are its first ones."""
        query = "SELECT key, (SELECT count(*) / 2 FROM games WHERE meeting = m.id) FROM meetings m"
        return dict(self._db.execute(query))

    def add_pairs(self, pairs: Iterable[tuple[Scheduled, PlayedPair]]) -> None:
        with self._db:
            for scheduled, played in pairs:
                meeting_id = self._meeting_id(scheduled.meeting)
                rows = [
                    (
                        *(
                            meeting_id,
                            scheduled.pair,
                            leg,
                            scheduled.map_key,
                            game.map,
                            scheduled.seed,
                        ),
                        *(score, game.points[leg], game.points[1 - leg]),
                        *(game.rounds, game.end_reason, game.faults, game.hash),
                    )
                    for leg, game, score in zip((0, 1), played.games, played.scores(), strict=True)
                ]
                self._db.executemany(f"INSERT INTO games VALUES (NULL{', ?' * 13})", rows)

    def _meeting_id(self, meeting: Meeting) -> int:
        row = self._db.execute("SELECT id FROM meetings WHERE key = ?", [meeting.key]).fetchone()
        if row is None:
            values = [meeting.key, meeting.division.setting.model_dump_json()]
            for entrant, slot in zip(meeting.entrants, meeting.slots, strict=True):
                values += [entrant.name_of(slot), slot.key]
            query = "INSERT INTO meetings VALUES (NULL, ?, ?, ?, ?, ?, ?)"
            row = [self._db.execute(query, values).lastrowid]
        return int(row[0])

    def pairs_of(self, meeting: Meeting) -> list[StoredPair]:
        """Give the pairs that count, in the order that lines them up with other meetings'."""
        query = (
            "SELECT pair, avg(score), sum(faults), min(map_name), min(hash) = max(hash) FROM games "
            "WHERE meeting = (SELECT id FROM meetings WHERE key = ?) AND pair < ? GROUP BY pair"
        )
        pairs = map(StoredPair._make, self._db.execute(query, [meeting.key, meeting.pairs]))
        return sorted(pairs, key=lambda pair: meeting.turn_of(pair.number))

    def games_of(self, meeting: Meeting) -> list[StoredGame]:
        query = f"{_GAMES} WHERE key = ? AND pair < ? ORDER BY pair, leg"
        return list(map(StoredGame._make, self._db.execute(query, [meeting.key, meeting.pairs])))

    def count_games(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM games").fetchone()[0])

    def games(self) -> Iterator[StoredGame]:
        return map(StoredGame._make, self._db.execute(f"{_GAMES} ORDER BY games.id"))

    def game(self, game_id: int) -> StoredGame | None:
        row = self._db.execute(f"{_GAMES} WHERE games.id = ?", [str(game_id)]).fetchone()
        return None if row is None else StoredGame._make(row)

    def response(self, key: str) -> str | None:
        return self._document("responses", key)

    def add_response(self, key: str, document: str) -> None:
        """Keep a finished search's result in place of its pairs."""
        with self._db:
            self._db.execute("INSERT INTO responses VALUES (?, ?)", [key, document])
            self._db.execute("DELETE FROM search_pairs")

    def kept_pair(self, key: str) -> str | None:
        return self._document("search_pairs", key)

    def keep_pairs(self, rows: Sequence[tuple[str, str]]) -> None:
        with self._db:
            self._db.executemany("REPLACE INTO search_pairs VALUES (?, ?)", rows)

    def _document(self, table: str, key: str) -> str | None:
        row = self._db.execute(f"SELECT document FROM {table} WHERE key = ?", [key]).fetchone()
        return None if row is None else str(row[0])


class SharedStore(Store):
    """One of many rosters whose games lie in the same tables, as the rounds of tournaments do."""

    def __init__(self, connection: sqlite3.Connection, path: Path, roster: Roster) -> None:
        super().__init__(connection, path)
        self._roster = roster

    def last_roster(self) -> Roster:
        return self._roster

    def add_inputs(self, maps: Mapping[str, str], sheets: Mapping[str, StoredEntry]) -> None:
        with self._db:
            self._put_inputs(maps, sheets)

    def pairs_played(self) -> dict[str, int]:
        return {each.key: len(self.pairs_of(each)) for each in self._roster.all_meetings()}

    def games(self) -> Iterator[StoredGame]:
        return (game for each in self._roster.all_meetings() for game in self.games_of(each))


@contextmanager
def store_to_write(path: Path) -> Iterator[Store]:
    if_busy = "another run. Wait for it; `league table` works meanwhile."
    with _KIND.to_write(path, if_busy) as connection:
        yield Store(connection, path)


@contextmanager
def store_to_read(path: Path) -> Iterator[Store]:
    with _KIND.to_read(path) as connection:
        yield Store(connection, path)
