"""Routes about games and draft sheets, which the editor uses."""

import asyncio
from collections.abc import Iterable
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel

from doctrine._util.files import decode
from doctrine._util.text import did_you_mean, find_name, quoted
from doctrine._util.typed_json import parse_typed_json
from doctrine.games import all_map_names, game_names, load_game
from doctrine.kit.game import AnyGame
from doctrine.match.entry import Entry
from doctrine.seats.local import RANDOM, built_in_entry, shipped_names
from doctrine.sheets.reading import parse_sheet
from doctrine.sheets.sheet import Sheet, sheet_schema

SHEET_BODY = {
    "requestBody": {
        "description": "A sheet, as in a file. Its schema is at /api/games/{game}/schema.",
        "required": True,
        "content": {"application/json": {"schema": {"type": "object"}}},
    }
}
_SOURCE = "the sheet"


class GameInfo(BaseModel):
    name: str
    title: str
    seats: list[int]
    shipped: list[str]
    maps: list[str]


class Checked(BaseModel):
    """A sheet as it would be played."""

    applied: Sheet
    repairs: list[str]


def one_of(typed: str, names: Iterable[str], noun: str) -> str:
    """A request may only choose from a list, so it can never name a file, a module or a model."""
    names = list(names)
    if (name := find_name(typed, names)) is None:
        raise _not_found(typed, names, noun)
    return name


def _not_found(typed: str, names: list[str], noun: str) -> HTTPException:
    known = f"There is no {noun} {quoted(typed)}; there are {', '.join(names)}."
    return HTTPException(404, known + did_you_mean(typed, names))


def seat_named(game: AnyGame, typed: str) -> Entry:
    """Take a shipped name or `random`, with any changed knobs, and never a file."""
    if "@" in typed:  # a deeper search would cost the server more than a trial may
        raise HTTPException(422, "The server takes no options of a seat's own, so no @.")
    if (entry := built_in_entry(game, typed)) is None:
        raise _not_found(typed.partition(",")[0], [*shipped_names(game), RANDOM], "shipped sheet")
    return entry


def game_named(typed: str) -> AnyGame:
    return load_game(one_of(typed, game_names(), "game"))


async def read_sheet(game: AnyGame, request: Request) -> Entry:
    body = await request.body()

    def parse() -> Entry:
        document = parse_typed_json(decode(body, _SOURCE), _SOURCE)
        return Entry("", parse_sheet(game, document, _SOURCE)).settled(game)

    return await asyncio.to_thread(parse)


def sheet_routes() -> APIRouter:
    routes = APIRouter(prefix="/api/games", tags=["games"])

    @routes.get("")
    def list_games() -> list[GameInfo]:
        return [
            GameInfo(
                name=game.name,
                title=game.title,
                seats=list(range(game.fewest_seats, len(game.sides) + 1)),
                shipped=shipped_names(game),
                maps=all_map_names(game),
            )
            for game in map(load_game, game_names())
        ]

    @routes.get("/{game}/schema")
    def get_schema(game: str) -> dict[str, Any]:
        return sheet_schema(game_named(game))

    @routes.get("/{game}/sheets/{name}")
    def get_shipped_sheet(game: str, name: str) -> Sheet:
        return seat_named(game_named(game), name).sheet

    @routes.post("/{game}/check", openapi_extra=SHEET_BODY)
    async def check_sheet(game: str, request: Request) -> Checked:
        """Give the sheet as it would be played, or 422 with all its problems."""
        entry = await read_sheet(game_named(game), request)
        return Checked(applied=entry.sheet, repairs=list(entry.repairs))

    return routes
