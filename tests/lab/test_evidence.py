from collections import Counter
from random import Random

import pytest
from hypothesis import given, strategies

from doctrine.lab.evidence import SequentialTest, fixed_rate

SCORES = [0, 0.25, 0.5, 0.75, 1]
# The chances of each score. In all but the last, the two sheets are equal.
WORLDS = {
    "coins": [0.25, 0, 0.5, 0, 0.25],
    "the map decides": [0.5, 0, 0, 0, 0.5],
    "the side decides": [0.03, 0, 0.94, 0, 0.03],
    "skewed": [1 / 3, 0, 0, 2 / 3, 0],
    "60 percent": [0.16, 0, 0.48, 0, 0.36],
}


def mean_of(world):
    return sum(score * chance for score, chance in zip(SCORES, WORLDS[world], strict=True))


def run_tests(world, runs, pairs):
    """Count the verdicts, and the final intervals that miss the truth."""
    random, counts = Random(world), Counter()
    for _ in range(runs):
        test = SequentialTest()
        for score in random.choices(SCORES, WORLDS[world], k=pairs):
            test.add(score)
            if test.verdict(0.05) != "undecided":
                break
        counts[test.verdict(0.05)] += 1
        counts["missed"] += not test.rate().low <= mean_of(world) <= test.rate().high
    return counts


def test_equal_sheets_are_seldom_told_apart_in_a_small_sample():
    counts = run_tests("coins", runs=100, pairs=100)
    assert counts["better"] + counts["worse"] <= 5


@pytest.mark.study
@pytest.mark.parametrize("world", WORLDS)
def test_the_false_positive_rate_is_under_five_percent(world):
    counts = run_tests(world, runs=1000, pairs=1000)
    print(f"\n{world}, of 1,000: {dict(counts)}")
    assert counts["missed"] <= 50
    assert counts["worse"] + (0 if world == "60 percent" else counts["better"]) <= 50


@pytest.mark.parametrize(
    ("score", "verdict", "pairs"), [(1, "better", 9), (0, "worse", 9), (0.5, "equal", 57)]
)
def test_a_plain_case_is_settled_early(score, verdict, pairs):
    test = SequentialTest()
    while not test.pairs or test.verdict(0.05) == "undecided":
        test.add(score)
    assert (test.verdict(0.05), test.pairs) == (verdict, pairs)


@given(strategies.lists(strategies.sampled_from(SCORES), min_size=1, max_size=200))
def test_the_interval_holds_the_mean_and_agrees_with_the_verdict(scores):
    test = SequentialTest()
    for score in scores:
        test.add(score)
    for rate in (fixed_rate(scores), test.rate()):
        assert 0 <= rate.low <= rate.win_rate <= rate.high <= 1
        assert rate.low < rate.high
    assert (test.verdict(0) == "undecided") == (rate.low < 0.5 < rate.high)


@pytest.mark.parametrize("world", WORLDS)
def test_a_fixed_interval_covers(world):
    random = Random(1)
    rates = [fixed_rate(random.choices(SCORES, WORLDS[world], k=30)) for _ in range(500)]
    assert sum(rate.low <= mean_of(world) <= rate.high for rate in rates) >= 465
