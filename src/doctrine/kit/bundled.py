"""What the games in this package do alike: where their sheets, brief and chassis lie."""

from abc import abstractmethod
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from doctrine.kit.game import Game, KnobsT, MapT, PlayerT

FIRST_EDITION = "v1"


class Bundled(Game[KnobsT, MapT, PlayerT]):
    """A game that comes with this package."""

    edition = FIRST_EDITION  # of the chassis that plays
    digest_in_0_1: str | None = None  # by which release 0.1 named edition v1 of its chassis

    def __init__(self) -> None:
        self.shipped = files("doctrine.doctrines") / self.name

    @abstractmethod
    def brief_facts(self, options: Any) -> Mapping[str, object]:
        """Give what the {names} in the game's brief.md stand for."""

    def brief(self, options: Any) -> str:
        template = files(f"doctrine.games.{self.name}") / "brief.md"
        return template.read_text(encoding="utf-8").strip().format_map(self.brief_facts(options))

    def chassis_version(self) -> str:
        return self.edition
