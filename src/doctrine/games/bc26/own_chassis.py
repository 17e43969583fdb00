"""Seats a user's plain Python class, with one instance a robot."""

from doctrine.games.bc26.rules.controller import Clan, Controller, Mind
from doctrine.kit.knobs import Knobs
from doctrine.kit.own_chassis import OwnProgram


class OwnClan(Clan):
    def __init__(self, program: type, knobs: Knobs, seed: int) -> None:
        self._recipe = program, knobs, seed

    def new_mind(self, rc: Controller) -> Mind:
        return _OwnMind(OwnProgram(*self._recipe, rc))


class _OwnMind(Mind):
    def __init__(self, program: OwnProgram) -> None:
        self._program = program

    def take_turn(self, rc: Controller) -> None:
        self._program.take_turn(rc)
