"""Adds up what calls cost, and keeps those of a run within a limit on spend."""

import asyncio
import json
import math
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from doctrine.match.entry import Call
from doctrine.seats.providers.troubles import CallError, Trouble
from doctrine.seats.sending import Query

_TOKENS = ("input_tokens", "output_tokens", "cached_tokens", "reasoning_tokens")
_FRAMING_TOKENS = 1000  # what a provider may add round the messages and the schema


def spending(calls: Sequence[Call]) -> dict[str, Any]:
    """Add up tokens and cost. The cost is None if a call has none."""
    costs = [call.cost for call in calls if call.cost is not None]
    return {
        **{kind: sum(getattr(call, kind) for call in calls) for kind in _TOKENS},
        "cost": round(math.fsum(costs), 6) if len(costs) == len(calls) else None,
    }


def most_cost(query: Query) -> float | None:
    """Bound a call's cost. No token is shorter than a byte."""
    rung = query.rung
    if rung.is_mock or rung.prices is None:
        return 0.0 if rung.is_mock else None
    sent = len("".join([*query.turns, json.dumps(query.schema())]).encode())
    return rung.prices.of(sent + _FRAMING_TOKENS, rung.max_tokens)


class Purse:
    """Lets a call start only if the limit would hold even at its dearest."""

    def __init__(self, spent: Callable[[], float], limit: float | None) -> None:
        self._spent = spent
        self._limit = math.inf if limit is None else limit
        self._held: list[float] = []
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def hold(self, amount: float) -> AsyncIterator[None]:
        async with self._changed:
            while amount and self._spent() + sum(self._held) + amount > self._limit:
                if not self._held:
                    raise CallError(
                        Trouble.QUOTA,
                        f"${self._spent():.2f} is spent and a call may cost ${amount:.2f}, which "
                        f"would pass the spend_limit of ${self._limit:g}. Raise that, or lower "
                        "max_tokens",
                    )
                await self._changed.wait()
            self._held.append(amount)
        try:
            yield
        finally:
            self._held.remove(amount)
            async with self._changed:
                self._changed.notify_all()
