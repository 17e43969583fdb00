"""A tournament's public pages, which the server shows and `doctrine site` writes to a folder."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from doctrine.errors import UsageError
from doctrine.games import load_game
from doctrine.lab.trials import Stage
from doctrine.league.games import GameRow
from doctrine.server.database import KIND, ServerFile
from doctrine.server.tournaments.overall import COUNTING, overall_standings
from doctrine.server.tournaments.records import Round, Status
from doctrine.server.tournaments.rounds import ClosedRound
from doctrine.server.tournaments.store import Store
from doctrine.viewer.site import Site, templates_of

_PACKAGE = "doctrine.server.tournaments"


@cache
def _templates() -> jinja2.Environment:
    return templates_of(_PACKAGE)


def _front(status: Status, rounds: Sequence[Round]) -> dict[str, Any]:
    return {
        "status": status,
        "title": load_game(status.game).title,
        "rounds": rounds,
        "overall": overall_standings(rounds, {each.name for each in status.entrants}),
        "counting": COUNTING,
    }


def _live(template: str, depth: int, **values: object) -> str:
    """`depth` is the number of folders between the server's root and the page."""
    return _templates().get_template(template).render(values, root="../" * depth)


def front_page(status: Status, rounds: Sequence[Round]) -> str:
    return _live("front.html", 1, **_front(status, rounds))


def round_page(status: Status, results: Round) -> str:
    return _live("round.html", 3, status=status, results=results)


def games_page(status: Status, number: int, name: str, games: Sequence[GameRow]) -> str:
    return _live("games.html", 4, status=status, number=number, name=name, games=games)


def write_site(path: Path, tournament: int, folder: Path, stage: Stage) -> Path:
    """Write the finished rounds, each with its highlights to watch."""
    store = Store(ServerFile(path))
    with KIND.to_read(path) as db:
        is_current = db.execute("PRAGMA user_version").fetchone() == (KIND.version,)
    if not (path.exists() and is_current and store.numbers(tournament, 1) == [tournament]):
        raise UsageError(
            f"{path} has no tournament {tournament}. Name the server's file in --store."
        )
    status = store.status(tournament)
    rounds = [
        Round.model_validate_json(store.results(tournament, number + 1))
        for number in range(status.finished_rounds)
    ]
    site = Site(folder, _PACKAGE, "tournament's site")
    for name in ("site.css", "tournament.css"):
        site.write_file(name, (files("doctrine.server.static") / name).read_bytes())
    with stage("games to watch", sum(len(each.highlights) for each in rounds)) as advance:
        for each in rounds:
            page, closed = (
                f"round-{each.number}.html",
                ClosedRound(store.path, tournament, each.number),
            )
            for game in each.highlights:
                if replay := closed.replay(game.id):
                    site.write_game(str(game.id), replay, (f"Round {each.number}", f"../{page}"))
                advance(1)
            site.write_page(page, "round.html", status=status, results=each, root=None)
    return site.write_index("front.html", **_front(status, rounds), root=None)
