"""Why a call failed. Providers word this in many ways, and a wrong class blames the wrong party."""

import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from enum import Enum, auto


class Trouble(Enum):
    """The classes of failure. None of them is ever counted against a model."""

    KEY = auto()
    UNKNOWN_MODEL = auto()
    QUOTA = auto()
    RATE_LIMIT = auto()  # retried until the deadline
    UNAVAILABLE = auto()  # likewise
    UNREACHABLE = auto()  # retried for a few seconds
    CONTEXT = auto()
    SETTING = auto()
    BAD_REQUEST = auto()
    REFUSED = auto()  # by the provider's filter
    TOO_LARGE = auto()
    TIMEOUT = auto()


class CallError(Exception):
    """A failed call. `wait` is the seconds that the provider asks for before the next."""

    def __init__(self, trouble: Trouble, detail: str, wait: float | None = None) -> None:
        super().__init__(detail)
        self.trouble = trouble
        self.wait = wait


class NotListeningError(CallError):
    """Nothing answers at a local server's address. The cure depends on the provider."""

    def __init__(self, detail: str) -> None:
        super().__init__(Trouble.UNREACHABLE, detail)


class OddBodyError(CallError):
    def __init__(self) -> None:
        detail = "the answer was not in this API's form; check the base URL"
        super().__init__(Trouble.UNAVAILABLE, detail)


_TEXT_READ = 5000
_SPENT = (
    r"insufficient_quota|spend_limit|usage_limit|specified .{0,20}usage limits|credit.balance"
    r"|insufficient credits|billing_error|billing_disabled|enable billing|key limit exceeded"
    r"|quotaid.{0,80}perday|free-models-per-day"
)
_FILTERED = (
    r"content_filter|content_policy|responsibleaipolicy|invalid_prompt|moderation|flagged"
    r"|bio_policy|cyber_policy"
)
_BAD_KEY = r"api_key_invalid|invalid_api_key|api key (not valid|expired)|pass a valid api key"
_NO_SUCH_MODEL = (
    r"not a valid model|model\b.{0,120}(not found|not exist)|model identifier is invalid"
    r"|unknown.model|with on-demand throughput"
)
_NO_ROOM = (
    r"maximum context length|context_length_exceeded|exceed_context_size|prompt is too long"
    r"|exceeds? (the )?(available )?context|maximum model length|max_model_len"
    r"|requires more system memory|context size has been exceeded"
)
_ANY = range(600)
# The first row that fits decides: the statuses, what the body must say, and the class.
_RULES = [
    ([402], "", Trouble.QUOTA),
    (_ANY, _SPENT, Trouble.QUOTA),
    ([200, 400, 403], _FILTERED, Trouble.REFUSED),
    (_ANY, "model_not_found", Trouble.UNKNOWN_MODEL),
    ([401, 403], "", Trouble.KEY),
    (_ANY, _BAD_KEY, Trouble.KEY),
    ([429], "", Trouble.RATE_LIMIT),
    ([200], "rate_limit|throttling", Trouble.RATE_LIMIT),
    (_ANY, _NO_ROOM, Trouble.CONTEXT),
    ([404], "requested parameters", Trouble.BAD_REQUEST),  # no backend of OpenRouter's takes them
    ([404], "", Trouble.UNKNOWN_MODEL),
    ([400], _NO_SUCH_MODEL, Trouble.UNKNOWN_MODEL),
    ([200], "invalid_request_error|validationexception", Trouble.BAD_REQUEST),
    ([407], "", Trouble.UNREACHABLE),
    ([200, 408, 409, 424, *range(500, 600)], "", Trouble.UNAVAILABLE),
    (_ANY, "", Trouble.BAD_REQUEST),
]


def error_in(body: object) -> object:
    """Give the `error` member of a JSON body, which Gemini puts in a list, or None."""
    if isinstance(body, list) and body:
        body = body[0]
    return body.get("error") if isinstance(body, dict) else None


def http_error(status: int, error: object, headers: Mapping[str, str]) -> CallError:
    """Classify a failure from its status and the `error` object, or text, that came with it."""
    if status == 200 and isinstance(error, dict) and error.get("code") in range(400, 600):
        status = int(error["code"])  # OpenRouter puts a failure, with its real status, in a 200
    whole = str(error)[:_TEXT_READ].lower()
    trouble = next(
        trouble
        for statuses, words, trouble in _RULES
        if status in statuses and re.search(words, whole)
    )
    moved = f"moved to {headers['location']}; change the base URL" if "location" in headers else ""
    return CallError(trouble, f"HTTP {status}: {moved or _message(error)}", _wait(headers, whole))


def _message(error: object) -> str:
    if not isinstance(error, dict):
        return str(error)
    metadata = error.get("metadata")  # OpenRouter's own message may say only "Provider error"
    raw = metadata.get("raw") if isinstance(metadata, dict) else None
    return f"{error.get('message', error)}" + (f" ({raw})" if raw else "")


def _wait(headers: Mapping[str, str], body: str) -> float | None:
    number = r"[0-9]{1,9}(?:\.[0-9]+)?"
    if re.fullmatch(number, milliseconds := headers.get("retry-after-ms", "").strip()):
        return float(milliseconds) / 1000
    if re.fullmatch(number, value := headers.get("retry-after", "").strip()):
        return float(value)
    if delay := re.search(rf"retrydelay\W+({number})s", body):  # Gemini sends no header
        return float(delay[1])
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return None
