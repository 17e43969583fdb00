"""Tournaments in the server's file. Each step is one transaction, so a kill loses none."""

import secrets
import sqlite3
import time
from collections.abc import Mapping
from dataclasses import dataclass

from starlette.exceptions import HTTPException

from doctrine._util.text import quoted
from doctrine.kit.game import STANDARD
from doctrine.league.roster import StoredEntry
from doctrine.match.entry import Entry
from doctrine.match.plan import SEED_LIMIT
from doctrine.server import tokens
from doctrine.server.database import ServerFile
from doctrine.server.refusals import busy, conflict, unauthorised
from doctrine.server.terms import as_seen
from doctrine.server.tournaments.records import (
    ENTRANT_LIMIT,
    EntrantStatus,
    Lineup,
    Outline,
    Plan,
    Round,
    Status,
    Submission,
)

_STATUS = ("id", "created", "state", "round", "deadline", "played", "games", "error")
_LATEST = (
    "SELECT id, name, round, receipt, salt, entry FROM entrants JOIN submissions ON entrant = id "
    "AND round = (SELECT max(round) FROM submissions WHERE entrant = id) "
    "WHERE token_hash IS NOT NULL AND "
)


@dataclass(frozen=True)
class Place:
    """Whose a token is."""

    tournament: int
    entrant: int
    name: str


class Store:
    """Its methods block, and may be called from any thread."""

    def __init__(self, file: ServerFile) -> None:
        self.path, self._transaction = file.path, file.transaction

    def create(
        self, outline: Outline, plan: Plan, game_seconds: float, most_open: int
    ) -> tuple[int, str]:
        """Give the tournament's number, and the token of its invitation."""
        with self._transaction(writes=True) as db:
            query = "SELECT count(*) FROM tournaments WHERE state != 'finished'"
            if db.execute(query).fetchone()[0] >= most_open:
                raise busy(f"The queue is full: {most_open} tournaments are under way.")
            token = tokens.new_token("invitation")
            made = db.execute(
                "INSERT INTO tournaments VALUES (NULL, ?, ?, 'open', 1, ?, NULL, 0, 0, ?, ?, ?)",
                [
                    *(time.time(), tokens.hash_of(token), _deadline(outline), game_seconds),
                    *(outline.model_dump_json(), plan.model_dump_json()),
                ],
            )
            return made.lastrowid or 0, token

    def status(self, tournament: int) -> Status:
        with self._transaction() as db:
            return _status(db, tournament)

    def numbers(self, newest: int, count: int) -> list[int]:
        with self._transaction() as db:
            query = "SELECT id FROM tournaments WHERE id <= ? ORDER BY id DESC LIMIT ?"
            return [each for (each,) in db.execute(query, [newest, count])]

    def renew_invitation(self, tournament: int) -> str:
        with self._transaction(writes=True) as db:
            token = tokens.new_token("invitation")
            query = "UPDATE tournaments SET invitation_hash = ? WHERE id = ?"
            db.execute(query, [tokens.hash_of(token), _status(db, tournament).id])
            return token

    def join(self, tournament: int, invitation: str, name: str) -> tuple[int, str]:
        """Give the new entrant's number and token."""
        with self._transaction(writes=True) as db:
            status = _status(db, tournament)
            query = "SELECT invitation_hash FROM tournaments WHERE id = ?"
            if not tokens.fits(invitation, db.execute(query, [tournament]).fetchone()[0]):
                raise unauthorised(
                    "This invitation is missing or unknown. Check that the link is whole, or ask "
                    "the host."
                )
            if status.state == "finished":
                raise conflict("The tournament is over.")
            if status.state == "playing" and status.round == status.round_count:
                raise conflict("The last round has closed, so nobody can join.")
            if len(status.entrants) >= ENTRANT_LIMIT:
                raise conflict(f"The tournament is full, with {ENTRANT_LIMIT} entrants.")
            rows = db.execute("SELECT name FROM entrants WHERE tournament = ?", [tournament])
            if as_seen(name) in {as_seen(STANDARD), *(as_seen(each) for (each,) in rows)}:
                raise conflict(
                    f"The name {quoted(name)} is taken. Choose another. If it is yours, use the "
                    "link that you got on joining, or ask the host."
                )
            query = "INSERT INTO entrants VALUES (NULL, ?, ?, NULL)"
            entrant = db.execute(query, [tournament, name]).lastrowid or 0
            return entrant, _give_token(db, entrant)

    def renew_link(self, tournament: int, entrant: int) -> tuple[str, str]:
        """Give the entrant's name, and a token in place of its old one."""
        with self._transaction(writes=True) as db:
            return _entrant(_status(db, tournament), entrant).name, _give_token(db, entrant)

    def remove(self, tournament: int, entrant: int) -> None:
        """One who has played keeps its name, which stands in those rounds."""
        with self._transaction(writes=True) as db:
            _entrant(status := _status(db, tournament), entrant)
            if status.state == "open":
                query = "DELETE FROM submissions WHERE entrant = ? AND round = ?"
                db.execute(query, [entrant, status.round])
            db.execute("UPDATE entrants SET token_hash = NULL WHERE id = ?", [entrant])
            db.execute(
                "DELETE FROM entrants WHERE id = ?1 AND NOT EXISTS "
                "(SELECT 1 FROM submissions WHERE entrant = ?1)",
                [entrant],
            )

    def place_of(self, token: str) -> Place | None:
        kind, number, *_ = [*token.split("."), ""]
        if kind != "entrant" or not token.isascii():
            return None
        with self._transaction() as db:
            query = "SELECT token_hash, tournament, id, name FROM entrants WHERE id = ?"
            row = db.execute(query, [number]).fetchone()
        return Place(*row[1:]) if row and tokens.fits(token, row[0] or "") else None

    def own(self, place: Place) -> tuple[Status, str, Submission | None, str]:
        """Give the status, the brief, the entrant's latest sheet and its last report."""
        with self._transaction() as db:
            status, latest = _status(db, place.tournament), _latest(db, "id", place.entrant)
            query = "SELECT text FROM round_reports WHERE entrant = ?"
            report = db.execute(query, [place.entrant]).fetchone()
            if report is None:  # it has not played, and is told of the field alone
                query = "SELECT field FROM rounds WHERE tournament = ? AND number = ?"
                report = db.execute(query, [status.id, status.finished_rounds]).fetchone()
            brief = _plan(db, place.tournament).brief
        return status, brief, next(iter(latest), None), report[0] if report else ""

    def submit(self, place: Place, entry: Entry, for_round: int | None) -> tuple[int, str]:
        """Seal a sheet in place of any that was sent for this round. Give the round and receipt."""
        with self._transaction(writes=True) as db:
            _entrant(status := _status(db, place.tournament), place.entrant)
            _check_open(status, for_round)
            if status.deadline is not None and time.time() >= status.deadline:
                raise conflict(f"Round {status.round} has just closed.")
            salt = secrets.token_hex(16)
            receipt, stored = entry.sheet.seal(salt), StoredEntry.of(entry).model_dump_json()
            row = [place.entrant, status.round, receipt, salt, stored]
            db.execute("REPLACE INTO submissions VALUES (?, ?, ?, ?, ?)", row)
            return status.round, receipt

    def close(self, tournament: int, for_round: int | None) -> None:
        with self._transaction(writes=True) as db:
            _check_open(status := _status(db, tournament), for_round)
            if not _close(db, status):
                raise conflict("No entrant has sent a sheet yet, so there is nothing to play.")

    def end(self, tournament: int) -> None:
        """The round under way is dropped, and its sheets are never published."""
        with self._transaction(writes=True) as db:
            db.execute(
                "UPDATE tournaments SET state = 'finished', round = ?, deadline = NULL, "
                "played = 0, games = 0, error = NULL WHERE id = ?",
                [_status(db, tournament).finished_rounds, tournament],
            )

    def close_due(self) -> list[int]:
        """Close the rounds whose time is up, or give one with no sheet its time again."""
        query = "SELECT id FROM tournaments WHERE state = 'open' AND deadline <= ?"
        with self._transaction() as db:
            if db.execute(query, [time.time()]).fetchone() is None:
                return []
        with self._transaction(writes=True) as db:
            due = [each for (each,) in db.execute(query, [time.time()])]
            for status in (_status(db, each) for each in due):
                if not _close(db, status):
                    query = "UPDATE tournaments SET deadline = ? WHERE id = ?"
                    db.execute(query, [_deadline(status), status.id])
            return due

    def playing(self) -> list[tuple[int, int]]:
        """List each tournament whose round has closed and is not finished, with that round."""
        with self._transaction() as db:
            return list(db.execute("SELECT id, round FROM tournaments WHERE state = 'playing'"))

    def inputs(self, tournament: int, number: int) -> tuple[Outline, Plan, Lineup]:
        """Give all that a closed round is played from."""
        with self._transaction() as db:
            query = "SELECT lineup FROM rounds WHERE tournament = ? AND number = ?"
            [(lineup,)] = db.execute(query, [tournament, number])
            return (
                _status(db, tournament),
                _plan(db, tournament),
                Lineup.model_validate_json(lineup),
            )

    def note_progress(self, tournament: int, played: int, game_seconds: float | None) -> bool:
        """Tell whether the round is still wanted."""
        with self._transaction(writes=True) as db:
            noted = db.execute(
                "UPDATE tournaments SET played = ?, error = NULL, "
                "game_seconds = ifnull(?, game_seconds) WHERE id = ? AND state = 'playing'",
                [played, game_seconds, tournament],
            )
            return bool(noted.rowcount)

    def note_error(self, tournament: int, error: str) -> None:
        with self._transaction(writes=True) as db:
            query = "UPDATE tournaments SET error = ? WHERE id = ? AND state = 'playing'"
            db.execute(query, [error, tournament])

    def finish(self, tournament: int, results: Round, field: str, own: Mapping[int, str]) -> None:
        """Publish a round with its reports, and open the next one."""
        with self._transaction(writes=True) as db:
            status = _status(db, tournament)
            if (status.state, status.round) != ("playing", results.number):
                return  # the host has ended it, or a killed server's worker got there first
            db.execute(
                "UPDATE rounds SET results = ?, field = ? WHERE tournament = ? AND number = ?",
                [results.model_dump_json(), field, tournament, results.number],
            )
            reports = [(entrant, f"{text}\n\n{field}") for entrant, text in own.items()]
            db.executemany("REPLACE INTO round_reports VALUES (?, ?)", reports)
            goes_on = status.round < status.round_count
            db.execute(
                "UPDATE tournaments SET state = ?, round = ?, deadline = ?, played = 0, games = 0, "
                "error = NULL WHERE id = ?",
                [
                    *("open" if goes_on else "finished", status.round + goes_on),
                    *(_deadline(status) if goes_on else None, tournament),
                ],
            )

    def results(self, tournament: int, number: int) -> str:
        """Give a finished round, as the JSON of a `Round`."""
        with self._transaction() as db:
            query = "SELECT results FROM rounds WHERE tournament = ? AND number = ?"
            row = db.execute(query, [tournament, number]).fetchone()
        if row is None or row[0] is None:
            raise HTTPException(404, f"Tournament {tournament} has no finished round {number}.")
        return str(row[0])


def _deadline(outline: Outline) -> float | None:
    return None if outline.round_seconds is None else time.time() + outline.round_seconds


def _status(db: sqlite3.Connection, tournament: int) -> Status:
    query = f"SELECT {', '.join(_STATUS)}, game_seconds, outline FROM tournaments WHERE id = ?"
    if (row := db.execute(query, [tournament]).fetchone()) is None:
        raise HTTPException(404, f"There is no tournament {tournament}.")
    own, outline = dict(zip(_STATUS, row, strict=False)), Outline.model_validate_json(row[-1])
    rows = db.execute(
        "SELECT id, name, receipt FROM entrants LEFT JOIN submissions ON entrant = id "
        "AND round = ? WHERE tournament = ? AND token_hash IS NOT NULL ORDER BY id",
        [own["round"], tournament],
    )
    entrants = [EntrantStatus(id=n, name=name, receipt=receipt) for n, name, receipt in rows]
    share_left = 1 - own["played"] / own["games"] if own["games"] else 1
    expected = round(share_left * outline.seconds_for(len(entrants), row[-2]))
    return Status(**dict(outline), **own, entrants=entrants, expected_seconds=expected)


def _plan(db: sqlite3.Connection, tournament: int) -> Plan:
    [(text,)] = db.execute("SELECT plan FROM tournaments WHERE id = ?", [tournament])
    return Plan.model_validate_json(text)


def _entrant(status: Status, entrant: int) -> EntrantStatus:
    for each in status.entrants:
        if each.id == entrant:
            return each
    raise HTTPException(404, f"Tournament {status.id} has no entrant {entrant}.")


def _give_token(db: sqlite3.Connection, entrant: int) -> str:
    token = tokens.new_token(f"entrant.{entrant}")
    db.execute("UPDATE entrants SET token_hash = ? WHERE id = ?", [tokens.hash_of(token), entrant])
    return token


def _latest(db: sqlite3.Connection, column: str, value: int) -> list[Submission]:
    return [
        Submission(
            entrant=entrant,
            name=name,
            sent_for=sent_for,
            receipt=receipt,
            salt=salt,
            entry=StoredEntry.model_validate_json(entry),
        )
        for entrant, name, sent_for, receipt, salt, entry in db.execute(
            f"{_LATEST}{column} = ? ORDER BY id", [value]
        )
    ]


def _check_open(status: Status, for_round: int | None) -> None:
    if status.state == "finished":
        raise conflict("The tournament is over.")
    if status.state == "playing":
        after = " The next opens after that." * (status.round < status.round_count)
        raise conflict(f"Round {status.round} has closed, and is being played.{after}")
    if for_round not in (None, status.round):
        raise conflict(f"Round {for_round} is not open. Round {status.round} is.")


def _close(db: sqlite3.Connection, status: Status) -> bool:
    """Tell whether there was a sheet to play."""
    if not (submissions := _latest(db, "tournament", status.id)):
        return False
    present = {each.entrant for each in submissions}
    lineup = Lineup(
        seed=secrets.randbelow(SEED_LIMIT),  # drawn only now, so that nobody can prepare for it
        submissions=submissions,
        absent=[each.name for each in status.entrants if each.id not in present],
    )
    query = "INSERT INTO rounds (tournament, number, lineup) VALUES (?, ?, ?)"
    db.execute(query, [status.id, status.round, lineup.model_dump_json()])
    query = "UPDATE tournaments SET state = 'playing', deadline = NULL, games = ? WHERE id = ?"
    db.execute(query, [status.games_for(len(submissions)), status.id])
    return True
