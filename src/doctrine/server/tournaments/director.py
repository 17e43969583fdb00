"""Keeps tournaments going: it closes rounds on time, has them played, and knows how each stands."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from doctrine.server.jobs import Workers
from doctrine.server.tournaments.records import Plan, Status
from doctrine.server.tournaments.rounds import ClosedRound, Cores, time_a_game
from doctrine.server.tournaments.store import Store

T = TypeVar("T")

_TICK_SECONDS = 0.5
_RETRY_SECONDS = 15
_ROUNDS_AT_ONCE = 2


class Director:
    """Its statuses come from memory, so that a page never waits for a round's writes."""

    def __init__(self, store: Store, cores: Cores, tell: Callable[[str], None]) -> None:
        self.store, self._cores, self._tell = store, cores, tell
        self._players = [Workers(1) for _ in range(_ROUNDS_AT_ONCE)]
        self._timers = Workers(1)
        self._playing: dict[int, asyncio.Task[None]] = {}
        self._statuses: dict[int, Status] = {}
        self._changes = Counter[int]()  # so that a slow read never replaces a later state

    async def status(self, tournament: int) -> Status:
        return self._statuses.get(tournament) or await self._read(tournament)

    async def _read(self, tournament: int) -> Status:
        seen = self._changes[tournament]
        status = await asyncio.to_thread(self.store.status, tournament)
        if seen == self._changes[tournament]:
            self._statuses[tournament] = status
        return status

    async def change(self, tournament: int, write: Callable[[Store], T]) -> T:
        written = await asyncio.to_thread(write, self.store)
        self._forget(tournament)
        return written

    def _forget(self, tournament: int) -> None:
        self._changes[tournament] += 1
        self._statuses.pop(tournament, None)

    async def time_a_game(self, plan: Plan) -> float:
        return await self._timers.run(time_a_game, plan, self._cores)

    async def run(self) -> None:
        """Play whatever the store says is closed, which also covers a restart."""
        try:
            while True:
                try:
                    await self._tick()
                except Exception as error:  # such as a full disk, which may pass
                    self._tell(f"error: {error}")
                    await asyncio.sleep(_RETRY_SECONDS)
                await asyncio.sleep(_TICK_SECONDS)
        finally:
            for task in self._playing.values():
                task.cancel()
            for workers in (*self._players, self._timers):
                workers.close()

    async def _tick(self) -> None:
        self._playing = {each: task for each, task in self._playing.items() if not task.done()}
        for tournament in await asyncio.to_thread(self.store.close_due):
            self._forget(tournament)
        for tournament, number in await asyncio.to_thread(self.store.playing):
            if tournament not in self._playing:
                self._playing[tournament] = asyncio.create_task(self._play(tournament, number))
            await self._read(tournament)

    async def _play(self, tournament: int, number: int) -> None:
        closed = ClosedRound(self.store.path, tournament, number)
        try:
            await min(self._players, key=lambda each: each.load).run(closed.play, self._cores)
            self._forget(tournament)
            self._tell(f"round {number} of tournament {tournament} is over")
        except Exception as error:
            self._tell(f"round {number} of tournament {tournament} has stopped: {error}")
            told = "Play has stopped. The server keeps trying, and its log tells the host why."
            with suppress(Exception):
                await self.change(tournament, lambda store: store.note_error(tournament, told))
            await asyncio.sleep(_RETRY_SECONDS)
