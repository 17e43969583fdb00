"""A stand-in for a model, which needs no key and no network: `mock:random` or `mock:NAME`."""

import json

from doctrine._util.text import did_you_mean, find_name, quoted
from doctrine.errors import UsageError
from doctrine.games import load_game
from doctrine.kit.game import SCAFFOLD, AnyGame
from doctrine.kit.knobs import random_values
from doctrine.kit.sim.random import Random, derive_seed
from doctrine.seats.local import local_entry, shipped_names
from doctrine.seats.providers.exchange import Answer, Provider, Request
from doctrine.sheets.sheet import make_sheet

_RANDOM = "random"


def mock_name(game: AnyGame, typed: str) -> str:
    names = [_RANDOM, *(name for name in shipped_names(game) if name != SCAFFOLD)]
    if (name := find_name(typed, names)) is None:
        raise UsageError(
            f"{game.name} has no mock {quoted(typed)}; its mocks are {', '.join(names)}."
            + did_you_mean(typed, names)
        )
    return name


class Mock(Provider):
    async def send(self, request: Request) -> Answer:
        game = load_game(request.game)
        name = mock_name(game, request.model)
        if name == _RANDOM:
            number = int(request.sampling.get("seed", request.sample))
            drawn = make_sheet(game, random_values(game.knobs, Random(derive_seed("mock", number))))
            knobs, told = drawn.knobs(game).settled()[0].model_dump(), f"random sheet {number}"
        else:
            knobs, told = local_entry(game, name).sheet.sheet, f"the shipped sheet {name}"
        reply = {"sheet": knobs, "notes": f"A mock, not a model: {told}.", "motto": "Only a mock."}
        return Answer(text=json.dumps(reply), model=f"mock:{name}", cost=0.0)
