"""From the scores of questions to the score of a run, with its 95 % interval."""

import math
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from scipy.special import stdtrit

from doctrine.match.record import Record

_MIDDLE, _REACH = 40, 60  # a forfeit scores about -20, and the best response 100


class Score(Record):
    """A figure on the exam's scale, with its interval over questions."""

    score: float
    low: float
    high: float

    def told(self) -> str:
        return f"{self.score:z.1f} ({self.low:z.1f} to {self.high:z.1f})"


def mean_score(scores: Iterable[tuple[str, float]]) -> Score:
    """Take each question's game and score. Every game weighs the same."""
    return _estimate(scores, _MIDDLE)


def mean_lead(differences: Iterable[tuple[str, float]]) -> Score:
    """Take each question's game, and one run's score on it less another's."""
    return _estimate(differences, 0)


def _estimate(values: Iterable[tuple[str, float]], middle: float) -> Score:
    """As in the Agresti-Coull interval, a value is added at each end of the usual range.

    Without these, a model that nearly always forfeits would often get far too narrow an interval.
    They pull the mean towards the middle, so the interval reaches out from the plain mean as well.
    """
    by_game = defaultdict[str, list[float]](list)
    for game, value in values:
        by_game[game].append(value)
    share, ends = 1 / len(by_game), (middle - _REACH, middle + _REACH)
    centres, variances, freedom = [], [], 0.0
    for own in by_game.values():
        weighted = [*((1.0, value) for value in own), *((share, end) for end in ends)]
        count = len(own) + 2 * share
        centre = sum(weight * value for weight, value in weighted) / count
        squares = sum(weight * (value - centre) ** 2 for weight, value in weighted)
        centres.append(centre)
        variances.append(squares / (count - 1) / count)
        freedom += count - 1
    reach = float(stdtrit(freedom, 0.975)) * math.sqrt(sum(variances)) / len(by_game)
    mean = fmean(map(fmean, by_game.values()))
    low, high = min(mean, fmean(centres)) - reach, max(mean, fmean(centres)) + reach
    return Score(score=round(mean, 2), low=round(low, 2), high=round(high, 2))
