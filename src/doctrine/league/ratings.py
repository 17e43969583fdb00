"""A Bradley-Terry fit on the Elo scale, with jackknife intervals. See docs/leagues.md."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, stdtrit

ANCHOR_RATING = 1000
ANCHOR = 0  # its number among the entrants
_ELO = 400 / math.log(10)
_TETHER = 1e-6  # of a drawn game against the anchor, for an entrant that has met nobody yet
_MOST_BLOCKS = 40
_FEWEST_BLOCKS = 5  # with fewer, a jackknife too often sees no variance at all
_PLAIN_MISFIT = 0.1

Floats = NDArray[np.float64]


class Unit(NamedTuple):
    """One sheet of an entrant."""

    entrant: int
    map_set: int
    sample: int


class MeetingScores(NamedTuple):
    """How the pairs between two sheets ended."""

    first: Unit
    second: Unit
    scores: Sequence[float]  # the first's, for each mirrored pair in order


@dataclass(frozen=True)
class Estimates:
    """Values whose variance is a sum of independent parts, each with its degrees of freedom."""

    values: Floats
    variance: Floats
    inverse_freedom: Floats  # the sum of each part's square over its degrees of freedom

    def __getitem__(self, index: slice | list[int]) -> "Estimates":
        return Estimates(self.values[index], self.variance[index], self.inverse_freedom[index])

    def reach(self, level: float = 0.95) -> Floats:
        """Give half an interval's width, by Student's t with Satterthwaite's degrees of freedom."""
        freedom = (self.variance**2 + 1e-30) / (self.inverse_freedom + 1e-36)
        return np.asarray(stdtrit(freedom, (1 + level) / 2) * np.sqrt(self.variance), np.float64)


def mean_of(parts: Sequence[Estimates]) -> Estimates:
    count = len(parts)
    return Estimates(
        np.sum([part.values for part in parts], axis=0) / count,
        np.sum([part.variance for part in parts], axis=0) / count**2,
        np.sum([part.inverse_freedom for part in parts], axis=0) / count**4,
    )


@dataclass(frozen=True)
class Fit:
    """The ratings, the leads between them, and how well they explain each matchup."""

    ratings: Estimates
    leads: Estimates  # the row's rating less the column's, row by row
    observed: Floats  # the row's win rate against the column; NaN where they did not meet
    expected: Floats
    misfit: NDArray[np.bool_]


def rate(entrants: int, meetings: Sequence[MeetingScores]) -> Fit:
    cells = _Cells(entrants, meetings)
    wins, prior = cells.wins(cells.weight), _prior(cells.game_weights)
    strength = _solve(wins + prior, np.zeros(entrants))
    values = _statistics(wins, strength)
    variance, linear, squared = np.zeros((3, len(values)))
    for stratum in cells.strata():
        replicates = []
        for weight in stratum:
            without = cells.wins(weight)
            replicates.append(_statistics(without, _solve(without + prior, strength)))
        part = (len(replicates) - 1) * np.var(replicates, axis=0)
        variance += part
        linear += part / (len(replicates) - 1)
        squared += part**2 / (len(replicates) - 1)

    games = wins + wins.T
    coins = 2 * _both_ways(cells.wins(cells.weight * cells.is_scant))  # a pair as a single toss
    unseen = _ELO**2 * _coin_covariance(games, prior, cells.game_weights, coins, strength)
    own = np.diag(unseen)
    variance += np.concatenate(
        [
            (own[:, None] + own - 2 * unseen).ravel(),
            ((1 + coins / 4) / np.maximum(games, 1) ** 2).ravel(),
        ]
    )
    # At three samples Satterthwaite's degrees of freedom cover barely 93 %, and the parts' harmonic
    # mean nearly 99 %, so a game's are taken halfway between.
    everything = Estimates(values, variance, (squared + linear * variance) / 2)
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


class _Cells:
    """The games in the groups that the jackknife can leave out.

    Where a model has several sheets, it leaves out a sheet with all its games. Between entrants
    with one sheet each, it leaves out a block of seeds. A pair is never split.
    """

    def __init__(self, entrants: int, meetings: Sequence[MeetingScores]) -> None:
        self._entrants = entrants
        samples: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
        for meeting in meetings:
            for unit in (meeting.first, meeting.second):
                samples[unit[:2]].add(unit.sample)
        longest = max((len(meeting.scores) for meeting in meetings), default=1)
        block_size = math.ceil(longest / _MOST_BLOCKS)
        self._groups: defaultdict[tuple[int, int], defaultdict[int, list[int]]]
        self._groups = defaultdict(lambda: defaultdict(list))
        rows: list[tuple[float, ...]] = []
        for first, second, scores in meetings:
            sampled = [unit for unit in (first, second) if len(samples[unit[:2]]) > 1]
            # Each two entrants weigh the same, however many sheets they have.
            weight = 1 / (len(samples[first[:2]]) * len(samples[second[:2]]))
            scant = not sampled and len(scores) < _FEWEST_BLOCKS * block_size
            size = len(scores) if sampled or scant else block_size
            for block, start in enumerate(range(0, len(scores), size)):
                for unit in sampled:
                    self._groups[unit[:2]][unit.sample].append(len(rows))
                if not sampled and not scant:
                    self._groups[-1, first.map_set][block].append(len(rows))
                own = scores[start : start + size]
                won, lost = 2 * sum(own), 2 * (len(own) - sum(own))
                rows.append((first.entrant, second.entrant, won, lost, weight, scant))
        table = np.array(rows, dtype=np.float64).reshape(-1, 6).T
        firsts, seconds = table[:2].astype(np.int64)
        self._there, self._back = firsts * entrants + seconds, seconds * entrants + firsts
        self._won, self._lost, self.weight, self.is_scant = table[2:]
        self.game_weights = np.zeros((entrants, entrants))  # of one game between two entrants
        np.maximum.at(self.game_weights, (firsts, seconds), self.weight)
        self.game_weights = np.maximum(self.game_weights, self.game_weights.T)

    def wins(self, weight: Floats) -> Floats:
        """Give the row's wins against the column."""
        size = self._entrants**2
        there = np.bincount(self._there, weight * self._won, size)
        back = np.bincount(self._back, weight * self._lost, size)
        return (there + back).astype(np.float64).reshape(self._entrants, self._entrants)

    def strata(self) -> Iterator[Iterator[Floats]]:
        return (self._replicates(list(groups.values())) for groups in self._groups.values())

    def _replicates(self, groups: Sequence[list[int]]) -> Iterator[Floats]:
        """Leave each group out in turn, and let the others make up its weight."""
        raised = self.weight.copy()
        raised[np.concatenate(groups)] *= len(groups) / (len(groups) - 1)
        for group in groups:
            weight = raised.copy()
            weight[group] = 0
            yield weight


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


def _solve(wins: Floats, start: Floats) -> Floats:
    """Maximise the likelihood by Newton's method. It is concave, so there is one answer."""
    games, strength = _both_ways(wins), start.copy()
    for _ in range(200):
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
    return np.concatenate([_ELO * (strength[:, None] - strength).ravel(), gaps.ravel()])


def _coin_covariance(
    games: Floats, prior: Floats, game_weights: Floats, coins: Floats, strength: Floats
) -> Floats:
    """Give the covariance that the jackknife cannot see.

    The prior's game counts as a coin toss, which gives a sweep about the width of an exact binomial
    interval and is negligible otherwise.
    """
    drawn = _both_ways(prior)
    inverse = np.linalg.inv(_information(games + drawn, strength))
    tosses = drawn * np.where(game_weights > 0, game_weights, 1)
    noise = _information(tosses, np.zeros_like(strength)) + _information(coins, strength)
    return np.pad(inverse @ noise @ inverse, (1, 0))
