"""One model seat, from its brief to an entry: a second chance, the ladder, the fallback."""

import time
from dataclasses import dataclass, replace

from doctrine._util.text import whole_characters
from doctrine.kit.game import AnyGame
from doctrine.match.entry import Call, Entry, version_changes
from doctrine.seats.calling import CacheUse, Caller
from doctrine.seats.failures import CUT_OFF, DISCARDED, Failure, failure_apart_from_text
from doctrine.seats.policy import Policy
from doctrine.seats.providers.troubles import CallError, Trouble
from doctrine.seats.rung import Rung
from doctrine.seats.sending import Query, Reply
from doctrine.sheets.extraction import without_reasoning
from doctrine.sheets.replies import REPLY_LIMIT, UNCLEAR, NoSheet, Reading, read_reply
from doctrine.sheets.sheet import Sheet, make_sheet

_QUOTED_REPLY = 4000  # characters of a bad reply that go back to the model
_RUNG_SHARE = 2 / 3  # of the time left, so that a stall leaves some for the next model
_NO_LEGAL_VALUE = Failure("no_knobs", "no knob in the reply had a legal value")


@dataclass(frozen=True)
class Inquiry:
    """One sheet that is wanted from one model seat."""

    label: str  # leads each remark on it
    game: AnyGame
    policy: Policy
    brief: str
    sample: int
    key: str = ""  # in the ledger
    cache_use: CacheUse = "use"
    base: Sheet | None = None  # knobs that the model leaves out keep these values
    asks_again: bool = True

    def first_query(self) -> Query:
        return Query(self.policy.rungs[0], self.game, (self.brief,), self.sample)


@dataclass(frozen=True)
class Outcome:
    """The entry that an inquiry led to, and the failure on the way, if any."""

    entry: Entry  # with the standard sheet and a `fallback`, if no sheet came
    setback: Failure | None  # the provider's doing, which kept a sheet or its correction away


class Interview:
    """Asks a policy's models for one sheet, with a second chance for a bad reply."""

    def __init__(self, inquiry: Inquiry, caller: Caller) -> None:
        self._inquiry = inquiry
        self._caller = caller
        self._replies: list[str] = []
        self._calls: list[Call] = []

    async def conduct(self, deadline: float | None) -> Outcome:
        """Without a deadline for the whole, each call has its own."""
        causes: list[str] = []
        rungs, setback = self._inquiry.policy.rungs, None
        for rung in rungs:
            now = time.monotonic()
            share = 1.0 if rung is rungs[-1] else _RUNG_SHARE
            results = await self._question(rung, deadline and now + share * (deadline - now))
            found, setback = _sheet_of(results), _setback_in(results)
            if isinstance(found, Reading):
                return self._outcome(self._completed(found), causes, setback)
            if rung is not rungs[-1]:
                self._caller.tell(f"no sheet from {rung.model}: {setback or found}")
            causes.append(f"{setback or found} ({rung.model})")
        return self._outcome(None, causes, setback)

    async def _question(self, rung: Rung, deadline: float | None) -> list[Reading | Failure]:
        """Give what came of the first call and, if one was needed, of the second."""
        brief = self._inquiry.brief
        first = await self._ask(rung, (brief,), deadline)
        if not (complaints := _complaints(first)):
            return [first]
        if not self._inquiry.asks_again:
            self._caller.narrate(f"a match would ask once more: {' '.join(complaints)}")
            return [first]
        self._caller.tell(f"asking once more: {' '.join(complaints)}")
        turns = brief, _as_quoted(self._replies[-1]), _second_request(complaints)
        return [first, await self._ask(rung, turns, deadline)]

    async def _ask(
        self, rung: Rung, turns: tuple[str, ...], deadline: float | None
    ) -> Reading | Failure:
        query = Query(rung, self._inquiry.game, turns, self._inquiry.sample)
        try:
            found = self._read(rung, *await self._caller.call(query, deadline))
            if isinstance(found, Failure) and found.cause == DISCARDED and not found.is_spoilt:
                self._caller.tell(f"{found.detail}; asking again without structured output")
                plain = replace(query, structured=False)
                found = self._read(rung, *await self._caller.call(plain, deadline))
        except CallError as error:
            return Failure.of_call(error)
        return found

    def _read(self, rung: Rung, reply: Reply, cached: bool) -> Reading | Failure:
        found = failure_apart_from_text(rung, reply) or read_reply(self._inquiry.game, reply.text)
        if isinstance(found, NoSheet):
            found = Failure.of_text(found)
        if isinstance(found, Failure):
            outcome = found.cause
        else:
            outcome = "unclear" if found.is_unclear else "sheet"
        too_large = len(reply.text.encode()) > REPLY_LIMIT
        self._replies.append(reply.text[:_QUOTED_REPLY] if too_large else reply.text)
        self._calls.append(
            Call(
                **reply.model_dump(include=Call.model_fields.keys() - {"cost"}),
                asked=rung.model,
                outcome=outcome,
                cached=cached,
                cost=rung.cost(reply),
            )
        )
        return found

    def _completed(self, reading: Reading) -> Reading:
        reading = _laid_over(self._inquiry.base, reading)
        if unset := [n for n in self._inquiry.game.knobs.model_fields if n not in reading.values]:
            self._caller.tell(f"left at their defaults: {', '.join(unset)}")
        return reading

    def _outcome(
        self, reading: Reading | None, causes: list[str], setback: Failure | None
    ) -> Outcome:
        game = self._inquiry.game
        for change in version_changes(self._calls):
            self._caller.narrate(f"warning: {change}")
        passed_over = [f"The ladder moved on after {cause}." for cause in causes]
        entry = Entry(
            name=self._inquiry.policy.name,
            sheet=make_sheet(game, {}) if reading is None else reading.sheet(game),
            repairs=[] if reading is None else passed_over + reading.repairs(game),
            fallback="; ".join(causes) if reading is None else None,
            brief=self._inquiry.brief,
            replies=self._replies,
            model=None if reading is None else self._calls[-1].model,
            calls=self._calls,
        )
        return Outcome(entry.settled(game), setback)


def entry_of_reply(game: AnyGame, reply: str, base: Sheet | None = None) -> Entry:
    """Read a reply that came whole, as an inquiry of one call would have."""
    read = read_reply(game, whole_characters(reply))
    found = _sheet_of([Failure.of_text(read) if isinstance(read, NoSheet) else read])
    if isinstance(found, Failure):
        return entry_of_failure(game, reply, found)
    found = _laid_over(base, found)
    return Entry("", found.sheet(game), repairs=found.repairs(game), replies=[reply]).settled(game)


def entry_of_failure(game: AnyGame, reply: str, failure: Failure) -> Entry:
    return Entry("", make_sheet(game, {}), fallback=str(failure), replies=[reply])


def sheet_of_reply(game: AnyGame, reply: str, call: Call, base: Sheet | None) -> Sheet | None:
    """Give again the sheet of an inquiry that made one call."""
    entry = entry_of_reply(game, reply, base)
    is_void = entry.fallback or call.outcome in (CUT_OFF, "refused", "too_large")
    return None if is_void else entry.sheet


def _laid_over(base: Sheet | None, reading: Reading) -> Reading:
    return reading if base is None else Reading(base.sheet, {}).corrected_by(reading)


def _sheet_of(results: list[Reading | Failure]) -> Reading | Failure:
    """Lay the second reply over the first, unless that was only a guess."""
    found = results[-1]
    for first in results[:-1]:
        if isinstance(first, Reading) and not first.is_unclear:
            if isinstance(found, Reading):
                found = first.corrected_by(found)
            else:
                found = replace(first, trims=[*first.trims, f"No correction came ({found})."])
    return _NO_LEGAL_VALUE if isinstance(found, Reading) and not found.values else found


def _setback_in(results: list[Reading | Failure]) -> Failure | None:
    """A model is owed two chances. Give what took one from it, unless it needed no more."""
    if isinstance(results[-1], Reading) and not _complaints(results[-1]):
        return None
    setbacks = [each for each in results if isinstance(each, Failure) and each.is_the_providers]
    # If the first reply filled the context, that the second does not fit is no news.
    if len(setbacks) > 1 and setbacks[-1].trouble is Trouble.CONTEXT:
        return setbacks[0]
    return setbacks[-1] if setbacks else None


def _complaints(found: Reading | Failure) -> list[str]:
    if isinstance(found, Failure):
        return [found.complaint] if found.complaint else []
    if found.is_unclear:  # its problems are those of a guess
        return [f"{UNCLEAR} One sheet plays all maps, so send only that one."]
    return found.problems


def _as_quoted(reply: str) -> str:
    """A chat template may refuse, or act on, its own special tokens inside a message."""
    if "<|" in reply:
        reply = without_reasoning(reply).replace("<|", "<")
    return reply[-_QUOTED_REPLY:].strip() or "(nothing)"


def _second_request(complaints: list[str]) -> str:
    lines = [
        "That reply cannot be played as it is:",
        *(f"- {complaint}" for complaint in complaints),
        "Send the whole corrected JSON object, and nothing else.",
    ]
    return "\n".join(lines)
