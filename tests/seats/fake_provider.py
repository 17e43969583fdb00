"""A loopback server that speaks every provider's API, enforces its rules and plays errors.

Its replies are scripted by the tests; none comes from a model.
"""

import json
import re
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from tests.helpers import HANG_SECONDS
from tests.seats import provider_replies, provider_rules

KEY = "sk-test-0123456789"
SHEET = json.dumps({"sheet": {"spawn_curve": "lean"}, "notes": "Scripted.", "motto": "A test."})

# Each provider lives under its own name, followed by the path that its real base URL has.
URL_VARIABLES = {
    "ANTHROPIC_BASE_URL": "/anthropic",
    "ANTHROPIC_BEDROCK_BASE_URL": "/bedrock",
    "ANTHROPIC_VERTEX_BASE_URL": "/vertex/v1",
    "AZURE_OPENAI_BASE_URL": "/azure/openai/v1",
    "GEMINI_BASE_URL": "/gemini/v1beta/openai",
    "LLAMACPP_BASE_URL": "/llamacpp/v1",
    "OLLAMA_BASE_URL": "/ollama/v1",
    "OPENAI_BASE_URL": "/openai/v1",
    "OPENROUTER_BASE_URL": "/openrouter/api/v1",
    "VLLM_BASE_URL": "/vllm/v1",
}
KEY_VARIABLES = [
    *(
        f"{name}_API_KEY"
        for name in ("ANTHROPIC", "AZURE_OPENAI", "GEMINI", "OPENAI", "OPENROUTER")
    ),
    "AWS_BEARER_TOKEN_BEDROCK",
]
_ROUTES = {
    r"/(anthropic|bedrock/anthropic)/v1/messages": "messages",
    r"/bedrock/model/(?P<model>.+)/invoke(-with-response-stream)?": "messages",
    r"/vertex/v1/projects/p/locations/global/publishers/anthropic"
    r"/models/(?P<model>.+):\w+": "messages",
    r"/(openai|azure/openai)/v1/responses": "responses",
    r"/((openai|azure/openai|llamacpp|ollama|openrouter/api|vllm)/v1|gemini/v1beta/openai)"
    r"/chat/completions": "chat",
    r"/ollama/api/chat": "ollama",
}
_KEYLESS = ("llamacpp", "ollama", "vllm")
_OLLAMA_CONTEXT = 4096


def says(text, stop="complete", *, thinks=0, reasoning=None, tool_call=None, version="snapshot"):
    """Reply after thinking for so many tokens, unless a limit comes first."""

    def act(call):
        is_off = provider_rules.THINKS_IF_TOLD.search(call.model) and "thinking" not in call.body
        thought = 0 if is_off else thinks
        room = min(call.max_tokens, call.context - call.prompt_tokens)
        said = provider_replies.Said(
            text,
            stop,
            f"{call.model}-{version}",
            call.prompt_tokens,
            50,
            thought,
            reasoning,
            tool_call,
        )
        if thought + said.shown > room:
            said.text, said.stop, said.shown, said.thought = "", "cut_off", 0, room
        getattr(provider_replies, call.api)(call, said)

    return act


thinks_for_ever = says(SHEET, thinks=10**9)


def fails(status, message="trouble", headers=(), **members):
    def act(call):
        body = {"error": {"message": message, **members}}
        if call.provider == "gemini":
            body = [{"error": {"code": status, **body["error"]}}]
        elif call.provider in ("vllm", "bedrock"):
            body = body["error"]
        elif call.api == "ollama":
            body = {"error": message}
        call.respond(status, json.dumps(body), dict(headers))

    return act


def out_of_quota(call):
    if call.api == "messages":
        members = {"details": {"error_code": "enforced_spend_limit_reached"}}
    else:
        members = {"type": "insufficient_quota"}
    fails(429, **members)(call)


def html(call):
    call.respond(200, "<html>Sign in to the hotel network</html>", {"Content-Type": "text/html"})


def stall(call):
    call.server.closing.wait(HANG_SECONDS)


def after(seconds, act):
    """Put this process's clock forward first, so that a test can reach a long deadline at once.

    A short deadline would also end the calls that should succeed, on a busy machine.
    """

    def late(call):
        call.server.skipped += seconds
        if act is stall:
            call.wfile.write(b"HTTP/1.0 200 OK\r\n")  # wakes the client, to look at its clock
        act(call)

    return late


def drop(call):
    call.send_response(200)
    call.send_header("Content-Length", "999")
    call.end_headers()
    call.wfile.write(b'{"cho')


class _Call(BaseHTTPRequestHandler):
    prompt_tokens = 1000

    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"]))
        self.path = urlsplit(self.path).path  # a proxy is sent the whole URL
        self.provider, self.time = self.path.split("/")[1], time.monotonic()
        with suppress(ConnectionError):
            if self.provider == "token":  # where Google's credentials are exchanged
                self.respond(200, json.dumps({"access_token": self.server.key, "expires_in": 3600}))
            elif self._is_routed(json.loads(sent)):
                self.server.requests.append(self.body)
                self.server.calls.append(self)
                self._choose_act()(self)
            else:
                self.respond(404, "404 page not found", {"Content-Type": "text/plain"})

    def _is_routed(self, body):
        for pattern, api in _ROUTES.items():
            if (found := re.fullmatch(pattern, self.path)) and api not in self.server.hidden_apis:
                self.body, self.api = body, api
                self.model = unquote(found.groupdict().get("model") or "") or body["model"]
                self.streams = body.get("stream") or self.path.endswith("-stream")
                options = body.get("options", {})
                limits = (body.get(f"max{kind}_tokens") for kind in ("", "_completion", "_output"))
                self.max_tokens = next(filter(None, limits), options.get("num_predict"))
                self.context = self.server.context
                if self.provider == "ollama":
                    self.context = min(self.context, options.get("num_ctx", _OLLAMA_CONTEXT))
                return True
        return False

    def _choose_act(self):
        script = self.server.scripts[self.model]
        offered = self.headers.get("Authorization", "").removeprefix("Bearer ")
        is_signed = self.provider == "bedrock" and offered.startswith("AWS4-HMAC-SHA256")
        if breach := provider_rules.breach(self):
            self.server.breaches.append(breach)
            return fails(400, breach)
        if self.server.key not in (None, offered) and not (is_signed or self.provider in _KEYLESS):
            if self.provider == "gemini":
                details = [{"@type": "google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}]
                return fails(400, "API key not valid.", details=details)
            return fails(401, f"Incorrect API key provided: {offered}")
        if not script:
            return fails(404, "no such model", code="model_not_found")
        if refusal := provider_rules.refusal(self):
            return fails(*refusal)
        return script.pop(0) if len(script) > 1 else script[0]

    def respond(self, status, body, headers=()):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


class FakeProvider(ThreadingHTTPServer):
    """`scripts` gives each model's acts in order; the last one repeats."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Call)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = KEY
        self.scripts = defaultdict(list)
        self.context = 200_000
        self.bill = {}  # OpenRouter's part of `usage`
        self.hidden_apis = set()
        self.calls = []
        self.requests = []  # their bodies
        self.breaches = []
        self.skipped = 0  # seconds, which the `server` fixture adds to time.monotonic()
        self.closing = threading.Event()

    @contextmanager
    def serving(self):
        with self:
            threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
            try:
                yield self
            finally:
                self.closing.set()
                self.shutdown()
        assert self.breaches == []
