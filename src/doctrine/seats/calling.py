"""Getting one answer from one model: the cache, retries, and servers that refuse a feature."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from itertools import count

from doctrine.errors import FileError, ProviderError
from doctrine.seats import cache
from doctrine.seats.providers.exchange import Answer, CallError, Request, Trouble

ATTEMPTS = 4
_SETTING = re.compile("max_completion_tokens|max_tokens|effort")
_UNKNOWN_FIELD = re.compile("unknown|unrecogni|unsupported|not supported|extra|unexpected")
_FIRST_BACKOFF = 0.5
_DETAIL_LIMIT = 300
_SHORTEST_SECRET = 8  # a shorter key is a placeholder, and may be an ordinary word


@dataclass(frozen=True)
class Caller:
    sample: int
    fresh: bool
    tell: Callable[[str], None]

    async def call(self, request: Request, deadline: float) -> tuple[Answer, bool]:
        """Give an answer and whether it was cached. Raise CallError or, if fatal, ProviderError."""
        answer = None if self.fresh else cache.recall(request, self.sample)
        if answer is not None:
            self.tell(f"cache hit for {request.rung.model} (--fresh asks again)")
            return answer, True
        self.tell(f"asking {request.rung.model}")
        answer = await self._persist(request, deadline)
        try:
            cache.remember(request, self.sample, answer)
        except FileError as error:
            self.tell(f"the reply could not be cached: {error}")
        return answer, False

    async def _persist(self, request: Request, deadline: float) -> Answer:
        clock = asyncio.get_running_loop().time
        for attempt in count(1):
            try:
                return await _send(request)
            except CallError as error:
                if simpler := self._simplified(request, error):
                    request = simpler
                    continue
                if error.trouble not in (Trouble.RATE_LIMIT, Trouble.UNAVAILABLE):
                    raise
                wait = _FIRST_BACKOFF * 2 ** (attempt - 1) if error.wait is None else error.wait
                if attempt >= ATTEMPTS:
                    raise
                if clock() + wait >= deadline:
                    too_late = f"{error}; a wait of {wait:,.0f} s would pass the deadline"
                    raise CallError(error.trouble, too_late) from None
                self.tell(f"{error}; retrying in {wait:.1f} s")
                await asyncio.sleep(wait)
        raise AssertionError

    def _simplified(self, request: Request, error: CallError) -> Request | None:
        complaint = str(error).lower()
        rejected = error.trouble is Trouble.BAD_REQUEST
        if rejected and (found := _SETTING.search(complaint)):
            renamable = found[0] == "max_completion_tokens" and not request.old_token_limit_name
            if renamable and _UNKNOWN_FIELD.search(complaint):
                self.tell(f"{error}; asking again with max_tokens")
                return replace(request, old_token_limit_name=True)
            setting = "effort" if found[0] == "effort" else "max_tokens"
            raise CallError(error.trouble, f"{error} (change {setting} in a policy file)")
        names_the_schema = any(word in complaint for word in ("response_format", "schema"))
        if request.schema is not None and (rejected or names_the_schema):
            self.tell(f"{error}; asking again without structured output")
            return replace(request, schema=None)
        return None


def load_client(provider: str) -> Callable[[Request], Awaitable[Answer]]:
    """Import only the client that is needed, since each takes a while."""
    if provider == "anthropic":
        from doctrine.seats.providers.anthropic_api import send
    else:
        from doctrine.seats.providers.openai_api import send
    return send


async def _send(request: Request) -> Answer:
    rung = request.rung

    def scrubbed(text: str) -> str:
        return text.replace(rung.key(), "[key]") if len(rung.key()) >= _SHORTEST_SECRET else text

    started = asyncio.get_running_loop().time()
    try:
        answer = await load_client(rung.provider)(request)
    except CallError as error:
        detail = " ".join(scrubbed(str(error)).split())[:_DETAIL_LIMIT]
        if error.trouble is Trouble.KEY:
            variable = rung.key_variable or "key_env in a policy file"
            raise ProviderError(
                f"{rung.model}: the key was rejected ({detail}). Set {variable}."
            ) from None
        if error.trouble is Trouble.UNKNOWN_MODEL:
            lacks_version = rung.provider != "anthropic" and not rung.url().endswith("/v1")
            hint = ", which usually ends in /v1" if lacks_version else ""
            raise ProviderError(
                f"{rung.url()} does not know the model {rung.model_id} ({detail}). "
                f"Check the model's name and the base URL{hint}."
            ) from None
        raise CallError(error.trouble, detail, error.wait) from None
    seconds = round(asyncio.get_running_loop().time() - started, 3)
    return answer.model_copy(
        update={"text": scrubbed(answer.text), "model": scrubbed(answer.model), "seconds": seconds}
    )
