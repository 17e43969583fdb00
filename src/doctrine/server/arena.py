"""Sealed matches from their last sheet to their replay, and the work that pages ask for."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import loky
from starlette.exceptions import HTTPException

from doctrine.match.entry import Entry
from doctrine.server import jobs
from doctrine.server.once import Once
from doctrine.server.refusals import busy, conflict
from doctrine.server.store import MatchStatus, Store
from doctrine.sheets.sheet import Sheet

T = TypeVar("T")

_TICK_SECONDS = 0.5
_PAGES_KEPT = 20
_TRIALS_KEPT = 50
_MOST_TRIALS = 4
_MOST_PAGES = 100


class Arena:
    """Plays the store's sealed matches, and runs trials and draws pages on workers."""

    def __init__(self, store: Store, most_open: int, tell: Callable[[str], None]) -> None:
        self.store, self.most_open, self.tell = store, most_open, tell
        # Three kinds of work, so that none waits behind another.
        self._players = jobs.Workers(loky.cpu_count())
        self._painters = jobs.Workers(1)
        # A trial never queues. On a busy server, it plays fewer games in its time.
        self._testers = [jobs.Workers(1) for _ in range(_MOST_TRIALS)]
        self._playing: dict[int, asyncio.Task[None]] = {}
        self._ends: defaultdict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self._news = asyncio.Event()
        self.texts = Once[str](_PAGES_KEPT)  # pages of games, and replays that were made again
        self.trials: dict[str, str] = {}  # replays of drafts, so they are neither listed nor stored

    def wake(self) -> None:
        self._news.set()

    async def run(self) -> None:
        """Play whatever the store says is sealed, which also covers a restart."""
        await asyncio.to_thread(self.store.retry_failed)
        try:
            while True:
                self._news.clear()
                self._playing = {m: task for m, task in self._playing.items() if not task.done()}
                try:
                    for match in await asyncio.to_thread(self.store.sealed_matches):
                        if match not in self._playing:
                            self._playing[match] = asyncio.create_task(self._play(match))
                except Exception as error:  # such as a full disk, which may pass
                    self.tell(f"error: {error}")
                    await asyncio.sleep(10 * _TICK_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), _TICK_SECONDS)
        finally:
            for task in self._playing.values():
                task.cancel()
            for workers in (self._players, *self._testers, self._painters):
                workers.close()

    async def _play(self, match: int) -> None:
        try:
            stored_plan, entries = await asyncio.to_thread(self.store.entries, match)
            results, replay = await self._players.run(jobs.play_sealed, stored_plan, entries)
            await asyncio.to_thread(self.store.finish, match, results, replay)
            self.tell(f"match {match} is finished")
        except Exception as error:
            self.tell(f"match {match} could not be played: {error!r}")
            reason = "It could not be played. The server tries again when it is restarted."
            await asyncio.to_thread(self.store.fail, match, reason)
        self._ends.pop(match, asyncio.Event()).set()

    async def status(self, match: int, wait: float = 0) -> MatchStatus:
        """Hold the answer until the match has ended, for `wait` seconds at most."""
        found = await asyncio.to_thread(self.store.statuses, match, 1)
        if not found or found[0].id != match:
            raise HTTPException(404, f"There is no match {match}.")
        if wait == 0 or found[0].state not in ("waiting", "playing"):
            return found[0]
        ended = self._ends[match]
        if (await self.status(match)).state in ("waiting", "playing"):  # it may just have ended
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), wait)
        return await self.status(match)

    async def replay(self, match: int) -> str:
        if (replay := await asyncio.to_thread(self.store.replay, match)) is None:
            status = await self.status(match)
            why = (
                "It is waiting for its sheets."
                if status.state == "waiting"
                else "It is being played."
            )
            raise conflict(f"Match {match} has no replay yet. {status.error or why}")
        return replay

    async def draw(self, job: Callable[..., T], *arguments: object) -> T:
        """Do, on a worker, a short job that a page or its host waits for."""
        if self._painters.load >= _MOST_PAGES:
            raise busy("Too many pages are being drawn.")
        return await self._painters.run(job, *arguments)

    async def page(self, key: str, replay: str, back: tuple[str, str] | None = None) -> str:
        return await self.texts.get(key, lambda: self.draw(jobs.viewer_page, replay, back))

    async def try_sheet(
        self, sheet: Sheet, against: Entry, terms: jobs.TrialTerms | None
    ) -> tuple[str, str]:
        """Give a comparison, and the key of a game to watch."""
        if (tester := next((each for each in self._testers if not each.load), None)) is None:
            raise busy("Too many sheets are being tried.")
        comparison, replay = await tester.run(jobs.try_sheet, sheet, against, terms)
        self.trials[key := secrets.token_urlsafe(16)] = replay
        if len(self.trials) > _TRIALS_KEPT:
            del self.trials[next(iter(self.trials))]
        return comparison, key
