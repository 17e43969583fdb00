"""A Gaussian process over a game's knobs, fitted to all the sheets that have been tried.

A few games say little about one sheet, but much about a knob that hundreds of sheets share.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve

from doctrine.kit.knobs import Knob, Value

Values = dict[str, Value]
Array = NDArray[np.float64]

_PAIR_VARIANCE = 0.11
_LENGTH = 0.3  # the share of a knob's range over which its effect is smooth
_SPREADS = (0.1, 0.2, 0.4)  # of the sheets' worths; the likeliest is used
_COUPLING = 0.15  # the more it is, the more a knob's effect may depend on the others
_PARENTS = 12
_CANDIDATES = 400
_MUTATION_CHANCE = 0.35
_JITTER = 1e-6


class Surrogate:
    """A model of how good any sheet is, fitted to the sheets tried so far."""

    def __init__(self, knobs: Sequence[Knob], seed: int) -> None:
        self._knobs = knobs
        self._random = np.random.default_rng(seed)
        self._totals: dict[tuple[Value, ...], tuple[float, int]] = {}  # worth and pairs

    def __len__(self) -> int:
        return len(self._totals)

    def add(self, sheet: Values, worth: float, pairs: int) -> None:
        key = tuple(sheet[knob.name] for knob in self._knobs)
        total, played = self._totals.get(key, (0.0, 0))
        self._totals[key] = total + worth * pairs, played + pairs

    def ranked(self) -> list[Values]:
        """Give the sheets that were tried, the most promising first."""
        return self._ranked(self._fit())

    def propose(self, count: int) -> list[Values]:
        """Vary the best sheets, and pick each variant by the chance that it is the best of all."""
        fit = self._fit()
        parents = self._ranked(fit)[:_PARENTS]
        candidates = parents + self.variants(parents, _CANDIDATES)
        means, covariance = fit.predict(self._encoded(candidates))
        root = np.linalg.cholesky(covariance + _JITTER * np.eye(len(candidates)))
        draws = means[:, None] + root @ self._random.standard_normal((len(candidates), count))
        return [candidates[index] for index in draws.argmax(axis=0)]

    def variants(self, parents: Sequence[Values], count: int) -> list[Values]:
        return [self._mutant(parents[n % len(parents)]) for n in range(count) if parents]

    def _tried(self) -> list[Values]:
        names = [knob.name for knob in self._knobs]
        return [dict(zip(names, key, strict=True)) for key in self._totals]

    def _ranked(self, fit: "_Fit") -> list[Values]:
        tried = self._tried()
        return [tried[index] for index in np.argsort(-fit.smoothed, kind="stable")]

    def _fit(self) -> "_Fit":
        totals, pairs = np.array(list(self._totals.values())).T
        points = self._encoded(self._tried())
        fits = (_Fit(points, totals / pairs, pairs, spread) for spread in _SPREADS)
        return max(fits, key=lambda fit: fit.log_likelihood)

    def _encoded(self, sheets: Sequence[Values]) -> Array:
        return np.array([[_position(k, sheet[k.name]) for k in self._knobs] for sheet in sheets])

    def _mutant(self, parent: Values) -> Values:
        changed = (k for k in self._knobs if self._random.random() < _MUTATION_CHANCE)
        return parent | {knob.name: self._varied(knob, parent[knob.name]) for knob in changed}

    def _varied(self, knob: Knob, value: Value) -> Value:
        if isinstance(value, bool):
            return not value
        if isinstance(value, str):
            return list(knob.choices)[self._random.integers(len(knob.choices))]
        step = (knob.high - knob.low) * self._random.normal(0, self._random.choice([0.15, 0.4]))
        return knob.nearest(value + step)


class _Fit:
    """A fitted Gaussian process."""

    def __init__(self, points: Array, worths: Array, pairs: Array, spread: float) -> None:
        self._points, self._spread = points, spread
        self._mean = float(np.average(worths, weights=pairs))
        prior = self._covariance(points, points)
        self._factor = cho_factor(prior + np.diag(_PAIR_VARIANCE / pairs))
        self._weights = cho_solve(self._factor, worths - self._mean)
        self.smoothed: Array = self._mean + prior @ self._weights
        misfit = float((worths - self._mean) @ self._weights)
        self.log_likelihood = -misfit / 2 - float(np.log(np.diag(self._factor[0])).sum())

    def predict(self, points: Array) -> tuple[Array, Array]:
        cross = self._covariance(points, self._points)
        explained = cross @ cho_solve(self._factor, cross.T)
        return self._mean + cross @ self._weights, self._covariance(points, points) - explained

    def _covariance(self, some: Array, others: Array) -> Array:
        covariance = np.full((len(some), len(others)), self._spread**2)
        for one, other in zip(some.T, others.T, strict=True):
            likeness = np.exp(-0.5 * (np.subtract.outer(one, other) / _LENGTH) ** 2)
            covariance *= 1 - _COUPLING + _COUPLING * likeness
        return covariance


def _position(knob: Knob, value: Value) -> float:
    """Numbers run from 0 to 1, and choices lie too far apart to say anything of each other."""
    if isinstance(value, str):
        return 2.0 * list(knob.choices).index(value)
    return float(value) if knob.kind == "boolean" else (value - knob.low) / (knob.high - knob.low)
