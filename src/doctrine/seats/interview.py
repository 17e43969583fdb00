"""One model seat, from its brief to an entry: a second chance, the ladder, the fallback."""

import asyncio
from dataclasses import replace

from doctrine.game import AnyGame
from doctrine.match.entry import Call, Entry
from doctrine.seats.brief import reply_schema
from doctrine.seats.calling import Caller
from doctrine.seats.policy import PRESETS, Policy, Rung
from doctrine.seats.providers.exchange import Answer, CallError, Request
from doctrine.sheets.replies import REPLY_LIMIT, Reading, Unusable, read_reply
from doctrine.sheets.sheet import Sheet, make_sheet

_STOPS = {"cut_off": Unusable.CUT_OFF, "refused": Unusable.REFUSED, "invalid": Unusable.UNPARSABLE}
_QUOTED_REPLY = 4000  # characters of a faulty reply that go back to the model
_RUNG_SHARE = 2 / 3  # of the time left, so that a stall leaves some for the next model


class Interview:
    def __init__(
        self, game: AnyGame, brief: str, policy: Policy, caller: Caller, base: Sheet | None = None
    ) -> None:
        """Knobs that the model leaves out keep their values in `base`, or else their defaults."""
        self._game = game
        self._policy = policy
        self._caller = caller
        self._brief = brief
        self._base = base
        self._replies: list[str] = []
        self._calls: list[Call] = []

    async def conduct(self, deadline: float) -> Entry:
        causes: list[str] = []
        for rung in self._policy.rungs:
            now = asyncio.get_running_loop().time()
            share = 1.0 if rung is self._policy.rungs[-1] else _RUNG_SHARE
            outcome = await self._question(rung, now + share * (deadline - now))
            if isinstance(outcome, Reading) and not outcome.values:
                outcome = "no_knobs: no knob in the reply had a legal value"
            if isinstance(outcome, Reading):
                if self._base is not None:
                    outcome = Reading(self._base.sheet, {}).corrected_by(outcome)
                if unset := [n for n in self._game.knobs.model_fields if n not in outcome.values]:
                    self._caller.tell(f"left at their defaults: {', '.join(unset)}")
                return self._entry(outcome, causes)
            self._caller.tell(f"no sheet from {rung.model}: {outcome}")
            causes.append(f"{outcome} ({rung.model})")
        return self._entry(None, causes)

    async def _question(self, rung: Rung, deadline: float) -> Reading | str:
        first = await self._ask(rung, (self._brief,), deadline)
        if isinstance(first, Reading) and not first.faults:
            return first
        if isinstance(first, str) or first in (Unusable.REFUSED, Unusable.TOO_LARGE):
            return _cause(first)
        faults = first.faults if isinstance(first, Reading) else [f"{first.value.capitalize()}."]
        self._caller.tell(f"asking once more: {' '.join(faults)}")
        complaint = "\n".join(
            [
                "That reply cannot be played as it is:",
                *(f"- {fault}" for fault in faults),
                "Send the whole corrected JSON object, and nothing else.",
            ]
        )
        said = self._replies[-1][-_QUOTED_REPLY:].strip() or "(nothing)"
        second = await self._ask(rung, (self._brief, said, complaint), deadline)
        if isinstance(second, Reading):
            return first.corrected_by(second) if isinstance(first, Reading) else second
        if isinstance(first, Reading):
            return replace(first, trims=[*first.trims, f"No correction came ({_cause(second)})."])
        return _cause(second)

    async def _ask(
        self, rung: Rung, turns: tuple[str, ...], deadline: float
    ) -> Reading | Unusable | str:
        """A string is a failure of the provider, and no fault of the model's."""
        try:
            async with asyncio.timeout_at(deadline):
                schema = reply_schema(self._game, PRESETS[rung.provider].bounds_text)
                request = Request(rung, turns, schema)
                answer, cached = await self._caller.call(request, deadline)
        except TimeoutError:
            return "timeout: no reply before the deadline"
        except CallError as error:
            return f"{error.trouble.name.lower()}: {error}"
        reading = _STOPS.get(answer.stop) or read_reply(self._game, answer.text)
        self._record(rung, answer, cached, reading)
        return reading

    def _record(
        self, rung: Rung, answer: Answer, cached: bool, reading: Reading | Unusable
    ) -> None:
        too_large = len(answer.text.encode()) > REPLY_LIMIT
        self._replies.append(answer.text[:_QUOTED_REPLY] if too_large else answer.text)
        self._calls.append(
            Call(
                asked=rung.model,
                model=answer.model,
                outcome="sheet" if isinstance(reading, Reading) else reading.name.lower(),
                structured=answer.structured,
                cached=cached,
                input_tokens=answer.input_tokens,
                output_tokens=answer.output_tokens,
                seconds=answer.seconds,
                cost=rung.cost(answer.input_tokens, answer.output_tokens),
            )
        )

    def _entry(self, reading: Reading | None, causes: list[str]) -> Entry:
        game = self._game
        passed_over = [f"The ladder moved on after {cause}." for cause in causes]
        return Entry(
            name=self._policy.name,
            sheet=make_sheet(game, {}) if reading is None else reading.sheet(game),
            repairs=[] if reading is None else passed_over + reading.repairs(game),
            fallback="; ".join(causes) if reading is None else None,
            brief=self._brief,
            replies=self._replies,
            model=None if reading is None else self._calls[-1].model,
            calls=self._calls,
        )


def _cause(failure: Unusable | str) -> str:
    return failure if isinstance(failure, str) else f"{failure.name.lower()}: {failure.value}"
