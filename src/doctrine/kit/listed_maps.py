"""For a game whose maps are a short list of small documents."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from doctrine._util.files import KB
from doctrine._util.text import find_name, inert
from doctrine._util.typed_json import Members, read_typed_json
from doctrine.kit.game import Game, PlayerT
from doctrine.kit.map_reading import validated_map
from doctrine.kit.typed_model import Number, TypedModel

_MAP_SIZE_LIMIT = 16 * KB


class Board(TypedModel):
    """The map of a game that has a short list of them."""

    format: Annotated[Number, Field(ge=1, le=1)] = 1
    name: Annotated[str, Field(min_length=1, max_length=100), AfterValidator(inert)]

    def document(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def card(self) -> str:
        return "the usual board"


class ListedMaps(Game[Any, Any, PlayerT]):
    """A game that names, finds and reads its maps from its list of `boards`."""

    boards: Sequence[Board] = (Board(name="board"),)
    usual_boards = 1  # how many of the first ones a seed picks from

    def map_names(self) -> Sequence[str]:
        return [board.name for board in self.boards[: self.usual_boards]]

    def other_map_names(self) -> Sequence[str]:
        return [board.name for board in self.boards[self.usual_boards :]]

    def named_map(self, name: str) -> Board | None:
        return next((board for board in self.boards if find_name(name, [board.name])), None)

    def read_map(self, path: Path) -> Board:
        document = read_typed_json(path, _MAP_SIZE_LIMIT, "map")
        if isinstance(document, Members) and not find_name("name", document):
            document = Members([("name", path.stem), *document.pairs])
        return self.parse_map(document, str(path))

    def parse_map(self, document: Any, source: str) -> Board:
        return validated_map(type(self.boards[0]), document, source, self.name)
