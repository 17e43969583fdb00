"""Routes of whoever holds a link: a seat in a sealed match, or an entrant in a tournament."""

import asyncio
import json
import time
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from doctrine.kit.game import SCAFFOLD
from doctrine.kit.knobs import Value
from doctrine.match.entry import Entry
from doctrine.seats.local import local_entry
from doctrine.server import tokens
from doctrine.server.arena import Arena
from doctrine.server.jobs import StoredPlan
from doctrine.server.refusals import unauthorised
from doctrine.server.sheets import SHEET_BODY, game_named, read_sheet
from doctrine.server.store import MatchStatus
from doctrine.server.tournaments.briefs import round_brief
from doctrine.server.tournaments.director import Director
from doctrine.server.tournaments.records import ROUND_LIMIT, Status
from doctrine.server.tournaments.store import Place
from doctrine.sheets.sheet import Sheet, sheet_schema


class Briefing(BaseModel):
    """What a seat and an entrant are both told."""

    game: str
    brief: str
    maps: list[str] = Field(description="Their names, as in the brief.")
    options: dict[str, Value]
    sealed: Sheet | None = Field(description="Its own sheet, once that is in for this round.")
    sheet_schema: dict[str, Any] = Field(serialization_alias="schema")


class SeatBrief(Briefing):
    match: MatchStatus
    seat: int


class EntrantBrief(Briefing):
    tournament: Status
    name: str
    receipt: str | None = Field(description="Of its sheet for this round.")
    standing: Sheet | None = Field(description="Its latest sheet, which plays if no other comes.")


class Accepted(BaseModel):
    receipt: str = Field(description="The sheet's seal, which is published with its salt later.")
    applied: Sheet
    repairs: list[str]


class Receipt(Accepted):
    """What a seat gets back for its sheet."""

    match: int
    seat: int


class RoundReceipt(Accepted):
    """What an entrant gets back for its sheet."""

    tournament: int
    round: int


class Seats:
    """Finds whose a token is."""

    def __init__(self, arena: Arena, director: Director) -> None:
        self.arena, self.director = arena, director

    async def place_of(self, request: Request) -> tuple[int, int] | Place:
        token = tokens.token_of(request)
        found = await asyncio.to_thread(
            lambda: self.director.store.place_of(token) or self.arena.store.seat_of(token)
        )
        if found is None:
            raise unauthorised(
                "This link or token is missing or unknown. Check that it is whole, or ask the host."
            )
        return found

    async def briefing(self, request: Request) -> SeatBrief | EntrantBrief:
        place = await self.place_of(request)
        return await (
            self._of_entrant(place) if isinstance(place, Place) else self._of_seat(*place)
        )

    async def _of_seat(self, number: int, seat: int) -> SeatBrief:
        match = await self.arena.status(number)
        stored_plan, entries = await asyncio.to_thread(self.arena.store.entries, number)
        plan = StoredPlan.model_validate_json(stored_plan)
        return SeatBrief(
            game=match.game,
            brief=entries[seat].brief or "",
            maps=[game_map["name"] for game_map in plan.maps],
            options=plan.options,
            sealed=entries[seat].sheet if match.seats[seat].receipt else None,
            sheet_schema=sheet_schema(game_named(match.game)),
            match=match,
            seat=seat,
        )

    async def _of_entrant(self, place: Place) -> EntrantBrief:
        status, brief, latest, report = await asyncio.to_thread(self.director.store.own, place)
        sent = latest if latest and latest.sent_for == status.round else None
        return EntrantBrief(
            game=status.game,
            brief=round_brief(brief, status, place.name, report),
            maps=status.maps,
            options=status.options,
            sealed=sent.entry.sheet if sent else None,
            sheet_schema=sheet_schema(game_named(status.game)),
            tournament=status,
            name=place.name,
            receipt=sent.receipt if sent else None,
            standing=latest.entry.sheet if latest else None,
        )


def seat_routes(seats: Seats) -> APIRouter:
    routes = APIRouter(prefix="/api/seat", tags=["a seat"], dependencies=[tokens.DOCUMENTED])
    arena, director = seats.arena, seats.director

    @routes.get("")
    async def get_seat(request: Request) -> SeatBrief | EntrantBrief:
        return await seats.briefing(request)

    @routes.get("/brief", response_class=PlainTextResponse)
    async def get_brief(request: Request) -> str:
        """The same as plain text."""
        own = await seats.briefing(request)
        if isinstance(own, SeatBrief):
            deadline: float | None = own.match.deadline
            afterwards = "Once it is accepted it cannot be changed."
        else:
            deadline = own.tournament.deadline
            afterwards = "You may replace it until the round closes."
        due = f"within {max(0, deadline - time.time()):,.0f} seconds" if deadline else "while open"
        return (
            f"{own.brief}\n## The schema\n\n{json.dumps(own.sheet_schema)}\n\n## How to submit\n\n"
            f"POST the JSON object to {request.base_url}api/seat/sheet with the same token, {due}. "
            f"If it is refused, mend it and send it again. {afterwards}\n"
        )

    @routes.post("/sheet", status_code=201, openapi_extra=SHEET_BODY)
    async def submit_sheet(
        request: Request,
        bot: Literal["scaffold"] | None = None,
        for_round: Annotated[int | None, Query(alias="round", ge=1, le=ROUND_LIMIT)] = None,
    ) -> Receipt | RoundReceipt:
        """A bad sheet gets 422 and may be sent again. With `bot`, the weak example bot plays.

        In a tournament, `round` keeps a sheet that comes late out of the next round.
        """

        async def entry_for(name: str) -> tuple[Entry, dict[str, Any]]:
            game = game_named(name)
            entry = local_entry(game, SCAFFOLD) if bot else await read_sheet(game, request)
            return entry, {"applied": entry.sheet, "repairs": [*entry.repairs]}

        if isinstance(place := await seats.place_of(request), Place):
            entry, told = await entry_for((await director.status(place.tournament)).game)
            number, receipt = await director.change(
                place.tournament, lambda store: store.submit(place, entry, for_round)
            )
            return RoundReceipt(tournament=place.tournament, round=number, receipt=receipt, **told)
        entry, told = await entry_for((await arena.status(place[0])).game)
        receipt = await asyncio.to_thread(arena.store.submit, *place, entry)
        arena.wake()
        return Receipt(match=place[0], seat=place[1], receipt=receipt, **told)

    return routes
