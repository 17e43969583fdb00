"""Which modules are compiled, and whether this process runs them or their source.

The kit is compiled into one library, and each game into another. A library is used only if it was
built from exactly the present source.

setup.py loads this file before the package exists, so it uses the standard library alone.
"""

import hashlib
import os
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).parents[1]
CLONE = PACKAGE.parents[1] if (PACKAGE.parents[1] / "tools" / "compiler").is_dir() else None
KIT = "kit"
_COMPILED_KIT = ("sim/[!_]*.py", "battlecode/rules/[!_]*.py")
_COMPILED_GAME = ("rules/[!_]*.py", "chassis/[!_]*.py", "camera.py")
# Interpreted code holds sets of 64 squares as numbers that are too large for the compiled version.
_ONLY_CALLED_NATIVELY = "doctrine.kit.sim.bits"


def library_names() -> list[str]:
    return [KIT, *sorted(rules.parent.name for rules in PACKAGE.glob("games/*/rules"))]


@cache
def sources(library: str) -> list[Path]:
    """List the modules that are compiled into a library."""
    folder = PACKAGE / KIT if library == KIT else PACKAGE / "games" / library
    parts = _COMPILED_KIT if library == KIT else _COMPILED_GAME
    return sorted(path for part in parts for path in folder.glob(part))


def source_digest(paths: Iterable[Path]) -> str:
    """Digest source files, whatever their line endings."""
    texts = [path.read_text(encoding="utf-8") for path in paths]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


def library_digest(library: str) -> str:
    """A game's library holds copies of the kit's small functions, so it depends on both."""
    return source_digest(dict.fromkeys(sources(KIT) + sources(library)))


def stamp_name(library: str) -> str:
    """Name the file that holds the digest of what a library was built from."""
    return f"_{library}.{sys.implementation.cache_tag}.stamp"


def wants_source() -> bool:
    return os.environ.get("DOCTRINE_PURE", "0") not in ("", "0")


_IS_PURE = wants_source()


def module_name(library: str) -> str:
    return f"doctrine._{library}__mypyc"


def _library_path(library: str) -> Path:
    return PACKAGE / f"_{library}__mypyc{EXTENSION_SUFFIXES[0]}"


def read_stamp(library: str) -> str:
    """Give "" for a library that has not been built. A stamp begins with the library's digest."""
    stamp = PACKAGE / stamp_name(library)
    return stamp.read_text() if stamp.is_file() and _library_path(library).is_file() else ""


@cache
def is_compiled(library: str) -> bool:
    """Tell whether this process runs the kit, or one of our games, compiled."""
    if _IS_PURE or (library != KIT and not is_compiled(KIT)):
        return False
    return read_stamp(library).startswith(library_digest(library))


class _EngineFinder:
    """Imports a compiled module from its library, or else from its source."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(("doctrine.kit.", "doctrine.games.")):
            return None
        parts = name.split(".")
        library = KIT if parts[1] == KIT else parts[2]
        source = PACKAGE.parent.joinpath(*parts).with_suffix(".py")
        if source not in sources(library):
            return None
        is_native = name != _ONLY_CALLED_NATIVELY and is_compiled(library)
        return spec_from_file_location(name, _library_path(library) if is_native else source)


def choose_engine() -> None:
    sys.meta_path.insert(0, _EngineFinder)
