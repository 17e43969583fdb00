"""Puts the routes together, and runs them."""

import asyncio
import gc
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import doctrine
from doctrine._util.text import inert, inert_lines
from doctrine.errors import DoctrineError, UsageError, WorkerError
from doctrine.games import game_names, load_game
from doctrine.kit.live import MESSAGE_LIMIT
from doctrine.server.arena import Arena
from doctrine.server.guard import Guard, Throttle
from doctrine.server.hosting import Console, LivePlan, ServerHost
from doctrine.server.matches import match_routes, seat_routes
from doctrine.server.pages import Files, page_routes
from doctrine.server.sheets import sheet_routes

CONNECTION_LIMIT = 900  # below the usual limit on open files
_PING_SECONDS = 15


def make_app(
    arena: Arena, names: Sequence[str], rate: int, live: LivePlan | None, console: Console
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        running = asyncio.create_task(arena.run())
        yield
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running

    app = FastAPI(
        title="Doctrine Arena",
        version=doctrine.__version__,
        description='A refusal is JSON with "error". It lists several problems as "faults".',
        lifespan=lifespan,
        docs_url=None,  # those pages would load scripts from another site
        redoc_url=None,
        redirect_slashes=False,
    )
    throttle = Throttle(rate)
    app.add_middleware(Guard, names=names, throttle=throttle)
    for kind in (HTTPException, RequestValidationError, DoctrineError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    site, host_token_hash = Files(), arena.store.host_token_hash() or ""
    if live is not None and (own_routes := live.plan.game.live):
        app.include_router(own_routes(ServerHost(live, arena, site, throttle, console)))
    for routes in (sheet_routes(arena), match_routes(arena, host_token_hash), seat_routes(arena)):
        app.include_router(routes)
    app.include_router(page_routes(arena, site))
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, RequestValidationError):
        found = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()]
        hint = (
            "" if isinstance(error.body, dict | None) else " Send an object, as application/json."
        )
        error = UsageError(f"The request has problems.{hint}", found[:20])
    problems = [inert(problem) for problem in getattr(error, "faults", ())]
    status = 503 if isinstance(error, WorkerError) else 422
    return JSONResponse({"error": inert_lines(str(error)), "faults": problems}, status)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError, UnicodeError) as error:
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: FastAPI, listener: socket.socket, behind_proxy: bool) -> None:
    for name in game_names():  # now, and not while a request waits
        load_game(name)
    gc.freeze()
    settings = uvicorn.Config(
        app,
        access_log=False,  # a query may hold a token
        log_level="error",
        proxy_headers=behind_proxy,  # and only from a proxy on this machine
        limit_concurrency=CONNECTION_LIMIT,
        timeout_graceful_shutdown=1,
        ws_max_size=MESSAGE_LIMIT,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        ws_per_message_deflate=False,
    )
    uvicorn.Server(settings).run([listener])
