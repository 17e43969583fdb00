"""Arguments that several commands share."""

import json
from typing import Annotated

import typer

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A name from `doctrine games`.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document instead.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))
