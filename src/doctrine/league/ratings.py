"""A Bradley-Terry fit on the Elo scale, with its intervals. See docs/leagues.md."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from doctrine.league.cells import Cells, Floats, MeetingScores
from doctrine.league.estimates import Estimates, mean_rate_interval

ANCHOR_RATING = 1000
ANCHOR = 0  # its number among the entrants
ELO = 400 / math.log(10)
_TETHER = 1e-6  # of a drawn game against the anchor, for an entrant that has met nobody yet
_PLAIN_MISFIT = 0.1
_Z = 1.96
_STEPS = 200  # of Newton's method, at most


@dataclass(frozen=True)
class Fit:
    """The ratings, the leads between them, and how well they explain each matchup."""

    ratings: Estimates
    leads: Estimates  # the row's rating less the column's, row by row
    observed: Floats  # the row's win rate against the column; NaN where they did not meet
    expected: Floats
    misfit: NDArray[np.bool_]


def rate(entrants: int, meetings: Sequence[MeetingScores]) -> Fit:
    cells = Cells(entrants, meetings)
    wins, prior = cells.wins(cells.weight), _prior(cells.game_weights)
    strength = _solve(wins + prior, np.zeros(entrants))
    values, games = _statistics(wins, strength), _both_ways(wins)
    variance, inverse_freedom = _jackknife(cells, prior, strength)
    of_prior, of_coins = _coin_variances(cells, games, prior, strength)
    falls = _squared_falls(cells, wins, prior, strength)
    # A model's bounds allow for a sweep, as the prior's coin does, so only the larger counts.
    below, above = (
        np.maximum(0, np.pad(squares.ravel(), (0, entrants**2)) - _Z**2 * of_prior)
        for squares in (falls, falls.T)
    )
    everything = Estimates(values, variance + of_prior + of_coins, inverse_freedom, below, above)
    leads, gaps = everything[: entrants**2], everything[entrants**2 :]
    ratings = leads[ANCHOR::entrants]
    misfit = np.abs(gaps.values) > np.maximum(_PLAIN_MISFIT, gaps.reach(0.99))
    return Fit(
        ratings=replace(ratings, values=ANCHOR_RATING + ratings.values),
        leads=leads,
        observed=np.divide(wins, games, out=np.full_like(wins, np.nan), where=games > 0),
        expected=_chances(strength),
        misfit=misfit.reshape(entrants, entrants),
    )


def _jackknife(cells: Cells, prior: Floats, strength: Floats) -> tuple[Floats, Floats]:
    """Give each statistic's variance and inverse freedom, but not a model's in its own leads."""
    count = cells.entrants
    variance, inverse_freedom = np.zeros((2, 2 * count**2))
    for model, groups in cells.strata:
        # Without one of a few sheets there may be a sweep, which a full fit would chase far away.
        steps = _STEPS if model is None else 1
        replicates = [
            _statistics(without, _solve(without + prior, strength, steps))
            for without in map(cells.wins, _each_left_out(cells.weight, groups))
        ]
        part = (len(groups) - 1) * np.var(replicates, axis=0)
        if model is not None:
            of_leads = part[: count**2].reshape(count, count)
            of_leads[model, :] = of_leads[:, model] = 0
        variance += part
        inverse_freedom += part**2 / (len(groups) - 1)
    return variance, inverse_freedom


def _each_left_out(weight: Floats, groups: Sequence[list[int]]) -> Iterator[Floats]:
    """Leave each group out in turn, and let the others make up its weight."""
    raised = weight.copy()
    raised[np.concatenate(groups)] *= len(groups) / (len(groups) - 1)
    for group in groups:
        without = raised.copy()
        without[group] = 0
        yield without


def _squared_falls(cells: Cells, wins: Floats, prior: Floats, strength: Floats) -> Floats:
    """Give the square of how far the row's lead over the column might fall with other sheets.

    The fit is made again with each model at either end of its win rate's interval. Towards the
    lower end it gives up the same share of its wins against every rival, as it would by forfeits.
    That moves the leads between other entrants too, and there the largest move counts.
    """
    of_own, of_others = np.zeros((2, *wins.shape))
    for model, rates in cells.sheet_rates().items():
        mean, (low, high) = fmean(rates), mean_rate_interval(rates)
        worse = _given_up(wins, model, (mean - low) / max(mean, 1e-12))
        better = _given_up(wins.T, model, (high - mean) / max(1 - mean, 1e-12)).T
        moves = (ELO * (_solve(each + prior, strength) - strength) for each in (worse, better))
        falls = np.max([np.maximum(0, move - move[:, None]) for move in moves], axis=0)
        is_own = np.zeros(wins.shape, dtype=np.bool_)
        is_own[model, :] = is_own[:, model] = True
        of_own += (falls * is_own) ** 2
        of_others = np.maximum(of_others, (falls * ~is_own) ** 2)
    squares: Floats = of_own + of_others
    return squares


def _given_up(wins: Floats, entrant: int, share: float) -> Floats:
    changed = wins.copy()
    changed[entrant, :] -= share * wins[entrant, :]
    changed[:, entrant] += share * wins[entrant, :]
    return changed


def _both_ways(wins: Floats) -> Floats:
    return wins + wins.T


def _prior(game_weights: Floats) -> Floats:
    """Share one drawn game among each entrant's rivals. No one is pulled towards the anchor."""
    rivals = np.maximum(1, (game_weights > 0).sum(axis=1))
    wins: Floats = game_weights / np.maximum.outer(rivals, rivals) / 2
    wins[ANCHOR, 1:] += _TETHER
    wins[1:, ANCHOR] += _TETHER
    return wins


def _chances(strength: Floats) -> Floats:
    chances: Floats = expit(strength[:, None] - strength[None, :])
    return chances


def _information(games: Floats, strength: Floats) -> Floats:
    """Give the Fisher information of all strengths but the anchor's."""
    chances = _chances(strength)
    links = games * chances * chances.T
    information: Floats = np.diag(links.sum(axis=1)) - links
    return information[1:, 1:]


def _solve(wins: Floats, start: Floats, steps: int = _STEPS) -> Floats:
    """Maximise the likelihood by Newton's method. It is concave, so there is one answer."""
    games, strength = _both_ways(wins), start.copy()
    for _ in range(steps):
        slope = (wins - games * _chances(strength)).sum(axis=1)
        step = np.linalg.solve(_information(games, strength), slope[1:])
        longest = np.abs(step).max(initial=0)
        strength[1:] += step / max(1.0, longest)
        if longest < 1e-6:
            break
    return strength


def _statistics(wins: Floats, strength: Floats) -> Floats:
    """Give each matchup's lead in rating, and then how far its win rate is from the prediction."""
    games = _both_ways(wins)
    gaps = (wins - games * _chances(strength)) / np.where(games > 0, games, 1)
    return np.concatenate([ELO * (strength[:, None] - strength).ravel(), gaps.ravel()])


def _coin_variances(
    cells: Cells, games: Floats, prior: Floats, strength: Floats
) -> tuple[Floats, Floats]:
    """Give two variances that the jackknife cannot see, by counting games as coin tosses.

    The first is that of the prior's game, which gives a sweep about the width of an exact binomial
    interval and is negligible otherwise. The second is that of meetings with too few pairs.
    """
    drawn = _both_ways(prior)
    inverse = np.linalg.inv(_information(games + drawn, strength))

    def variances(noise: Floats, of_wins: Floats | float) -> Floats:
        covariance = ELO**2 * np.pad(inverse @ noise @ inverse, (1, 0))
        own = np.diag(covariance)
        of_gaps = of_wins / np.maximum(games, 1) ** 2
        return np.concatenate([(own[:, None] + own - 2 * covariance).ravel(), of_gaps.ravel()])

    tosses = drawn * np.where(cells.game_weights > 0, cells.game_weights, 1)
    coins = 2 * _both_ways(cells.wins(cells.weight * cells.is_scant))  # a pair as a single toss
    return (
        variances(_information(tosses, np.zeros_like(strength)), 1.0),
        variances(_information(coins, strength), coins / 4),
    )
