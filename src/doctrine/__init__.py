"""Doctrine Arena. The names in `__all__` are the public API; every other name is private."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from doctrine._util import native as _native
from doctrine.errors import (
    ChassisError,
    DoctrineError,
    ExamError,
    FileError,
    LeagueError,
    MapError,
    ProviderError,
    ReplayError,
    SheetError,
    UsageError,
    WorkerError,
)

__version__ = "0.2.0"
__all__ = [
    "ChassisError",
    "DoctrineError",
    "ExamError",
    "FileError",
    "LeagueError",
    "MapError",
    "ProviderError",
    "ReplayError",
    "SheetError",
    "UsageError",
    "WorkerError",
    "__version__",
    "brief",
    "compare",
    "league_games",
    "league_table",
    "play_match",
    "questions",
    "read_reply",
    "score",
    "score_all",
]

_native.choose_engine()

if _TYPE_CHECKING:
    from doctrine.api import (
        brief,
        compare,
        league_games,
        league_table,
        play_match,
        questions,
        read_reply,
        score,
        score_all,
    )
else:

    def __getattr__(name: str) -> object:
        """Import the functions on first use, so that the command starts at once."""
        if name not in __all__:
            raise AttributeError(f"module 'doctrine' has no attribute {name!r}")
        from doctrine import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
