"""What every request passes first: checks of its Host, its Origin, its rate and its size."""

import asyncio
import time

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from doctrine._util.files import KB
from doctrine.server.address import Address, own_path
from doctrine.server.refusals import busy, refusal
from doctrine.server.tokens import token_of

BODY_LIMIT = 64 * KB
_BURST_SECONDS = 10
_CLIENTS_REMEMBERED = 10_000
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
        client, now = f"{_allowance(scope)} {(scope.get('client') or [''])[0]}", time.monotonic()
        paid_until = max(self._paid_until.pop(client, now), now)
        is_allowed = paid_until - now < _BURST_SECONDS
        self._paid_until[client] = paid_until + is_allowed / self.rate
        if len(self._paid_until) > _CLIENTS_REMEMBERED:
            del self._paid_until[next(iter(self._paid_until))]
        return is_allowed


def _allowance(scope: Scope) -> str:
    """Spectators must not use up what a seat needs, though they may share its address."""
    if scope.get("method", "GET") != "GET" or token_of(HTTPConnection(scope)):
        return "acting"
    return "files" if own_path(scope).startswith(("/assets/", "/editor")) else "watching"


class Guard:
    """The middleware that refuses a request before any route sees it."""

    def __init__(self, app: ASGIApp, address: Address, throttle: Throttle) -> None:
        self._app, self._address, self._throttle = app, address, throttle

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers, scope = Headers(scope=scope), self._address.as_public(scope)
        if error := self._objection(scope, headers):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refusal(scope, error)(scope, receive, send)
        received, has_answered = 0, False

        async def bounded_receive() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > BODY_LIMIT:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def marked_send(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_ON_EVERY_REPLY]
            await send(message)

        try:
            await self._app(scope, bounded_receive, marked_send)
        except asyncio.CancelledError:  # uvicorn is stopping, and would print it as a crash
            if scope["type"] == "http" and not has_answered:
                await refusal(scope, busy("The server is stopping."))(scope, receive, send)

    def _objection(self, scope: Scope, headers: Headers) -> HTTPException | None:
        if not self._address.answers_to(headers.get("host", "")):
            return HTTPException(
                403, "This server does not answer to that Host. Its host can add --allow-host."
            )
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_link = scope.get("method") == "GET" and headers.get("sec-fetch-dest") == "document"
        if not self._address.is_own_origin(headers) or (is_foreign and not is_link):
            return HTTPException(
                403,
                "A page of another site may not use this server. If the server is behind a proxy, "
                "its host can add --public-url.",
            )
        if own_path(scope) != "/healthz" and not self._throttle.allows(scope):
            reason = f"Too many requests: the limit is {self._throttle.rate} a second."
            return HTTPException(429, f"{reason} Wait a little.", {"Retry-After": "1"})
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > BODY_LIMIT:
            return HTTPException(413, _TOO_LARGE)
        return None
