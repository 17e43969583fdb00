"""Leagues whose true ratings are known."""

import numpy as np
from scipy.special import expit, logit

from doctrine.league.ratings import ANCHOR_RATING, MeetingScores, Unit, rate

ELO = 400 / np.log(10)
STRENGTHS = [0, -120, 150, 60, -40, 220]  # two sheets, the anchor first, and four models
SHEETS = 2
SIDE_SPREAD = 150  # Elo; each map and seed favours a side, which ties a pair's games together


def pair_scores(random, gap, pairs):
    side = random.normal(0, SIDE_SPREAD, pairs)
    wins = random.random((2, pairs)) < expit(np.array([gap + side, gap - side]) / ELO)
    return wins.mean(axis=0).tolist()


def true_ratings(spread):
    """Fit the exact win rates of the populations of sheets, by a method of its own."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(60)
    count = len(STRENGTHS)
    rates = np.zeros((count, count))
    for a, b in np.ndindex(count, count):
        noise = np.sqrt(SIDE_SPREAD**2 + spread**2 * ((a >= SHEETS) + (b >= SHEETS)))
        rates[a, b] = weights @ expit((STRENGTHS[a] - STRENGTHS[b] + noise * nodes) / ELO)
    rates /= weights.sum()
    strength = np.zeros(count)
    for _ in range(500):
        expected = expit(strength[:, None] - strength).mean(axis=1)
        strength += 0.5 * (logit(rates.mean(axis=1)) - logit(expected))
    return ANCHOR_RATING + ELO * (strength - strength[0])


def simulate(random, samples, spread, pairs):
    sheets = [
        (Unit(entrant, 0, sample), strength + (entrant >= SHEETS) * random.normal(0, spread))
        for entrant, strength in enumerate(STRENGTHS)
        for sample in range(samples if entrant >= SHEETS else 1)
    ]
    return [
        MeetingScores(first, second, pair_scores(random, one - other, pairs))
        for first, one in sheets
        for second, other in sheets
        if first.entrant < second.entrant
    ]


def coverage(samples, spread, leagues, pairs=20):
    """Give the share of intervals that hold the truth: of models, a sheet and models' leads."""
    random, truth = np.random.default_rng([samples, spread]), true_ratings(spread)
    covered, leads, true_leads = [], [], (truth[:, None] - truth).ravel()
    for _ in range(leagues):
        fit = rate(len(STRENGTHS), simulate(random, samples, spread, pairs))
        covered.append(np.abs(fit.ratings.values - truth) <= fit.ratings.reach())
        leads.append(np.abs(fit.leads.values - true_leads) <= fit.leads.reach())
    shares = np.mean(covered, axis=0)
    between_models = np.mean(leads, axis=0).reshape(len(truth), -1)[SHEETS:, SHEETS:]
    return shares[SHEETS:].mean(), shares[1], between_models[np.triu_indices(4, 1)].mean()
