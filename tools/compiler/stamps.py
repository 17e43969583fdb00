"""What each library was built from, and how hard the compiler tried."""

import os
import runpy
from enum import StrEnum
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING

PACKAGE = Path("src/doctrine")

if TYPE_CHECKING:
    from doctrine._util import native as native
else:  # the package is not installed yet
    native = SimpleNamespace(**runpy.run_path(str(PACKAGE / "_util" / "native.py")))


class Effort(StrEnum):
    """The first is built sooner, and the second plays faster."""

    QUICK = "quick"
    FULL = "full"

    @classmethod
    def from_environment(cls) -> "Effort":
        typed = os.environ.get("DOCTRINE_BUILD") or cls.FULL
        if typed not in list(cls):
            raise SystemExit(f"DOCTRINE_BUILD is {typed!r}. Choose {' or '.join(cls)}.")
        return cls(typed)


def stamp_of(library: str, effort: Effort) -> str:
    recipe = native.source_digest(sorted(Path(__file__).parent.glob("*.py")))
    return f"{native.library_digest(library)} {recipe} {effort}"


def is_built(library: str, effort: Effort) -> bool:
    """Tell whether a library is up to date, and was built with this effort or more."""
    efforts = list(Effort)
    good = [stamp_of(library, each) for each in efforts[efforts.index(effort) :]]
    return native.read_stamp(library) in good
