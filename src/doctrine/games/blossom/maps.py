"""A blossom map is a size. The bases are placed from each game's seed."""

from typing import Annotated

from pydantic import Field

from doctrine.kit.listed_maps import Board
from doctrine.kit.sim.random import Random, derive_seed
from doctrine.kit.typed_model import Number

Length = Annotated[Number, Field(ge=10, le=26)]
_MARGIN = 2


class Bed(Board):
    """A blossom map: the size of the board."""

    width: Length = 16
    height: Length = 16

    def card(self) -> str:
        return f"{self.width}x{self.height} cells"

    def homes(self, seed: int, sides: int) -> list[tuple[int, int]]:
        """Place one base, and the others at its mirror images, in order round the board."""
        random = Random(derive_seed(seed, "homes"))
        right, top = self.width - 1, self.height - 1
        x = random.between(_MARGIN, self.width // 4)
        y = random.between(_MARGIN, top - _MARGIN if sides == 2 else self.height // 4)
        if sides == 2:
            return [(x, y), (right - x, top - y)]
        if sides == 3:  # a triangle, so that none lies between the others
            return [(x, y), (right - x, y), (right // 2, top - y)]
        return [(x, y), (right - x, y), (right - x, top - y), (x, top - y)]


BEDS = (
    Bed(name="garden"),
    Bed(name="pot", width=10, height=10),
    Bed(name="border", width=22, height=11),
    Bed(name="park", width=24, height=24),
)
