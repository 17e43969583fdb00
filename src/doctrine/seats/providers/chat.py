"""Chat completions, as OpenAI and compatible servers speak them."""

import json
import re
from typing import Any

from pydantic import BaseModel, Field, NonNegativeInt

from doctrine.seats.providers.exchange import Answer, Provider, Request
from doctrine.seats.providers.troubles import http_error
from doctrine.seats.providers.wire import post

_STOPS = {
    "length": "cut_off",
    "model_length": "cut_off",
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "content_filter": "filtered",
    "sensitive": "filtered",
    **dict.fromkeys(("stop", "eos", "end_turn", "tool_calls", "function_call"), "complete"),
}
_BROKEN_OFF = ("error", "abort", "network_error", "insufficient_system_resource")


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Function(BaseModel):
    arguments: Any = ""


class ToolCall(BaseModel):
    function: _Function = _Function()


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning: Any = None
    reasoning_content: Any = None
    tool_calls: list[ToolCall] | None = None
    function_call: _Function | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: dict[str, Any] | None = None


class TokenDetails(BaseModel):
    cached_tokens: NonNegativeInt | None = None
    reasoning_tokens: NonNegativeInt | None = None


class Usage(BaseModel, extra="allow"):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None
    total_tokens: NonNegativeInt | None = None
    prompt_tokens_details: TokenDetails | None = None
    completion_tokens_details: TokenDetails | None = None


class _Completion(BaseModel):
    model: str | None = None
    choices: list[_Choice] = Field(min_length=1)
    usage: Usage | None = None


class ChatProvider(Provider):
    """A provider that speaks OpenAI's chat completions. It needs only a URL and a key variable."""

    async def send(self, request: Request) -> Answer:
        return await self.complete(request, self.payload(request))

    def payload(self, request: Request) -> dict[str, Any]:
        payload: dict[str, Any] = {
            "model": request.model,
            "messages": request.messages,
            "max_tokens": request.max_tokens,
            **request.sampling,
        }
        if request.schema is not None:
            form = {"name": "sheet", "strict": True, "schema": request.schema}
            payload["response_format"] = {"type": "json_schema", "json_schema": form}
        if request.effort is not None:
            payload["reasoning_effort"] = request.effort
        return payload

    def billed(self, usage: Usage) -> float | None:
        return None

    async def complete(self, request: Request, payload: dict[str, Any]) -> Answer:
        completion = await post(request, f"{request.url}/chat/completions", payload, _Completion)
        choice, usage = completion.choices[0], completion.usage or Usage()
        finish = re.split(r"\W", (choice.finish_reason or "").lower())[0]  # Gemini adds a cause
        if choice.error or finish in _BROKEN_OFF:
            raise http_error(200, choice.error or "the provider failed in mid-reply", {})
        message = choice.message
        content = message.content or ""
        if isinstance(content, list):
            content = "".join(part.text for part in content if part.type == "text")
        calls = message.tool_calls or [ToolCall(function=message.function_call or _Function())]
        text = message.refusal or with_tool_calls(content, calls)
        if not (text or finish or usage.completion_tokens):
            raise http_error(200, "the provider sent an empty reply that never ended", {})
        stop = _STOPS.get(finish, "complete" if text.strip() else "invalid")
        return Answer.model_validate(
            {
                "text": text,
                "stop": "refused" if message.refusal else stop,
                "model": completion.model or "",
                "reasoning": str(message.reasoning_content or message.reasoning or ""),
                "cost": self.billed(usage),
                **_tokens(usage),
            }
        )


def with_tool_calls(content: str, calls: list[ToolCall]) -> str:
    """We offer no tool, but a server may take a model's JSON for a call of one."""
    arguments = (call.function.arguments for call in calls)
    texts = [content, *(a if isinstance(a, str) else json.dumps(a) for a in arguments if a)]
    return "\n\n".join(filter(None, texts))


def _tokens(usage: Usage) -> dict[str, int]:
    sent, shown = usage.prompt_tokens or 0, usage.completion_tokens or 0
    hidden = max(0, (usage.total_tokens or 0) - sent - shown)  # Gemini's thinking is only there
    return {
        "input_tokens": sent,
        "cached_tokens": (usage.prompt_tokens_details or TokenDetails()).cached_tokens or 0,
        "output_tokens": shown + hidden,
        "reasoning_tokens": (usage.completion_tokens_details or TokenDetails()).reasoning_tokens
        or hidden,
    }
