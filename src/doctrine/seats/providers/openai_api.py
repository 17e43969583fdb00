"""Chat completions, as OpenAI and compatible servers speak them."""

from collections.abc import Mapping
from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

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

_STOPS = {"length": "cut_off", "content_filter": "refused"}


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: dict[str, Any] | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    model: str | None = None
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


async def send(request: Request) -> Answer:
    try:
        completion = _Completion.model_validate_json(await _post(request))
    except ValidationError:
        raise odd_body() from None
    choice = completion.choices[0]
    if choice.error or choice.finish_reason == "error":
        raise _error_inside(choice.error or "the provider failed in mid-reply", {})
    content = choice.message.content or ""
    if isinstance(content, list):
        content = "".join(part.text for part in content if part.type == "text")
    refusal = choice.message.refusal
    usage = completion.usage or _Usage()
    return Answer.model_validate(
        {
            "text": refusal or content,
            "stop": "refused" if refusal else _STOPS.get(choice.finish_reason or "", "complete"),
            "model": completion.model or request.rung.model_id,
            "input_tokens": usage.prompt_tokens or 0,
            "output_tokens": usage.completion_tokens or 0,
            "structured": request.schema is not None,
        }
    )


def _payload(request: Request) -> dict[str, Any]:
    rung = request.rung
    # OpenAI's newer models take only the new name, and Ollama only the old one.
    old_name = request.old_token_limit_name or rung.provider != "openai"
    payload: dict[str, Any] = {
        "model": rung.model_id,
        "messages": request.messages(),
        "max_tokens" if old_name else "max_completion_tokens": rung.max_tokens,
    }
    if request.schema is not None:
        form = {"name": "sheet", "strict": True, "schema": request.schema}
        payload["response_format"] = {"type": "json_schema", "json_schema": form}
    if rung.effort is not None and rung.provider == "openrouter":
        payload["reasoning"] = {"effort": rung.effort}
    elif rung.effort is not None:
        payload["reasoning_effort"] = rung.effort
    return payload


async def _post(request: Request) -> bytes:
    url, key = request.rung.url(), request.rung.key()
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        async with (
            httpx.AsyncClient(timeout=None, headers=headers) as client,  # the caller has a deadline
            client.stream("POST", f"{url}/chat/completions", json=_payload(request)) as response,
        ):
            body = await read_body(response.aiter_bytes())
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CallError(Trouble.UNAVAILABLE, f"no answer from {url}: {error!r}") from None
    detail = error_in(body)
    if response.status_code != httpx.codes.OK:
        detail = detail or body[:5000].decode(errors="replace")
        raise http_error(response.status_code, detail, response.headers)
    if detail:
        raise _error_inside(detail, response.headers)
    return body


def _error_inside(error: object, headers: Mapping[str, str]) -> CallError:
    """OpenRouter can put a failure, with its real status as the code, inside a 200."""
    code = error.get("code") if isinstance(error, dict) else None
    return http_error(code if isinstance(code, int) else 200, error, headers)
