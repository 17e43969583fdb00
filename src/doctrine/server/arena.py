"""Sealed matches from their last sheet to their replay, and the work that pages ask for."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import loky
from starlette.exceptions import HTTPException

from doctrine.match.entry import Entry
from doctrine.server import jobs
from doctrine.server.store import MatchStatus, Store
from doctrine.sheets.sheet import Sheet

_TICK_SECONDS = 0.5
_PAGES_KEPT = 20
_TRIALS_KEPT = 50
_MOST_TRIALS = 4
_MOST_PAGES = 100


def busy(what: str) -> HTTPException:
    return HTTPException(503, f"{what} Try again soon.", {"Retry-After": "5"})


def _keep(kept: dict[str, Any], key: str, value: object, most: int) -> None:
    kept[key] = value
    if len(kept) > most:
        del kept[next(iter(kept))]


class Arena:
    """Plays the store's sealed matches, and runs trials and draws pages on workers."""

    def __init__(self, store: Store, most_open: int, tell: Callable[[str], None]) -> None:
        self.store, self.most_open, self.tell = store, most_open, tell
        # Three kinds of work, so that none waits behind another.
        self._players = jobs.Workers(loky.cpu_count())
        self._testers, self._painters = jobs.Workers(2), jobs.Workers(1)
        self._playing: dict[int, asyncio.Task[None]] = {}
        self._ends: defaultdict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self._news = asyncio.Event()
        self._pages: dict[str, asyncio.Task[str]] = {}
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
            for task in [*self._playing.values(), *self._pages.values()]:
                task.cancel()
            for workers in (self._players, self._testers, self._painters):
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
            state = (await self.status(match)).state
            raise HTTPException(409, f"Match {match} has no replay yet: its state is {state}.")
        return replay

    async def page(self, key: str, replay: str) -> str:
        """Draw each page once, however many ask for it."""
        task = self._pages.get(key)
        if task is None or (task.done() and task.exception()):
            if self._painters.load >= _MOST_PAGES:
                raise busy("Too many pages are being drawn.")
            task = asyncio.create_task(self._painters.run(jobs.viewer_page, replay))
            _keep(self._pages, key, task, _PAGES_KEPT)
        return await asyncio.shield(task)

    async def try_sheet(self, sheet: Sheet, against: Entry) -> tuple[str, str]:
        """Give a comparison, and the key of a game to watch."""
        if self._testers.load >= _MOST_TRIALS:
            raise busy("Too many sheets are being tried.")
        comparison, replay = await self._testers.run(jobs.try_sheet, sheet, against)
        key = secrets.token_urlsafe(16)
        _keep(self.trials, key, replay, _TRIALS_KEPT)
        return comparison, key
