"""Why an exchange gave no sheet, and whose doing that was."""

from dataclasses import dataclass
from typing import Self

from doctrine.seats.providers.troubles import CallError, Trouble
from doctrine.seats.rung import Rung
from doctrine.seats.sending import Reply
from doctrine.sheets.replies import NoSheet, Unusable

CUT_OFF = Unusable.CUT_OFF.name.lower()
DISCARDED = "discarded"
_MAY_PASS = (Trouble.RATE_LIMIT, Trouble.UNAVAILABLE, Trouble.UNREACHABLE, Trouble.TIMEOUT)
_FINAL = (Unusable.REFUSED, Unusable.TOO_LARGE)


@dataclass(frozen=True)
class Failure:
    """Why a call gave no sheet, and whether the model or its provider is to blame."""

    cause: str  # one word, with which `fallback` begins
    detail: str
    complaint: str | None = None  # for the model; None if it is not asked again
    trouble: Trouble | None = None  # set if the call gave no reply
    is_spoilt: bool = False  # a reply came, but the provider had spoilt it
    may_pass: bool = False  # the call is worth making again in a while

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail}"

    @property
    def is_the_providers(self) -> bool:
        return self.is_spoilt or self.trouble is not None

    @classmethod
    def of_call(cls, error: CallError) -> Self:
        may_pass = error.trouble in _MAY_PASS and not error.wait
        return cls(error.trouble.name.lower(), str(error), trouble=error.trouble, may_pass=may_pass)

    @classmethod
    def of_text(cls, found: NoSheet) -> Self:
        cause, more = found
        complaint = None if cause in _FINAL else f"{cause.value.capitalize()}. {more}".strip()
        return cls(cause.name.lower(), f"{cause.value}. {more}".removesuffix(". "), complaint)


def failure_apart_from_text(rung: Rung, reply: Reply) -> Failure | None:
    """Give the failure of a reply whose text is not to be read."""
    is_spoilt = reply.is_spoilt(rung.max_tokens)
    if reply.stop == "cut_off":
        complaint = Failure.of_text(NoSheet(Unusable.CUT_OFF)).complaint
        return Failure(CUT_OFF, _which_limit(rung, reply), complaint, is_spoilt=is_spoilt)
    if reply.stop == "refused":
        return Failure.of_text(NoSheet(Unusable.REFUSED))
    if reply.stop == "filtered":
        return Failure("refused", "the provider's content filter stopped the reply", is_spoilt=True)
    if reply.stop == "invalid":
        return Failure(DISCARDED, "the provider marked the reply as void", is_spoilt=is_spoilt)
    if is_spoilt:
        detail = (
            "the reply was empty, and a sheet stood only in its reasoning. The server's reasoning "
            "parser is the likely cause: choose the one for this model, or switch it off"
        )
        complaint = "The reply was empty. Reasoning does not count: write the sheet after it."
        return Failure("empty", detail, complaint, is_spoilt=True)
    return None


def _which_limit(rung: Rung, reply: Reply) -> str:
    limit = f"max_tokens of {rung.max_tokens:,}"
    if reply.used_all_of(rung.max_tokens):
        thinking = f", {reply.reasoning_tokens:,} of them thinking" * bool(reply.reasoning_tokens)
        return f"the reply was cut off by {limit}{thinking}. Raise that in a policy file"
    if not reply.output_tokens:
        return (
            f"the reply was cut off by {limit} or by the server's context, and the server counted "
            f"no tokens to tell which. {rung.provider.context_cure}"
        )
    return (
        "the reply was cut off by the server's context or its own limit on output, after "
        f"{reply.input_tokens:,} tokens in and {reply.output_tokens:,} out, well short of {limit}. "
        f"{rung.provider.context_cure}"
    )
