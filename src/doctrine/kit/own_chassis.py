"""A user's plain Python class as one robot's program, made as `Class(knobs, random)`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from traceback import walk_tb
from typing import Protocol

from doctrine.errors import ChassisError
from doctrine.kit.knobs import Knobs
from doctrine.kit.sim.random import Random, derive_seed


class AnyController(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def round(self) -> int: ...


class OwnProgram:
    def __init__(self, program: type, knobs: Knobs, seed: int, rc: AnyController) -> None:
        self._program = program
        with self._blamed(rc):
            self._instance = program(knobs, Random(derive_seed(seed, rc.id)))

    def take_turn(self, rc: AnyController) -> None:
        with self._blamed(rc):
            self._instance.take_turn(rc)

    def _blamed(self, rc: AnyController) -> AbstractContextManager[None]:
        needs = "__init__(knobs, random) and take_turn(rc)"
        return blaming(self._program, f"in round {rc.round}", needs)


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
