"""The replay document, and how a match becomes one."""

import json
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import Field

from doctrine._util import native
from doctrine._util.files import write_atomically
from doctrine.kit.knobs import Value, stored_options
from doctrine.match.editions import edition_named
from doctrine.match.entry import Call, Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.packing import pack_chain, pack_rounds
from doctrine.match.plan import GAME_LIMIT, Plan
from doctrine.match.play import play_series
from doctrine.match.record import Record
from doctrine.match.results import KeyEvent, Results, game_result, key_events, match_results
from doctrine.sheets.sheet import Sheet

REPLAY_KIND: Final = "doctrine-replay"
REPLAY_FORMAT: Final = 1
REPLAY_OPENING = re.compile(rb'\s*{\s*"kind":\s*"doctrine-replay"')


class Series(Record):
    """How many games a match has, and how they follow one another."""

    games: int = Field(ge=1, le=GAME_LIMIT)
    stop_when_decided: bool
    fixed_sides: bool = False


class SeatRecord(Record):
    """All that a replay holds about one seat."""

    name: str
    chassis: str
    brief: str | None = Field(description="What a model was told; null for a sheet from a file.")
    replies: list[str]
    options: dict[str, Value] = Field({}, description="The seat's own, such as a search level.")
    weights: list[int] = Field([], description="Those of a trained network.")
    applied: Sheet
    salt: str
    seal: str


class GameRecord(Record):
    """One game's events, logs and hashes."""

    events: list[KeyEvent]
    actions: str = Field(description="Each round's actions, packed with xz and base64.")
    notes: str = Field(description="Each round's chassis notes, packed alike.")
    chain: str = Field(description="The low 32 bits of each link of the hash chain, in base64.")


class Run(Record):
    """All that may differ between two runs of the same match."""

    seconds: float = 0.0
    compiled: bool = False
    calls: list[list[Call]] = Field([], description="Each seat's calls to models.")


class Replay(Record):
    """The record of a Doctrine Arena match."""

    kind: Literal["doctrine-replay"]
    format: Literal[1]
    game: str
    rules_version: int
    chassis_version: str = Field(description="The edition of the shipped chassis, such as v1.")
    seed: int
    series: Series
    options: dict[str, Value]
    seats: list[SeatRecord]
    results: Results
    maps: list[dict[str, Any]] = Field(min_length=1, max_length=GAME_LIMIT)
    games: list[GameRecord] = Field(min_length=1, max_length=GAME_LIMIT)
    run: Run

    @property
    def edition(self) -> str:
        return edition_named(self.game, self.chassis_version)


def game_record(logged: LoggedPlay) -> GameRecord:
    return GameRecord(
        events=key_events(logged),
        actions=pack_rounds(step.actions for step in logged.steps),
        notes=pack_rounds(step.notes for step in logged.steps),
        chain=pack_chain(logged.chain),
    )


def make_replay(
    plan: Plan, entries: Sequence[Entry], results: Results, games: Sequence[GameRecord], run: Run
) -> Replay:
    return Replay(
        kind=REPLAY_KIND,
        format=REPLAY_FORMAT,
        game=plan.game.name,
        rules_version=plan.game.rules_version,
        chassis_version=plan.edition,
        seed=plan.seed,
        series=Series(
            games=plan.games, stop_when_decided=plan.stop_when_decided, fixed_sides=plan.fixed_sides
        ),
        options=stored_options(plan.options),
        seats=[
            SeatRecord(
                name=entry.name,
                chassis=entry.chassis_name,
                brief=entry.brief,
                replies=list(entry.replies),
                options=dict(entry.options),
                weights=list(entry.weights),
                applied=entry.sheet,
                salt=entry.salt,
                seal=entry.sheet.seal(entry.salt),
            )
            for entry in entries
        ],
        results=results,
        maps=[game_map.document() for game_map in plan.maps],
        games=list(games),
        run=run,
    )


def play_to_replay(plan: Plan, entries: Sequence[Entry]) -> Replay:
    started = time.perf_counter()
    played = [(game_result(logged), game_record(logged)) for logged in play_series(plan, entries)]
    results = match_results(plan, entries, [result for result, _ in played])
    records = [record for _, record in played]
    return make_replay(plan, entries, results, records, run_since(started, plan, entries))


def run_since(started: float, plan: Plan, entries: Sequence[Entry]) -> Run:
    seconds = round(time.perf_counter() - started, 3)
    is_ours = plan.game.name in native.library_names()
    compiled = native.is_compiled(plan.game.name if is_ours else native.KIT)
    return Run(seconds=seconds, compiled=compiled, calls=[[*e.calls] for e in entries])


def write_replay(path: Path, replay: Replay) -> None:
    write_atomically(path, replay_text(replay))


def replay_text(replay: Replay) -> str:
    return json.dumps(replay.model_dump(), indent=1) + "\n"
