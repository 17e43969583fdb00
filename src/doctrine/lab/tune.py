"""Searches the knobs for the sheet that does best against given rivals, within a budget of games.

The winner is then measured on seeds that the search never saw.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from doctrine.kit.sim.random import derive_seed
from doctrine.lab.evidence import Rate, fixed_rate
from doctrine.lab.search import Search, Values, worth_of
from doctrine.lab.trials import PlayPairs, Trials, whole_rounds
from doctrine.match.pairs import BareEntry, Pair

_TEST_SHARE = 0.15
_OPENING_SHARE, _CLOSING_SHARE = 0.15, 0.12  # of the search's sheets
_FINALISTS = 4
_FEWEST_A_STEP, _MOST_STEPS = 6, 40  # fixed, so that no search depends on the number of workers
_MOST_SHEETS = 480  # a larger budget gives each sheet more pairs


class Tuned(NamedTuple):
    """The best sheet that a search found, with its win rate on unseen seeds."""

    knobs: Values
    unseen: Rate
    sheets_tried: int


class Quest(NamedTuple):
    """A search, with the pairs in which its sheets are tried."""

    search: Search
    pair: Callable[[Values, int], Pair]  # takes a sheet, and the number of pairs before this one
    starts: Sequence[Values] = ()


def tune(
    trials: Trials, rivals: Sequence[BareEntry], starts: Sequence[Values], pairs: int
) -> Tuned:
    """Play at most `pairs` pairs. `starts` are the first sheets tried."""

    def pair(sheet: Values, number: int) -> Pair:
        # Each has a map and a seed of its own, so that no map's taste sways a whole step.
        rival = rivals[number % len(rivals)]
        return trials.setting.drawn_pair(BareEntry(sheet), rival, trials.seed, "tune", number)

    search = Search(trials.setting.game.knobs, derive_seed(trials.seed, "model"))
    test_pairs = whole_rounds(int(pairs * _TEST_SHARE), len(rivals))
    pursue([Quest(search, pair, starts)], pairs - test_pairs, trials.play, len(rivals))
    best = search.ranked()[0]
    scores = trials.scores(BareEntry(best), rivals, "tune test", test_pairs)
    return Tuned(best, fixed_rate(scores), len(search))


def pursue(quests: Sequence[Quest], pairs: int, play: PlayPairs, rivals: int = 1) -> None:
    """Give each search at most `pairs` pairs. They step together, which keeps many workers busy."""
    each = rivals * math.ceil(pairs / _MOST_SHEETS / rivals)
    each = whole_rounds(max(1, min(each, pairs // _FEWEST_A_STEP)), rivals)
    runs = [(quest, _steps(quest, pairs // each), count()) for quest in quests]
    while True:
        tried: list[tuple[Search, Values]] = []

        def step(tried: list[tuple[Search, Values]] = tried) -> Iterator[Pair]:
            for quest, steps, numbers in runs:
                for sheet in next(steps, ()):
                    for number in islice(numbers, each):
                        tried.append((quest.search, sheet))
                        yield quest.pair(sheet, number)

        worths = [worth_of(played) for played in play(step())]
        if not worths:
            return
        for (search, sheet), worth in zip(tried, worths, strict=True):
            search.add(sheet, worth)


def _steps(quest: Quest, sheets: int) -> Iterator[list[Values]]:
    """Look widely if nothing is known yet, then follow the model, then retry the leaders."""
    search, size = quest.search, max(_FEWEST_A_STEP, sheets // _MOST_STEPS)
    widely = 0 if len(search) else max(size, int(sheets * _OPENING_SHARE))
    if opening := min(sheets, max(widely, len(quest.starts))):
        yield search.opening(quest.starts, opening)
    closing = int(sheets * _CLOSING_SHARE)
    for left in range(sheets - opening, 0, -size):
        if left > closing:
            yield search.propose(min(size, left))
        else:
            leaders = search.ranked()[:_FINALISTS]
            yield [leaders[n % len(leaders)] for n in range(min(size, left))]
