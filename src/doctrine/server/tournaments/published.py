"""What the public gets of tournaments. A finished round never changes, so each is made once."""

import asyncio
import json
from collections.abc import Sequence

from starlette.exceptions import HTTPException

from doctrine.league.games import GameRow
from doctrine.server.arena import Arena
from doctrine.server.once import Once
from doctrine.server.tournaments import site
from doctrine.server.tournaments.director import Director
from doctrine.server.tournaments.overall import COUNTING, overall_standings
from doctrine.server.tournaments.records import Round, Status
from doctrine.server.tournaments.rounds import ClosedRound


class Published:
    """The JSON and the pages of all tournaments."""

    def __init__(self, arena: Arena, director: Director) -> None:
        self._arena, self._director = arena, director
        self._rounds, self._texts = Once[Round](200), Once[str](100)
        self._games = Once[list[GameRow]](50)

    async def round(self, tournament: int, number: int) -> Round:
        def read() -> Round:
            return Round.model_validate_json(self._director.store.results(tournament, number))

        return await self._rounds.get((tournament, number), lambda: asyncio.to_thread(read))

    async def _finished(self, status: Status) -> Sequence[Round]:
        return [await self.round(status.id, n + 1) for n in range(status.finished_rounds)]

    def _key(self, kind: str, status: Status) -> tuple[object, ...]:
        return kind, status.id, status.finished_rounds, *(each.id for each in status.entrants)

    async def whole(self, status: Status) -> str:
        """Give the status with the overall standings and every finished round, as JSON."""

        def write(rounds: Sequence[Round]) -> str:
            overall = overall_standings(rounds, {each.name for each in status.entrants})
            rest = {"counting": COUNTING, "overall": [each.model_dump() for each in overall]}
            listed = ",".join(each.model_dump_json(exclude={"win_rates"}) for each in rounds)
            return f'{json.dumps(rest)[1:-1]},"rounds":[{listed}]'

        async def make() -> str:
            return await asyncio.to_thread(write, await self._finished(status))

        rest = await self._texts.get(self._key("json", status), make)
        return f"{status.model_dump_json()[:-1]},{rest}}}"

    async def front_page(self, status: Status) -> str:
        async def make() -> str:
            return await asyncio.to_thread(site.front_page, status, await self._finished(status))

        return await self._texts.get(self._key("page", status), make)

    async def round_page(self, status: Status, number: int) -> str:
        results = await self.round(status.id, number)
        return await self._texts.get(
            ("round", status.id, number),
            lambda: asyncio.to_thread(site.round_page, status, results),
        )

    async def games_of(self, tournament: int, number: int, name: str) -> list[GameRow]:
        if name not in (await self.round(tournament, number)).sheets:
            raise HTTPException(404, f"Nobody of that name played in round {number}.")
        games_of = self._closed(tournament, number).games_of
        return await self._games.get(
            (tournament, number, name), lambda: self._arena.draw(games_of, name)
        )

    async def replay(self, tournament: int, number: int, game: int) -> str:
        async def make() -> str:
            await self.round(tournament, number)  # it must be finished
            replay = await self._arena.draw(self._closed(tournament, number).replay_text, game)
            if replay is None:
                raise HTTPException(404, f"Round {number} has no game {game}.")
            return replay

        return await self._arena.texts.get(("replay", tournament, number, game), make)

    def _closed(self, tournament: int, number: int) -> ClosedRound:
        return ClosedRound(self._director.store.path, tournament, number)
