"""Anthropic's Messages API, through the official SDK. A call streams, so it is never idle."""

import json
from collections.abc import AsyncIterator
from typing import Any

import anthropic
import httpx2
from pydantic import BaseModel, NonNegativeInt

from doctrine.seats.providers import wire
from doctrine.seats.providers.claude_thinking import thinking_for
from doctrine.seats.providers.exchange import Answer, Provider, Request, merged
from doctrine.seats.providers.troubles import CallError, OddBodyError, Trouble, error_in, http_error

Client = (
    anthropic.AsyncAnthropic
    | anthropic.AsyncAnthropicBedrock
    | anthropic.AsyncAnthropicBedrockMantle
    | anthropic.AsyncAnthropicVertex
)

_STOPS = {
    "end_turn": "complete",
    "stop_sequence": "complete",
    "tool_use": "complete",
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "refusal": "refused",
}


# The SDK does not validate a 200, so the body is checked here.
class _Block(BaseModel):
    type: str
    text: str = ""
    input: Any = None


class _OutputDetails(BaseModel):
    thinking_tokens: NonNegativeInt = 0


class _Usage(BaseModel):
    input_tokens: NonNegativeInt = 0
    cache_creation_input_tokens: NonNegativeInt | None = None
    cache_read_input_tokens: NonNegativeInt | None = None
    output_tokens: NonNegativeInt = 0
    output_tokens_details: _OutputDetails | None = None


class _Message(BaseModel):
    model: str = ""
    content: list[_Block]
    stop_reason: str
    usage: _Usage = _Usage()


class Anthropic(Provider):
    base_url = "https://api.anthropic.com"
    url_variable = "ANTHROPIC_BASE_URL"
    key_variable: str | None = "ANTHROPIC_API_KEY"

    def client(self, request: Request, **common: Any) -> Client:
        return anthropic.AsyncAnthropic(api_key=request.key, **common)

    async def send(self, request: Request) -> Answer:
        message = wire.checked(_Message, await self._post(request))
        usage, blocks = message.usage, message.content
        cached = usage.cache_read_input_tokens or 0
        texts = ["".join(block.text for block in blocks if block.type == "text")]
        texts += [json.dumps(block.input) for block in blocks if block.input]
        return Answer.model_validate(
            {
                "text": "\n\n".join(filter(None, texts)),
                "stop": _STOPS.get(message.stop_reason, "invalid"),
                "model": message.model,
                "input_tokens": usage.input_tokens
                + cached
                + (usage.cache_creation_input_tokens or 0),
                "cached_tokens": cached,
                "output_tokens": usage.output_tokens,
                "reasoning_tokens": (
                    usage.output_tokens_details or _OutputDetails()
                ).thinking_tokens,
            }
        )

    async def _post(self, request: Request) -> object:
        body = thinking_for(request) | dict(request.sampling)
        if request.schema is not None:
            form = {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
            body = merged(body, {"output_config": {"format": form}})
        messages: Any = request.messages
        try:
            async with (
                # A redirect would take the policy's own headers along to another host.
                wire.http_client(request, follow_redirects=not request.headers) as http,
                # Retries are the caller's: the SDK would wait out any Retry-After.
                self.client(request, base_url=request.url, http_client=http, max_retries=0) as sdk,
                await sdk.messages.create(
                    model=request.model,
                    max_tokens=request.max_tokens,
                    messages=messages,
                    stream=True,
                    extra_body=merged(body, request.extra_body),
                    extra_headers=request.headers,
                    timeout=wire.TIMEOUT,
                ) as stream,
            ):
                if "stream" in stream.response.headers.get("content-type", ""):
                    return await _gathered(event.to_dict(warnings=False) async for event in stream)
                document = await wire.read_document(stream.response.aiter_bytes())
        except anthropic.APIStatusError as error:
            detail = error_in(error.body) or error.body
            raise http_error(error.status_code, detail, error.response.headers) from None
        except (anthropic.APIConnectionError, httpx2.HTTPError) as error:
            cause = error.__cause__ if isinstance(error, anthropic.APIConnectionError) else error
            raise wire.connection_error(request.url, cause or error) from None
        if detail := error_in(document):
            raise http_error(200, detail, {})
        return document  # a compatible server may answer in one piece


async def _gathered(events: AsyncIterator[dict[str, Any]]) -> dict[str, Any]:
    """Build the message that a call without streaming would have given, less its thinking."""
    message: dict[str, Any] = {}
    texts: list[str] = []
    size = 0
    try:
        async for event in events:
            delta = event.get("delta") or event.get("content_block") or {}
            texts.append(delta.get("text") or delta.get("partial_json") or "")
            size += len(texts[-1]) + 1
            if size > wire.BODY_LIMIT:
                raise wire.too_large()
            if event["type"] == "message_start":
                message = event["message"]
            elif event["type"] == "message_delta":
                totals = {k: v for k, v in (event.get("usage") or {}).items() if v is not None}
                message = merged(message, {**delta, "usage": totals})
        content = [{"type": "text", "text": "".join(texts)}]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise OddBodyError() from None
    if message.get("stop_reason") is None:
        raise CallError(Trouble.UNAVAILABLE, "the reply's stream broke off")
    return message | {"content": content}
