"""One attempt at one call: the request, and the provider's reply or failure in our own terms."""

import re
import time
import traceback
from dataclasses import dataclass
from typing import Any

from doctrine.errors import DoctrineError, ProviderError
from doctrine.kit.game import AnyGame
from doctrine.seats.brief import reply_schema
from doctrine.seats.providers.exchange import Answer, Request
from doctrine.seats.providers.troubles import CallError, NotListeningError, OddBodyError, Trouble
from doctrine.seats.rung import SAMPLING, Rung
from doctrine.sheets.replies import Reading, read_reply

_DETAIL_LIMIT = 400
_REASONING_KEPT = 4000
_SHORTEST_SECRET = 8  # a shorter key is a placeholder, and may be an ordinary word
_SCHEMA_WORDS = re.compile(r"schema|grammar|structured|(response_|\.)format", re.IGNORECASE)
_GOOGLE_TOKEN = re.compile(r"ya29\.[\w.-]+")  # fetched by the SDK, so we never hold it
_NEARLY_ALL = 0.95  # of max_tokens; Gemini counts a few short of the limit that it stopped at


@dataclass(frozen=True)
class Query:
    """What one model is asked. It holds no secret."""

    rung: Rung
    game: AnyGame
    turns: tuple[str, ...]  # the user's, the model's, the user's, ...
    sample: int
    structured: bool = True

    def schema(self) -> dict[str, Any] | None:
        return reply_schema(self.game, self.rung.provider.bounds_text) if self.structured else None


class Reply(Answer):
    """An answer as it is cached and stored. It has `reasoning` only if the sheet is only there."""

    structured: bool
    seconds: float = 0.0
    settings: dict[str, Any] | None = None  # None if release 0.1 asked

    def used_all_of(self, max_tokens: int) -> bool:
        return self.output_tokens >= _NEARLY_ALL * max_tokens

    def is_spoilt(self, max_tokens: int) -> bool:
        """Tell whether the provider, and not the model, kept a sheet from coming."""
        if self.stop == "cut_off":
            return not self.used_all_of(max_tokens)
        if self.stop == "complete":
            return bool(self.reasoning)
        return self.stop == "filtered" or (self.stop == "invalid" and not self.structured)


async def send(query: Query) -> Reply:
    """Raise CallError or, if nothing that uses this model can go on, ProviderError."""
    rung, started = query.rung, time.monotonic()
    secrets = [each for each in rung.secrets() if len(each) >= _SHORTEST_SECRET]

    def scrubbed(text: str) -> str:
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(secret, "[key]")
        return _GOOGLE_TOKEN.sub("[key]", text)

    try:
        answer = Answer.model_validate(await rung.provider.send(_request(query)))
    except CallError as error:
        detail = " ".join(scrubbed(str(error)).split())[:_DETAIL_LIMIT]
        raise _explained(query, error, detail) from None
    except DoctrineError:
        raise
    except Exception as error:  # a provider may be anyone's code
        detail = scrubbed(f"{type(error).__name__}: {error}")[:_DETAIL_LIMIT]
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{frame.filename}, line {frame.lineno}"
        raise ProviderError(f"{rung.model}: its provider failed at {place}: {detail}") from None
    is_only_there = not answer.text.strip() and isinstance(
        read_reply(query.game, answer.reasoning), Reading
    )
    settings = {k: v for k, v in rung.settings().items() if k != "model" and v is not None}
    return Reply(
        **answer.model_dump(exclude={"text", "model", "reasoning"}),
        text=scrubbed(answer.text),
        model=scrubbed(answer.model) or rung.model_id,
        reasoning=scrubbed(answer.reasoning)[-_REASONING_KEPT:] if is_only_there else "",
        structured=query.structured,
        seconds=round(time.monotonic() - started, 3),
        settings=settings | rung.sampling(query.sample),
    )


def _request(query: Query) -> Request:
    rung, roles = query.rung, ("user", "assistant")
    return Request(
        model=rung.model_id,
        url=rung.url(),
        key=rung.key(),
        headers=rung.filled_headers(),
        messages=[{"role": roles[n % 2], "content": text} for n, text in enumerate(query.turns)],
        schema=query.schema(),
        max_tokens=rung.max_tokens,
        effort=rung.effort,
        sampling=rung.sampling(query.sample),
        extra_body=rung.extra_body,
        game=query.game.name,
        sample=query.sample,
    )


class SchemaRefusedError(CallError):
    """A failure that the schema may have caused, so the call is worth making without it."""


def _explained(query: Query, error: CallError, detail: str) -> Exception:
    """Add the cure to a failure."""
    rung, provider = query.rung, query.rung.provider
    if error.trouble is Trouble.KEY:
        cure = f"Set {rung.key_variable}" if rung.key_variable else provider.key_cure
        return ProviderError(f"{rung.model}: the key was rejected ({detail}). {cure}.")
    if error.trouble is Trouble.UNKNOWN_MODEL:
        usual, given = (url.endswith("/v1") for url in (provider.base_url, rung.url()))
        hint = f", which usually {'ends' if usual else 'does not end'} in /v1" * (usual != given)
        return ProviderError(
            f"{rung.url()} does not know the model {rung.model_id} ({detail}). Check the model's "
            f"name and the base URL{hint}."
        )
    if isinstance(error, NotListeningError):
        setting = "base_url" if rung.base_url else provider.url_variable
        return CallError(error.trouble, f"{detail}. {provider.start_cure}, or correct {setting}")
    if error.trouble is Trouble.CONTEXT:
        room = f"the context has no room for the brief and max_tokens of {rung.max_tokens:,}"
        cure = f"{provider.context_cure}; or, if the brief alone fits, lower max_tokens"
        return CallError(error.trouble, f"{room} ({detail}). {cure}")
    is_refusal = error.trouble is Trouble.BAD_REQUEST
    could_be_schema = query.structured and (is_refusal or error.trouble is Trouble.UNAVAILABLE)
    if could_be_schema and _SCHEMA_WORDS.search(detail):
        return SchemaRefusedError(error.trouble, detail)
    if is_refusal:
        return _refusal(query, detail)
    if isinstance(error, OddBodyError):
        return OddBodyError()
    return CallError(error.trouble, detail, error.wait)


def _refusal(query: Query, detail: str) -> CallError:
    rung = query.rung
    own = [name for name in (*SAMPLING, "headers", "extra_body") if name in rung.settings()]
    words = set(re.findall(r"[\w-]+", detail))
    named = [name for name in rung.extra_body if name in words]
    named += [name for name in (*own, *rung.headers) if name in map(str.lower, words)]
    cure = "Change or remove it in the policy file"
    if named:
        return CallError(Trouble.SETTING, f"{' or '.join(named)} was refused ({detail}). {cure}")
    if rung.effort is not None and re.search("effort|think|reasoning", detail, re.I):
        return CallError(Trouble.SETTING, f"effort was refused ({detail}). {cure}")
    if re.search("max_(completion_|output_)?tokens", detail, re.I):
        return CallError(Trouble.BAD_REQUEST, f"{detail} (change max_tokens in a policy file)")
    if query.structured:
        return SchemaRefusedError(Trouble.BAD_REQUEST, detail)
    if own:
        guess = f"the call was refused, perhaps for {' or '.join(own)}"
        return CallError(Trouble.SETTING, f"{guess} ({detail}). {cure}")
    return CallError(Trouble.BAD_REQUEST, detail)
