"""Puts the routes together, and runs them."""

import asyncio
import gc
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import doctrine
from doctrine.errors import DoctrineError, UsageError
from doctrine.games import game_names, load_game
from doctrine.kit.live import MESSAGE_LIMIT
from doctrine.match.slowness import warn_if_uncompiled
from doctrine.server.address import Address
from doctrine.server.arena import Arena
from doctrine.server.guard import Guard, Throttle
from doctrine.server.hosting import Console, LivePlan, ServerHost
from doctrine.server.matches import match_routes
from doctrine.server.pages import Files, page_routes
from doctrine.server.refusals import refuser
from doctrine.server.seats import Seats, seat_routes
from doctrine.server.sheets import sheet_routes
from doctrine.server.tournaments import routes as tournaments
from doctrine.server.tournaments.director import Director
from doctrine.server.tournaments.published import Published
from doctrine.server.trials import trial_routes

CONNECTION_LIMIT = 900  # below the usual limit on open files
_PING_SECONDS = 15


@dataclass(frozen=True)
class Access:
    """Who may use the server, and how much."""

    address: Address
    rate: int
    are_trials_private: bool


def make_app(
    arena: Arena, director: Director, access: Access, live: LivePlan | None, console: Console
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        running = asyncio.gather(arena.run(), director.run(), return_exceptions=True)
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
    throttle = Throttle(access.rate)
    app.add_middleware(Guard, address=access.address, throttle=throttle)
    for kind in (HTTPException, RequestValidationError, DoctrineError, ClientDisconnect):
        app.add_exception_handler(kind, refuser(arena.tell))

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    site, host_token_hash = Files(), arena.store.host_token_hash() or ""
    if live is not None and (own_routes := live.plan.game.live):
        app.include_router(own_routes(ServerHost(live, arena, site, throttle, console)))
    seats, published = Seats(arena, director), Published(arena, director)
    for routes in (
        sheet_routes(),
        trial_routes(seats, host_token_hash, access.are_trials_private),
        match_routes(arena, host_token_hash),
        seat_routes(seats),
        tournaments.host_routes(arena, director, host_token_hash),
        tournaments.public_routes(director, published),
        tournaments.page_routes(arena, director, published),
        page_routes(arena, site),
    ):
        app.include_router(routes)
    return app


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
        warn_if_uncompiled(name)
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
    # To cut off a request that waits, such as a trial, is the usual way to stop and no error.
    logging.getLogger("uvicorn.error").addFilter(lambda line: "graceful" not in str(line.msg))
    uvicorn.Server(settings).run([listener])
