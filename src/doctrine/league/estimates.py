"""Estimates with their intervals, in a form that can be averaged over a league's games."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from scipy.special import betaincinv, stdtrit

from doctrine.league.cells import Floats

LEVEL = 0.95
# The weights, in samples, of two kinds of sheet that the samples may have missed: one that loses
# every game, and one that wins every game. With less, `make studies` finds under 93 % covered.
UNSEEN_LOSER, UNSEEN_WINNER = 0.7, 0.4


@dataclass(frozen=True)
class Estimates:
    """Values whose error is a sum of independent parts.

    Most parts are variances, each with its degrees of freedom. That of a model's own sheets is
    lopsided, so it is kept as the square of how far it reaches to each side.
    """

    values: Floats
    variance: Floats
    inverse_freedom: Floats  # the sum of each part's square over its degrees of freedom
    below: Floats
    above: Floats

    def __getitem__(self, index: slice | list[int]) -> "Estimates":
        return Estimates(*(getattr(self, each.name)[index] for each in fields(self)))

    def reach(self, level: float = LEVEL) -> Floats:
        """Give the variances' half width, by Student's t with Satterthwaite's freedom."""
        freedom = (self.variance**2 + 1e-30) / (self.inverse_freedom + 1e-36)
        return np.asarray(stdtrit(freedom, (1 + level) / 2) * np.sqrt(self.variance), np.float64)

    def interval(self) -> tuple[Floats, Floats]:
        """Add the parts on each side apart, as Zou and Donner (2008) do."""
        even = self.reach() ** 2
        return self.values - np.sqrt(even + self.below), self.values + np.sqrt(even + self.above)


def mean_of(parts: Sequence[Estimates]) -> Estimates:
    powers = {"values": 1, "variance": 2, "inverse_freedom": 4, "below": 2, "above": 2}
    return Estimates(
        **{
            name: np.sum([getattr(part, name) for part in parts], axis=0) / len(parts) ** power
            for name, power in powers.items()
        }
    )


def mean_rate_interval(rates: Sequence[float]) -> tuple[float, float]:
    """Bound the mean of the population from which a few rates, each from 0 to 1, were drawn.

    Nothing is assumed of its shape. For the lower end, an unseen sample has the rate 0, and the
    samples are weighed at random (Gaffke, 2005). For the upper end, it has the rate 1.
    """
    seen = np.array(rates)
    return _lowest_mean(seen, UNSEEN_LOSER), 1 - _lowest_mean(1 - seen, UNSEEN_WINNER)


def _lowest_mean(seen: Floats, unseen: float) -> float:
    """Use the beta distribution that has the mean and variance of the randomly weighed mean."""
    top, count = float(seen.max()), len(seen) + unseen
    if top < 1e-12:
        return 0.0
    mean = (seen / top).sum() / count
    variance = (((seen / top) ** 2).sum() / count - mean**2) / (count + 1)
    size = mean * (1 - mean) / variance - 1
    return top * float(betaincinv(mean * size, (1 - mean) * size, (1 - LEVEL) / 2))
