"""The protocol's routes: /player1, /player2, /ws and the spectator page."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import PlainTextResponse

from doctrine.games.relic.duel.audience import Audience, Watcher
from doctrine.games.relic.duel.duel import Duel
from doctrine.games.relic.duel.players import VERBS, Reply, must_wait
from doctrine.games.relic.duel.text_view import Requests, text_view
from doctrine.kit.live import MESSAGE_LIMIT, Host

_LONGEST_POLL = 30.0
_HEARTBEAT_SECONDS = 15
_ROLES = ("spectate", "admin")
_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]


def _refusal(status: int, reason: str) -> Response:
    return PlainTextResponse(f"{reason}\n", status)


class DuelRoutes:
    """Turns requests and socket messages into calls on one duel."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._duel = Duel(host)
        self._audience = Audience(self._duel)
        self._duel.on_change = self._audience.tell
        self._tokens = [
            host.new_token(f"player{number}") if host.flags.needs_tokens else ""
            for number in (1, 2)
        ]
        host.serve_files("duel", files("doctrine.games.relic.duel.page"))
        host.serve_files("painter", files("doctrine.games.relic.painter"))
        for number, (slot, token) in enumerate(zip(self._duel.slots, self._tokens, strict=True), 1):
            link = host.link(f"/player{number}" + (token and f"?token={token}"))
            host.announce(f"Player {number}", slot.sheet_name or link)
        host.announce("Admin", host.link("/?player=admin", for_host=True))

    def router(self) -> APIRouter:
        @asynccontextmanager
        async def lifespan(_: object) -> AsyncIterator[None]:
            self._duel.begin()
            yield

        routes = APIRouter(include_in_schema=False, lifespan=lifespan)

        @routes.api_route("/", methods=_METHODS)
        async def page(request: Request, player: str = "spectate") -> Response:
            if player not in _ROLES or request.method not in ("GET", "HEAD"):
                return _refusal(404, "Not found. Players use /player1 and /player2.")
            return self._host.page("duel/index.html")

        @routes.api_route("/player{rest:path}", methods=_METHODS)
        async def play(rest: str, request: Request) -> Response:
            return await self._serve_player(rest, request)

        @routes.websocket("/ws")
        async def watch(socket: WebSocket, player: str = "spectate") -> None:
            is_host = self._host.is_host(socket)
            if player not in _ROLES or (player == "admin" and not is_host):
                await socket.close()
            else:
                await self._serve_watcher(socket, Watcher(player, is_host))

        return routes

    async def _serve_player(self, rest: str, request: Request) -> Response:
        duel = self._duel
        found = re.fullmatch(rf"([12])(?:/({'|'.join(VERBS)}))?/?", rest)
        if found is None or request.method != ("POST" if found[2] else "GET"):
            return _refusal(
                404, f"Not found. GET /player1 or /player2, or POST {', '.join(VERBS)}."
            )
        side = int(found[1]) - 1
        token = self._tokens[side]
        if duel.slots[side].sheet_name is not None:
            return _refusal(409, "A sheet plays this slot.")
        if token and not self._host.presents(request, token):
            return _refusal(401, "This slot needs its token, as `Authorization: Bearer TOKEN`.")
        if found[2] is None:
            await self._hold(side, _poll_seconds(request))
            reply = Reply(200, "")
        else:
            body = await _read_body(request)
            reply = body if isinstance(body, Reply) else VERBS[found[2]](duel, side, body)
        requests = Requests(f"{request.base_url}player{side + 1}", token)
        return PlainTextResponse(text_view(duel, side, requests, reply), reply.status)

    async def _hold(self, side: int, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while must_wait(self._duel, side):
                    await self._duel.changed.wait()

    async def _serve_watcher(self, socket: WebSocket, watcher: Watcher) -> None:
        await socket.accept()
        self._audience.watchers.add(watcher)
        self._audience.tell({watcher})
        sending = asyncio.create_task(_send_all(socket, watcher))
        try:
            while (message := await socket.receive())["type"] == "websocket.receive":
                if self._host.within_rate(socket):
                    self._audience.hear(watcher, message.get("text") or "")
                else:
                    watcher.refuse("Too many messages. Wait a little.")
        finally:
            self._audience.watchers.discard(watcher)
            sending.cancel()


async def _send_all(socket: WebSocket, watcher: Watcher) -> None:
    seconds = heartbeat_seconds(socket.query_params.get("heartbeat", ""))
    now = asyncio.get_running_loop().time
    due = now() + seconds
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            try:
                async with asyncio.timeout_at(due):  # not around the sending, which it would lose
                    text = await watcher.outbox.get()
            except TimeoutError:
                text = json.dumps({"type": "heartbeat", "t": round(1000 * time.time())})
                due = now() + seconds
            await socket.send_text(text)


def heartbeat_seconds(asked: str) -> int:
    """A browser cannot see the protocol's pings, so a page asks for a quicker heartbeat."""
    return int(asked) if re.fullmatch("[1-9]", asked) else _HEARTBEAT_SECONDS


def _poll_seconds(request: Request) -> float:
    if request.query_params.get("nowait") == "true":
        return 0
    found = re.fullmatch(r"([0-9]{1,9})(s|ms)?", request.query_params.get("wait", ""))
    if found is None:
        return _LONGEST_POLL
    return min(_LONGEST_POLL, int(found[1]) / (1000 if found[2] == "ms" else 1))


async def _read_body(request: Request) -> dict[str, Any] | Reply:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    data = await request.body() if kind == "application/json" else b""
    if len(data) > MESSAGE_LIMIT:
        return Reply(413, f"A body may be at most {MESSAGE_LIMIT // 1024} KiB.")
    try:
        body = json.loads(data or b"{}")
    except (ValueError, RecursionError):
        return Reply(400, "The body is not JSON.")
    return body if isinstance(body, dict) else {}
