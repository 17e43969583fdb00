"""Searches the knobs for the sheet that does best against given rivals, within a budget of games.

Optuna looks widely, a model of all the results so far refines what it found, and the best sheets
meet in a knock-out, since the luckiest of many is seldom the best. The winner is then measured on
seeds that none of these steps saw.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import optuna
from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)

from doctrine.kit.knobs import Knob, describe
from doctrine.kit.sim.random import derive_seed
from doctrine.lab.evidence import Rate, fixed_rate
from doctrine.lab.surrogate import Surrogate, Values
from doctrine.lab.trials import Trials, whole_rounds
from doctrine.match.pairs import BareEntry

_BATCH = 8  # fixed, so that the search does not depend on the number of workers
_EXPLORING_SHARE, _REFINING_SHARE, _TEST_SHARE = 0.25, 0.45, 0.15
_MOST_EXPLORED, _MOST_REFINED = 128, 320  # sheets; a larger budget gives each more pairs
_REFINING_STEPS = 16
_FINALISTS = 4
_POINT = 0.0025  # the worth of a point of lead: a slope to climb where every sheet loses


class Tuned(NamedTuple):
    """The best sheet that a search found, with its win rate on unseen seeds."""

    knobs: Values
    unseen: Rate
    sheets_tried: int


def tune(
    trials: Trials, rivals: Sequence[BareEntry], starts: Sequence[Values], pairs: int
) -> Tuned:
    """Play at most `pairs` pairs. `starts` are the first sheets tried."""
    search, test_pairs = _Search(trials, rivals), int(pairs * _TEST_SHARE)
    search.explore(starts, int(pairs * _EXPLORING_SHARE))
    search.refine(int(pairs * _REFINING_SHARE))
    best = search.knock_out(starts, pairs - test_pairs - search.spent)
    scores = trials.scores(
        BareEntry(best), rivals, "tune test", whole_rounds(test_pairs, len(rivals))
    )
    return Tuned(best, fixed_rate(scores), len(search.model))


class _Search:
    """One run of `tune`, in its stages."""

    def __init__(self, trials: Trials, rivals: Sequence[BareEntry]) -> None:
        self._trials, self._rivals = trials, rivals
        self._knobs = describe(trials.setting.game.knobs)
        self.model = Surrogate(list(self._knobs.values()), derive_seed(trials.seed, "model"))
        self.spent = 0

    def explore(self, starts: Sequence[Values], pairs: int) -> None:
        each = self._pairs_a_sheet(pairs, _MOST_EXPLORED)
        space = {name: _distribution(knob) for name, knob in self._knobs.items()}
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        sampler = optuna.samplers.TPESampler(
            seed=derive_seed(self._trials.seed, "sampler") % 2**32,
            n_startup_trials=pairs // each // 2,
        )
        study = optuna.create_study(sampler=sampler, direction="maximize")
        batches = pairs // (_BATCH * each)
        # Most of the space is far worse than a sheet that somebody wrote, so look near those too.
        for sheet in [*starts, *self.model.variants(starts, batches * _BATCH // 4)]:
            study.enqueue_trial(sheet, skip_if_exists=True)
        for _ in range(batches):
            asked = [study.ask(space) for _ in range(_BATCH)]
            sheets = [self._tidy(trial.params) for trial in asked]
            for trial, worth in zip(asked, self._try(sheets, each), strict=True):
                study.tell(trial, worth)

    def refine(self, pairs: int) -> None:
        each = self._pairs_a_sheet(pairs, _MOST_REFINED)
        steps = min(_REFINING_STEPS, pairs // (_BATCH * each))
        for _ in range(steps):
            self._try(self.model.propose(pairs // (steps * each)), each)

    def knock_out(self, starts: Sequence[Values], pairs: int) -> Values:
        """Halve the field in rounds that cost the same. The best start always has a place."""
        ranked = self.model.ranked()
        field = ranked[:_FINALISTS]
        if not any(sheet in starts for sheet in field):
            field[-1] = next((sheet for sheet in ranked if sheet in starts), field[-1])
        rounds = math.ceil(math.log2(len(field)))
        for _ in range(rounds):
            self._try(field, whole_rounds(pairs // rounds // len(field), len(self._rivals)))
            kept = [sheet for sheet in self.model.ranked() if sheet in field]
            field = kept[: math.ceil(len(field) / 2)]
        return field[0]

    def _pairs_a_sheet(self, pairs: int, most_sheets: int) -> int:
        rivals = len(self._rivals)
        wanted = rivals * math.ceil(pairs / most_sheets / rivals)
        return whole_rounds(min(wanted, pairs // _BATCH), rivals)

    def _try(self, sheets: Sequence[Values], pairs: int) -> list[float]:
        """Each pair has a map and a seed of its own, so that no map's taste sways a whole batch."""
        trials, rivals = self._trials, self._rivals
        settled = [trials.setting.game.knobs(**sheet).settled()[0].model_dump() for sheet in sheets]
        bare_entries = (BareEntry(sheet) for sheet in settled for _ in range(pairs))
        played = trials.play(
            trials.setting.drawn_pair(bare_entry, rivals[n % len(rivals)], trials.seed, "tune", n)
            for n, bare_entry in enumerate(bare_entries, self.spent)
        )
        scores = [pair.score + _POINT * pair.lead for pair in played]
        self.spent += len(scores)
        worths = [fmean(scores[first : first + pairs]) for first in range(0, len(scores), pairs)]
        for sheet, worth in zip(settled, worths, strict=True):
            self.model.add(sheet, worth, pairs)
        return worths

    def _tidy(self, params: Values) -> Values:
        return {
            name: self._knobs[name].nearest(value) if isinstance(value, float) else value
            for name, value in params.items()
        }


def _distribution(knob: Knob) -> BaseDistribution:
    if knob.kind == "integer":
        return IntDistribution(int(knob.low), int(knob.high))
    if knob.kind == "number":
        return FloatDistribution(knob.low, knob.high)
    return CategoricalDistribution([*knob.choices] or [False, True])
