"""Commands that serve the arena, and write a tournament's site."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doctrine.cli.options import (
    Cluster,
    Workers,
    file_option,
)
from doctrine.errors import UsageError

if TYPE_CHECKING:
    from doctrine.server.hosting import LivePlan
    from doctrine.server.store import Store

_SHORTEST_TOKEN = 16
_Slot = Annotated[str | None, typer.Option(metavar="SHEET", help="A sheet plays this duel slot.")]


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", envvar="PORT", help="0 picks one.")] = 4178,
    store: Annotated[
        Path, file_option(metavar="FILE", example="arena.sqlite", help="Keeps the matches.")
    ] = Path("arena.sqlite"),
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name by which others reach it.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Its address behind a reverse proxy.")
    ] = None,
    private_trials: Annotated[
        bool, typer.Option("--private-trials", help='Keep "Try it" to those with a link.')
    ] = False,
    workers: Workers = None,
    cluster: Cluster = None,
    new_token: Annotated[
        bool, typer.Option("--new-token", help="Replace the host's token.")
    ] = False,
    rate: Annotated[
        int, typer.Option(metavar="N", min=1, help="Requests a second a client.")
    ] = 100,
    queue: Annotated[int, typer.Option(metavar="N", min=1, help="Unfinished matches.")] = 200,
    duel: Annotated[bool, typer.Option("--duel", help="Also hold a live duel.")] = False,
    player1: _Slot = None,
    player2: _Slot = None,
    best_of: Annotated[
        int | None, typer.Option(metavar="N", help="1 (default), 3, 5 or 7.")
    ] = None,
    turn_seconds: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The duel's clock; 300 by default.")
    ] = None,
    map_name: Annotated[
        str | None, typer.Option("--map", metavar="NAME|FILE", help="The duel's map.")
    ] = None,
    slot_tokens: Annotated[
        bool, typer.Option("--slot-tokens", help="Duel slots need tokens on loopback too.")
    ] = False,
) -> None:
    """Serve sealed matches, tournaments, the sheet editor and, with --duel, a live duel.

    Example: doctrine serve --duel --player2 standard
    """
    from doctrine.batch.pool import open_pool
    from doctrine.cli.terminal import remark, say
    from doctrine.server import app
    from doctrine.server.address import Address, is_loopback, read_public_url
    from doctrine.server.arena import Arena
    from doctrine.server.hosting import Console
    from doctrine.server.store import open_store
    from doctrine.server.tournaments import store as tournaments
    from doctrine.server.tournaments.director import Director
    from doctrine.server.tournaments.rounds import Cores

    of_duel = (player1, player2, best_of, turn_seconds, map_name, slot_tokens or None)
    if not duel and any(setting is not None for setting in of_duel):
        raise UsageError("Those options are for a live duel, so add --duel.")
    url = None if public_url is None else read_public_url(public_url)
    access = app.Access(Address(host, allow_host or (), url), rate, private_trials)
    # A round that is stopped leaves locks, which loky's helper removes, and would warn of.
    sys.warnoptions.append("ignore:resource_tracker")
    if workers is not None or cluster is not None:
        with open_pool(workers, cluster, remark):  # refused now, and not when a round closes
            pass
    needs_tokens = slot_tokens or access.address.is_public or not is_loopback(host)
    seats = [player1, player2]
    live = _plan_duel(seats, best_of, turn_seconds, map_name, needs_tokens) if duel else None
    with app.listen(host, port) as listener, open_store(store) as kept:
        shown = allow_host[0] if allow_host else f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{listener.getsockname()[1]}"
        say(f"Serving on {address}, with its matches in {store}. Ctrl-C stops it.", "bold")
        if url is not None:
            say(f"Its links lead to {url}.")
        console = Console(str(url or address), _host_token(kept, new_token), say)
        director = Director(tournaments.Store(kept.file), Cores(workers, cluster), remark)
        site = app.make_app(Arena(kept, queue, remark), director, access, live, console)
        app.run(site, listener, access.address.is_public)


def site(
    tournament: Annotated[int, typer.Argument(metavar="ID", min=1, max=2**53, help="Its number.")],
    folder: Annotated[
        Path, typer.Option("-o", "--output", metavar="FOLDER", help="Where the site goes.")
    ] = Path("tournament-site"),
    store: Annotated[
        Path, file_option(metavar="FILE", example="arena.sqlite", help="The server's store.")
    ] = Path("arena.sqlite"),
) -> None:
    """Write a tournament's finished rounds as a static site. Its server may be running.

    Example: doctrine site 1 -o spring-cup
    """
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import say
    from doctrine.server.tournaments.site import write_site

    say(f"The site is in {write_site(store, tournament, folder, stage)}. Open it in a browser.")


def _host_token(store: "Store", renew: bool) -> str | None:
    """Give the token if it was made just now, which is the only time that it is shown."""
    from doctrine.cli.terminal import say
    from doctrine.server.tokens import new_token

    if chosen := os.environ.get("DOCTRINE_HOST_TOKEN", "").strip():
        if (
            renew
            or len(chosen) < _SHORTEST_TOKEN
            or not (chosen.isascii() and chosen.isprintable())
        ):
            raise UsageError(
                f"DOCTRINE_HOST_TOKEN must have at least {_SHORTEST_TOKEN} plain characters, and "
                "does not go with --new-token."
            )
        store.set_host_token(chosen)
        say("The host's token is the one in DOCTRINE_HOST_TOKEN.")
        return None
    if store.host_token_hash() and not renew:
        say("The host's token is the same as before; --new-token replaces it.")
        return None
    token = new_token("host")
    store.set_host_token(token)
    say(f"The host's token, shown only now: {token}")
    return token


def _plan_duel(
    seats: list[str | None],
    best_of: int | None,
    seconds: float | None,
    map_name: str | None,
    needs_tokens: bool,
) -> "LivePlan":
    from doctrine.games import game_names, load_game, load_map
    from doctrine.kit.live import SERIES_LENGTHS, LiveFlags
    from doctrine.match.plan import make_plan
    from doctrine.seats.local import local_entry, with_distinct_draws
    from doctrine.server.hosting import LivePlan

    game = next(game for game in map(load_game, game_names()) if game.live)
    if best_of not in (None, *SERIES_LENGTHS):
        raise UsageError(f"--best-of must be 1, 3, 5 or 7, not {best_of}.")
    if seconds is not None and not 0 < seconds <= 86_400:
        raise UsageError("--turn-seconds must be over 0, and at most a day.")
    plan = make_plan(game, 2, 0, [load_map(game, map_name or game.map_names()[0])], 1)
    typed = with_distinct_draws(game, [seat or "" for seat in seats])
    sheets = {n: local_entry(game, seat).settled(game) for n, seat in enumerate(typed) if seat}
    names = {side: entry.name for side, entry in sheets.items()}
    return LivePlan(plan, sheets, LiveFlags(best_of or 1, seconds or 300, names, needs_tokens))
