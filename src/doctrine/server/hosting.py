"""The server's side of a game's own routes: it logs the games, and lends its tokens and pages."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources.abc import Traversable
from typing import Any

from fastapi import Response
from starlette.requests import HTTPConnection

from doctrine.errors import DoctrineError
from doctrine.kit.game import AGENT
from doctrine.kit.live import SERIES_LENGTHS, Host, LiveFlags
from doctrine.match.entry import Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.plan import GAME_LIMIT, SEED_LIMIT, Plan
from doctrine.match.replay import Run, game_record, make_replay, replay_text
from doctrine.match.results import game_result, match_results
from doctrine.server import tokens
from doctrine.server.arena import Arena
from doctrine.server.guard import Throttle
from doctrine.server.pages import Files
from doctrine.sheets.sheet import make_sheet


@dataclass(frozen=True)
class LivePlan:
    """The game and map of a live series, the sheets that fill slots, and the host's flags."""

    plan: Plan
    sheets: Mapping[int, Entry]  # by side
    flags: LiveFlags


class _Log:
    """The `LiveLog` of one series."""

    def __init__(self, live: LivePlan, arena: Arena) -> None:
        seed = secrets.randbelow(SEED_LIMIT)
        self._plan = replace(live.plan, seed=seed, fixed_sides=True, stop_when_decided=False)
        self._sheets, self._arena = live.sheets, arena
        self._kept: list[LoggedPlay] = []
        self.start_game()

    @property
    def play(self) -> Any:
        return self._logged.play

    def _entries(self, names: Sequence[str]) -> list[Entry]:
        blank = make_sheet(self._plan.game, {})
        return [self._sheets.get(n) or Entry(name, blank, AGENT) for n, name in enumerate(names)]

    def start_game(self) -> None:
        self._logged = LoggedPlay(self._plan, len(self._kept))
        self._bots = self._logged.players(self._entries([""] * self._plan.seats))

    def step(self, players: Sequence[Any]) -> None:
        self._logged.step([own or bot for own, bot in zip(players, self._bots, strict=True)])

    def keep_game(self) -> None:
        """Draws are dropped once they would leave no room in a replay for the deciding games."""
        is_draw = self.play.outcome().winner is None
        if not is_draw or len(self._kept) < GAME_LIMIT - max(SERIES_LENGTHS):
            self._kept.append(self._logged)

    def save(self, names: Sequence[str]) -> None:
        plan, entries = replace(self._plan, games=len(self._kept)), self._entries(names)
        results = match_results(plan, entries, [game_result(each) for each in self._kept])
        records = [game_record(each) for each in self._kept]
        text = replay_text(make_replay(plan, entries, results, records, Run(calls=[])))
        try:
            match = self._arena.store.add_finished(plan.game.name, results.model_dump_json(), text)
            self._arena.tell(f"the duel is finished, and kept as match {match}")
        except DoctrineError as error:
            self._arena.tell(f"the duel is finished, but could not be kept: {error}")


@dataclass(frozen=True)
class Console:
    """Where the server tells its host of addresses and tokens."""

    address: str
    host_token: str | None  # known only on the run that made it
    say: Callable[[str], None]


class ServerHost(Host):
    """The one `Host`: the running server."""

    def __init__(
        self, live: LivePlan, arena: Arena, site: Files, throttle: Throttle, console: Console
    ) -> None:
        self.flags = live.flags
        self._live, self._arena, self._site = live, arena, site
        self._throttle, self._console = throttle, console
        self._host_token_hash = arena.store.host_token_hash() or ""

    def new_log(self) -> _Log:
        return _Log(self._live, self._arena)

    def serve_files(self, prefix: str, folder: Traversable) -> None:
        self._site.add(prefix, folder)

    def page(self, name: str) -> Response:
        return self._site.response(name)

    def new_token(self, prefix: str) -> str:
        return tokens.new_token(prefix)

    def presents(self, connection: HTTPConnection, token: str) -> bool:
        return tokens.fits(tokens.token_of(connection), tokens.hash_of(token))

    def is_host(self, connection: HTTPConnection) -> bool:
        return tokens.fits(tokens.token_of(connection), self._host_token_hash)

    def within_rate(self, connection: HTTPConnection) -> bool:
        return self._throttle.allows(connection.scope)

    def announce(self, label: str, text: str) -> None:
        self._console.say(f"{label}: {text}")

    def link(self, path: str, *, for_host: bool = False) -> str:
        secret = f"#token={self._console.host_token or 'TOKEN'}" if for_host else ""
        return self._console.address + path + secret
