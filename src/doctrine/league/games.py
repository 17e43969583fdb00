"""A store's single games: as rows, and played again as replays."""

import json
from collections.abc import Iterator

from doctrine.errors import LeagueError, UsageError
from doctrine.league.store import Store, StoredGame
from doctrine.match.entry import is_mock
from doctrine.match.pairs import StoredSetting, plan_of
from doctrine.match.record import Record
from doctrine.match.replay import Replay, play_to_replay


class GameRow(Record):
    """`first` has seat 0. A sample is None for a sheet that no model was asked for."""

    id: int
    game: str
    map: str
    seed: int
    first: str
    first_sample: int | None
    second: str
    second_sample: int | None
    winner: str | None
    first_points: int
    second_points: int
    rounds: int
    end_reason: str
    faults: int


def game_rows(store: Store, everything: bool = False) -> Iterator[GameRow]:
    """List the games that the table counts, or also those of earlier sheets, seeds and versions."""
    roster = store.roster()
    meetings = {meeting.key: meeting for meeting in roster.all_meetings()}
    for stored in store.games():
        meeting = meetings.get(stored.meeting)
        if not everything and (meeting is None or stored.pair >= meeting.pairs):
            continue
        names, samples = [stored.first_name, stored.second_name], [0, 0]
        if meeting is not None:
            names, samples = [e.name for e in meeting.entrants], [s.sample for s in meeting.slots]
        points, first, second = (
            (stored.first_points, stored.second_points),
            stored.leg,
            1 - stored.leg,
        )
        yield GameRow(
            id=stored.id,
            game=json.loads(stored.setting)["game"],
            map=stored.map_name,
            seed=stored.seed,
            first=names[first],
            first_sample=samples[first] or None,
            second=names[second],
            second_sample=samples[second] or None,
            winner={1.0: names[0], 0.0: names[1]}.get(stored.score),
            first_points=points[first],
            second_points=points[second],
            rounds=stored.rounds,
            end_reason=stored.end_reason,
            faults=stored.faults,
        )


def mock_entrants(store: Store) -> set[str]:
    roster = store.roster()
    sheets = store.sheets_of(roster)
    return {
        entrant.name
        for division in roster.divisions
        for entrant in division.entrants
        for slot in entrant.slots
        if slot.key in sheets and any(is_mock(call.asked) for call in sheets[slot.key].calls)
    }


def find_game(store: Store, game_id: int) -> StoredGame:
    if (stored := store.game(game_id)) is None:
        raise UsageError(
            f"{store.path} has no game {game_id}; its games go from 1 to {store.count_games()}. "
            "`doctrine league games` lists them."
        )
    return stored


def replay_game(store: Store, game_id: int) -> Replay:
    """A game is a pure function of what the store holds, and its hash shows that it is the same."""
    stored = find_game(store, game_id)
    setting = StoredSetting.model_validate_json(stored.setting)
    sheets = store.sheets([stored.first_sheet, stored.second_sheet])
    entries = [
        sheets[stored.first_sheet].entry(stored.first_name),
        sheets[stored.second_sheet].entry(stored.second_name),
    ]
    try:
        plan = plan_of(setting, store.map_text(stored.map), stored.seed)
        replay = play_to_replay(plan, entries[:: -1 if stored.leg else 1])
        if replay.results.games[0].hash == stored.hash:
            return replay
    except ValueError:  # its knobs or options are not this release's
        pass
    raise played_differently(stored)


def played_differently(stored: StoredGame) -> LeagueError:
    setting = StoredSetting.model_validate_json(stored.setting)
    return LeagueError(
        f"Game {stored.id} was played by {setting.game} rules {setting.rules_version} and chassis "
        f"{setting.chassis_version}, and this release plays it differently. Install the release "
        "that ran the league, or run the league again."
    )
