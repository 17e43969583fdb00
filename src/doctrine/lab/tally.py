"""Running totals of what happened in pairs, from the first entry's point of view."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from doctrine.match.pairs import PlayedPair
from doctrine.match.record import Record

OUTCOMES = {1.0: "won", 0.5: "drawn", 0.0: "lost"}


class Statistic(Record):
    """One of a game's statistics, as a mean for each of two sheets."""

    name: str
    means: list[float]  # a game, for each entry
    standard_errors: float | None  # the size of the gap; None if every pair had the same gap


@dataclass
class _Sums:
    own: int = 0
    other: int = 0
    squared_gaps: int = 0


class Tally:
    """Adds up the endings and statistics of the pairs between two sheets."""

    def __init__(self) -> None:
        self.pairs = 0
        self.faults = 0
        self.played_alike = True  # whether swapping the entries has never changed a game
        self.outcomes: Counter[str] = Counter()
        self.by_map: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.by_ending: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._sums: defaultdict[str, _Sums] = defaultdict(_Sums)

    def add(self, pair: PlayedPair) -> None:
        self.pairs += 1
        self.played_alike &= pair.games[0].hash == pair.games[1].hash
        for game, score in zip(pair.games, pair.scores(), strict=True):
            self.faults += game.faults
            for counts in (self.outcomes, self.by_map[game.map], self.by_ending[game.end_reason]):
                counts[OUTCOMES[score]] += 1
        there, back = (game.stats for game in pair.games)
        for name in there[0]:
            own, other = there[0][name] + back[1][name], there[1][name] + back[0][name]
            sums = self._sums[name]
            sums.own += own
            sums.other += other
            sums.squared_gaps += (own - other) ** 2

    def statistics(self) -> list[Statistic]:
        """Give every statistic, the most clearly different first."""
        sizes = {name: self._size_of_gap(sums) for name, sums in self._sums.items()}
        return [
            Statistic(
                name=name,
                means=[round(total / (2 * self.pairs), 2) for total in (sums.own, sums.other)],
                standard_errors=None if math.isinf(sizes[name]) else round(sizes[name], 1),
            )
            for name, sums in sorted(self._sums.items(), key=lambda item: -sizes[item[0]])
        ]

    def _size_of_gap(self, sums: _Sums) -> float:
        gap = sums.own - sums.other
        spread = self.pairs * sums.squared_gaps - gap**2
        if spread == 0:
            return math.inf if gap else 0.0
        return abs(gap) * math.sqrt((self.pairs - 1) / spread)
