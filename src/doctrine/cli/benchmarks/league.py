"""Measures what a league adds to its games: scaling, overhead, memory and the table."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from pydantic import BaseModel, Field

from doctrine.batch.pool import Pool, open_pool
from doctrine.batch.worker import play_pair
from doctrine.games import load_game
from doctrine.kit.knobs import describe
from doctrine.kit.sim.random import Random
from doctrine.league.league import League, load_league
from doctrine.league.running import Run
from doctrine.league.store import Scheduled, store_to_write
from doctrine.match.pairs import Pair

_REPEATS = 3
_SECONDS_A_RUN = 6
_SHORT_ROUNDS = 10  # memory is measured on short games, which come the fastest
_TABLE_MODELS, _TABLE_SAMPLES, _TABLE_PAIRS = 10, 5, 43  # just over 100,000 games


class LeagueReport(BaseModel):
    games: int = Field(description="games in each timed run")
    scaling_percent: float = Field(description="two workers, as % of two separate processes")
    overhead_percent: float = Field(description="CPU that the harness adds to the games, %")
    mb_at_1000_games: float = Field(description="MB after 1,000 short games, workers included")
    mb_at_10000_games: float = Field(description="MB after 10,000")
    table_games: int = Field(description="games in the store for the table")
    table_seconds: float = Field(description="seconds for `league table`, start-up included")


def measure_league(game: str, tell: Callable[[str], None]) -> LeagueReport:
    with TemporaryDirectory() as scratch, open_pool(2) as pool:
        folder = Path(scratch)
        tell(f"{game}: timing two workers against two separate processes")
        pairs, scaling, overhead = _time_workers(folder, game, pool)
        tell(f"{game}: playing 11,000 short games")
        memory = [_memory(folder, game, pool, games) for games in (1_000, 10_000)]
        tell(f"{game}: filling a store with made-up results")
        table_games, table_seconds = _time_table(folder, game)
    return LeagueReport(
        games=2 * pairs,
        scaling_percent=round(100 * scaling, 1),
        overhead_percent=round(100 * overhead, 1),
        mb_at_1000_games=memory[0],
        mb_at_10000_games=memory[1],
        table_games=table_games,
        table_seconds=round(table_seconds, 2),
    )


def _league_file(folder: Path, name: str, game: str, pairs: int, more: str = "") -> Path:
    path = folder / f"{name}.toml"
    entrants = "" if "entrants" in more else 'entrants = [{name = "twin", seat = "standard"}]'
    path.write_text(f'games = ["{game}"]\npairs = {pairs}\n{entrants}\n{more}', encoding="utf-8")
    return path


def _run(league: League, pool: Pool) -> None:
    with store_to_write(league.store) as store:
        Run(league, store, pool, print, lambda *_: nullcontext(lambda _: None)).complete()


def _family() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children()]


def _time_workers(folder: Path, game: str, pool: Pool) -> tuple[int, float, float]:
    """Alternate the two ways on the same pairs, both warm, and take the medians."""
    warm_up = 24
    _run(load_league(_league_file(folder, "warm", game, warm_up)), pool)
    pairs = 2 * max(12, round(_SECONDS_A_RUN * warm_up / pool.game_seconds))
    scalings, overheads = [], []
    for repeat in range(_REPEATS):
        path = _league_file(folder, f"timed-{repeat}", game, pairs)
        apart, league = _time_apart(path), load_league(path)
        before = sum(sum(p.cpu_times()[:2]) for p in _family()), pool.game_seconds
        started = time.perf_counter()
        _run(league, pool)
        scalings.append(apart / (time.perf_counter() - started))
        spent = sum(sum(p.cpu_times()[:2]) for p in _family()) - before[0]
        overheads.append(spent / (pool.game_seconds - before[1]) - 1)
    return pairs, median(scalings), median(overheads)


def _time_apart(path: Path) -> float:
    """Give the mean time of two processes that each play half, so that neither waits."""
    command = [sys.executable, "-P", "-m", "doctrine.cli.benchmarks.league", str(path)]
    halves = [subprocess.Popen([*command, half], stdout=subprocess.PIPE) for half in "01"]
    return sum(float(half.communicate()[0]) for half in halves) / 2


def _pairs_of(league: League) -> list[Pair]:
    meeting = league.roster.all_meetings()[0]
    sheet = next(iter(league.contents.sheets.values()))
    both = [sheet.bare()] * 2
    places = (meeting.map_and_seed(league.roster.seed, n) for n in range(league.roster.pairs))
    setting, maps = meeting.division.setting, league.contents.maps
    return [Pair(setting, maps[key], seed, both[0], both[1]) for key, seed in places]


def _play_half(path: Path, half: int) -> None:
    pairs = _pairs_of(load_league(path))[half::2]
    play_pair(pairs[0])
    started = time.perf_counter()
    for pair in pairs:
        play_pair(pair)
    print(time.perf_counter() - started)


def _memory(folder: Path, game: str, pool: Pool, games: int) -> float:
    can_be_cut = "round_limit" in describe(load_game(game).options)
    options = f"options = {{round_limit = {_SHORT_ROUNDS}}}" if can_be_cut else ""
    _run(load_league(_league_file(folder, f"memory-{games}", game, games // 2, options)), pool)
    return round(sum(process.memory_info().rss for process in _family()) / 2**20, 1)


def _time_table(folder: Path, game: str) -> tuple[int, float]:
    """Playing so many would take hours, so one real pair is stored again with other winners."""
    models = json.dumps([f"ollama:made-up-{n}" for n in range(_TABLE_MODELS)])
    more = f"entrants = {models}\nsamples = {_TABLE_SAMPLES}"
    path = _league_file(folder, "table", game, _TABLE_PAIRS, more)
    league, random = load_league(path), Random(1)
    roster, contents = league.roster, league.contents
    real = play_pair(_pairs_of(league)[0])
    there, back = (
        [leg.model_copy(update={"winner": winner}) for winner in (0, 1)] for leg in real.games
    )
    results = [real._replace(games=games) for games in product(there, back)]
    sheets = dict.fromkeys(contents.inquiries, next(iter(contents.sheets.values())))
    with store_to_write(league.store) as store:
        store.begin_run(roster, contents.maps, contents.sheets | sheets)
        store.add_pairs(
            (Scheduled(meeting, n, *meeting.map_and_seed(roster.seed, n)), results[random.below(4)])
            for n in range(roster.pairs)
            for meeting in roster.all_meetings()
        )
        games = store.count_games()
    started = time.perf_counter()
    command = [sys.executable, "-P", "-m", "doctrine", "league", "table", str(path)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return games, time.perf_counter() - started


if __name__ == "__main__":
    _play_half(Path(sys.argv[1]), int(sys.argv[2]))
