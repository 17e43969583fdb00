"""Ollama, through its native API, since only that lets a call ask for enough context."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, NonNegativeInt

from doctrine.seats.providers.chat import ChatProvider, ToolCall, with_tool_calls
from doctrine.seats.providers.exchange import Answer, Request, merged
from doctrine.seats.providers.troubles import CallError, Trouble
from doctrine.seats.providers.wire import post

_BYTES_A_TOKEN = 2  # English has about four
_TOP_LEVEL = ("format", "keep_alive", "logprobs", "options", "shift", "think", "tools", "truncate")
_CONTEXT_STEP = 8192  # each new size makes Ollama load the model again


class _Message(BaseModel):
    content: str = ""
    thinking: str = ""
    tool_calls: list[ToolCall] | None = None


class _Chat(BaseModel):
    model: str = ""
    message: _Message
    done: Literal[True]
    done_reason: str = "stop"
    prompt_eval_count: NonNegativeInt = 0
    eval_count: NonNegativeInt = 0


class Ollama(ChatProvider):
    base_url = "http://127.0.0.1:11434/v1"
    url_variable = "OLLAMA_BASE_URL"
    start_cure = "Start it with `ollama serve`"
    context_cure = (
        "Choose a model with a longer context (behind a proxy that hides /api/chat, raise "
        "OLLAMA_CONTEXT_LENGTH on the server)"
    )

    async def send(self, request: Request) -> Answer:
        root = request.url.removesuffix("/v1")
        native = replace(request, extra_body=_with_options_apart(request.extra_body))
        try:
            chat = await post(native, f"{root}/api/chat", _payload(request), _Chat)
        except CallError as error:
            if error.trouble is not Trouble.UNKNOWN_MODEL:
                raise
            return await super().send(
                replace(request, url=f"{root}/v1")
            )  # a proxy may have only it
        return Answer(
            text=with_tool_calls(chat.message.content, chat.message.tool_calls or []),
            stop="cut_off" if chat.done_reason == "length" else "complete",
            model=chat.model,
            reasoning=chat.message.thinking,
            input_tokens=chat.prompt_eval_count,
            output_tokens=chat.eval_count,
        )


def _with_options_apart(extra_body: Mapping[str, Any]) -> dict[str, Any]:
    """Ollama ignores a setting such as top_k anywhere but under `options`."""
    own = {name: value for name, value in extra_body.items() if name in _TOP_LEVEL}
    return merged({"options": {k: v for k, v in extra_body.items() if k not in own}}, own)


def _payload(request: Request) -> dict[str, Any]:
    sent = sum(len(message["content"].encode()) for message in request.messages)
    steps = math.ceil((sent / _BYTES_A_TOKEN + request.max_tokens) / _CONTEXT_STEP)
    payload: dict[str, Any] = {
        "model": request.model,
        "messages": request.messages,
        "stream": False,
        # Otherwise a full context drops the start of the brief without a word.
        "truncate": False,
        "shift": False,
        "options": {
            "num_ctx": steps * _CONTEXT_STEP,
            "num_predict": request.max_tokens,
            **request.sampling,
        },
    }
    if request.schema is not None:
        payload["format"] = request.schema
    if request.effort is not None:
        payload["think"] = request.effort != "none" and request.effort
    return payload
