"""The command that sends a sheet to a server."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from doctrine.cli.options import AsJson, Deadline, Fresh, Sample, output_file, print_json
from doctrine.errors import UsageError

_MANY_GAMES = "A round has many games, so leave out -o. Its page has them all."


def submit(
    url: Annotated[str, typer.Argument(metavar="URL", help="The seat's link, from the host.")],
    seat: Annotated[
        str | None, typer.Argument(metavar="SEAT", help="As in `match`; or set PLAYER_SCRIPTED.")
    ] = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="Wait for the result, and check the receipt.")
    ] = False,
    follow: Annotated[
        bool, typer.Option("--follow", help="In a tournament, answer each round as it opens.")
    ] = False,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Join by an invitation's link.")
    ] = None,
    output: Annotated[
        Path | None, output_file("REPLAY", "match.json", "Wait, and keep it.")
    ] = None,
    deadline: Deadline = 600,
    sample: Sample = 0,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Send a seat's sheet to a match or a tournament. A model is asked here, with your own key.

    Example: doctrine submit 'http://127.0.0.1:4178/editor#seat=TOKEN' mine.json --wait
    """
    from doctrine._util.files import refuse_to_overwrite
    from doctrine.cli.submitting import Submitter, check_seat
    from doctrine.cli.terminal import remark, say
    from doctrine.match.replay import REPLAY_OPENING
    from doctrine.seats.seating import Asking
    from doctrine.server.client import SeatClient

    if output is not None:
        if name is not None:
            raise UsageError(_MANY_GAMES)
        refuse_to_overwrite(output, REPLAY_OPENING, "replay", "match.json")
    tell = remark if as_json else say
    if name is None:
        client = SeatClient(url, os.environ.get("DOCTRINE_SEAT_TOKEN"), remark)
    else:
        client = SeatClient.joining(url, name, partial(check_seat, seat), remark)
    own, submitter = client.seat(), Submitter(client, seat, Asking(deadline, sample, fresh), tell)
    if "tournament" not in own:
        sealed = submitter.enter_match(own, wait or follow or output is not None, output)
    elif output is None:
        sealed = submitter.follow(own) if follow else submitter.enter_round(own, wait)
    else:
        raise UsageError(_MANY_GAMES)
    if as_json:
        print_json(sealed)
