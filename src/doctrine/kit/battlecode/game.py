"""The entry point of a Battlecode year: two teams, on generated, official or hand-made maps."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from doctrine._util.files import KB, read_bytes, read_typed_json
from doctrine.kit.battlecode.drafts import MapGenerator
from doctrine.kit.bundled import Bundled
from doctrine.kit.game import KnobsT, MapT, PlayerT

_MAP_SIZE_LIMIT = 512 * KB


class TeamGame(Bundled[KnobsT, MapT, PlayerT]):
    sides = ("A", "B")
    generator: MapGenerator[Any, MapT]
    official_suffix: str

    @abstractmethod
    def parse_official_map(self, data: bytes, source: str) -> MapT: ...

    def map_names(self) -> Sequence[str]:
        return list(self.generator.named)

    def named_map(self, name: str) -> MapT | None:
        return self.generator.find(name)

    def read_map(self, path: Path) -> MapT:
        if path.suffix.lower() == self.official_suffix:
            return self.parse_official_map(read_bytes(path, _MAP_SIZE_LIMIT, "map"), str(path))
        return self.parse_map(read_typed_json(path, _MAP_SIZE_LIMIT, "map"), str(path))
