"""Arguments that several commands share."""

import json
from collections.abc import Sequence
from typing import Annotated

import typer

from doctrine.errors import UsageError

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A name from `doctrine games`.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document instead.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV instead.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Another seed gives other games.")]
Maps = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="NAME|FILE", help="Repeat it for more; by default, the seed picks."
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Such as round_limit=500."),
]
OwnChassis = Annotated[
    list[str] | None,
    typer.Option(metavar="INDEX=module:Class", help="Let your own class play seat INDEX."),
]
Deadline = Annotated[
    float, typer.Option(metavar="SECONDS", help="How long models have, retries included.")
]
Sample = Annotated[
    int, typer.Option(metavar="N", help="Another number gets other replies, cached apart.")
]
Fresh = Annotated[bool, typer.Option("--fresh", help="Ask again despite the cache.")]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Local processes; by default, one a core.")
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
Against = Annotated[
    list[str] | None,
    typer.Option(metavar="SEAT...", help="The rivals; by default standard."),
]
MoreRivals = Annotated[list[str] | None, typer.Argument(hidden=True, metavar="SEAT")]


def rivals_named(against: Sequence[str] | None, more: Sequence[str] | None) -> list[str]:
    """An option takes one word, so the further ones of `--against A B` arrive as arguments."""
    if more and not against:
        raise UsageError(f"To play against {more[0]}, write --against before it.")
    return [*(against or ["standard"]), *(more or ())]


def check_one_form(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise UsageError("Choose --json or --csv, not both.")


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))
