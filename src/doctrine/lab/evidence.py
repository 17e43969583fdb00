"""What the scores of mirrored pairs, each from 0 to 1, say about a win rate. Levels are 95 %."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Literal

from doctrine.match.record import Record

Verdict = Literal["better", "worse", "equal", "undecided"]

_ALPHA = 0.05
_Z = 1.96
_STAKES = (0.02, 0.04, 0.07, 0.12, 0.2, 0.3, 0.45, 0.6, 0.75, 0.9)
_BISECTIONS = 24


class Rate(Record):
    """A win rate, in which a draw counts half, with its interval."""

    win_rate: float
    low: float
    high: float
    games: int

    def told(self) -> str:
        return f"{self.win_rate:.1%} ({self.low:.1%} to {self.high:.1%}) of {self.games:,} games"


def fixed_interval(values: Sequence[float], middle: float) -> tuple[float, float]:
    """For a number of pairs that was chosen beforehand.

    As in the Agresti-Coull interval, two values are added at each end, half a point from `middle`,
    so that a sweep or a run of ties still has a width.
    """
    padded = [*values, *[middle - 0.5, middle + 0.5] * 2]
    reach = _Z * stdev(padded) / math.sqrt(len(padded))
    mean = fmean(values)
    return min(mean, fmean(padded) - reach), max(mean, fmean(padded) + reach)


def fixed_rate(scores: Sequence[float]) -> Rate:
    low, high = fixed_interval(scores, 0.5)
    return _rate(fmean(scores), max(0.0, low), min(1.0, high), len(scores))


def verdict_of(rate: Rate, margin: float) -> Verdict:
    if not rate.low <= 0.5 <= rate.high:
        return "better" if rate.low > 0.5 else "worse"
    return "equal" if 0.5 - margin < rate.low and rate.high < 0.5 + margin else "undecided"


def _rate(mean: float, low: float, high: float, pairs: int) -> Rate:
    return Rate(win_rate=round(mean, 4), low=round(low, 4), high=round(high, 4), games=2 * pairs)


class SequentialTest:
    """A confidence sequence by betting (Waudby-Smith and Ramdas, 2024), valid at any stop.

    Twenty gamblers bet against a supposed win rate, each staking a fixed share of their money on
    every pair. If that rate is the true one, their mean wealth ever reaches 20 times its start with
    a chance of at most 5 %. The interval is the rates against which they have not got so far.
    """

    def __init__(self) -> None:
        self._scores: Counter[float] = Counter()
        self.pairs = 0

    def add(self, score: float) -> None:
        self._scores[score] += 1
        self.pairs += 1

    def scores(self) -> list[float]:
        return list(self._scores.elements())

    @property
    def mean(self) -> float:
        return sum(score * count for score, count in self._scores.items()) / self.pairs

    def verdict(self, margin: float) -> Verdict:
        if self._refutes(0.5):
            return "better" if self.mean > 0.5 else "worse"
        if margin > 0 and self._refutes(0.5 - margin) and self._refutes(0.5 + margin):
            return "equal"
        return "undecided"

    def rate(self) -> Rate:
        return _rate(self.mean, self._edge(0.0), self._edge(1.0), self.pairs)

    def _edge(self, outside: float) -> float:
        """Wealth is convex in the rate, and at most its start at the mean."""
        inside = self.mean
        for _ in range(_BISECTIONS if inside != outside else 0):
            middle = (inside + outside) / 2
            inside, outside = (inside, middle) if self._refutes(middle) else (middle, outside)
        return outside

    def _refutes(self, rate: float) -> bool:
        bets = [stake / reach for stake in _STAKES for reach in (rate, rate - 1)]
        logs = [
            sum(n * math.log1p(bet * (score - rate)) for score, n in self._scores.items())
            for bet in bets
        ]
        top = max(logs)
        return top + math.log(fmean(math.exp(log - top) for log in logs)) >= -math.log(_ALPHA)
