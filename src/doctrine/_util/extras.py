"""Says which extra to install, when a library that it brings is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from doctrine.errors import UsageError


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the imports of the extra's libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            f"{purpose} needs the package {error.name}, which is not installed. In your clone of "
            f"Doctrine Arena, run: pip install '.[{extra}]'"
        ) from error
