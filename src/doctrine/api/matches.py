"""The public functions that brief and play matches."""

import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypedDict

from doctrine._util.files import file_to_write, refuse_to_overwrite
from doctrine._util.text import quoted
from doctrine._util.typed_json import parse_typed_json
from doctrine.api.arguments import Location, log, names, reply_text, typed_options, whole
from doctrine.batch.pool import open_pool
from doctrine.errors import UsageError
from doctrine.games import load_game, load_map
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Value
from doctrine.lab.compare import Comparing, Stopping
from doctrine.lab.trials import Trials, read_setting
from doctrine.match import play
from doctrine.match.editions import read_edition
from doctrine.match.entry import Entry
from doctrine.match.plan import Plan, make_plan
from doctrine.match.replay import REPLAY_OPENING, play_to_replay, write_replay
from doctrine.seats.brief import reply_schema, write_brief
from doctrine.seats.interview import entry_of_reply
from doctrine.seats.policy import Policy
from doctrine.seats.prompts import DEFAULT_PROMPT, load_prompt
from doctrine.seats.seating import Asking, fill_pair_seats, fill_seats, read_seats
from doctrine.sheets.reading import parse_sheet, read_options

Seat = Location | Mapping[str, Any]


class Brief(TypedDict):
    """What a model is sent, and the JSON Schema of its reply."""

    brief: str
    schema: dict[str, Any]


class ReadReply(TypedDict):
    """What a reply holds. The sheet is None if there is a failure."""

    sheet: dict[str, Value] | None
    notes: str
    motto: str
    repairs: list[str]
    failure: str | None


def play_match(
    game: str,
    *seats: Seat,
    seed: int = 1,
    maps: Sequence[Location] = (),
    games: int | None = None,
    options: Mapping[str, object] | None = None,
    replay: Location | None = None,
    edition: str | None = None,
) -> dict[str, Any]:
    """Play a match and give its results. A seat is as on the command line, or a sheet as a dict."""
    rules = load_game(game)
    plan = _plan(rules, len(seats), seed, maps, games, options, edition)
    if replay is not None:
        refuse_to_overwrite(
            file_to_write(replay, "match.json"), REPLAY_OPENING, "replay", "match.json"
        )
    read = _read(rules, seats)
    entries = _apart(lambda: fill_seats(plan, read, Asking(), log.info))
    if replay is None:
        return play.play_match(plan, entries).model_dump()
    record = play_to_replay(plan, entries)
    write_replay(Path(replay), record)
    return record.results.model_dump()


def compare(
    game: str,
    first: Seat,
    second: Seat | Sequence[Seat],
    *,
    games: int = 2000,
    min_games: int = 0,
    margin: float = 0.05,
    seed: int = 1,
    maps: Sequence[Location] = (),
    options: Mapping[str, object] | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    edition: str | None = None,
) -> dict[str, Any]:
    """Play mirrored pairs, `games` games at most, until it is clear whether `first` is better.

    `second` is its rival, or a list of rivals that it meets in turn.
    """
    setting = read_setting(game, names(maps), typed_options(options))
    setting = replace(setting, edition=read_edition(setting.game, edition))
    rivals = [second] if isinstance(second, str) or not isinstance(second, Sequence) else second
    sizes = whole("min_games", min_games), whole("games", games), len(rivals)
    stopping = Stopping(float(margin), *sizes)
    read = _read(setting.game, [first, *rivals])
    with open_pool(workers, cluster, log.info) as pool:
        trials = Trials(setting, whole("seed", seed), pool.play)
        entries = _apart(lambda: fill_pair_seats(setting, read, Asking(), log.info))
        comparing = Comparing(trials, entries, stopping)
        for _ in comparing.steps():
            pass
    return comparing.result().model_dump()


def brief(
    game: str,
    *,
    seat: int = 0,
    prompt: Location = DEFAULT_PROMPT,
    seed: int = 1,
    maps: Sequence[Location] = (),
    games: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Brief:
    """Give what a model in one seat is sent. The other arguments are those of `play_match`."""
    rules = load_game(game)
    plan = _plan(rules, rules.fewest_seats, seed, maps, games, options, None)
    if not 0 <= whole("seat", seat) < plan.seats:
        raise UsageError(f"seat must be from 0 to {plan.seats - 1}, not {seat}.")
    text = write_brief(plan, seat, load_prompt(rules, fspath(prompt)))
    return {"brief": text, "schema": reply_schema(rules)}


def read_reply(game: str, text: str | None) -> ReadReply:
    """Find the sheet in a model's text. A bad reply gives a `failure`, and never raises."""
    entry = entry_of_reply(load_game(game), reply_text(text))
    return {
        "sheet": None if entry.fallback else entry.sheet.sheet,
        "notes": entry.sheet.notes,
        "motto": entry.sheet.motto,
        "repairs": [*entry.repairs],
        "failure": entry.fallback,
    }


def _plan(
    game: AnyGame,
    seats: int,
    seed: int,
    maps: Sequence[Location],
    games: int | None,
    options: Mapping[str, object] | None,
    edition: str | None,
) -> Plan:
    seed, games = whole("seed", seed), None if games is None else whole("games", games)
    chosen = [load_map(game, name) for name in names(maps)]
    shared = read_options(game, typed_options(options))
    return make_plan(game, seats, seed, chosen, games, shared, read_edition(game, edition))


def _read(game: AnyGame, seats: Sequence[Seat]) -> list[Entry | Policy]:
    def from_data(seat: Mapping[str, Any], name: str) -> Entry:
        text = json.dumps(dict(seat), default=str)  # so a NumPy number is read as a quoted one
        return Entry(name, parse_sheet(game, parse_typed_json(text, name), name))

    for seat in seats:
        if not isinstance(seat, str | PathLike | Mapping):
            raise UsageError(f"A seat is a name, a path or a dict of knobs, not {quoted(seat)}.")
    typed = iter(read_seats(game, [fspath(s) for s in seats if not isinstance(s, Mapping)]))
    return [
        from_data(seat, f"seat {index}") if isinstance(seat, Mapping) else next(typed)
        for index, seat in enumerate(seats)
    ]


def _apart(fill: Callable[[], list[Entry]]) -> list[Entry]:
    """Ask on a thread of its own, since a notebook's already has an event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(fill).result()
