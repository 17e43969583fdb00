"""Gets one reply: from the run's ledger, or else the cache, or else the model."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from doctrine.errors import FileError
from doctrine.match.record import key_of
from doctrine.seats import cache
from doctrine.seats.providers.claude_thinking import thinks_only_if_told
from doctrine.seats.retrying import Retrier
from doctrine.seats.rung import Rung
from doctrine.seats.sending import Query, Reply
from doctrine.seats.spending import Purse, most_cost

CacheUse = Literal["use", "renew", "leave"]  # to renew is to write without reading


class Ledger(Protocol):
    """Where a run that can be resumed keeps each reply, the moment that it comes."""

    def reply(self, key: str, /) -> str | None: ...
    def add_reply(self, key: str, inquiry: str, document: str, cost: float | None, /) -> None: ...
    def spent(self) -> float: ...


def was_unthinking_in_0_1(rung: Rung) -> bool:
    """Release 0.1 sent these models an effort, but did not switch their thinking on."""
    is_claude = rung.model.startswith("anthropic:")
    return is_claude and rung.effort is not None and thinks_only_if_told(rung.model_id)


@dataclass(frozen=True)
class Caller:
    """Makes the calls of one inquiry, whose key in the ledger is `key`."""

    key: str
    cache_use: CacheUse
    ledger: Ledger | None
    purse: Purse
    retrier: Retrier
    seconds: float  # for each call that is given no deadline
    tell: Callable[[str], None]
    narrate: Callable[[str], None]

    async def call(self, query: Query, deadline: float | None) -> tuple[Reply, bool]:
        """Give a reply and whether it was had before. Raise CallError or ProviderError."""
        key = key_of(self.key, query.turns, *(() if query.structured else ("unstructured",)))
        while self.ledger is not None and (stored := self.ledger.reply(key)) is not None:
            earlier = Reply.model_validate_json(stored)
            if not earlier.is_spoilt(query.rung.max_tokens):
                return earlier, True
            key = key_of(key)  # the server may have been mended since
        if self.cache_use == "use" and (reply := cache.recall(query)):
            self.narrate(f"cache hit for {query.rung.model} (--fresh asks again)")
            if reply.settings is None and was_unthinking_in_0_1(query.rung):
                self.tell("warning: release 0.1 asked for this reply, with thinking off")
            self._enter(key, query, reply)
            return reply, True
        async with self.purse.hold(most_cost(query) or 0.0):
            self.narrate(f"asking {query.rung.model}")
            deadline = deadline or time.monotonic() + self.seconds
            reply = await self.retrier.persist(query, deadline, self.tell)
            self._remember(query, reply)
            self._enter(key, query, reply)
        return reply, False

    def _remember(self, query: Query, reply: Reply) -> None:
        try:
            if self.cache_use != "leave":
                cache.remember(query, reply)
        except FileError as error:
            self.tell(f"the reply could not be cached: {error}")

    def _enter(self, key: str, query: Query, reply: Reply) -> None:
        """If a server counts no tokens, the spend limit holds only by assuming the most."""
        if self.ledger is not None:
            cost = query.rung.cost(reply)
            charged = most_cost(query) if cost is None else cost
            self.ledger.add_reply(key, self.key, reply.model_dump_json(), charged)
