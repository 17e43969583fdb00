"""Reads the arguments that several public functions take."""

import logging
import operator
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from typing import SupportsIndex

from doctrine.batch.warm import warmly
from doctrine.errors import UsageError
from doctrine.lab.trials import PlayPairs

Location = str | PathLike[str]

log = logging.getLogger("doctrine")


def whole(name: str, number: object) -> int:
    if not isinstance(number, SupportsIndex):
        raise UsageError(f"{name} must be a whole number, not {number!r}.")
    return operator.index(number)


def players(workers: object, cluster: str | None) -> PlayPairs:
    return warmly(None if workers is None else whole("workers", workers), cluster)


def names(given: Location | Iterable[Location] | None) -> list[str]:
    """Take none, one or several."""
    several = [given] if isinstance(given, str | PathLike) else given or ()
    return [fspath(each) for each in several]


def typed_options(options: Mapping[str, object] | None) -> list[str]:
    return [f"{name}={value}" for name, value in (options or {}).items()]


def reply_text(reply: object) -> str:
    """Clients give None for a reply with no text."""
    if not isinstance(reply, str | None):
        raise UsageError(
            f"A reply is the model's text, and this is a {type(reply).__name__}. Take the text out "
            "of a message, or turn a sheet into text with json.dumps."
        )
    return reply or ""
