"""Which modules are compiled, and whether this process runs them or their source.

setup.py loads this file before the package exists, so it uses the standard library alone.
"""

import hashlib
import os
import sys
from collections.abc import Iterable, Sequence
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).parents[1]
STAMP = f"compiled.{sys.implementation.cache_tag}.stamp"
_COMPILED_KIT = ("kit/sim/[!_]*.py", "kit/battlecode/rules/[!_]*.py")


def native_groups(package: Path) -> dict[str, list[Path]]:
    """List the compiled sources, by the library that they are built into."""
    groups = {"kit": sorted(path for part in _COMPILED_KIT for path in package.glob(part))}
    for rules in sorted(package.glob("games/*/rules")):
        parts = ("rules/[!_]*.py", "chassis/[!_]*.py", "camera.py")
        groups[rules.parent.name] = sorted(p for part in parts for p in rules.parent.glob(part))
    return groups


def source_digest(paths: Iterable[Path]) -> str:
    """Digest source files, whatever their line endings."""
    texts = [path.read_text(encoding="utf-8") for path in paths]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


def native_digest(package: Path) -> str:
    return source_digest(path for paths in native_groups(package).values() for path in paths)


def wants_source() -> bool:
    return os.environ.get("DOCTRINE_PURE", "0") not in ("", "0")


class _SourceFinder:
    """Imports our modules from source even where a compiled one lies beside it."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(("doctrine.kit.", "doctrine.games.")):
            return None
        source = PACKAGE.parent.joinpath(*name.split(".")).with_suffix(".py")
        return spec_from_file_location(name, source) if source.is_file() else None


def choose_engine() -> None:
    """Use compiled code only if it was built from exactly this source."""
    stamp = PACKAGE / STAMP
    if wants_source() or not stamp.is_file() or stamp.read_text() != native_digest(PACKAGE):
        sys.meta_path.insert(0, _SourceFinder)


def is_compiled() -> bool:
    return _SourceFinder not in sys.meta_path


def is_stale() -> bool:
    """Tell whether compiled code is being passed over because its source has changed."""
    return not is_compiled() and not wants_source() and (PACKAGE / STAMP).is_file()
