"""Makes a thing once however many ask for it, and keeps the latest few."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Once(Generic[T]):
    """A failure is not kept, so the next to ask tries again."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._made: dict[Hashable, asyncio.Future[T]] = {}

    async def get(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        making = self._made.pop(key, None)
        if making is None:
            making = asyncio.ensure_future(make())
            making.add_done_callback(lambda done: self._drop_if_failed(key, done))
        self._made[key] = making
        if len(self._made) > self._most:
            del self._made[next(iter(self._made))]
        return await asyncio.shield(making)

    def _drop_if_failed(self, key: Hashable, done: asyncio.Future[T]) -> None:
        if (done.cancelled() or done.exception()) and self._made.get(key) is done:
            del self._made[key]
