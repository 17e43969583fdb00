"""The public functions. Each gives plain data: what its command prints with `--json`."""

import json
import logging
import operator
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any, SupportsIndex

from doctrine._util.files import file_to_write, refuse_to_overwrite
from doctrine._util.text import quoted
from doctrine._util.typed_json import parse_typed_json
from doctrine.batch.pool import open_pool
from doctrine.errors import UsageError
from doctrine.games import load_game, load_map
from doctrine.kit.game import AnyGame
from doctrine.lab.compare import Comparing, Stopping
from doctrine.lab.trials import Trials, read_setting
from doctrine.league.games import game_rows
from doctrine.league.reading import find_store, read_league, rows_of
from doctrine.league.store import store_to_read
from doctrine.match import play
from doctrine.match.editions import read_edition
from doctrine.match.entry import Entry
from doctrine.match.plan import make_plan
from doctrine.match.replay import REPLAY_OPENING, play_to_replay, write_replay
from doctrine.seats.policy import Policy
from doctrine.seats.seating import Asking, fill_pair_seats, fill_seats, read_seats
from doctrine.sheets.reading import parse_sheet, read_options

Location = str | PathLike[str]
Seat = Location | Mapping[str, Any]

_log = logging.getLogger("doctrine")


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
    rules, seed = load_game(game), _whole("seed", seed)
    games = None if games is None else _whole("games", games)
    chosen = [load_map(rules, name) for name in _names(maps)]
    shared = read_options(rules, _typed(options))
    plan = make_plan(rules, len(seats), seed, chosen, games, shared, read_edition(rules, edition))
    if replay is not None:
        refuse_to_overwrite(
            file_to_write(replay, "match.json"), REPLAY_OPENING, "replay", "match.json"
        )
    read = _read(rules, seats)
    entries = _apart(lambda: fill_seats(plan, read, Asking(), _log.info))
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
    setting = read_setting(game, _names(maps), _typed(options))
    setting = replace(setting, edition=read_edition(setting.game, edition))
    rivals = [second] if isinstance(second, str) or not isinstance(second, Sequence) else second
    sizes = _whole("min_games", min_games), _whole("games", games), len(rivals)
    stopping = Stopping(float(margin), *sizes)
    read = _read(setting.game, [first, *rivals])
    with open_pool(workers, cluster, _log.info) as pool:
        trials = Trials(setting, _whole("seed", seed), pool.play)
        entries = _apart(lambda: fill_pair_seats(setting, read, Asking(), _log.info))
        comparing = Comparing(trials, entries, stopping)
        for _ in comparing.steps():
            pass
    return comparing.result().model_dump()


def league_table(league: Location, *, game: str | None = None) -> list[dict[str, Any]]:
    """Give a row an entrant, overall or in one game. `league` is the league file or its store."""
    table, _ = read_league(Path(league))
    for note in table.notes:
        _log.warning(note)
    return [row.model_dump() for row in rows_of(table, game)]


def league_games(league: Location) -> list[dict[str, Any]]:
    """Give a row for each game that the league's table counts."""
    with store_to_read(find_store(Path(league))) as store:
        return [row.model_dump() for row in game_rows(store)]


def _whole(name: str, number: object) -> int:
    if not isinstance(number, SupportsIndex):
        raise UsageError(f"{name} must be a whole number, not {number!r}.")
    return operator.index(number)


def _names(maps: Sequence[Location]) -> list[str]:
    return [fspath(each) for each in ([maps] if isinstance(maps, str | PathLike) else maps)]


def _typed(options: Mapping[str, object] | None) -> list[str]:
    return [f"{name}={value}" for name, value in (options or {}).items()]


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
