"""Fills all the seats of a match. Models are asked at the same time, under one deadline."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from doctrine.errors import DoctrineError, ProviderError, UsageError
from doctrine.game import AnyGame
from doctrine.match.entry import Entry, distinct_names
from doctrine.match.plan import Plan
from doctrine.seats.calling import Caller, load_client
from doctrine.seats.interview import Interview
from doctrine.seats.local import local_entry
from doctrine.seats.policy import Policy, names_a_model, parse_model_seat, read_policy

LONGEST_DEADLINE = 86_400
_HEARTBEAT = 15.0
_GRACE = 3.0  # after one seat's fatal error, for replies that are nearly in


@dataclass(frozen=True)
class Asking:
    deadline: float
    sample: int
    fresh: bool
    fallback: bool


def read_seats(game: AnyGame, typed_seats: Sequence[str]) -> list[Entry | Policy]:
    """Read every seat before complaining, so that one run shows the faults of all."""
    seats, errors = [], []
    for typed in typed_seats:
        try:
            seats.append(_read_seat(game, typed))
        except DoctrineError as error:
            errors.append(error)
    if errors:
        raise type(errors[0])("\n".join(dict.fromkeys(map(str, errors))))
    return seats


def _read_seat(game: AnyGame, typed: str) -> Entry | Policy:
    if names_a_model(typed):
        policy = parse_model_seat(game, typed)
    elif typed.lower().endswith(".toml"):
        policy = read_policy(game, Path(typed))
    else:
        return local_entry(game, typed)
    try:
        for rung in policy.rungs:  # before any seat is asked, so that no call is wasted
            rung.url()
            rung.key()
            load_client(rung.provider)  # now, and not out of the deadline
    except ProviderError as error:
        if names_a_model(typed):
            raise
        raise ProviderError(f"{typed}: {error}") from None
    return policy


def fill_seats(
    plan: Plan, seats: Sequence[Entry | Policy], asking: Asking, tell: Callable[[str], None]
) -> list[Entry]:
    if not 0 < asking.deadline <= LONGEST_DEADLINE:
        raise UsageError(f"The deadline must be over 0 and at most {LONGEST_DEADLINE} seconds.")
    entries = asyncio.run(_ask_all(plan, seats, asking, tell))
    missing = [f"{entry.name}: {entry.fallback}" for entry in entries if entry.fallback]
    if missing and not asking.fallback:
        raise ProviderError("A seat has no sheet, and --no-fallback is set:", missing)
    return [entry.settled(plan.game) for entry in entries]


async def _ask_all(
    plan: Plan, seats: Sequence[Entry | Policy], asking: Asking, tell: Callable[[str], None]
) -> list[Entry]:
    names = distinct_names([seat.name for seat in seats])
    clock = asyncio.get_running_loop().time
    deadline = clock() + asking.deadline

    def tell_of(index: int, text: str) -> None:
        tell(f"{names[index]}: {text}")

    async def fill(index: int, seat: Entry | Policy) -> Entry:
        if isinstance(seat, Entry):
            return seat
        caller = Caller(asking.sample, asking.fresh, partial(tell_of, index))
        return await Interview(plan, index, seat, caller).conduct(deadline)

    tasks = [asyncio.create_task(fill(index, seat)) for index, seat in enumerate(seats)]
    while True:
        done, waiting = await asyncio.wait(
            tasks, timeout=_HEARTBEAT, return_when=asyncio.FIRST_EXCEPTION
        )
        if not waiting or any(task.exception() for task in done):
            break
        late = ", ".join(names[tasks.index(task)] for task in tasks if task in waiting)
        tell(f"waiting for {late}; {max(0, deadline - clock()):.0f} s left")
    await asyncio.wait(tasks, timeout=_GRACE)
    errors = [error for task in tasks if task.done() and (error := task.exception())]
    if errors:
        for name, task in zip(names, tasks, strict=True):
            if not task.done():
                tell(f"{name}: its call was abandoned, since the match cannot be played")
        raise errors[0]
    return [task.result() for task in tasks]
