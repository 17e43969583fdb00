"""A search for a good sheet. It proposes sheets, is told how they played, and has a best so far."""

from collections.abc import Sequence

import numpy as np

from doctrine.kit.knobs import Knob, Knobs, Value, describe
from doctrine.lab.surrogate import Array, Fit, Surrogate
from doctrine.match.pairs import PlayedPair

Values = dict[str, Value]

_HALF_LEAD = 12  # points; such a lead counts half as much as the greatest
_WIDE_RANGE = 150  # over more whole numbers than this, steps grow with the number
_PARENTS = 10
_CANDIDATES = 200
_STRANGERS = 20  # of the candidates, drawn anywhere
_MUTATION_CHANCE = 0.3
_CAUTION = 0.5  # standard deviations, since the luckiest of many sheets is seldom the best
_JITTER = 1e-6


def worth_of(played: PlayedPair) -> float:
    """Half is the result and half the lead, which gives a slope where every sheet loses."""
    return played.score / 2 + (1 + margin_of(played)) / 4


def margin_of(played: PlayedPair) -> float:
    """Give the lead in points as a number between -1 and 1."""
    return played.lead / (abs(played.lead) + _HALF_LEAD)


class Search:
    """The sheets that have been tried for one purpose, and a model of all the others."""

    def __init__(self, knobs: type[Knobs], seed: int) -> None:
        self._model, self._knobs = knobs, list(describe(knobs).values())
        self._random = np.random.default_rng(seed)
        self._surrogate = Surrogate(len(self._knobs))
        self._totals: dict[tuple[Value, ...], tuple[float, int]] = {}  # worth and pairs
        self._fit: Fit | None = None

    def __len__(self) -> int:
        return len(self._totals)

    def add(self, sheet: Values, worth: float) -> None:
        """Take the worth of one pair."""
        key = tuple(sheet[knob.name] for knob in self._knobs)
        total, pairs = self._totals.get(key, (0.0, 0))
        self._totals[key], self._fit = (total + worth, pairs + 1), None

    def opening(self, starts: Sequence[Values], count: int) -> list[Values]:
        """Give the first sheets to try: the starts, then their variants and strangers in turn."""
        sheets = list(starts)
        for number in range(count - len(starts)):
            is_variant = starts and number % 2
            parent = starts[number // 2 % len(starts)] if is_variant else None
            sheets.append(self._mutant(parent) if parent else self._stranger())
        return [self._settled(sheet) for sheet in sheets[:count]]

    def propose(self, count: int) -> list[Values]:
        """Vary the best sheets, and pick each variant by the chance that it is the best of all."""
        parents = self.ranked()[:_PARENTS]
        candidates = [
            *parents,
            *(self._mutant(parents[n % len(parents)]) for n in range(_CANDIDATES)),
            *(self._stranger() for _ in range(_STRANGERS)),
        ]
        means, covariance = self._fitted().predict(self._points(candidates))
        root = np.linalg.cholesky(covariance + _JITTER * np.eye(len(candidates)))
        draws = means[:, None] + root @ self._random.standard_normal((len(candidates), count))
        return [self._settled(candidates[index]) for index in draws.argmax(axis=0)]

    def ranked(self) -> list[Values]:
        """Give the sheets that were tried, the best first."""
        tried, (means, deviations) = self._tried(), self._fitted().at_points()
        return [tried[n] for n in np.argsort(_CAUTION * deviations - means, kind="stable")]

    def _tried(self) -> list[Values]:
        names = [knob.name for knob in self._knobs]
        return [dict(zip(names, key, strict=True)) for key in self._totals]

    def _fitted(self) -> Fit:
        if self._fit is None:
            totals, pairs = np.array(list(self._totals.values())).T
            self._fit = self._surrogate.fit(self._points(self._tried()), totals / pairs, pairs)
        return self._fit

    def _points(self, sheets: Sequence[Values]) -> Array:
        return np.array([[position(k, sheet[k.name]) for k in self._knobs] for sheet in sheets])

    def _settled(self, sheet: Values) -> Values:
        return self._model(**sheet).settled()[0].model_dump()

    def _stranger(self) -> Values:
        return {knob.name: self._drawn(knob) for knob in self._knobs}

    def _mutant(self, parent: Values) -> Values:
        changed = (k for k in self._knobs if self._random.random() < _MUTATION_CHANCE)
        return parent | {knob.name: self._varied(knob, parent[knob.name]) for knob in changed}

    def _drawn(self, knob: Knob) -> Value:
        if knob.kind in ("integer", "number"):
            return _number_at(knob, self._random.random())
        values: list[Value] = [*knob.choices] or [False, True]
        return values[self._random.integers(len(values))]

    def _varied(self, knob: Knob, value: Value) -> Value:
        if isinstance(value, bool):
            return not value
        if isinstance(value, str):
            return self._drawn(knob)
        step = self._random.normal(0, 0.15 if self._random.random() < 0.5 else 0.45)
        return _number_at(knob, position(knob, value) + step)


def position(knob: Knob, value: Value) -> float:
    """Numbers run from 0 to 1, and choices lie too far apart to say anything of each other."""
    if isinstance(value, str):
        return 2.0 * list(knob.choices).index(value)
    if knob.kind == "boolean":
        return float(value)
    share = (value - knob.low) / (knob.high - knob.low or 1)
    return float(max(0.0, share) ** (1 / _power(knob)))


def _number_at(knob: Knob, place: float) -> Value:
    return knob.nearest(knob.low + (knob.high - knob.low) * max(0.0, place) ** _power(knob))


def _power(knob: Knob) -> int:
    """Round 100 differs more from round 200 than round 1,100 does from round 1,200."""
    return 2 if knob.kind == "integer" and knob.high - knob.low > _WIDE_RANGE else 1
