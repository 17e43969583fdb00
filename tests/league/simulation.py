"""Leagues whose true ratings are known."""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from doctrine.league.cells import Cells, MeetingScores, Unit
from doctrine.league.equilibrium import fairest_mixture, find_equilibrium, mean_interval
from doctrine.league.ratings import ANCHOR_RATING, rate

ELO = 400 / np.log(10)
STRENGTHS = [0, -120, 150, 60, -40, 220]  # two sheets, the anchor first, and four models
SHEETS = 2
SIDE_SPREAD = 150  # Elo; each map and seed favours a side, which ties a pair's games together
BRILLIANCE = 500  # Elo


class Models(NamedTuple):
    """What the models' sheets are like."""

    spread: int
    forfeits: float = 0  # the share of samples with no sheet
    brilliant: float = 0  # the share that are far stronger than the rest

    def kinds(self, entrant):
        """Give each kind of sheet's strength, None for a forfeit, and its chance."""
        strength, usual = STRENGTHS[entrant], 1 - self.forfeits - self.brilliant
        if entrant < SHEETS:
            return [(strength, 1)]
        return [(strength, usual), (None, self.forfeits), (strength + BRILLIANCE, self.brilliant)]


def by_forfeit(one, other):
    return 0.5 if one is other else float(other is None)


def pair_scores(random, one, other, pairs):
    if None in (one, other):
        return [by_forfeit(one, other)] * pairs
    gap, side = one - other, random.normal(0, SIDE_SPREAD, pairs)
    wins = random.random((2, pairs)) < expit(np.array([gap + side, gap - side]) / ELO)
    return wins.mean(axis=0).tolist()


def true_win_rates(models):
    nodes, weights = np.polynomial.hermite_e.hermegauss(60)
    rates = np.zeros((len(STRENGTHS),) * 2)
    for a, b in np.ndindex(rates.shape):
        noise = np.sqrt(SIDE_SPREAD**2 + models.spread**2 * ((a >= SHEETS) + (b >= SHEETS)))
        for (one, p), (other, q) in product(models.kinds(a), models.kinds(b)):
            if None in (one, other):
                rates[a, b] += p * q * by_forfeit(one, other)
            else:
                chances = expit((one - other + noise * nodes) / ELO)
                rates[a, b] += p * q * (weights @ chances) / weights.sum()
    return rates


def true_ratings(models):
    """Fit the exact win rates of the populations of sheets, by a method of its own."""
    rates, strength = true_win_rates(models), np.zeros(len(STRENGTHS))
    for _ in range(500):
        expected = expit(strength[:, None] - strength).mean(axis=1)
        strength += 0.5 * (logit(rates.mean(axis=1)) - logit(expected))
    return ANCHOR_RATING + ELO * (strength - strength[0])


def simulate(random, samples, models, pairs=20):
    def draw(entrant):
        strengths, chances = zip(*models.kinds(entrant), strict=True)
        strength = strengths[random.choice(len(chances), p=chances)]
        is_spread = strength is not None and entrant >= SHEETS
        return strength + random.normal(0, models.spread) if is_spread else strength

    sheets = [
        (Unit(entrant, 0, sample), draw(entrant))
        for entrant in range(len(STRENGTHS))
        for sample in range(samples if entrant >= SHEETS else 1)
    ]
    return [
        MeetingScores(first, second, pair_scores(random, one, other, pairs))
        for first, one in sheets
        for second, other in sheets
        if first.entrant < second.entrant
    ]


class Coverage(NamedTuple):
    """The shares of intervals that held the truth, and the mean width of the models'."""

    models: float
    sheet: float
    leads: float  # between models
    width: float


def coverage(samples, models, leagues):
    random, truth = np.random.default_rng([samples, models.spread]), true_ratings(models)
    covered, leads, widths = [], [], []
    true_leads = (truth[:, None] - truth).ravel()
    for _ in range(leagues):
        fit = rate(len(STRENGTHS), simulate(random, samples, models))
        (low, high), (lead_low, lead_high) = fit.ratings.interval(), fit.leads.interval()
        covered.append((low <= truth) & (truth <= high))
        leads.append((lead_low <= true_leads) & (true_leads <= lead_high))
        widths.append((high - low)[SHEETS:])
    shares = np.mean(covered, axis=0)
    between_models = np.mean(leads, axis=0).reshape(len(truth), -1)[SHEETS:, SHEETS:]
    of_leads = between_models[np.triu_indices(4, 1)].mean()
    return Coverage(shares[SHEETS:].mean(), shares[1], of_leads, np.mean(widths))


def equilibrium_coverage(samples, models, leagues):
    """Give the share of all entrants' intervals that held the truth, and their mean width."""
    random, rates = np.random.default_rng([samples, models.spread]), true_win_rates(models)
    truth, everyone, ends = (rates @ fairest_mixture(rates)).round(4), range(len(rates)), []
    for seed in range(leagues):
        cells = Cells(len(rates), simulate(random, samples, models))
        found = find_equilibrium(cells, everyone, seed)
        ends.append([mean_interval([(found, entrant)])[1:] for entrant in everyone])
    low, high = np.moveaxis(np.round(ends, 4), 2, 0)
    return np.mean((low <= truth) & (truth <= high)), np.mean(high - low)
