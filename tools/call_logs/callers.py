"""The parts of a recipe for a log: a setting, and a player that calls at random."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from doctrine.kit.battlecode.rules.players import Mind, Player
from tools.call_logs.log import Setting

Arguments = Sequence[tuple[int, int]]  # each a target and an amount
Turn = Callable[[Any, Any, Random], None]  # takes the controller and the world
_FAULT_CHANCE = 0.04


class Recipe(NamedTuple):
    name: str
    setting: Setting
    player: Callable[[Any, Random], object]  # takes the play; the one player serves every side

    @property
    def file_name(self) -> str:
        return f"{self.setting.game}-{self.name}.json"


class _TurnMind(Mind):
    def __init__(self, turn: Callable[[Any], None]) -> None:
        self._turn = turn

    def take_turn(self, rc: Any) -> None:
        self._turn(rc)


class _TurnPlayer(Player):
    def __init__(self, turn: Callable[[Any], None]) -> None:
        self._mind = _TurnMind(turn)

    def new_mind(self, rc: Any) -> Mind:
        return self._mind


def every_robot(turn: Turn) -> Callable[[Any, Random], Player]:
    """Let all robots play one function. It may read the world, to steer towards rare events."""
    return lambda play, random: _TurnPlayer(lambda rc: turn(rc, play.world, random))


def resigning(turn: Turn, resign: int, last_round: int) -> Turn:
    return lambda rc, world, random: (
        rc.do(resign) if rc.round == last_round and rc.team == 0 else turn(rc, world, random)
    )


def call_at_random(
    rc: Any, random: Random, chances: Mapping[int, float], arguments: Callable[[int], Arguments]
) -> None:
    """Make each call by its chance, in order, if it can be legal. Now and then make a fault."""

    def make(call: int, legal: bool) -> None:
        if fitting := [each for each in arguments(call) if rc.can(call, *each) == legal]:
            rc.do(call, *random.choice(fitting))

    if random.random() < _FAULT_CHANCE:
        make(random.choice(list(chances)), legal=False)
    for call, chance in chances.items():
        if random.random() < chance:
            make(call, legal=True)


def targets(numbers: Sequence[int]) -> Arguments:
    return [(number, 0) for number in numbers]
