"""Tries a call until its deadline, and keeps all calls to a server at a pace that it takes."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import tenacity

from doctrine.seats.providers.troubles import CallError, OddBodyError, Trouble
from doctrine.seats.sending import Query, Reply, SchemaRefusedError, send

_PASSING = (Trouble.RATE_LIMIT, Trouble.UNAVAILABLE, Trouble.UNREACHABLE)
_SHORTEST_WAIT, _LONGEST_BACKOFF = 0.25, 30
_BACKOFF = tenacity.wait_random_exponential(min=_SHORTEST_WAIT, max=_LONGEST_BACKOFF)
_JITTER = tenacity.wait_random(0, 0.5)
_FEW_ATTEMPTS = 3  # where the cause is more likely a wrong address than a passing error
_PATIENCE = 0.25  # of its time left, that a call waits on account of other calls
_FIRST_GAP, _WIDEST_GAP = 0.25, 4.0


class StoppedError(Exception):
    """The run is ending, and this call had not been paid for."""


class _Pace:
    """After a 429 every call to the server waits, and they start apart until it answers again."""

    def __init__(self) -> None:
        self.next_start = 0.0
        self.gap = 0.0
        self._held_until = 0.0

    def slow_down(self, seconds: float) -> None:
        now = time.monotonic()
        if now >= self._held_until:  # calls that were refused together count once
            self.gap = min(max(2 * self.gap, _FIRST_GAP), _WIDEST_GAP)
        self._held_until = max(self._held_until, now + seconds)
        self.next_start = max(self.next_start, self._held_until)


class Retrier:
    """Shared by all the calls of one run."""

    def __init__(self) -> None:
        self.stopping = asyncio.Event()
        self._paces: defaultdict[str, _Pace] = defaultdict(_Pace)
        self._given_up: dict[tuple[str, str, str | None], CallError] = {}

    async def persist(self, query: Query, deadline: float, tell: Callable[[str], None]) -> Reply:
        """Once a model has been given up on, its further calls fail at once."""
        rung = query.rung
        account = rung.url(), rung.model, rung.key_variable
        if error := self._given_up.get(account):
            raise CallError(error.trouble, str(error), error.wait)
        try:
            async with asyncio.timeout(deadline - time.monotonic()):
                return await self._retried(query, deadline, tell)
        except TimeoutError:
            raise CallError(Trouble.TIMEOUT, "no reply before the deadline") from None
        except CallError as error:
            if error.trouble in (*_PASSING, Trouble.QUOTA):
                self._given_up[account] = error
            raise

    async def _retried(self, query: Query, deadline: float, tell: Callable[[str], None]) -> Reply:
        pace = self._paces[query.rung.url()]
        suspect = 0  # failures in a row that point to a wrong address

        async def attempt() -> Reply:
            nonlocal query
            try:
                return await self._send_in_turn(query, pace, deadline)
            except SchemaRefusedError as error:
                tell(f"{error}; asking again without structured output")
                query = replace(query, structured=False)
                return await self._send_in_turn(query, pace, deadline)

        def wait(state: tenacity.RetryCallState) -> float:
            if asked := _error_of(state).wait:
                return asked + _JITTER(state)
            return min(_BACKOFF(state), max(_SHORTEST_WAIT, (deadline - time.monotonic()) / 2))

        def stop(state: tenacity.RetryCallState) -> bool:
            nonlocal suspect
            suspect = suspect + 1 if _needs_the_user(_error_of(state)) else 0
            is_late = time.monotonic() + state.upcoming_sleep + _SHORTEST_WAIT >= deadline
            return is_late or suspect >= _FEW_ATTEMPTS

        def announce(state: tenacity.RetryCallState) -> None:
            error, left = _error_of(state), deadline - time.monotonic()
            if error.trouble is Trouble.RATE_LIMIT:
                pace.slow_down(state.upcoming_sleep)
            tell(f"{error}; retrying in {state.upcoming_sleep:.1f} s, with {left:,.0f} s left")

        def give_up(state: tenacity.RetryCallState) -> None:
            error = _error_of(state)
            if _needs_the_user(error):
                raise error
            if error.wait and error.wait > _LONGEST_BACKOFF:
                why = f"a wait of {error.wait:,.0f} s would pass the deadline"
                raise CallError(error.trouble, f"{error}; {why}", error.wait)
            raise CallError(error.trouble, f"{error}; it stayed so until the deadline")

        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(
                lambda error: isinstance(error, CallError) and error.trouble in _PASSING
            ),
            wait=wait,
            stop=stop,
            sleep=self._sleep,
            before_sleep=announce,
            retry_error_callback=give_up,
        )
        return await retrying(attempt)

    async def _send_in_turn(self, query: Query, pace: _Pace, deadline: float) -> Reply:
        latest = time.monotonic() + _PATIENCE * (deadline - time.monotonic())
        while (wait := min(pace.next_start, latest) - time.monotonic()) > 0:
            await self._sleep(wait)
        if self.stopping.is_set():
            raise StoppedError
        pace.next_start = max(pace.next_start, time.monotonic() + pace.gap)
        reply = await send(query)
        pace.gap /= 2
        return reply

    async def _sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.stopping.wait()
            raise StoppedError


def _error_of(state: tenacity.RetryCallState) -> CallError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, CallError)
    return error


def _needs_the_user(error: CallError) -> bool:
    return error.trouble is Trouble.UNREACHABLE or isinstance(error, OddBodyError)
