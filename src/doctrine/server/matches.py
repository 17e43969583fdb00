"""Routes of sealed matches: the host's and a spectator's."""

import asyncio
import secrets
import time
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from doctrine.match.entry import Entry
from doctrine.match.plan import SEED_LIMIT, make_plan
from doctrine.seats.brief import write_brief
from doctrine.seats.prompts import DEFAULT_PROMPT, load_prompt
from doctrine.server import tokens
from doctrine.server.arena import Arena
from doctrine.server.jobs import StoredPlan
from doctrine.server.refusals import busy
from doctrine.server.store import MatchStatus
from doctrine.server.terms import ID_LIMIT, LONGEST_DEADLINE, Id, SeatName, Terms, link_of
from doctrine.sheets.sheet import make_sheet

GAME_LIMIT = 20


class NewMatch(Terms):
    seats: list[SeatName] = Field(["seat 0", "seat 1"], max_length=8, description="Their names.")
    deadline_seconds: float = Field(3600, gt=0, le=LONGEST_DEADLINE)
    seed: int | None = Field(None, ge=0, le=SEED_LIMIT, description="By default a random one.")
    games: int | None = Field(None, ge=1, le=GAME_LIMIT, description="By default a best of three.")


class Invitation(BaseModel):
    """The token and the link for one seat."""

    name: str
    token: str
    link: str = Field(description="For a browser, or for `doctrine submit`.")


class CreatedMatch(BaseModel):
    id: int
    seats: list[Invitation]


def _prepare(wanted: NewMatch) -> tuple[str, list[Entry]]:
    game, maps, options = wanted.read()
    seed = secrets.randbelow(SEED_LIMIT) if wanted.seed is None else wanted.seed
    plan = make_plan(game, len(wanted.seats), seed, maps, wanted.games, options)
    aim = load_prompt(game, DEFAULT_PROMPT)
    return StoredPlan.of(plan).model_dump_json(), [
        Entry(name, make_sheet(game, {}), brief=write_brief(plan, seat, aim))
        for seat, name in enumerate(wanted.seats)
    ]


def match_routes(arena: Arena, host_token_hash: str) -> APIRouter:
    routes, preparing = APIRouter(prefix="/api/matches", tags=["matches"]), asyncio.Lock()

    @routes.post("", status_code=201, dependencies=tokens.for_host(host_token_hash))
    async def create_match(wanted: NewMatch, request: Request) -> CreatedMatch:
        """For the host. The tokens are shown only this once."""
        async with preparing:  # it makes maps, and many threads at once would starve the loop
            stored_plan, seats = await asyncio.to_thread(_prepare, wanted)
        deadline = time.time() + wanted.deadline_seconds
        made = await asyncio.to_thread(
            arena.store.create, stored_plan, deadline, seats, arena.most_open
        )
        if made is None:
            raise busy(f"The queue is full: {arena.most_open} matches are waiting or playing.")
        invitations = [
            Invitation(name=name, token=token, link=link_of(request, token))
            for name, token in zip(wanted.seats, made[1], strict=True)
        ]
        return CreatedMatch(id=made[0], seats=invitations)

    @routes.get("")
    async def list_matches(
        before: Annotated[int, Query(ge=0, le=ID_LIMIT)] = ID_LIMIT,
        count: Annotated[int, Query(ge=1, le=100)] = 50,
        search: Annotated[str, Query(max_length=100)] = "",
    ) -> list[MatchStatus]:
        """The newest first. `search` is a match's number, or a part of a game or a name."""
        return await asyncio.to_thread(arena.store.statuses, before - 1, count, search.strip())

    @routes.get("/{match}")
    async def get_match(match: Id, wait: Annotated[float, Query(ge=0, le=60)] = 0) -> MatchStatus:
        """With `wait`, the answer is held until the match has ended or so many seconds pass."""
        return await arena.status(match, wait)

    @routes.get("/{match}/replay")
    async def get_replay(match: Id) -> Response:
        return Response(await arena.replay(match), media_type="application/json")

    return routes
