"""The entry point of a Battlecode year: two teams, on generated, official or hand-made maps."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from doctrine._util.files import KB, read_bytes
from doctrine._util.typed_json import read_typed_json
from doctrine.kit.battlecode.drafts import MapGenerator
from doctrine.kit.battlecode.own_chassis import OwnPlayer
from doctrine.kit.battlecode.rules.players import Player
from doctrine.kit.bundled import Bundled
from doctrine.kit.game import SCAFFOLD, STANDARD, KnobsT, MapT

_MAP_SIZE_LIMIT = 512 * KB


class BattlecodeGame(Bundled[KnobsT, MapT, Player]):
    """All of a year's `Game` but its knobs, its words, its engine and its standard chassis."""

    sides = ("A", "B")
    generator: MapGenerator[Any, MapT]
    habits: ClassVar[dict[str, Any]]  # of each edition
    official_suffix: str
    parse_official_map: Callable[[bytes, str], MapT]
    scaffold_player: Callable[[int], Player]  # takes a seed

    @abstractmethod
    def standard_player(
        self, seed: int, habits: Any, knobs: dict[str, Any], options: Any
    ) -> Player: ...

    def editions(self) -> Sequence[str]:
        return list(self.habits)

    def player(self, chassis: str | type, knobs: KnobsT, seed: int, options: Any) -> Player:
        if isinstance(chassis, type):
            return OwnPlayer(chassis, knobs, seed)
        if chassis == SCAFFOLD:
            return self.scaffold_player(seed)
        settled, _ = knobs.settled()
        habits = self.habits[self.edition if chassis == STANDARD else chassis]
        return self.standard_player(seed, habits, settled.model_dump(), options)

    def map_names(self) -> Sequence[str]:
        return list(self.generator.named)

    def named_map(self, name: str) -> MapT | None:
        return self.generator.find(name)

    def question_map(self, seed: int) -> MapT:
        return self.generator.small(seed)

    def read_map(self, path: Path) -> MapT:
        if path.suffix.lower() == self.official_suffix:
            return self.parse_official_map(read_bytes(path, _MAP_SIZE_LIMIT, "map"), str(path))
        return self.parse_map(read_typed_json(path, _MAP_SIZE_LIMIT, "map"), str(path))
