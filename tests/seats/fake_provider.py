"""A loopback server that speaks both APIs, enforces their documented rules and plays faults.

Its replies are scripted by the tests; none comes from a model.
"""

import json
import threading
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789"
SHEET = json.dumps({"sheet": {"spawn_curve": "lean"}, "notes": "Scripted.", "motto": "A test."})

_NEVER = {"maxLength", "minLength", "oneOf", "not", "allOf", "if", "enumDescriptions", "default"}
_NOT_ANTHROPIC = {"minimum", "maximum", "multipleOf", "maxItems"}
_STOPS = {
    "complete": ("end_turn", "stop"),
    "cut_off": ("max_tokens", "length"),
    "refused": ("refusal", "content_filter"),
}


def schema_breach(schema, banned):
    if used := banned & schema.keys():
        return f"unsupported schema keyword {used}"
    if schema.get("type") != "object":
        return None
    if schema.get("additionalProperties") is not False:
        return "schema objects must be closed"
    if set(schema["required"]) != set(schema["properties"]):
        return "schema properties must all be required"
    return next(
        filter(None, (schema_breach(s, banned) for s in schema["properties"].values())), None
    )


def request_breach(body, anthropic):
    if body.keys() & {"temperature", "top_p", "top_k", "stop", "tool_choice", "thinking"}:
        return "unsupported parameter"
    if body["messages"][-1]["role"] != "user":
        return "prefill is not supported"
    if not all(message["content"].strip() for message in body["messages"]):
        return "a message is empty"
    if len(body.keys() & {"max_tokens", "max_completion_tokens"}) != 1:
        return "exactly one token limit is needed"
    if anthropic:
        schema = body.get("output_config", {}).get("format", {}).get("schema")
    else:
        schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
    return schema and schema_breach(schema, _NEVER | _NOT_ANTHROPIC if anthropic else _NEVER)


def says(text, stop="complete"):
    def act(call):
        if call.anthropic:
            content = [{"type": "thinking", "thinking": ""}, {"type": "text", "text": text}]
            usage = {"input_tokens": 900, "cache_read_input_tokens": 100, "output_tokens": 50}
            body = {"content": content, "stop_reason": _STOPS[stop][0], "usage": usage}
        else:
            choice = {"message": {"content": text or None}, "finish_reason": _STOPS[stop][1]}
            body = {"choices": [choice], "usage": {"prompt_tokens": 1000, "completion_tokens": 50}}
        call.respond(200, json.dumps(body | {"model": f"{call.body['model']}-snapshot"}))

    return act


def fails(status, message="trouble", headers=(), **members):
    body = json.dumps({"type": "error", "error": {"message": message, **members}})
    return lambda call: call.respond(status, body, dict(headers))


def out_of_quota(call):
    if call.anthropic:
        members = {"details": {"error_code": "enforced_spend_limit_reached"}}
    else:
        members = {"type": "insufficient_quota"}
    fails(429, **members)(call)


def html(call):
    call.respond(200, "<html>Sign in to the hotel network</html>")


def stall(call):
    call.server.closing.wait(30)


def drop(call):
    call.send_response(200)
    call.send_header("Content-Length", "999")
    call.end_headers()
    call.wfile.write(b'{"cho')


class _Call(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.anthropic = self.path == "/v1/messages"
        self.server.requests.append(self.body)
        script = self.server.scripts[self.body["model"]]
        offered = self.headers.get("Authorization", "").removeprefix("Bearer ")
        if breach := request_breach(self.body, self.anthropic):
            self.server.breaches.append(breach)
            act = fails(400, breach)
        elif self.server.key not in (None, offered):
            act = fails(401, f"Incorrect API key provided: {offered}")
        elif not script or self.path not in ("/v1/messages", "/v1/chat/completions"):
            act = fails(404, "no such model", code="model_not_found")
        else:
            act = script.pop(0) if len(script) > 1 else script[0]
        with suppress(ConnectionError):
            act(self)

    def respond(self, status, text, headers=()):
        self.send_response(status)
        kind = "text/html" if text.startswith("<") else "application/json"
        for name, value in {"Content-Type": kind, **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class FakeProvider(ThreadingHTTPServer):
    """`scripts` gives each model's acts in order; the last one repeats."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Call)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = KEY
        self.scripts = defaultdict(list)
        self.requests = []
        self.breaches = []
        self.closing = threading.Event()
