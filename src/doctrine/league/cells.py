"""A game's results, in the groups by which they could have come out otherwise."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_MOST_BLOCKS = 40
_FEWEST_BLOCKS = 5  # with fewer, a jackknife too often sees no variance at all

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


class Stratum(NamedTuple):
    """Groups of cells that are independent draws from one source."""

    model: int | None  # the entrant whose sheets they are, or None for blocks of seeds
    groups: list[list[int]]


class Cells:
    """The games, in cells that each lie between two sheets.

    Where a model has several sheets, a group is a sheet with all its games. Between entrants with
    one sheet each, a group is a block of seeds. A pair is never split.
    """

    def __init__(self, entrants: int, meetings: Sequence[MeetingScores]) -> None:
        self.entrants = entrants
        samples: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
        for meeting in meetings:
            for unit in (meeting.first, meeting.second):
                samples[unit[:2]].add(unit.sample)
        longest = max((len(meeting.scores) for meeting in meetings), default=1)
        block_size = math.ceil(longest / _MOST_BLOCKS)
        groups: defaultdict[tuple[int, int], defaultdict[int, list[int]]]
        groups = defaultdict(lambda: defaultdict(list))
        rows: list[tuple[float, ...]] = []
        for first, second, scores in meetings:
            sampled = [unit for unit in (first, second) if len(samples[unit[:2]]) > 1]
            # Each two entrants weigh the same, however many sheets they have.
            weight = 1 / (len(samples[first[:2]]) * len(samples[second[:2]]))
            scant = not sampled and len(scores) < _FEWEST_BLOCKS * block_size
            size = len(scores) if sampled or scant else block_size
            for block, start in enumerate(range(0, len(scores), size)):
                for unit in sampled:
                    groups[unit[:2]][unit.sample].append(len(rows))
                if not sampled and not scant:
                    groups[-1, first.map_set][block].append(len(rows))
                own = scores[start : start + size]
                won, lost = 2 * sum(own), 2 * (len(own) - sum(own))
                rows.append((first.entrant, second.entrant, won, lost, weight, scant))
        self.strata = [
            Stratum(None if entrant < 0 else entrant, [by_number[n] for n in sorted(by_number)])
            for (entrant, _), by_number in sorted(groups.items())
        ]
        table = np.array(rows, dtype=np.float64).reshape(-1, 6).T
        self._firsts, seconds = table[:2].astype(np.int64)
        self._there = self._firsts * entrants + seconds
        self._back = seconds * entrants + self._firsts
        self._won, self._lost, self.weight, self.is_scant = table[2:]
        self.game_weights = np.zeros((entrants, entrants))  # of one game between two entrants
        np.maximum.at(self.game_weights, (self._firsts, seconds), self.weight)
        self.game_weights = np.maximum(self.game_weights, self.game_weights.T)

    def wins(self, weight: Floats) -> Floats:
        """Give the row's wins against the column."""
        size = self.entrants**2
        there = np.bincount(self._there, weight * self._won, size)
        back = np.bincount(self._back, weight * self._lost, size)
        return (there + back).astype(np.float64).reshape(self.entrants, self.entrants)

    def sheet_rates(self) -> dict[int, list[float]]:
        """Give, for each model with several sheets, each sheet's win rate against its rivals."""
        rates = defaultdict(list)
        for model, groups in self.strata:
            if model is None:
                continue
            for group in groups:
                won, lost = self._won[group], self._lost[group]
                own, weight = np.where(self._firsts[group] == model, won, lost), self.weight[group]
                rates[model].append(float(own @ weight / ((won + lost) @ weight)))
        return dict(rates)
