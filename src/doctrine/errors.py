"""The exception tree.

DoctrineError
    UsageError      an argument names nothing that exists, or arguments contradict each other
    FileError       a file cannot be read or written, or is not the kind of text that it should be
    SheetError      a sheet breaks its game's knobs
    MapError        a map is not one that the game can play
    ReplayError     a replay is damaged, too large or from a newer release
    ChassisError    a user's chassis class cannot be loaded, or raised an exception
    ProviderError   a key is missing or rejected, a model is unknown, or a needed sheet never came
    LeagueError     a league file is bad, or its store is damaged, in use or from a newer release
    ExamError       a suite, an export or an exam's store is damaged, edited or from a newer release
    ServerError     the arena server is out of reach, or refused (from `submit` only)
    WorkerError     a worker or a cluster is lost, out of reach or on another version
"""

from collections.abc import Sequence


class DoctrineError(Exception):
    """Bad input or usage. The message names the place and the cure."""

    def __init__(self, message: str, faults: Sequence[str] = ()) -> None:
        super().__init__("\n  - ".join([message, *faults]))
        self.faults = tuple(faults)  # each problem on its own; release 0.1 fixed this name


class UsageError(DoctrineError):
    """An argument names nothing that exists, or arguments contradict each other."""


class FileError(DoctrineError):
    """A file cannot be read or written, or is not the kind of text that it should be."""


class StoreError(FileError):
    """The server's store cannot be used, which is no fault of the request."""


class SheetError(DoctrineError):
    """A sheet breaks its game's knobs; `faults` lists every problem."""


class ForeignSheetError(SheetError):
    """The sheet says that it is for another game."""


class MapError(DoctrineError):
    """A map is not one that the game can play."""


class ReplayError(DoctrineError):
    """A replay is damaged, too large or from a newer release."""


class ChassisError(DoctrineError):
    """A user's chassis class cannot be loaded, or raised an exception."""


class ProviderError(DoctrineError):
    """A key is missing or rejected, a model is unknown, or a needed sheet never came."""


class LeagueError(DoctrineError):
    """A league file has problems, or its store is damaged, in use or from a newer release."""


class ExamError(DoctrineError):
    """A suite, an export or the exam's store is damaged, edited or from a newer release."""


class ServerError(DoctrineError):
    """The arena server is out of reach, or refused."""


class WorkerError(DoctrineError):
    """A worker or a cluster is lost, out of reach or on another version."""
