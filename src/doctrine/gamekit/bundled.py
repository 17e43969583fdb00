"""What the games in this package do alike: where their sheets, brief and chassis lie."""

from abc import abstractmethod
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from doctrine.game import Game, KnobsT, MapT, PlayerT
from doctrine.native import chassis_digest


class Bundled(Game[KnobsT, MapT, PlayerT]):
    def __init__(self) -> None:
        self.shipped = files("doctrine.doctrines") / self.name

    @abstractmethod
    def brief_facts(self, options: Any) -> Mapping[str, object]:
        """Give what the {names} in the game's brief.md stand for."""

    def brief(self, options: Any) -> str:
        template = files(f"doctrine.games.{self.name}") / "brief.md"
        return template.read_text(encoding="utf-8").strip().format_map(self.brief_facts(options))

    def chassis_version(self) -> str:
        return chassis_digest(self.name)
