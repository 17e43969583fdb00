"""Seats a user's plain Python class: one instance a rat, made as `Class(knobs, random)`."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import extract_tb

from doctrine.errors import ChassisError
from doctrine.games.bc26.knobs import Bc26Knobs
from doctrine.games.bc26.rules.controller import Clan, Controller, Mind
from doctrine.sim.random import Random, derive_seed


class OwnClan(Clan):
    def __init__(self, program: type, knobs: Bc26Knobs, seed: int) -> None:
        self._program = program
        self._knobs = knobs
        self._seed = seed

    def new_mind(self, rc: Controller) -> Mind:
        return _OwnMind(self._program, self._knobs, Random(derive_seed(self._seed, rc.id)), rc)


class _OwnMind(Mind):
    def __init__(self, program: type, knobs: Bc26Knobs, random: Random, rc: Controller) -> None:
        self._name = program.__qualname__
        with self._blamed(rc):
            self._instance = program(knobs, random)

    def take_turn(self, rc: Controller) -> None:
        with self._blamed(rc):
            self._instance.take_turn(rc)

    @contextmanager
    def _blamed(self, rc: Controller) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            frame = extract_tb(error.__traceback__)[-1]
            raise ChassisError(
                f"The chassis {self._name} failed in round {rc.round} "
                f"({frame.filename}, line {frame.lineno}): {error!r}"
            ) from error
