"""Tunes many habits at once by simultaneous perturbation (Spall, 1992).

In each pair, every habit is nudged up for one side and down for the other, at random. All of them
then move a little towards the winner's numbers. Those that do not matter only drift.
"""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from doctrine._util.files import write_atomically
from tools.habits.bouts import Bouts, add_row, year

_NUDGE = 0.2  # of a habit's span, to each side
_FIRST_STEP = 0.02  # of the span, after a pair that one side swept
_HALVED_AFTER = 1000  # pairs
_SAVED_EVERY = 20


class Span(NamedTuple):
    """The numbers that the search may give to one habit."""

    habit: str
    low: int
    high: int

    @classmethod
    def read(cls, typed: str) -> "Span":
        habit, _, ends = typed.partition("=")
        return cls(habit, *map(int, ends.split(":")))

    def moved(self, value: float, share: float) -> float:
        return min(self.high, max(self.low, value + share * (self.high - self.low)))


def search(
    bouts: Bouts, row: str, spans: Sequence[Span], pairs: int, state: Path
) -> dict[str, int]:
    game = year(bouts.setting.game.name)
    done, kept = json.loads(state.read_text() if state.exists() else "[0, {}]")
    values = {s.habit: kept.get(s.habit, getattr(game.habits[row], s.habit)) for s in spans}
    for number in range(done, pairs):
        random = Random(f"{bouts.seed} {number}")
        signs = {span: random.choice((-1, 1)) for span in spans}
        nudged = (
            # Rounding at random lets a habit with few values take part.
            {
                span.habit: math.floor(
                    span.moved(values[span.habit], way * sign * _NUDGE) + random.random()
                )
                for span, sign in signs.items()
            }
            for way in (1, -1)
        )
        up, down = (add_row(game, row, changes) for changes in nudged)
        step = (2 * bouts.play(number, up, down).score - 1) * _FIRST_STEP
        step /= 1 + number / _HALVED_AFTER
        values = {s.habit: s.moved(values[s.habit], sign * step) for s, sign in signs.items()}
        if (number + 1) % _SAVED_EVERY == 0 or number + 1 == pairs:
            write_atomically(state, json.dumps([number + 1, values]))
    return {habit: round(value) for habit, value in values.items()}
