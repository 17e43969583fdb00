"""What every provider takes and gives, and how HTTP failures are told apart."""

import json
import re
import time
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any, Literal

from pydantic import BaseModel

from doctrine.files import MB
from doctrine.seats.policy import Rung

_BODY_LIMIT = 16 * MB
_SPENT = re.compile(
    r"insufficient_quota|spend_limit|usage_limit|credit.balance|insufficient credits|billing_error"
)
_NO_SUCH_MODEL = re.compile(r"not a valid model|model\b.{0,120}(not found|not exist)")


@dataclass(frozen=True)
class Request:
    rung: Rung
    turns: tuple[str, ...]  # the user's, the model's, the user's, ...
    schema: dict[str, Any] | None
    old_token_limit_name: bool = False

    def messages(self) -> list[Any]:
        roles = ("user", "assistant")
        return [{"role": roles[n % 2], "content": text} for n, text in enumerate(self.turns)]


class Answer(BaseModel):
    text: str
    stop: Literal["complete", "cut_off", "refused", "invalid"]
    model: str
    input_tokens: int
    output_tokens: int
    structured: bool
    seconds: float = 0.0


class Trouble(Enum):
    KEY = auto()
    UNKNOWN_MODEL = auto()
    QUOTA = auto()
    RATE_LIMIT = auto()
    UNAVAILABLE = auto()
    BAD_REQUEST = auto()
    REFUSED = auto()
    TOO_LARGE = auto()


class CallError(Exception):
    def __init__(self, trouble: Trouble, detail: str, wait: float | None = None) -> None:
        super().__init__(detail)
        self.trouble = trouble
        self.wait = wait


def http_error(status: int, error: object, headers: Mapping[str, str]) -> CallError:
    """Classify a failure from its status and the `error` object, or text, that came with it."""
    whole = str(error).lower()[:5000]
    if status == 402 or _SPENT.search(whole):
        trouble = Trouble.QUOTA
    elif status == 403 and ("moderation" in whole or "flagged" in whole):
        trouble = Trouble.REFUSED
    elif "model_not_found" in whole:
        trouble = Trouble.UNKNOWN_MODEL
    elif status in (401, 403) or "invalid_api_key" in whole:
        trouble = Trouble.KEY
    elif status == 404 or (status == 400 and _NO_SUCH_MODEL.search(whole)):
        trouble = Trouble.UNKNOWN_MODEL
    elif status == 429:
        trouble = Trouble.RATE_LIMIT
    elif status in (200, 408, 409) or status >= 500:
        trouble = Trouble.UNAVAILABLE
    else:
        trouble = Trouble.BAD_REQUEST
    message = error.get("message", error) if isinstance(error, dict) else error
    return CallError(trouble, f"HTTP {status}: {message}", _retry_after(headers))


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return None


def odd_body() -> CallError:
    return CallError(
        Trouble.UNAVAILABLE, "the answer was not in this API's form; check the base URL"
    )


async def read_body(chunks: AsyncIterator[bytes]) -> bytes:
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        if len(body) > _BODY_LIMIT:
            raise CallError(Trouble.TOO_LARGE, "the reply was over 1 MB")
    return bytes(body)


def error_in(body: bytes) -> Any:
    """Give the `error` member of a JSON body, or None."""
    try:
        document = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return document.get("error") if isinstance(document, dict) else None
