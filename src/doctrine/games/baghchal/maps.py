"""A baghchal map says where the four tigers start."""

from typing import Annotated

from pydantic import AfterValidator, Field

from doctrine.games.baghchal.rules.geometry import ROW
from doctrine.games.baghchal.rules.position import FLOCK, NO_LIMIT, SHEEP, Baghchal
from doctrine.kit.listed_maps import Board
from doctrine.kit.typed_model import Word


def _check_distinct(points: list[str]) -> list[str]:
    if len(set(points)) < len(points):
        raise ValueError("name four different points")
    return points


class Lair(Board):
    """A baghchal map: the points on which the four tigers start."""

    tigers: Annotated[
        list[Annotated[str, Field(pattern="^[a-e][1-5]$"), Word]],
        Field(min_length=4, max_length=4),
        AfterValidator(_check_distinct),
    ]

    def position(self, ply_limit: int = NO_LIMIT) -> Baghchal:
        tigers = sum(1 << ROW * (int(y) - 1) + "abcde".index(x) for x, y in map(tuple, self.tigers))
        return Baghchal(tigers, 0, FLOCK, SHEEP, ply_limit)

    def card(self) -> str:
        return f"5x5 points, with the tigers on {', '.join(self.tigers)}"


LAIRS = (
    Lair(name="corners", tigers=["a1", "a5", "e1", "e5"]),
    Lair(name="sides", tigers=["a3", "c1", "c5", "e3"]),
)
