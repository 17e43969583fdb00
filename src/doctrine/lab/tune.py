"""Searches the knobs for the sheet that does best against given rivals, within a budget of games.

Optuna proposes sheets, the best of them meet again in a knock-out, since the luckiest of many is
seldom the best, and the winner is then measured on seeds that neither step saw.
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

from doctrine.knobs import Knob, Value, describe
from doctrine.lab.evidence import Rate, fixed_rate
from doctrine.lab.trials import Trials
from doctrine.match.pairs import Contender
from doctrine.sim.random import derive_seed

_BATCH = 8  # fixed, so that the search does not depend on the number of workers
_MOST_BATCHES = 40
_SEARCH_SHARE, _TEST_SHARE = 0.55, 0.15
_FINALISTS = 8
_POINT = 0.0025  # the worth of a point of lead: a slope to climb where every sheet loses
_FLOAT_STEPS = 100


class Tuned(NamedTuple):
    knobs: dict[str, Value]
    unseen: Rate
    sheets_tried: int


def tune(
    trials: Trials, rivals: Sequence[Contender], starts: Sequence[dict[str, Value]], pairs: int
) -> Tuned:
    """Play at most `pairs` pairs. `starts` are the first sheets tried."""
    search_pairs, test_pairs = int(pairs * _SEARCH_SHARE), int(pairs * _TEST_SHARE)
    each = _pairs_a_sheet(search_pairs, len(rivals))
    batches = max(1, search_pairs // (_BATCH * each))
    ranked = _search(trials, rivals, starts, batches, each)
    best = _knock_out(trials, rivals, ranked, pairs - test_pairs - batches * _BATCH * each)
    scores = trials.scores(best, rivals, "tune test", _whole_rounds(test_pairs, len(rivals)))
    return Tuned(best.knobs, fixed_rate(scores), len(ranked))


def _pairs_a_sheet(search_pairs: int, rivals: int) -> int:
    wanted = max(math.isqrt(search_pairs // 20), search_pairs // (_BATCH * _MOST_BATCHES), rivals)
    return _whole_rounds(min(wanted, search_pairs // _BATCH), rivals)


def _whole_rounds(pairs: int, rivals: int) -> int:
    """Meet every rival equally often, if there are pairs enough."""
    return pairs - pairs % rivals or pairs


def _search(
    trials: Trials,
    rivals: Sequence[Contender],
    starts: Sequence[dict[str, Value]],
    batches: int,
    pairs: int,
) -> list[Contender]:
    """Give the distinct sheets that were tried, the best first."""
    knobs = trials.venue.game.knobs
    space = {name: _distribution(knob) for name, knob in describe(knobs).items()}
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(
        seed=derive_seed(trials.seed, "sampler") % 2**32, n_startup_trials=2 * _BATCH
    )
    study = optuna.create_study(sampler=sampler, direction="maximize")
    for start in starts:
        study.enqueue_trial(start, skip_if_exists=True)
    fitness: dict[tuple[tuple[str, Value], ...], list[float]] = {}
    for batch in range(batches):
        asked = [study.ask(space) for _ in range(_BATCH)]
        sheets = [knobs(**_tidy(trial.params, space)).settled()[0].model_dump() for trial in asked]
        contenders = [Contender(sheet) for sheet in sheets]
        values = _fitness(trials, contenders, rivals, f"tune {batch}", pairs)
        for trial, sheet, value in zip(asked, sheets, values, strict=True):
            study.tell(trial, value)
            fitness.setdefault(tuple(sheet.items()), []).append(value)
    best_first = sorted(fitness, key=lambda sheet: -fmean(fitness[sheet]))
    return [Contender(dict(sheet)) for sheet in best_first]


def _knock_out(
    trials: Trials, rivals: Sequence[Contender], ranked: Sequence[Contender], pairs: int
) -> Contender:
    """Halve the field in rounds that cost the same, judging by all the rounds so far."""
    field = list(ranked[: _FINALISTS if pairs >= 12 * _FINALISTS else _FINALISTS // 2])
    totals = dict.fromkeys(range(len(field)), 0.0)
    rounds = math.ceil(math.log2(len(field)))
    for number in range(rounds):
        each = _whole_rounds(pairs // rounds // len(totals), len(rivals))
        values = _fitness(trials, [field[i] for i in totals], rivals, f"final {number}", each)
        totals = {i: totals[i] + each * value for i, value in zip(totals, values, strict=True)}
        kept = sorted(totals, key=lambda i: -totals[i])[: math.ceil(len(totals) / 2)]
        totals = {i: totals[i] for i in kept}
    return field[next(iter(totals))]


def _fitness(
    trials: Trials,
    sheets: Sequence[Contender],
    rivals: Sequence[Contender],
    stream: str,
    pairs: int,
) -> list[float]:
    runs = trials.run(sheets, rivals, stream, pairs)
    return [fmean(pair.score + _POINT * pair.lead for pair in run) for run in runs]


def _distribution(knob: Knob) -> BaseDistribution:
    if knob.kind == "integer":
        return IntDistribution(int(knob.low), int(knob.high))
    if knob.kind == "number":
        return FloatDistribution(knob.low, knob.high)
    return CategoricalDistribution([*knob.choices] or [False, True])


def _tidy(params: dict[str, Value], space: dict[str, BaseDistribution]) -> dict[str, Value]:
    """Round fractions to what a person would type."""
    tidied = dict(params)
    for name, span in space.items():
        if isinstance(span, FloatDistribution):
            digits = math.ceil(math.log10(_FLOAT_STEPS / (span.high - span.low)))
            tidied[name] = min(span.high, max(span.low, round(float(params[name]), digits)))
    return tidied
