"""Arguments that several commands share."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from doctrine.errors import UsageError


def _no_file(typed: str) -> str:
    """Refuse a forgotten game before the parser misses the last argument instead."""
    if typed.lower().endswith(".json"):
        raise typer.BadParameter(f"name the game first, and then {typed}.")
    if typed.lower().endswith(".toml"):
        raise typer.BadParameter(
            f"name the game first, and then the policy {typed}. To check a league file, run: "
            f"doctrine league run {shlex.quote(typed)} --dry-run"
        )
    return typed


def file_option(*flags: str, metavar: str, example: str, help: str) -> Any:
    """Declare an option that names a file to write. A folder is refused with the example."""

    def parse(typed: str) -> Path:
        from doctrine._util.files import file_to_write

        return file_to_write(typed, example)

    return typer.Option(*flags, metavar=metavar, parser=parse, help=help)


def output_file(metavar: str, example: str, help: str) -> Any:
    return file_option("-o", "--output", metavar=metavar, example=example, help=help)


GameName = Annotated[
    str, typer.Argument(metavar="GAME", callback=_no_file, help="A name from `doctrine games`.")
]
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
    typer.Option(
        metavar="INDEX=CHASSIS",
        help="Let an edition, such as v1, or your own module:Class play seat INDEX.",
    ),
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
MoreRivals = Annotated[
    list[str] | None, typer.Argument(metavar="SEAT", help="More rivals, only after --against.")
]


def rivals_named(
    against: Sequence[str] | None, more: Sequence[str] | None, *, has_start: bool = True
) -> list[str]:
    """An option takes one word, so the further ones of `--against A B` arrive as arguments."""
    if more and not against:
        other = "; to begin from it, --start" if has_start else ""
        raise UsageError(f"To play against {more[0]}, write --against before it{other}.")
    return [*(against or ["standard"]), *(more or ())]


def check_one_form(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise UsageError("Choose --json or --csv, not both.")


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))
