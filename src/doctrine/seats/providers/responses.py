"""OpenAI's Responses API, which alone serves some of its models."""

from typing import Any

from pydantic import BaseModel, NonNegativeInt

from doctrine.seats.providers.chat import TokenDetails
from doctrine.seats.providers.exchange import Answer, Request
from doctrine.seats.providers.troubles import http_error
from doctrine.seats.providers.wire import post

_INCOMPLETE = {
    "max_output_tokens": "cut_off",
    "reasoning_deadline_exceeded": "cut_off",
    "content_filter": "filtered",
}


class _Part(BaseModel):
    type: str = ""
    text: str = ""
    refusal: str = ""


class _Item(BaseModel):
    type: str
    phase: str | None = None
    content: list[_Part] | None = None
    arguments: str = ""


class _Incomplete(BaseModel):
    reason: str | None = None


class _Usage(BaseModel):
    input_tokens: NonNegativeInt = 0
    output_tokens: NonNegativeInt = 0
    input_tokens_details: TokenDetails | None = None
    output_tokens_details: TokenDetails | None = None


class _Response(BaseModel):
    model: str = ""
    status: str = "completed"
    incomplete_details: _Incomplete | None = None
    output: list[_Item]
    usage: _Usage | None = None


async def respond(request: Request) -> Answer:
    response = await post(request, f"{request.url}/responses", _payload(request), _Response)
    if response.status not in ("completed", "incomplete"):
        raise http_error(200, f"the response ended as {response.status}", {})
    said = [item for item in response.output if item.type == "message"]
    parts = [part for item in said if item.phase != "commentary" for part in item.content or ()]
    refusal = "".join(part.refusal for part in parts)
    texts = ["".join(part.text for part in parts), *(item.arguments for item in response.output)]
    stop = "refused" if refusal else "complete"
    if response.status == "incomplete":
        stop = _INCOMPLETE.get(
            str((response.incomplete_details or _Incomplete()).reason), "invalid"
        )
    usage = response.usage or _Usage()
    return Answer.model_validate(
        {
            "text": refusal or "\n\n".join(filter(None, texts)),
            "stop": stop,
            "model": response.model,
            "input_tokens": usage.input_tokens,
            "cached_tokens": (usage.input_tokens_details or TokenDetails()).cached_tokens or 0,
            "output_tokens": usage.output_tokens,
            "reasoning_tokens": (usage.output_tokens_details or TokenDetails()).reasoning_tokens
            or 0,
        }
    )


def _payload(request: Request) -> dict[str, Any]:
    payload: dict[str, Any] = {
        "model": request.model,
        "input": request.messages,
        "max_output_tokens": request.max_tokens,
        "store": False,  # as with chat completions
        **request.sampling,
    }
    if request.schema is not None:
        form = {"type": "json_schema", "name": "sheet", "strict": True, "schema": request.schema}
        payload["text"] = {"format": form}
    if request.effort is not None:
        payload["reasoning"] = {"effort": request.effort}
    return payload
