"""Something worth telling that happened on a tile, before it is put into words."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

TOLD_FAULTS: Final = 100  # a team's further faults are counted, but get no moment


@dataclass(frozen=True)
class Moment:
    round: int
    what: Enum
    team: int
    tile: int
    cause: str
