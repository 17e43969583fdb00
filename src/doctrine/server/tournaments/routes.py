"""Routes of tournaments: the host's, an invited person's and the public's."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel, ConfigDict, Field

from doctrine.league.games import GameRow
from doctrine.match.pairs import make_setting
from doctrine.seats.brief import write_pair_brief
from doctrine.seats.prompts import DEFAULT_PROMPT, load_prompt
from doctrine.server import tokens
from doctrine.server.arena import Arena
from doctrine.server.terms import ID_LIMIT, LONGEST_DEADLINE, Id, Name, Terms, link_of
from doctrine.server.tournaments import site
from doctrine.server.tournaments.director import Director
from doctrine.server.tournaments.overall import Standing
from doctrine.server.tournaments.published import Published
from doctrine.server.tournaments.records import ROUND_LIMIT, Outline, Plan, Round, Status

_PAIR_LIMIT = 100
_SIZES_ESTIMATED = (5, 10, 30, 100)

RoundNumber = Annotated[int, Path(ge=1, le=ROUND_LIMIT)]


class NewTournament(Terms):
    name: Name | None = None
    rounds: int = Field(ge=1, le=ROUND_LIMIT)
    pairs: int = Field(6, ge=1, le=_PAIR_LIMIT, description="For each two entrants, in a round.")
    round_seconds: float | None = Field(
        None, ge=1, le=LONGEST_DEADLINE, description="By default, only the host closes a round."
    )


class Invited(BaseModel):
    """The token and the link by which people join."""

    id: int
    invitation: str
    link: str


class CreatedTournament(Invited):
    page: str = Field(description="The public one.")
    expected_seconds: dict[int, int] = Field(description="A round's play, by number of entrants.")


class NewEntrant(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    name: Name


class Entered(BaseModel):
    """An entrant's own token and link."""

    id: int
    name: str
    token: str
    link: str = Field(description="For a browser, or for `doctrine submit`.")


class Tournament(Status):
    counting: str = Field(description="How the overall standings are made.")
    overall: list[Standing]
    rounds: list[Round] = Field(description="The finished ones, without their `win_rates`.")


def _prepare(wanted: NewTournament) -> tuple[Outline, Plan]:
    game, maps, options = wanted.read(in_pairs=True)
    setting = make_setting(game, options, list({each.name: each for each in maps}.values()))
    outline = Outline(
        name=wanted.name or game.title,
        game=game.name,
        maps=[each.name for each in setting.maps],
        options=setting.stored.options,
        round_count=wanted.rounds,
        pairs=wanted.pairs,
        round_seconds=wanted.round_seconds,
    )
    brief = write_pair_brief(setting, load_prompt(game, DEFAULT_PROMPT))
    return outline, Plan(setting=setting.stored, map_texts=setting.map_texts, brief=brief)


def _invited(request: Request, tournament: int, token: str) -> Invited:
    link = f"{request.base_url}tournaments/{tournament}#invitation={token}"
    return Invited(id=tournament, invitation=token, link=link)


def host_routes(arena: Arena, director: Director, host_token_hash: str) -> APIRouter:
    routes = APIRouter(
        prefix="/api/tournaments",
        tags=["tournaments"],
        dependencies=tokens.for_host(host_token_hash),
    )

    @routes.post("", status_code=201)
    async def create_tournament(wanted: NewTournament, request: Request) -> CreatedTournament:
        """For the host. It takes a few seconds, to time some games. Round 1 opens at once."""
        outline, plan = await asyncio.to_thread(_prepare, wanted)
        pace = await director.time_a_game(plan)
        made = await asyncio.to_thread(director.store.create, outline, plan, pace, arena.most_open)
        return CreatedTournament(
            **dict(_invited(request, *made)),
            page=f"{request.base_url}tournaments/{made[0]}",
            expected_seconds={size: outline.seconds_for(size, pace) for size in _SIZES_ESTIMATED},
        )

    @routes.post("/{tournament}/close")
    async def close_round(
        tournament: Id,
        for_round: Annotated[int | None, Query(alias="round", ge=1, le=ROUND_LIMIT)] = None,
    ) -> Status:
        """For the host. With `round`, a request that is repeated cannot close the next one."""
        await director.change(tournament, lambda store: store.close(tournament, for_round))
        return await director.status(tournament)

    @routes.post("/{tournament}/end")
    async def end_tournament(tournament: Id) -> Status:
        """For the host. The rounds that are finished count, and the one under way is dropped."""
        await director.change(tournament, lambda store: store.end(tournament))
        return await director.status(tournament)

    @routes.post("/{tournament}/invitation")
    async def renew_invitation(tournament: Id, request: Request) -> Invited:
        """For the host. The old invitation stops working, and entrants' links go on."""
        token = await asyncio.to_thread(director.store.renew_invitation, tournament)
        return _invited(request, tournament, token)

    @routes.post("/{tournament}/entrants/{entrant}/link")
    async def renew_link(tournament: Id, entrant: Id, request: Request) -> Entered:
        """For the host. The entrant's old link stops working, and its sheets stay."""
        name, token = await asyncio.to_thread(director.store.renew_link, tournament, entrant)
        return Entered(id=entrant, name=name, token=token, link=link_of(request, token))

    @routes.delete("/{tournament}/entrants/{entrant}")
    async def remove_entrant(tournament: Id, entrant: Id) -> Status:
        """For the host. Rounds that have closed stay as they are."""
        await director.change(tournament, lambda store: store.remove(tournament, entrant))
        return await director.status(tournament)

    return routes


def public_routes(director: Director, published: Published) -> APIRouter:
    routes = APIRouter(prefix="/api/tournaments", tags=["tournaments"])

    def as_json(text: str) -> Response:
        return Response(text, media_type="application/json")

    @routes.post("/{tournament}/entrants", status_code=201, dependencies=[tokens.DOCUMENTED])
    async def join(tournament: Id, wanted: NewEntrant, request: Request) -> Entered:
        """With the invitation as the token. The entrant's own is shown only this once."""
        invitation = tokens.token_of(request)
        entrant, token = await director.change(
            tournament, lambda store: store.join(tournament, invitation, wanted.name)
        )
        return Entered(id=entrant, name=wanted.name, token=token, link=link_of(request, token))

    @routes.get("")
    async def list_tournaments(
        before: Annotated[int, Query(ge=0, le=ID_LIMIT)] = ID_LIMIT,
        count: Annotated[int, Query(ge=1, le=100)] = 20,
    ) -> list[Status]:
        """The newest first."""
        numbers = await asyncio.to_thread(director.store.numbers, before - 1, count)
        return [await director.status(each) for each in numbers]

    @routes.get("/{tournament}", response_model=Tournament)
    async def get_tournament(tournament: Id) -> Response:
        return as_json(await published.whole(await director.status(tournament)))

    @routes.get("/{tournament}/status")
    async def get_status(tournament: Id) -> Status:
        """The same without any results, to ask for often."""
        return await director.status(tournament)

    @routes.get("/{tournament}/rounds/{number}")
    async def get_round(tournament: Id, number: RoundNumber) -> Round:
        return await published.round(tournament, number)

    @routes.get("/{tournament}/rounds/{number}/games")
    async def list_games(tournament: Id, number: RoundNumber, entrant: str) -> list[GameRow]:
        """The games of the entrant with that name."""
        return await published.games_of(tournament, number, entrant)

    @routes.get("/{tournament}/rounds/{number}/games/{game}/replay")
    async def get_replay(tournament: Id, number: RoundNumber, game: Id) -> Response:
        return as_json(await published.replay(tournament, number, game))

    return routes


def page_routes(arena: Arena, director: Director, published: Published) -> APIRouter:
    routes = APIRouter(prefix="/tournaments", include_in_schema=False)

    @routes.get("/{tournament}")
    async def front_page(tournament: Id) -> Response:
        return HTMLResponse(await published.front_page(await director.status(tournament)))

    @routes.get("/{tournament}/")
    async def with_a_slash(tournament: Id) -> Response:
        return RedirectResponse(f"../{tournament}")

    @routes.get("/{tournament}/rounds/{number}")
    async def round_page(tournament: Id, number: RoundNumber) -> Response:
        return HTMLResponse(await published.round_page(await director.status(tournament), number))

    @routes.get("/{tournament}/rounds/{number}/games")
    async def games_page(tournament: Id, number: RoundNumber, entrant: str) -> Response:
        games = await published.games_of(tournament, number, entrant)
        status = await director.status(tournament)
        return HTMLResponse(
            await asyncio.to_thread(site.games_page, status, number, entrant, games)
        )

    @routes.get("/{tournament}/rounds/{number}/games/{game}")
    async def watch_game(tournament: Id, number: RoundNumber, game: Id) -> Response:
        replay, back = await published.replay(tournament, number, game), f"../../{number}"
        return HTMLResponse(await arena.page(f"game {game}", replay, (f"Round {number}", back)))

    return routes
