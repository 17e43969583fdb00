"""Win rates against the field's equilibrium: Nash averaging (Balduzzi et al., 2018).

The equilibrium is the mixture of entrants that no entrant beats more than half the time. Its
intervals come from a Bayesian bootstrap, since a jackknife cannot follow a mixture that jumps.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.optimize import nnls
from scipy.special import softmax

from doctrine.league.cells import Cells, Floats
from doctrine.league.estimates import LEVEL, UNSEEN_LOSER, UNSEEN_WINNER

_DRAWS = 1000
# The other draws keep the interval true to models that have no surprise in store.
_DRAWS_WITH_UNSEEN_SHEETS = 750
_UNSEEN_GAME = 0.5  # won, and as much lost, in each matchup
_TEMPERATURES = np.geomspace(1, 1e-7, 57)
_ROUNDING = 9  # decimals


class Equilibrium(NamedTuple):
    """For each entrant. A rate is NaN if the entrant has not met the whole field."""

    shares: Floats  # of the mixture
    rates: Floats
    redrawn: Floats  # the rates as they might have come out, a row for each draw


def find_equilibrium(cells: Cells, field: Sequence[int], seed: int) -> Equilibrium | None:
    """Mix the entrants in `field`, or give None unless they have all met each other."""
    rates, count = _rates(cells.wins(cells.weight)), cells.entrants
    if not field or np.isnan(rates[np.ix_(field, field)]).any():
        return None
    # Of entrants with the same results, the first stands for all: entropy would favour them.
    samples = np.zeros(count)
    for model, own in cells.sheet_rates().items():
        samples[model] = len(own)
    firsts: dict[tuple[float, ...], int] = {}
    originals = {
        n: firsts.setdefault((samples[n], *rates[n, field].round(_ROUNDING)), n)
        for n in dict.fromkeys([*field, *range(count)])
    }
    mixed = [n for n in field if originals[n] == n]
    # Chance is dealt out in an order that depends on the results alone.
    order = sorted(
        firsts.values(), key=lambda n: (n not in mixed, sorted(rates[n, mixed].round(_ROUNDING)))
    )
    mixed, size = order[: len(mixed)], len(mixed)
    shares, redrawn = np.zeros(count), np.zeros((_DRAWS, count))
    shares[mixed] = fairest_mixture(rates[np.ix_(mixed, mixed)])
    random = np.random.default_rng(seed)
    for draw, drawn in enumerate(_redrawn_rates(cells, order, random)):
        is_surprised = draw < _DRAWS_WITH_UNSEEN_SHEETS
        own_rates = _with_unseen_sheets(drawn, samples[order], random) if is_surprised else drawn
        redrawn[draw, order] = own_rates[:, :size] @ _any_mixture(own_rates[:size, :size])
    copied = [originals[n] for n in range(count)]
    return Equilibrium(shares, rates[:, mixed] @ shares[mixed], redrawn[:, copied])


def mean_interval(parts: Sequence[tuple[Equilibrium, int]]) -> tuple[float, float, float]:
    """Give an entrant's mean rate in some games, and its interval, from its number in each."""
    rate = float(np.mean([found.rates[number] for found, number in parts]))
    draws = np.mean([found.redrawn[:, number] for found, number in parts], axis=0)
    low, high = np.quantile(draws, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]).tolist()
    return rate, min(low, rate), max(high, rate)


def fairest_mixture(rates: Floats) -> Floats:
    """Give the equilibrium of the greatest entropy, which is unique.

    It is where a mixture that favours its own best answers ends up as that favour grows without
    bound (the logit equilibrium). Newton's method follows it there.
    """
    logs = np.zeros(len(rates))
    for earlier, temperature in pairwise(_TEMPERATURES):
        edges = (rates - 0.5) / temperature
        logs = np.where(softmax(logs) < 1e-12, logs * earlier / temperature, logs)
        for _ in range(100):
            shares = softmax(logs)
            slope = np.eye(len(logs)) - edges @ (np.diag(shares) - np.outer(shares, shares))
            step = np.linalg.solve(slope, edges @ shares - logs)
            longest = np.abs(softmax(logs + step) - shares).max()
            logs += step / max(1.0, 5 * longest)
            if longest < 1e-9:
                break
    mixture: Floats = softmax(logs)
    return mixture


def _any_mixture(rates: Floats) -> Floats:
    """Find shares that add up to 1, and each entrant's shortfall from a half, none negative."""
    count = len(rates)
    system = np.zeros((count + 1, 2 * count))
    system[:count, :count], system[:count, count:] = rates - 0.5, np.eye(count)
    system[count, :count] = 1
    solution: Floats = nnls(system, np.eye(count + 1)[count], maxiter=100 * count)[0]
    return solution[:count]


def _rates(wins: Floats) -> Floats:
    games = wins + wins.T
    rates = np.divide(wins, games, out=np.full_like(wins, np.nan), where=games > 0)
    np.fill_diagonal(rates, 0.5)
    return rates


def _redrawn_rates(cells: Cells, order: list[int], random: Generator) -> Iterator[Floats]:
    """Weigh the sheets and the blocks of seeds at random. Too few pairs count as coin tosses."""
    place, ranks = np.ix_(order, order), {None: -1} | {n: rank for rank, n in enumerate(order)}
    strata = sorted((s for s in cells.strata if s.model in ranks), key=lambda s: ranks[s.model])
    members = [(np.concatenate(s.groups), [len(group) for group in s.groups]) for s in strata]
    tosses = cells.wins(cells.weight * cells.is_scant)[place] / 2
    game_weights = cells.game_weights[place]
    for _ in range(_DRAWS):
        weight = cells.weight * (1 - cells.is_scant)
        for indices, sizes in members:
            weight[indices] *= np.repeat(len(sizes) * random.dirichlet(np.ones(len(sizes))), sizes)
        unseen = game_weights * random.gamma(_UNSEEN_GAME, size=tosses.shape)
        yield _rates(cells.wins(weight)[place] + 2 * random.gamma(tosses) + unseen)


def _with_unseen_sheets(rates: Floats, samples: Floats, random: Generator) -> Floats:
    """Give each model a random share of sheets that lose every game, and one that win them all."""
    is_model = samples > 0
    weights = random.gamma(
        [UNSEEN_LOSER * is_model, np.maximum(samples, 1), UNSEEN_WINNER * is_model]
    )
    losers, seen, winners = weights / weights.sum(axis=0)
    mixed: Floats = (
        np.outer(seen, seen) * rates
        + np.outer(seen, losers)
        + np.outer(winners, seen + losers)
        + (np.outer(winners, winners) + np.outer(losers, losers)) / 2
    )
    return mixed
