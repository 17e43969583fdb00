"""One game of a match, stepped from outside, with its log and hash chain."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from doctrine.kit.game import NETWORK, STANDARD, Play, Step
from doctrine.kit.sim.hashing import fold
from doctrine.match.editions import edition_playing
from doctrine.match.entry import Entry
from doctrine.match.plan import Plan
from doctrine.match.slowness import warn_if_uncompiled


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Python would search a crowded game's thousands of minds for cycles, again and again."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class LoggedPlay:
    """A game's `Play`, with the log of its steps and the chain of its hashes."""

    def __init__(self, plan: Plan, number: int) -> None:
        warn_if_uncompiled(plan.game.name)
        self.plan = plan
        self.number = number
        self.sides = plan.sides(number)
        self._start()

    def _start(self) -> None:
        plan = self.plan
        self.play: Play[Any] = plan.game.start(
            plan.map_of(self.number), plan.world_seed(self.number), plan.seats, plan.options
        )
        self.steps: list[Step] = []
        self.chain = [fold(0, self.play.digest())]  # link n is the hash after round n

    def seat_of(self, side: int | None) -> int | None:
        return None if side is None else self.sides.index(side)

    def players(self, entries: Sequence[Entry]) -> list[Any]:
        """Make a fresh player from each seat's sheet and chassis, in the order of the sides."""
        seats = sorted(range(self.plan.seats), key=self.sides.__getitem__)
        return [
            self._player(entries[seat], self.plan.seat_seed(self.number, seat)) for seat in seats
        ]

    def _player(self, entry: Entry, seed: int) -> Any:
        game, options = self.plan.game, self.plan.options.model_copy(update=entry.options)
        if entry.chassis == NETWORK and game.learner is not None:
            return game.learner.player(entry.weights, seed, options)
        edition = edition_playing(game, entry.chassis, self.plan.edition)
        chassis = STANDARD if edition == game.chassis_version() else edition or entry.chassis
        return game.player(chassis, entry.sheet.knobs(game), seed, options)

    def is_over(self) -> bool:
        return self.play.outcome() is not None

    def step(self, players: Sequence[Any]) -> Step:
        step = self.play.step(players)
        self._link(step)
        return step

    def step_unlogged(self, players: Sequence[Any], rounds: int) -> None:
        """Play up to some rounds, and keep only the last hash. The game then has no replay."""
        with _collector_paused():
            self.chain = [self.play.play_unlogged(players, self.chain[-1], rounds)]

    def replay(self, step: Step) -> None:
        self.play.replay(step.actions)
        self._link(step)

    def take_back(self, rounds: int) -> None:
        """Undo rounds by replaying the others. Players that remember must be made anew."""
        kept = self.steps[: max(0, len(self.steps) - rounds)]
        self._start()
        for step in kept:
            self.replay(step)

    def _link(self, step: Step) -> None:
        self.steps.append(step)
        self.chain.append(fold(self.chain[-1], self.play.digest()))
