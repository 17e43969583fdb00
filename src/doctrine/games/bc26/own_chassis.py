"""Seats a user's plain Python class: one instance a rat, made as `Class(knobs, random)`."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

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
        self._program = program
        with self._blamed(rc):
            self._instance = program(knobs, random)

    def take_turn(self, rc: Controller) -> None:
        with self._blamed(rc):
            self._instance.take_turn(rc)

    @contextmanager
    def _blamed(self, rc: Controller) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            own = [
                f"{frame.f_code.co_filename}, line {line}"
                for frame, line in walk_tb(error.__traceback__)
                if frame.f_globals.get("__name__") == self._program.__module__
            ]
            place = own[-1] if own else "it needs __init__(knobs, random) and take_turn(rc)"
            raise ChassisError(
                f"The chassis {self._program.__qualname__} failed in round {rc.round} "
                f"({place}): {error!r}"
            ) from error
