"""Commands that serve the arena, and enter one of its matches."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from doctrine.cli.options import (
    AsJson,
    Deadline,
    Fresh,
    Sample,
    file_option,
    output_file,
    print_json,
)
from doctrine.errors import ServerError, UsageError

if TYPE_CHECKING:
    from doctrine.kit.game import AnyGame
    from doctrine.match.entry import Entry
    from doctrine.seats.seating import Asking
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
    """Serve sealed matches, the sheet editor and, with --duel, a live duel.

    Example: doctrine serve --duel --player2 standard
    """
    from doctrine.cli.terminal import remark, say
    from doctrine.server import app
    from doctrine.server.arena import Arena
    from doctrine.server.guard import is_loopback
    from doctrine.server.hosting import Console
    from doctrine.server.store import open_store

    of_duel = (player1, player2, best_of, turn_seconds, map_name, slot_tokens or None)
    if not duel and any(setting is not None for setting in of_duel):
        raise UsageError("Those options are for a live duel, so add --duel.")
    needs_tokens = slot_tokens or bool(allow_host) or not is_loopback(host)
    seats = [player1, player2]
    live = _plan_duel(seats, best_of, turn_seconds, map_name, needs_tokens) if duel else None
    with app.listen(host, port) as listener, open_store(store) as kept:
        shown = allow_host[0] if allow_host else f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{listener.getsockname()[1]}"
        say(f"Serving on {address}, with its matches in {store}. Ctrl-C stops it.", "bold")
        console = Console(address, _host_token(kept, new_token), say)
        names = [host, *(allow_host or ())]
        site = app.make_app(Arena(kept, queue, remark), names, rate, live, console)
        app.run(site, listener, bool(allow_host))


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


def submit(
    url: Annotated[str, typer.Argument(metavar="URL", help="The seat's link, from the host.")],
    seat: Annotated[
        str | None, typer.Argument(metavar="SEAT", help="As in `match`; or set PLAYER_SCRIPTED.")
    ] = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="Wait for the result, and check the receipt.")
    ] = False,
    output: Annotated[
        Path | None, output_file("REPLAY", "match.json", "Wait, and keep it.")
    ] = None,
    deadline: Deadline = 600,
    sample: Sample = 0,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Send a seat's sheet to a sealed match. A model is asked here, with your own key.

    Example: doctrine submit 'http://127.0.0.1:4178/editor#seat=TOKEN' mine.json --wait
    """
    from doctrine._util.files import refuse_to_overwrite
    from doctrine.cli.terminal import remark, say
    from doctrine.games import load_game
    from doctrine.match.replay import REPLAY_OPENING
    from doctrine.seats.seating import Asking
    from doctrine.server.client import SeatClient

    client = SeatClient(url, os.environ.get("DOCTRINE_SEAT_TOKEN"), remark)
    if output is not None:
        refuse_to_overwrite(output, REPLAY_OPENING, "replay", "match.json")
    own, waits = client.seat(), wait or output is not None
    match, number = own["match"], own["seat"]
    receipt = match["seats"][number]["receipt"]
    if receipt and not waits:
        raise ServerError(
            f"This seat's sheet is in already, with the receipt {receipt}. --wait follows it."
        )
    if not receipt and match["state"] != "waiting":
        raise ServerError("The deadline has passed, so this seat plays the standard sheet.")
    entry = _entry(load_game(match["game"]), seat, own["brief"], Asking(deadline, sample, fresh))
    for repair in entry.repairs:
        remark(f"repaired: {repair}")
    if receipt and own["sealed"] != entry.sheet.model_dump():
        raise ServerError(f"Another sheet is in already for this seat, with the receipt {receipt}.")
    sealed = (
        {"match": match["id"], "seat": number, "receipt": receipt}
        if receipt
        else client.submit(entry)
    )
    tell = remark if as_json else say
    tell(f"Sealed as seat {number} of match {match['id']}. Receipt: {sealed['receipt']}")
    if waits:
        remark("Waiting for the other seats and the games.")
        replay = client.replay_when_finished(match["id"])
        sealed["results"] = _check_replay(replay, sealed["receipt"], entry, output, tell)
        tell(f"Watch it: {client.address}/matches/{match['id']}")
    if as_json:
        print_json(sealed)


def _check_replay(
    text: str, receipt: str, entry: "Entry", output: Path | None, tell: Callable[[str], None]
) -> dict[str, Any]:
    from doctrine._util.files import write_atomically
    from doctrine.match import story, verify
    from doctrine.match.opening import open_text

    if output is not None:
        write_atomically(output, text)
    opened = open_text(text, "the server's replay")
    verdict = verify.verify(opened, verify.Claim(receipt, entry))
    if verdict.mismatch is not None:
        tell(f"MISMATCH in the server's replay: {verdict.mismatch}.")
        raise typer.Exit(1)
    if not verdict.confirmed:
        tell("CLAIM NOT CONFIRMED: nothing shows that your sheet was the one played.")
        for line in verdict.remarks:
            tell(line)
        raise typer.Exit(1)
    tell(story.match_verdict([each.name for each in opened.entries], opened.replay.results))
    tell("Your sheet was the one played.")
    return opened.replay.results.model_dump()


def _entry(game: "AnyGame", typed: str | None, brief: str, asking: "Asking") -> "Entry":
    from doctrine.cli.terminal import remark
    from doctrine.errors import ProviderError
    from doctrine.seats.brief import with_aim
    from doctrine.seats.policy import Policy
    from doctrine.seats.seating import ask_at_once, read_seats

    scripted, prompt = (os.environ.get(f"PLAYER_{x}", "").strip() for x in ("SCRIPTED", "PROMPT"))
    if not (typed := typed or scripted):
        raise UsageError(
            "Name a SEAT, or a shipped one in PLAYER_SCRIPTED. PLAYER_PROMPT needs a model as the "
            "seat, such as anthropic:MODEL."
        )
    [seat] = read_seats(game, [typed])
    if isinstance(seat, Policy):
        if prompt:
            remark("The model's aim is the one in PLAYER_PROMPT.")
        policy = replace(seat, prompt=prompt or seat.prompt)
        inquiry = asking.inquiry(policy.name, game, policy, with_aim(brief, policy.prompt))
        seat = ask_at_once([inquiry], asking.deadline, remark)[0].entry
        if seat.fallback is not None:
            raise ProviderError(f"{seat.name} gave no sheet, so nothing was sent: {seat.fallback}.")
    elif seat.weights or seat.options:
        raise UsageError(
            "The server takes only sheets, so no weights and no options of a seat's own."
        )
    elif prompt:
        remark(f"PLAYER_PROMPT is not used, since {seat.name} is no model.")
    return seat.settled(game)
