"""The editor's "Try it": a draft plays a shipped sheet for a few seconds."""

import asyncio
import json

from fastapi import APIRouter, Request

from doctrine.lab.compare import Comparison
from doctrine.server import tokens
from doctrine.server.refusals import unauthorised
from doctrine.server.seats import Seats
from doctrine.server.sheets import SHEET_BODY, game_named, read_sheet, seat_named


class Trial(Comparison):
    """A comparison for the editor, with the address of a game to watch."""

    watch: str


def trial_routes(seats: Seats, host_token_hash: str, are_private: bool) -> APIRouter:
    routes = APIRouter(prefix="/api/games", tags=["games"])

    @routes.post("/{game}/try", openapi_extra=SHEET_BODY)
    async def try_sheet(game: str, request: Request, against: str = "standard") -> Trial:
        """Compare the sheet with a shipped one, for about 15 seconds at most.

        With the token of a seat or an entrant, they play on its maps and with its options.
        """
        rules, token = game_named(game), tokens.token_of(request)
        if are_private and not token:
            raise unauthorised("On this server, a trial needs the link of a seat or an entrant.")
        is_seats = bool(token) and not tokens.fits(token, host_token_hash)
        own = await seats.briefing(request) if is_seats else None
        terms = (own.maps, own.options) if own and own.game == rules.name else None
        rival = await asyncio.to_thread(seat_named, rules, against)
        sheet = (await read_sheet(rules, request)).sheet
        comparison, key = await seats.arena.try_sheet(sheet, rival, terms)
        return Trial(**json.loads(comparison), watch=f"{request.base_url.path}trials/{key}")

    return routes
