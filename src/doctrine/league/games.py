"""A store's single games: as rows, and played again as replays."""

import json
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from doctrine.errors import LeagueError, UsageError
from doctrine.league.roster import Meeting
from doctrine.league.standings import Standings
from doctrine.league.store import Store, StoredGame
from doctrine.match.entry import is_mock
from doctrine.match.pairs import StoredSetting, plan_of
from doctrine.match.record import Record
from doctrine.match.replay import Replay, play_to_replay

GAMES_BY_DEFAULT = 8  # that a report films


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
    return _rows(store.games(), store.roster().all_meetings(), everything)


def game_rows_of(store: Store, name: str) -> Iterator[GameRow]:
    """List one entrant's games, rival by rival."""
    meetings = [m for m in store.roster().all_meetings() if name in (e.name for e in m.entrants)]
    return _rows((game for each in meetings for game in store.games_of(each)), meetings, False)


def _rows(games: Iterable[StoredGame], known: list[Meeting], everything: bool) -> Iterator[GameRow]:
    meetings = {meeting.key: meeting for meeting in known}
    for stored in games:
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


def telling_games(table: Standings, rows: Iterable[GameRow]) -> list[GameRow]:
    """Choose each entrant's first win over the strongest rival that it beat, leaders first."""
    ratings = {g: {row.name: row.rating for row in each.rows} for g, each in table.by_game.items()}
    best: dict[tuple[str, str], tuple[float, GameRow]] = {}
    for row in rows:
        if row.winner is not None:
            loser = row.second if row.winner == row.first else row.first
            rating = ratings[row.game].get(loser, -1e9)
            if (row.game, row.winner) not in best or rating > best[row.game, row.winner][0]:
                best[row.game, row.winner] = rating, row
    by_game = [[best[g, name][1] for name in ratings[g] if (g, name) in best] for g in ratings]
    return [row for tier in zip_longest(*by_game) for row in tier if row][:GAMES_BY_DEFAULT]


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
