"""The server's heavy work, done in other processes so that it keeps answering."""

import asyncio
import json
import os
import signal
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future
from multiprocessing import resource_tracker
from typing import Any, TypeVar, cast

import loky
import psutil

from doctrine.batch import worker
from doctrine.errors import WorkerError
from doctrine.games import load_game
from doctrine.kit.bundled import FIRST_EDITION
from doctrine.kit.knobs import Value, stored_options
from doctrine.lab.compare import Comparing, Stopping
from doctrine.lab.trials import Trials
from doctrine.match.editions import editions_of
from doctrine.match.entry import Entry
from doctrine.match.opening import open_text
from doctrine.match.pairs import BareEntry, make_setting, plan_of
from doctrine.match.plan import Plan, make_plan
from doctrine.match.record import Record
from doctrine.match.replay import play_to_replay, replay_text
from doctrine.sheets.sheet import Sheet
from doctrine.viewer.filming import film_game
from doctrine.viewer.page import GAMES_BY_DEFAULT, render_page

T = TypeVar("T")
TrialTerms = tuple[Sequence[str], Mapping[str, Value]]  # the names of maps, and options

_ATTEMPTS = 3
_NICENESS = 10
_TRIAL = Stopping(margin=0.05, fewest_games=40, most_games=400)
_TRIAL_SECONDS = 15


class StoredPlan(Record):
    """A plan as the store keeps it."""

    game: str
    seed: int
    seats: int
    maps: list[dict[str, Any]]
    games: int | None
    options: dict[str, Value]
    edition: str = FIRST_EDITION  # release 0.1 stored none

    @classmethod
    def of(cls, plan: Plan) -> "StoredPlan":
        return cls(
            game=plan.game.name,
            seed=plan.seed,
            seats=plan.seats,
            maps=[game_map.document() for game_map in plan.maps],
            games=None if plan.stop_when_decided else plan.games,
            options=stored_options(plan.options),
            edition=plan.edition,
        )

    def plan(self) -> Plan:
        game = load_game(self.game)
        maps = [game.parse_map(document, "a stored map") for document in self.maps]
        options = game.options(**self.options)
        edition = self.edition if self.edition in editions_of(game) else None
        return make_plan(game, self.seats, self.seed, maps, self.games, options, edition)


def play_sealed(stored_plan: str, entries: Sequence[Entry]) -> tuple[str, str]:
    """Give the results and the replay."""
    replay = play_to_replay(StoredPlan.model_validate_json(stored_plan).plan(), entries)
    return replay.results.model_dump_json(), replay_text(replay)


def viewer_page(replay: str, back: tuple[str, str] | None) -> str:
    opened = open_text(replay, "the replay")
    numbers = range(len(opened.replay.games))[-GAMES_BY_DEFAULT:]
    return render_page(opened, [film_game(opened, number) for number in numbers], back=back)


def try_sheet(sheet: Sheet, against: Entry, terms: TrialTerms | None = None) -> tuple[str, str]:
    """Give a comparison, which is valid wherever the time runs out, and its first game's replay."""
    game = load_game(sheet.game)
    names, options = terms or ([], game.pair_options)
    maps = [each for each in map(game.named_map, names) if each]
    setting = make_setting(game, game.options(**options), maps)
    entries = [entry.settled(setting.game) for entry in (Entry("your sheet", sheet), against)]
    trials = Trials(setting, 1, lambda pairs: map(worker.play_pair, pairs))
    comparing, started = Comparing(trials, entries, _TRIAL), time.monotonic()
    for _ in comparing.steps():
        if time.monotonic() - started > _TRIAL_SECONDS:
            break
    own, *rivals = map(BareEntry.of, entries)
    pair = next(trials.pairs(own, rivals, "compare", 1))
    replay = play_to_replay(plan_of(pair.setting, pair.map_text, pair.seed), entries)
    return json.dumps(comparing.result().model_dump()), replay_text(replay)


def _start_worker(server: int) -> None:
    worker.follow(server)
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)


def _submit(executor: Any, job: Callable[..., T], arguments: Sequence[object]) -> Future[T]:
    """A worker that starts now inherits the mask, so Ctrl-C cannot break into its imports."""
    if sys.platform == "win32":  # it has no masks
        return cast(Future[T], executor.submit(job, *arguments))
    resource_tracker.ensure_running()  # its start would clear the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        task: Future[T] = executor.submit(job, *arguments)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    return task


async def _result_of(task: Future[T]) -> T:
    """Never cancel the task itself, since loky fails on such a one when it shuts down."""
    waiting = asyncio.wrap_future(task)
    waiting.add_done_callback(lambda done: done.cancelled() or done.exception())
    return await asyncio.shield(waiting)


class Workers:
    """A few processes for one kind of work, started again if they die."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._executor: Any = None
        self._places = asyncio.Semaphore(count)  # so that a lost worker takes few jobs with it
        self.load = 0

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        self.load += 1
        try:
            async with self._places:
                return await self._persist(job, arguments)
        finally:
            self.load -= 1

    async def _persist(self, job: Callable[..., T], arguments: Sequence[object]) -> T:
        for _ in range(_ATTEMPTS):
            executor = self._executor = self._executor or loky.ProcessPoolExecutor(
                self._count, initializer=_start_worker, initargs=(os.getpid(),)
            )
            try:
                task = await asyncio.to_thread(_submit, executor, job, arguments)
                result: T = await _result_of(task)
            except BrokenExecutor:
                self._executor = None if self._executor is executor else self._executor
            else:
                return result
        raise WorkerError("The server's workers keep dying. It may be short of memory.")

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
