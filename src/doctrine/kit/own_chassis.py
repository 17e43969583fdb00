"""A user's own chassis runs inside our engine. Its failures must point at its own lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from doctrine.errors import ChassisError


@contextmanager
def blaming(chassis: type, when: str, needs: str) -> Iterator[None]:
    """Turn a failure of a user's class into an error that names its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        own = [
            f"{frame.f_code.co_filename}, line {line}"
            for frame, line in walk_tb(error.__traceback__)
            if frame.f_globals.get("__name__") == chassis.__module__
        ]
        place = own[-1] if own else f"it needs {needs}"
        raise ChassisError(
            f"The chassis {chassis.__qualname__} failed {when} ({place}): {error!r}"
        ) from error
