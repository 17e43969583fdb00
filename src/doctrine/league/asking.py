"""Gets each sample's sheet, within the limits on calls and spend. No reply is paid for twice."""

import asyncio
import json
import math
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass

from doctrine.errors import ProviderError
from doctrine.league.file import LeagueFile
from doctrine.league.league import Question
from doctrine.league.roster import KeptEntry, key_of
from doctrine.league.store import Store
from doctrine.seats import cache
from doctrine.seats.brief import reply_schema
from doctrine.seats.calling import Caller
from doctrine.seats.interview import Interview
from doctrine.seats.providers.exchange import Answer, CallError, Request, Trouble

_FRAMING_TOKENS = 1000  # what a provider may add round the messages and the schema
_NEVER = 1e15  # the deadline of an interview, since each call has its own


class NoReplyError(Exception):
    """No fault of the model's, so the sample stays open and is not rated."""

    def __init__(self, cause: str, *, may_pass: bool = False) -> None:
        super().__init__(cause)
        self.may_pass = may_pass


def most_cost(request: Request) -> float | None:
    """Bound a call's cost. No token is shorter than a byte."""
    sent = len("".join([*request.turns, json.dumps(request.schema)]).encode())
    return request.rung.cost(sent + _FRAMING_TOKENS, request.rung.max_tokens)


def first_request(question: Question) -> Request:
    return Request(question.policy.rungs[0], (question.brief,), reply_schema(question.venue.game))


def price_earlier_replies(questions: Mapping[str, Question], store: Store) -> None:
    """Give a cost to replies that came before their model had prices."""
    costs, rungs = {}, {}
    for key, sheet, text in store.unpriced_replies():
        if sheet in questions and (rung := questions[sheet].policy.rungs[0]).prices:
            answer = Answer.model_validate_json(text)
            costs[key], rungs[sheet] = (
                rung.cost(answer.input_tokens, answer.output_tokens) or 0,
                rung,
            )
    sheets = store.sheets(rungs)
    for sheet, entry in sheets.items():
        calls = [
            call.model_copy(
                update={"cost": rungs[sheet].cost(call.input_tokens, call.output_tokens)}
            )
            for call in entry.calls
        ]
        sheets[sheet] = entry.model_copy(update={"calls": calls})
    store.set_costs(costs, sheets)


class _Purse:
    """Lets a call start only if the limit would hold even at its dearest."""

    def __init__(self, store: Store, limit: float | None) -> None:
        self._store = store
        self._limit = math.inf if limit is None else limit
        self._held: list[float] = []
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def hold(self, amount: float) -> AsyncIterator[None]:
        async with self._changed:
            while self._store.spent() + sum(self._held) + amount > self._limit:
                if not self._held:
                    raise NoReplyError(
                        f"${self._store.spent():.2f} is spent and a call may cost ${amount:.2f}, "
                        f"which would pass the spend_limit of ${self._limit:g}. Raise that, or "
                        "lower max_tokens"
                    )
                await self._changed.wait()
            self._held.append(amount)
        try:
            yield
        finally:
            self._held.remove(amount)
            async with self._changed:
                self._changed.notify_all()


@dataclass(frozen=True)
class _StoringCaller(Caller):
    question: Question
    store: Store
    purse: _Purse
    seconds: float

    async def call(self, request: Request, deadline: float) -> tuple[Answer, bool]:
        key = key_of(self.question.slot.key, request.turns)
        if (stored := self.store.reply(key)) is not None:
            return Answer.model_validate_json(stored), True
        is_free = cache.recall(request, self.sample) is not None
        async with nullcontext() if is_free else self.purse.hold(most_cost(request) or 0.0):
            answer, cached = await self._call_in_time(request)
            cost = request.rung.cost(answer.input_tokens, answer.output_tokens)
            self.store.add_reply(key, self.question.slot.key, answer.model_dump_json(), cost)
        return answer, cached

    async def _call_in_time(self, request: Request) -> tuple[Answer, bool]:
        deadline = asyncio.get_running_loop().time() + self.seconds
        try:
            async with asyncio.timeout_at(deadline):
                return await super().call(request, deadline)
        except TimeoutError:
            raise NoReplyError("timeout: no reply before the deadline", may_pass=True) from None
        except CallError as error:
            may_pass = error.trouble in (Trouble.RATE_LIMIT, Trouble.UNAVAILABLE)
            cause = f"{error.trouble.name.lower()}: {error}"
            raise NoReplyError(cause, may_pass=may_pass) from None


async def ask_all(
    questions: Sequence[Question],
    file: LeagueFile,
    store: Store,
    tell: Callable[[str], None],
    advance: Callable[[int], None],
) -> dict[str, NoReplyError]:
    """Store each sheet as it comes, and give the reason for each that did not."""
    purse = _Purse(store, file.spend_limit)
    # Sample by sample, so that a limit on spend falls on every model alike.
    queue = iter(sorted(questions, key=lambda question: question.slot.sample))
    unanswered: dict[str, NoReplyError] = {}
    fatal: list[BaseException] = []

    async def ask(question: Question) -> None:
        game, slot = question.venue.game, question.slot

        def tell_of(text: str) -> None:
            if text != f"asking {question.policy.rungs[0].model}":  # the progress line says that
                tell(f"{question.name}, {game.name} sample {slot.sample}: {text}")

        caller = _StoringCaller(slot.sample, False, tell_of, question, store, purse, file.deadline)
        try:
            entry = await Interview(game, question.brief, question.policy, caller).conduct(_NEVER)
            kept = KeptEntry.of(entry.settled(game))
            store.add_sheet(slot.key, kept)
            for repair in kept.repairs:
                tell_of(f"repaired: {repair}")
        except NoReplyError as error:
            unanswered[slot.key] = error
        except ProviderError as error:
            fatal.append(error)
        advance(1)

    async def work() -> None:
        for question in queue:
            if not fatal:  # calls under way are paid for, so they end and are kept
                await ask(question)

    workers = asyncio.gather(*(work() for _ in range(file.concurrent_calls)))
    try:
        await asyncio.shield(workers)
    except asyncio.CancelledError as interruption:
        fatal.append(interruption)
        tell("Waiting for the calls under way, which are paid for. Ctrl-C again abandons them.")
        await workers
    if fatal:
        raise fatal[0]
    return unanswered
