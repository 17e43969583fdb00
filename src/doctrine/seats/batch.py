"""Fills all the seats of a match. Models are asked at the same time, under one deadline."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from doctrine.errors import DoctrineError, ProviderError, UsageError
from doctrine.game import AnyGame
from doctrine.match.entry import Entry, distinct_names
from doctrine.match.pairs import Venue
from doctrine.match.plan import Plan
from doctrine.seats.brief import write_brief, write_pair_brief
from doctrine.seats.calling import Caller, load_client
from doctrine.seats.interview import Interview
from doctrine.seats.local import local_entry
from doctrine.seats.policy import Policy, names_a_model, parse_model_seat, read_policy

LONGEST_DEADLINE = 86_400
_HEARTBEAT = 15.0
_GRACE = 3.0  # after one seat's fatal error, for replies that are nearly in

_Interviewer = Callable[[int, Policy, Caller], Interview]


@dataclass(frozen=True)
class Asking:
    deadline: float = 600
    sample: int = 0
    fresh: bool = False
    fallback: bool = True


def read_seats(game: AnyGame, typed_seats: Sequence[str]) -> list[Entry | Policy]:
    """Read every seat before complaining, so that one run shows the faults of all."""
    seats, errors = [], []
    for typed in typed_seats:
        try:
            seats.append(read_seat(game, typed))
            if isinstance(seats[-1], Policy):
                check_access(seats[-1], "" if names_a_model(typed) else f"{typed}: ")
        except DoctrineError as error:
            errors.append(error)
    if errors:
        raise type(errors[0])("\n".join(dict.fromkeys(map(str, errors))))
    return seats


def read_seat(game: AnyGame, typed: str, folder: Path = Path()) -> Entry | Policy:
    if names_a_model(typed, folder):
        return parse_model_seat(game, typed, folder)
    if typed.lower().endswith(".toml"):
        return read_policy(game, folder / typed)
    return local_entry(game, typed, folder)


def check_access(policy: Policy, place: str = "") -> None:
    """Find a missing key before any seat is asked, so that no call is wasted."""
    try:
        for rung in policy.rungs:
            rung.url()
            rung.key()
            load_client(rung.provider)  # now, and not out of the deadline
    except ProviderError as error:
        raise ProviderError(f"{place}{error}") from None


def fill_seats(
    plan: Plan, seats: Sequence[Entry | Policy], asking: Asking, tell: Callable[[str], None]
) -> list[Entry]:
    entries = ask_seats(plan, dict(enumerate(seats)), asking, tell)
    if not asking.fallback:
        _refuse_fallbacks(entries, "A seat has no sheet, and --no-fallback is set:")
    return entries


def ask_seats(
    plan: Plan, seats: Mapping[int, Entry | Policy], asking: Asking, tell: Callable[[str], None]
) -> list[Entry]:
    """Fill some of a match's seats, given by number."""

    def interview(index: int, policy: Policy, caller: Caller) -> Interview:
        brief = write_brief(plan, list(seats)[index], policy.prompt)
        return Interview(plan.game, brief, policy, caller)

    return _fill(plan.game, list(seats.values()), interview, asking, tell)


def fill_pair_seats(
    venue: Venue, seats: Sequence[Entry | Policy], asking: Asking, tell: Callable[[str], None]
) -> list[Entry]:
    """Ladders and fallback sheets are off, since they would credit a model with another's play."""

    def interview(_index: int, policy: Policy, caller: Caller) -> Interview:
        brief = write_pair_brief(venue, policy.prompt)
        return Interview(venue.game, brief, policy.alone(), caller)

    entries = _fill(venue.game, seats, interview, asking, tell)
    _refuse_fallbacks(entries, "A seat has no sheet; another --sample asks again:")
    return entries


def ask_with_brief(
    game: AnyGame,
    policy: Policy,
    brief: str,
    previous: Entry | None,
    asking: Asking,
    tell: Callable[[str], None],
) -> Entry:
    def interview(_index: int, _policy: Policy, caller: Caller) -> Interview:
        base = None if previous is None else previous.sheet
        return Interview(game, brief, policy, caller, base)

    return _fill(game, [policy], interview, asking, tell)[0]


def _refuse_fallbacks(entries: Sequence[Entry], message: str) -> None:
    if missing := [f"{entry.name}: {entry.fallback}" for entry in entries if entry.fallback]:
        raise ProviderError(message, missing)


def _fill(
    game: AnyGame,
    seats: Sequence[Entry | Policy],
    interview: _Interviewer,
    asking: Asking,
    tell: Callable[[str], None],
) -> list[Entry]:
    if not 0 < asking.deadline <= LONGEST_DEADLINE:
        raise UsageError(f"The deadline must be over 0 and at most {LONGEST_DEADLINE} seconds.")
    return [entry.settled(game) for entry in asyncio.run(_ask_all(seats, interview, asking, tell))]


async def _ask_all(
    seats: Sequence[Entry | Policy],
    interview: _Interviewer,
    asking: Asking,
    tell: Callable[[str], None],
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
        return await interview(index, seat, caller).conduct(deadline)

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
