"""What every request passes first: checks of its Host, its Origin, its rate and its size."""

import ipaddress
import re
import time
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from doctrine._util.files import KB

BODY_LIMIT = 64 * KB
_BURST_SECONDS = 10
_CLIENTS_REMEMBERED = 10_000
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_TOO_LARGE = f"A sheet, or any other body, may be at most {BODY_LIMIT // KB} KB."
_ON_EVERY_REPLY = [
    (b"cache-control", b"no-store"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
]


class Throttle:
    """Allows each client `rate` requests a second, and ten seconds' worth at once."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._paid_until: dict[str, float] = {}

    def allows(self, scope: Scope) -> bool:
        client, now = (scope.get("client") or [""])[0], time.monotonic()
        paid_until = max(self._paid_until.pop(client, now), now)
        is_allowed = paid_until - now < _BURST_SECONDS
        self._paid_until[client] = paid_until + is_allowed / self.rate
        if len(self._paid_until) > _CLIENTS_REMEMBERED:
            del self._paid_until[next(iter(self._paid_until))]
        return is_allowed


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ipaddress.ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


class Guard:
    """The middleware that refuses a request before any route sees it."""

    def __init__(self, app: ASGIApp, names: Collection[str], throttle: Throttle) -> None:
        self._app = app
        self._names = {"localhost", *(name.lower() for name in names)}
        self._throttle = throttle

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if refusal := self._refusal(scope, Headers(scope=scope)):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            status, reason = refusal
            wait = {"Retry-After": "1"} if status == 429 else {}
            return await JSONResponse({"error": reason}, status, wait)(scope, receive, send)
        received = 0

        async def bounded_receive() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > BODY_LIMIT:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def marked_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_ON_EVERY_REPLY]
            await send(message)

        return await self._app(scope, bounded_receive, marked_send)

    def _refusal(self, scope: Scope, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        found = _HOST.fullmatch(host)
        # Another site can point a name of its own at this machine, but not a bare address.
        if not found or not ((name := found[1] or found[2]) in self._names or _is_address(name)):
            return 403, "This server does not answer to that Host. Its host can add --allow-host."
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_link = scope.get("method") == "GET" and headers.get("sec-fetch-dest") == "document"
        origin = headers.get("origin", f"http://{host}").lower()
        if origin not in (f"http://{host}", f"https://{host}") or (is_foreign and not is_link):
            return 403, "A page of another site may not use this server."
        if scope["path"] != "/healthz" and not self._throttle.allows(scope):
            return (
                429,
                f"Too many requests: the limit is {self._throttle.rate} a second. Wait a little.",
            )
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > BODY_LIMIT:
            return 413, _TOO_LARGE
        return None
