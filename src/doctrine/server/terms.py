"""What requests for a match and for a tournament have in common."""

import unicodedata
from typing import Annotated

from fastapi import Path, Request
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from doctrine._util.text import did_you_mean, folded, inert, quoted
from doctrine.errors import UsageError
from doctrine.games import all_map_names
from doctrine.kit.game import AnyGame, GameMap
from doctrine.kit.knobs import Knobs, Value
from doctrine.server.sheets import game_named
from doctrine.sheets.reading import read_knobs

MAP_LIMIT = 20
LONGEST_DEADLINE = 30 * 86_400
ID_LIMIT = 2**53
_BLANKS = "\u115f\u1160\u2800\ufe0f"  # they count as printable, and show nothing

Id = Annotated[int, Path(ge=0, le=ID_LIMIT)]


def as_seen(name: str) -> str:
    """Reduce a name to what a reader tells apart: its letters, digits and signs."""
    shown = (c for c in unicodedata.normalize("NFKC", name) if c.isprintable() and c not in _BLANKS)
    return folded("".join(shown))


def _readable(name: str) -> str:
    if inert(name) != name or not as_seen(name):
        raise ValueError("must have a letter, a digit or a sign, and no control character")
    return name


_Short = Annotated[str, Field(min_length=1, max_length=60)]
SeatName = Annotated[_Short, AfterValidator(inert)]
Name = Annotated[_Short, AfterValidator(_readable)]


class Terms(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    game: str
    maps: list[str] = Field([], max_length=MAP_LIMIT, description="Names, and never files.")
    options: dict[str, Value] = Field({}, max_length=20)

    def read(self, *, in_pairs: bool = False) -> tuple[AnyGame, list[GameMap], Knobs]:
        game, maps = game_named(self.game), []
        for name in self.maps:
            if (found := game.named_map(name)) is None:
                hint = did_you_mean(name, all_map_names(game))
                raise UsageError(f"{game.name} has no map {quoted(name)}.{hint}")
            maps.append(found)
        values, problems = read_knobs(game.options, self.options.items(), "option")
        if problems:
            raise UsageError("The options have problems:", problems)
        return game, maps, game.options(**{**(game.pair_options if in_pairs else {}), **values})


def link_of(request: Request, token: str) -> str:
    return f"{request.base_url}editor#seat={token}"
