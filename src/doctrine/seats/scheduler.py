"""The one scheduler of model calls. A match, the lab and a league differ only in their terms."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from doctrine.errors import DoctrineError, UsageError
from doctrine.seats.calling import Caller, Ledger
from doctrine.seats.interview import Inquiry, Interview, Outcome
from doctrine.seats.retrying import Retrier, StoppedError
from doctrine.seats.spending import Purse

LONGEST_DEADLINE = 86_400
_HEARTBEAT = 15.0

# Takes each outcome as it comes, with its inquiry's number. A DoctrineError from it ends the run.
Keeper = Callable[[int, Outcome], None]


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The limits under which a batch of models is asked."""

    deadline: float
    is_deadline_per_call: bool = False  # or else one for all the inquiries
    concurrent_calls: int | None = None  # None asks all at once
    spend_limit: float | None = None  # for all that the ledger holds
    ledger: Ledger | None = None
    grace: float | None = None  # seconds for calls under way once the run ends; None waits
    narrates: bool = False  # tells of every call, for want of a progress line


def ask_all(
    inquiries: Sequence[Inquiry], terms: Terms, keep: Keeper, tell: Callable[[str], None]
) -> None:
    """Ask in the order given. After a fatal error or a first Ctrl-C, no further call starts."""
    if not 0 < terms.deadline <= LONGEST_DEADLINE:
        raise UsageError(f"The deadline must be over 0 and at most {LONGEST_DEADLINE} seconds.")
    if inquiries:
        asyncio.run(_Run(inquiries, terms, keep, tell).complete())


class _Run:
    """One batch of inquiries under way."""

    def __init__(
        self, inquiries: Sequence[Inquiry], terms: Terms, keep: Keeper, tell: Callable[[str], None]
    ) -> None:
        self._terms, self._keep, self._tell = terms, keep, tell
        self._queue = enumerate(inquiries)
        self._workers = terms.concurrent_calls or len(inquiries)
        self._deadline = None if terms.is_deadline_per_call else time.monotonic() + terms.deadline
        self._purse = Purse(terms.ledger.spent if terms.ledger else lambda: 0.0, terms.spend_limit)
        self._retrier = Retrier()
        self._under_way: dict[int, str] = {}
        self._fatal: list[BaseException] = []

    async def complete(self) -> None:
        workers = [asyncio.create_task(self._work()) for _ in range(self._workers)]
        try:
            await self._watch(workers)
        except asyncio.CancelledError as interruption:
            self._fatal.append(interruption)
        if self._fatal:
            await self._wind_down(workers)
            raise self._fatal[0]

    async def _watch(self, workers: list[asyncio.Task[None]]) -> None:
        waiting = set(workers)
        while waiting and not self._fatal:
            done, waiting = await asyncio.wait(
                waiting, timeout=_HEARTBEAT, return_when=asyncio.FIRST_COMPLETED
            )
            self._fatal += filter(None, (worker.exception() for worker in done))
            if not done and self._terms.narrates and self._deadline:
                left = max(0, self._deadline - time.monotonic())
                self._tell(f"waiting for {', '.join(self._under_way.values())}; {left:.0f} s left")

    async def _wind_down(self, workers: list[asyncio.Task[None]]) -> None:
        """Calls under way are paid for, so they may end and be kept."""
        self._retrier.stopping.set()
        if self._terms.grace is None and self._under_way:
            self._tell("Waiting for the calls under way, which are paid for. Ctrl-C abandons them.")
        await asyncio.wait(workers, timeout=self._terms.grace)
        for label in self._under_way.values():
            self._tell(f"{label}: its call was abandoned")

    async def _work(self) -> None:
        for number, inquiry in self._queue:
            if self._retrier.stopping.is_set():
                return
            self._under_way[number] = inquiry.label
            try:
                interview = Interview(inquiry, self._caller(inquiry))
                self._keep(number, await interview.conduct(self._deadline))
            except StoppedError:
                return
            except DoctrineError as error:
                self._fatal.append(error)
                self._retrier.stopping.set()
                return
            finally:
                del self._under_way[number]

    def _caller(self, inquiry: Inquiry) -> Caller:
        def tell(text: str) -> None:
            self._tell(f"{inquiry.label}: {text}")

        return Caller(
            key=inquiry.key,
            cache_use=inquiry.cache_use,
            ledger=self._terms.ledger,
            purse=self._purse,
            retrier=self._retrier,
            seconds=self._terms.deadline,
            tell=tell,
            narrate=tell if self._terms.narrates else lambda _: None,
        )
