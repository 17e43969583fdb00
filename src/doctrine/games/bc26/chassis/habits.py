"""The numbers that the standard chassis plays by, and that no knob sets."""

from dataclasses import dataclass
from typing import Final, final


@final
@dataclass(frozen=True)
class Habits:
    """The defaults are edition v1, and never change. A distance is in steps unless it says so."""


EDITIONS: Final = {"v1": Habits()}
