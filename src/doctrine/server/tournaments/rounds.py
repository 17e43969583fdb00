"""A round as a league. All of this runs in workers, so that the server keeps answering."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from doctrine.batch.pool import Pool, open_pool
from doctrine.batch.worker import play_here
from doctrine.errors import WorkerError
from doctrine.games import load_game
from doctrine.kit.game import STANDARD
from doctrine.league.evidence import gather
from doctrine.league.explaining import Explaining
from doctrine.league.games import GameRow, game_rows, game_rows_of, replay_game, telling_games
from doctrine.league.playing import play_owed
from doctrine.league.roster import Division, Roster, StoredEntrant, StoredEntry, fixed_slot
from doctrine.league.standings import standings
from doctrine.league.store import SharedStore
from doctrine.match.entry import Entry
from doctrine.match.pairs import BareEntry, Pair
from doctrine.match.record import key_of
from doctrine.match.replay import Replay, replay_text
from doctrine.seats.local import local_entry, shipped_names
from doctrine.server.database import KIND, ServerFile
from doctrine.server.tournaments.briefs import field_report, own_report
from doctrine.server.tournaments.records import PAIRS_TOLD, Lineup, Plan, Round, Seal
from doctrine.server.tournaments.store import Store
from doctrine.sheets.sheet import make_sheet

_TIMING_PAIRS, _TIMING_SECONDS = 12, 3
_SETTLED_SECONDS = 20  # of play, after which a round's own pace replaces the estimate


class _EndedError(Exception):
    """The host has ended the tournament in the middle of this round."""


@dataclass(frozen=True)
class Cores:
    """Where rounds are played."""

    workers: int | None = None
    cluster: str | None = None


def time_a_game(plan: Plan, cores: Cores) -> float:
    """Play shipped sheets for a moment, and give the seconds a game with all workers busy."""
    game, maps = load_game(plan.setting.game), plan.map_texts
    entries = [local_entry(game, name).settled(game) for name in shipped_names(game)]
    sheets = [BareEntry.of(each) for each in entries if each.chassis == STANDARD]
    pairs = (
        Pair(
            plan.setting,
            maps[5 * n % len(maps)],
            n,
            sheets[n % len(sheets)],
            sheets[~n % len(sheets)],
        )
        for n in range(_TIMING_PAIRS)
    )
    seconds: list[float] = []
    for played in play_here(pairs):
        seconds.append(played.seconds)
        if sum(seconds) > _TIMING_SECONDS:
            break
    with open_pool(cores.workers, cores.cluster) as pool:
        return fmean(seconds) / 2 / pool.workers


@dataclass(frozen=True)
class ClosedRound:
    """Names one round in the server's file, so that a worker can find it."""

    path: Path
    tournament: int
    number: int

    @property
    def _store(self) -> Store:
        return Store(ServerFile(self.path))

    @contextmanager
    def _league(self) -> Iterator[tuple[SharedStore, dict[str, str], dict[str, StoredEntry]]]:
        """Give the round's games, and its maps and sheets by their keys."""
        outline, plan, lineup = self._store.inputs(self.tournament, self.number)
        anchor = StoredEntry.of(Entry(STANDARD, make_sheet(load_game(outline.game), {})))
        named = {STANDARD: anchor} | {each.name: each.entry for each in lineup.submissions}
        maps, sheets, entrants = {key_of(text): text for text in plan.map_texts}, {}, []
        for name, entry in named.items():
            sheets[key := key_of(self.tournament, self.number, name)] = entry
            slot = fixed_slot(key, entry.entry(name), len(maps))
            entrants.append(StoredEntrant(name=name, slots=[slot]))
        division = Division(
            setting=plan.setting, maps=list(maps), entrants=entrants, pairs=outline.pairs
        )
        roster = Roster(
            name=outline.name,
            seed=lineup.seed,
            pairs=outline.pairs,
            opponents=None,
            exploit=0,
            divisions=[division],
            warnings=[],
        )
        with KIND.connected(self.path) as db:
            yield SharedStore(db, self.path, roster), maps, sheets

    def play(self, cores: Cores) -> None:
        """Play what the store lacks, and publish the round."""
        with (
            suppress(_EndedError),
            self._league() as (games, maps, sheets),
            open_pool(cores.workers, cores.cluster) as pool,
        ):
            setting = games.roster().divisions[0].setting
            if not setting.is_installed(load_game(setting.game)):
                raise WorkerError(
                    f"It began with another version of {setting.game}. Install the release that "
                    "created the tournament, or end it."
                )
            games.add_inputs(maps, sheets)
            play_owed(games.roster(), maps, sheets, games, pool, self._progress)
            self._publish(games, sheets, pool)

    @contextmanager
    def _progress(self, _noun: str, owed: int) -> Iterator[Callable[[int], None]]:
        store, started, done = self._store, time.monotonic(), 0
        before = store.status(self.tournament).games - owed

        def advance(count: int) -> None:
            nonlocal done
            done, seconds = done + count, time.monotonic() - started
            pace = seconds / done if seconds > _SETTLED_SECONDS else None
            if not store.note_progress(self.tournament, before + done, pace):
                raise _EndedError

        yield advance

    def _publish(self, games: SharedStore, sheets: dict[str, StoredEntry], pool: Pool) -> None:
        outline, _, lineup = self._store.inputs(self.tournament, self.number)
        results, own = self._results(games, sheets, lineup), {}
        for each in lineup.submissions:
            explaining = Explaining.read(games, outline.game, each.name, PAIRS_TOLD)
            explaining.play_again(pool.play)
            report = explaining.tally.report()
            own[each.entrant] = own_report(load_game(outline.game), results, each.name, report)
        self._store.finish(self.tournament, results, field_report(results), own)

    def _results(self, games: SharedStore, sheets: dict[str, StoredEntry], lineup: Lineup) -> Round:
        roster = games.roster()
        [game], [division] = roster.games, roster.divisions
        table = standings(roster, {game: gather(games, roster, game, sheets)}, [])
        rates = {(m.first, m.second): m.win_rate for m in table.by_game[game].matchups}
        return Round(
            number=self.number,
            rows=table.rows,
            sheets={each.name: sheets[each.slots[0].key].sheet for each in division.entrants},
            seals={
                each.name: Seal(
                    **each.model_dump(include={"receipt", "salt", "sent_for"}),
                    chassis=each.entry.chassis,
                )
                for each in lineup.submissions
            },
            kept=[each.name for each in lineup.submissions if each.sent_for < self.number],
            absent=lineup.absent,
            win_rates=[[rates.get((a.name, b.name)) for b in table.rows] for a in table.rows],
            highlights=telling_games(table, game_rows(games)),
            notes=[f"{', '.join(group)} play alike." for group in table.by_game[game].alike],
        )

    def games_of(self, name: str) -> list[GameRow]:
        with self._league() as (games, _, _):
            return list(game_rows_of(games, name))

    def replay(self, game_id: int) -> Replay | None:
        """Give None for a game that is not this round's."""
        with self._league() as (games, _, sheets):
            stored = games.game(game_id)
            return replay_game(games, game_id) if stored and stored.first_sheet in sheets else None

    def replay_text(self, game_id: int) -> str | None:
        replay = self.replay(game_id)
        return None if replay is None else replay_text(replay)
