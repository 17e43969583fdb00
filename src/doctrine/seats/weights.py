"""The file of a trained network, which can take a seat."""

import json
from collections.abc import Sequence
from typing import Any, Final

from doctrine._util.text import find_name, quoted
from doctrine.errors import ForeignSheetError, SheetError
from doctrine.kit.game import NETWORK, AnyGame
from doctrine.match.entry import Entry
from doctrine.sheets.sheet import make_sheet

WEIGHTS_KIND: Final = "doctrine-weights"
WEIGHTS_FORMAT: Final = 1


def weights_text(game: AnyGame, weights: Sequence[int], origin: dict[str, Any]) -> str:
    head = {"kind": WEIGHTS_KIND, "format": WEIGHTS_FORMAT, "game": game.name, "origin": origin}
    return json.dumps(head | {"weights": list(weights)}) + "\n"


def holds_weights(document: object) -> bool:
    return isinstance(document, dict) and (
        document.get("kind") == WEIGHTS_KIND or isinstance(document.get("weights"), list)
    )


def network_entry(game: AnyGame, name: str, weights: Sequence[int]) -> Entry:
    return Entry(name, make_sheet(game, {}), NETWORK, weights=list(weights))


def parse_weights(game: AnyGame, document: dict[str, Any], source: str) -> list[int]:
    if not find_name(str(document.get("game", game.name)), [game.name]) or game.learner is None:
        raise ForeignSheetError(
            f"{source}: these weights are for {quoted(document.get('game'))}, not {game.name}."
        )
    if str(document.get("format", WEIGHTS_FORMAT)).strip() != str(WEIGHTS_FORMAT):
        raise SheetError(
            f"{source}: these weights have format {quoted(document.get('format'))}, and this "
            f"release reads format {WEIGHTS_FORMAT}. Upgrade doctrine-arena."
        )
    if not game.learner.fits(document.get("weights")):
        raise SheetError(
            f"{source}: weights must be {game.learner.weight_count:,} whole numbers within "
            f"±{game.learner.weight_limit:,}. `doctrine train {game.name}` writes new ones."
        )
    return list(document["weights"])
