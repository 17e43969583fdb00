"""Doctrine Arena. The names in `__all__` are the public API; every other name is private."""

from doctrine import native as _native
from doctrine.errors import (
    ChassisError,
    DoctrineError,
    FileError,
    MapError,
    ProviderError,
    ReplayError,
    SheetError,
    UsageError,
)

__version__ = "0.1.0"
__all__ = [
    "ChassisError",
    "DoctrineError",
    "FileError",
    "MapError",
    "ProviderError",
    "ReplayError",
    "SheetError",
    "UsageError",
    "__version__",
]

_native.choose_engine()
