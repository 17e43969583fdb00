"""A scripted reply in the form of each API."""

import base64
import json
import struct
import zlib
from dataclasses import dataclass

_STOPS = {
    "complete": ("end_turn", "stop"),
    "cut_off": ("max_tokens", "length"),
    "refused": ("refusal", "stop"),
    "filtered": (None, "content_filter"),
    "unenforced": ("schema_enforcement_failed", None),
}
CACHED = 100


@dataclass
class Said:
    text: str
    stop: str
    model: str
    sent: int
    shown: int
    thought: int
    reasoning: str | None
    tool_call: str | None


def chat(call, said):
    message = {"role": "assistant", "content": said.text or None}
    message["reasoning_content"] = said.reasoning
    if said.stop == "refused":
        message["refusal"] = "I cannot help with that."
    if said.tool_call:
        message["tool_calls"] = [{"function": {"name": "sheet", "arguments": said.tool_call}}]
    usage = {
        "prompt_tokens": said.sent,
        "prompt_tokens_details": {"cached_tokens": CACHED},
        "completion_tokens": said.shown,
        "total_tokens": said.sent + said.shown + said.thought,
    }
    if call.provider != "gemini":  # which counts thinking only in the total
        usage["completion_tokens"] += said.thought
        usage["completion_tokens_details"] = {"reasoning_tokens": said.thought}
    if call.provider == "openrouter":
        usage |= call.server.bill
    choice = {"index": 0, "message": message, "finish_reason": _STOPS[said.stop][1]}
    body = {"id": "1", "object": "chat.completion", "created": 0, "model": said.model}
    call.respond(200, json.dumps(body | {"choices": [choice], "usage": usage}))


def responses(call, said):
    def message(phase, text):
        return {
            "type": "message",
            "phase": phase,
            "content": [{"type": "output_text", "text": text}],
        }

    output = [{"type": "reasoning", "summary": []}, message("final_answer", said.text)]
    output[1:1] = [message("commentary", said.reasoning)] if said.reasoning else []
    reason = {"cut_off": "max_output_tokens", "filtered": "content_filter"}.get(said.stop)
    body = {
        "model": said.model,
        "status": "incomplete" if reason else "completed",
        "incomplete_details": reason and {"reason": reason},
        "error": None,
        "output": output,
        "usage": {
            "input_tokens": said.sent,
            "input_tokens_details": {"cached_tokens": CACHED},
            "output_tokens": said.shown + said.thought,
            "output_tokens_details": {"reasoning_tokens": said.thought},
        },
    }
    call.respond(200, json.dumps(body))


def ollama(call, said):
    message = {"content": said.text, "thinking": said.reasoning or ""}
    if said.tool_call:
        message["tool_calls"] = [{"function": {"arguments": json.loads(said.tool_call)}}]
    counts = {"prompt_eval_count": said.sent, "eval_count": said.shown + said.thought}
    ending = {"done": True, "done_reason": _STOPS[said.stop][1]}
    call.respond(200, json.dumps({"model": said.model, "message": message, **ending, **counts}))


def message_events(said):
    def block(index, start, *deltas):
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield from ({"type": "content_block_delta", "index": index, "delta": d} for d in deltas)
        yield {"type": "content_block_stop", "index": index}

    usage = {"input_tokens": said.sent - CACHED, "cache_read_input_tokens": CACHED}
    start = {"model": said.model, "content": [], "stop_reason": None, "usage": usage}
    yield {"type": "message_start", "message": start}
    thought = {"type": "thinking_delta", "thinking": said.reasoning or ""}
    yield from block(0, {"type": "thinking", "thinking": "", "signature": ""}, thought)
    yield {"type": "ping"}
    halves = ({"type": "text_delta", "text": half} for half in (said.text[:9], said.text[9:]))
    yield from block(1, {"type": "text", "text": ""}, *halves)
    if said.tool_call:
        arguments = {"type": "input_json_delta", "partial_json": said.tool_call}
        yield from block(2, {"type": "tool_use", "name": "sheet", "input": {}}, arguments)
    totals = {
        "input_tokens": None,
        "output_tokens": said.shown + said.thought,
        "output_tokens_details": {"thinking_tokens": said.thought},
    }
    yield {"type": "message_delta", "delta": {"stop_reason": _STOPS[said.stop][0]}, "usage": totals}
    yield {"type": "message_stop"}


def messages(call, said):
    stream(call, message_events(said))


def stream(call, events):
    if call.path.endswith("invoke-with-response-stream"):
        kind, body = "application/vnd.amazon.eventstream", b"".join(map(_aws_frame, events))
    else:
        kind = "text/event-stream"
        body = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)
    call.respond(200, body, {"Content-Type": kind})


def _aws_frame(event):
    payload = json.dumps({"bytes": base64.b64encode(json.dumps(event).encode()).decode()}).encode()
    headers = b"".join(
        bytes([len(name)]) + name + struct.pack(">BH", 7, len(value)) + value
        for name, value in ((b":message-type", b"event"), (b":event-type", b"chunk"))
    )
    lengths = struct.pack(">II", 16 + len(headers) + len(payload), len(headers))
    frame = lengths + struct.pack(">I", zlib.crc32(lengths)) + headers + payload
    return frame + struct.pack(">I", zlib.crc32(frame))
