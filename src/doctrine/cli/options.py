"""Arguments that several commands share."""

import json
from typing import Annotated

import typer

from doctrine.errors import UsageError

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A name from `doctrine games`.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document instead.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV instead.")]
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


def check_one_form(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise UsageError("Choose --json or --csv, not both.")


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))
