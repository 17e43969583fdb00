"""A Gaussian process that tells how good any sheet is, from the sheets that have been tried.

A few games say little about one sheet, but much about a knob that hundreds of sheets share.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit, logit

Array = NDArray[np.float64]

_LENGTH = 0.3  # the share of a knob's range over which its effect is smooth
_USUAL_VARIANCE = 0.08  # of the sheets' true worths
_USUAL_NOISE = 0.06  # the variance of one pair's worth
_USUAL_WEIGHT = 0.12  # of a knob: the share of the variance that goes with changing it
_LEEWAY = 1.2  # how far those three may stray from the usual, as a standard deviation of the log
_LEARNING_STEPS, _LEARNING_STRIDE = 3, 0.25


class Surrogate:
    """Learns, a little with each fit, which knobs matter and how noisy the games are.

    A point has one position for each knob. Positions that are 2 apart say nothing of each other.
    """

    def __init__(self, knobs: int) -> None:
        self._usual = np.array(
            [np.log(_USUAL_VARIANCE), np.log(_USUAL_NOISE), *[logit(_USUAL_WEIGHT)] * knobs]
        )
        self._logs = self._usual.copy()

    def fit(self, points: Array, worths: Array, pairs: Array) -> "Fit":
        likeness = _likeness(points, points)
        for _ in range(_LEARNING_STEPS):
            slope = Fit(self._logs, points, likeness, worths, pairs).slope()
            slope -= (self._logs - self._usual) / _LEEWAY**2
            self._logs = self._logs + _LEARNING_STRIDE * np.tanh(slope)
        return Fit(self._logs, points, likeness, worths, pairs)


class Fit:
    """The process, given the mean worth of each point over so many pairs."""

    def __init__(
        self, logs: Array, points: Array, likeness: Array, worths: Array, pairs: Array
    ) -> None:
        self._variance, self._noise = np.exp(logs[0]), np.exp(logs[1]) / pairs
        self._weights = expit(logs[2:])[:, None, None]
        self._points, self._likeness = points, likeness
        self._mean = float(np.mean(worths))
        self._prior = self._covariance(likeness)
        factor = cho_factor(self._prior + np.diag(self._noise))
        self._inverse = cho_solve(factor, np.eye(len(points)))
        self._pulls = self._inverse @ (worths - self._mean)

    def at_points(self) -> tuple[Array, Array]:
        """Give the mean and the standard deviation of each fitted point's true worth."""
        variances = self._noise - self._noise**2 * np.diag(self._inverse)
        return self._mean + self._prior @ self._pulls, np.sqrt(variances.clip(0))

    def predict(self, points: Array) -> tuple[Array, Array]:
        """Give the means of other points, and their covariance."""
        cross = self._covariance(_likeness(points, self._points))
        prior = self._covariance(_likeness(points, points))
        return self._mean + cross @ self._pulls, prior - cross @ self._inverse @ cross.T

    def slope(self) -> Array:
        """Give the gradient of the log likelihood in the variance, the noise and the weights."""
        misfit = (np.outer(self._pulls, self._pulls) - self._inverse) / 2
        weighted, drops = misfit * self._prior, self._weights * (self._likeness - 1)
        by_knob = (weighted * (1 - self._weights) * drops / (1 + drops)).sum(axis=(1, 2))
        return np.array([weighted.sum(), np.diag(misfit) @ self._noise, *by_knob])

    def _covariance(self, likeness: Array) -> Array:
        covariance: Array = self._variance * (1 + self._weights * (likeness - 1)).prod(axis=0)
        return covariance


def _likeness(some: Array, others: Array) -> Array:
    """Give a matrix for each knob."""
    gaps = some.T[:, :, None] - others.T[:, None, :]
    return np.exp(-0.5 * (gaps / _LENGTH) ** 2)
