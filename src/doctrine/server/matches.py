"""Routes of sealed matches: the host's, a seat's and a spectator's."""

import asyncio
import json
import secrets
import time
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.security import HTTPBearer
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from doctrine._util.text import inert, quoted
from doctrine.errors import UsageError
from doctrine.kit.game import SCAFFOLD
from doctrine.kit.knobs import Value
from doctrine.match.entry import Entry
from doctrine.match.plan import SEED_LIMIT, make_plan
from doctrine.seats.brief import write_brief
from doctrine.seats.local import local_entry
from doctrine.seats.prompts import DEFAULT_PROMPT, load_prompt
from doctrine.server import tokens
from doctrine.server.arena import Arena, busy
from doctrine.server.jobs import StoredPlan
from doctrine.server.sheets import SHEET_BODY, game_named, read_sheet
from doctrine.server.store import MatchStatus, TooLateError
from doctrine.sheets.reading import read_knobs
from doctrine.sheets.sheet import Sheet, make_sheet, sheet_schema

GAME_LIMIT = 20
_LONGEST_DEADLINE = 30 * 86_400
_ID_LIMIT = 2**53

MatchId = Annotated[int, Path(ge=0, le=_ID_LIMIT)]
_DOCUMENTED_TOKEN = Depends(HTTPBearer(auto_error=False))


class NewMatch(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    game: str
    seats: list[Annotated[str, Field(min_length=1, max_length=60), AfterValidator(inert)]] = Field(
        ["seat 0", "seat 1"], max_length=8, description="Their names."
    )
    deadline_seconds: float = Field(3600, gt=0, le=_LONGEST_DEADLINE)
    seed: int | None = Field(None, ge=0, le=SEED_LIMIT, description="By default a random one.")
    maps: list[str] = Field([], max_length=GAME_LIMIT, description="Names, and never files.")
    games: int | None = Field(None, ge=1, le=GAME_LIMIT, description="By default a best of three.")
    options: dict[str, Value] = Field({}, max_length=20)


class Invitation(BaseModel):
    """The token and the link for one seat."""

    name: str
    token: str
    link: str = Field(description="For a browser, or for `doctrine submit`.")


class CreatedMatch(BaseModel):
    id: int
    seats: list[Invitation]


class SeatBrief(BaseModel):
    match: MatchStatus
    seat: int
    brief: str
    maps: list[str] = Field(description="The names of the match's maps, as in the brief.")
    options: dict[str, Value]
    sealed: Sheet | None = Field(description="The seat's own sheet, once it is in.")
    sheet_schema: dict[str, Any] = Field(serialization_alias="schema")


class Receipt(BaseModel):
    """What a seat gets back for its sheet."""

    match: int
    seat: int
    receipt: str = Field(description="The seal that the replay will show for this seat.")
    applied: Sheet
    repairs: list[str]


def unauthorised(reason: str) -> HTTPException:
    reason += " A program sends it as `Authorization: Bearer TOKEN`."
    return HTTPException(401, reason, {"WWW-Authenticate": "Bearer"})


def _prepare(wanted: NewMatch) -> tuple[str, list[Entry]]:
    game = game_named(wanted.game)
    maps = [game.named_map(name) for name in wanted.maps]
    if None in maps:
        raise UsageError(f"{game.name} has no map {quoted(wanted.maps[maps.index(None)])}.")
    values, problems = read_knobs(game.options, wanted.options.items(), "option")
    if problems:
        raise UsageError("The options have problems:", problems)
    options = game.options(**values)
    seed = secrets.randbelow(SEED_LIMIT) if wanted.seed is None else wanted.seed
    plan = make_plan(game, len(wanted.seats), seed, [m for m in maps if m], wanted.games, options)
    aim = load_prompt(game, DEFAULT_PROMPT)
    return StoredPlan.of(plan).model_dump_json(), [
        Entry(name, make_sheet(game, {}), brief=write_brief(plan, seat, aim))
        for seat, name in enumerate(wanted.seats)
    ]


def match_routes(arena: Arena, host_token_hash: str) -> APIRouter:
    routes, preparing = APIRouter(prefix="/api/matches", tags=["matches"]), asyncio.Lock()

    async def require_host(request: Request) -> None:
        if not tokens.fits(tokens.token_of(request), host_token_hash):
            raise unauthorised("This needs the host's token.")

    @routes.post("", status_code=201, dependencies=[_DOCUMENTED_TOKEN, Depends(require_host)])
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
            Invitation(name=name, token=token, link=f"{request.base_url}editor#seat={token}")
            for name, token in zip(wanted.seats, made[1], strict=True)
        ]
        return CreatedMatch(id=made[0], seats=invitations)

    @routes.get("")
    async def list_matches(
        before: Annotated[int, Query(ge=0, le=_ID_LIMIT)] = _ID_LIMIT,
        count: Annotated[int, Query(ge=1, le=100)] = 50,
    ) -> list[MatchStatus]:
        """The newest first."""
        return await asyncio.to_thread(arena.store.statuses, before - 1, count)

    @routes.get("/{match}")
    async def get_match(
        match: MatchId, wait: Annotated[float, Query(ge=0, le=60)] = 0
    ) -> MatchStatus:
        """With `wait`, the answer is held until the match has ended or so many seconds pass."""
        return await arena.status(match, wait)

    @routes.get("/{match}/replay")
    async def get_replay(match: MatchId) -> Response:
        return Response(await arena.replay(match), media_type="application/json")

    return routes


def seat_routes(arena: Arena) -> APIRouter:
    routes = APIRouter(prefix="/api/seat", tags=["a seat"], dependencies=[_DOCUMENTED_TOKEN])

    async def seat_of(request: Request) -> tuple[MatchStatus, int]:
        if (
            place := await asyncio.to_thread(arena.store.seat_of, tokens.token_of(request))
        ) is None:
            raise unauthorised(
                "This seat's link or token is missing or unknown; check that it is whole."
            )
        return await arena.status(place[0]), place[1]

    @routes.get("")
    async def get_seat(request: Request) -> SeatBrief:
        match, seat = await seat_of(request)
        stored_plan, entries = await asyncio.to_thread(arena.store.entries, match.id)
        plan = StoredPlan.model_validate_json(stored_plan)
        schema = sheet_schema(game_named(match.game))
        return SeatBrief(
            match=match,
            seat=seat,
            brief=entries[seat].brief or "",
            maps=[game_map["name"] for game_map in plan.maps],
            options=plan.options,
            sealed=entries[seat].sheet if match.seats[seat].receipt else None,
            sheet_schema=schema,
        )

    @routes.get("/brief", response_class=PlainTextResponse)
    async def get_brief(request: Request) -> str:
        """The same as plain text."""
        own = await get_seat(request)
        return (
            f"{own.brief}\n## The schema\n\n{json.dumps(own.sheet_schema)}\n\n## How to submit\n\n"
            f"POST the JSON object to {request.base_url}api/seat/sheet with the same token, within "
            f"{max(0, own.match.deadline - time.time()):,.0f} seconds. If it is refused, mend it "
            "and send it again. Once it is accepted it cannot be changed.\n"
        )

    @routes.post("/sheet", status_code=201, openapi_extra=SHEET_BODY)
    async def submit_sheet(request: Request, bot: Literal["scaffold"] | None = None) -> Receipt:
        """A bad sheet gets 422 and may be sent again. With `bot`, the weak example bot plays."""
        match, seat = await seat_of(request)
        game = game_named(match.game)
        entry = local_entry(game, SCAFFOLD) if bot else await read_sheet(game, request)
        try:
            receipt = await asyncio.to_thread(arena.store.submit, match.id, seat, entry)
        except TooLateError as error:
            raise HTTPException(409, str(error)) from None
        arena.wake()
        return Receipt(
            match=match.id,
            seat=seat,
            receipt=receipt,
            applied=entry.sheet,
            repairs=[*entry.repairs],
        )

    return routes
