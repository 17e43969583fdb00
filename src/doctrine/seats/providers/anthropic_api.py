"""Anthropic's Messages API, through the official SDK."""

from typing import Any

import anthropic
import httpx2
from pydantic import BaseModel, ValidationError

from doctrine.seats.providers.exchange import (
    Answer,
    CallError,
    Request,
    Trouble,
    error_in,
    http_error,
    odd_body,
    read_body,
)

_STOPS = {
    "end_turn": "complete",
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "refusal": "refused",
}


# The SDK does not validate a 200, so the body is checked here.
class _Block(BaseModel):
    type: str
    text: str = ""


class _Usage(BaseModel):
    input_tokens: int = 0
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int = 0


class _Message(BaseModel):
    model: str = ""
    content: list[_Block]
    stop_reason: str
    usage: _Usage = _Usage()


async def send(request: Request) -> Answer:
    body = await _post(request)
    if error := error_in(body):
        raise http_error(200, error, {})
    try:
        message = _Message.model_validate_json(body)
    except ValidationError:
        raise odd_body() from None
    usage = message.usage
    cached = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
    return Answer.model_validate(
        {
            "text": "".join(block.text for block in message.content if block.type == "text"),
            "stop": _STOPS.get(message.stop_reason, "invalid"),
            "model": message.model or request.rung.model_id,
            "input_tokens": usage.input_tokens + cached,
            "output_tokens": usage.output_tokens,
            "structured": request.schema is not None,
        }
    )


async def _post(request: Request) -> bytes:
    rung = request.rung
    config: Any = {} if rung.effort is None else {"effort": rung.effort}
    if request.schema is not None:
        schema = anthropic.transform_schema(request.schema)
        config["format"] = {"type": "json_schema", "schema": schema}
    # Retries and the deadline are the caller's: the SDK would wait out any Retry-After.
    client = anthropic.AsyncAnthropic(
        api_key=rung.key(), base_url=rung.url(), max_retries=0, timeout=None
    )
    try:
        async with (
            client,
            client.messages.with_streaming_response.create(
                model=rung.model_id,
                max_tokens=rung.max_tokens,
                messages=request.messages(),
                output_config=config or anthropic.omit,
                timeout=None,
            ) as response,
        ):
            return await read_body(response.iter_bytes())
    except anthropic.APIStatusError as error:
        detail = error.body.get("error", error.body) if isinstance(error.body, dict) else error.body
        raise http_error(error.status_code, detail, error.response.headers) from None
    except (anthropic.APIConnectionError, httpx2.HTTPError) as error:
        cause = error.__cause__ or error
        raise CallError(Trouble.UNAVAILABLE, f"no answer from {rung.url()}: {cause!r}") from None
