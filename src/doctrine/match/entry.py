"""What a seat brings to a match."""

from collections.abc import Sequence
from dataclasses import dataclass

from doctrine.game import STANDARD
from doctrine.sheets.sheet import Sheet


@dataclass(frozen=True)
class Entry:
    name: str
    sheet: Sheet
    chassis: str | type = STANDARD
    repairs: Sequence[str] = ()
    fallback: str | None = None
    salt: str = ""
    brief: str | None = None
    replies: Sequence[str] = ()

    @property
    def chassis_name(self) -> str:
        if isinstance(self.chassis, str):
            return self.chassis
        return f"{self.chassis.__module__}:{self.chassis.__qualname__}"


def distinct_names(names: Sequence[str]) -> list[str]:
    """Number the seats that share a name, so that a reader can tell them apart."""
    return [f"{name} #{seat}" if names.count(name) > 1 else name for seat, name in enumerate(names)]
