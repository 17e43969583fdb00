"""What the games in this package do alike: where their sheets, brief and chassis lie."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from doctrine.kit.game import Game, KnobsT, MapT, PlayerT
from doctrine.kit.knobs import Value

FIRST_EDITION = "v1"


class Bundled(Game[KnobsT, MapT, PlayerT]):
    """A game that comes with this package."""

    edition = FIRST_EDITION  # of the chassis that plays
    digest_in_0_1: str | None = None  # by which release 0.1 named edition v1 of its chassis
    # The values that the exam's questions give to options. Each changes what is worth doing.
    question_options: ClassVar[Mapping[str, Sequence[Value]]] = {}

    def __init__(self) -> None:
        self.shipped = files("doctrine.doctrines") / self.name

    @abstractmethod
    def brief_facts(self, options: Any) -> Mapping[str, object]:
        """Give what the {names} in the game's brief.md stand for."""

    def brief(self, options: Any) -> str:
        template = files(f"doctrine.games.{self.name}") / "brief.md"
        return template.read_text(encoding="utf-8").strip().format_map(self.brief_facts(options))

    def question_map(self, seed: int) -> MapT:
        """Draw a map on which games are quick."""
        names = [*self.map_names(), *self.other_map_names()]
        game_map = self.named_map(names[seed % len(names)])
        assert game_map is not None
        return game_map

    def chassis_version(self) -> str:
        return self.edition
