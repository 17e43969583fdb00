"""The score of a run, and how often its interval holds the truth."""

import numpy as np
import pytest

from doctrine.exam.scoring import mean_lead, mean_score
from doctrine.exam.selection import choose_diverse
from doctrine.exam.suite import load_suite

QUESTIONS = load_suite("core-1").questions
GAMES = sorted({each.setting.game for each in QUESTIONS})
# Each plays as a baseline did, or forfeits with some chance.
MODELS = [("random", 0), ("single", 0), ("learner", 0), ("response", 0)]
MODELS += [("learner", 0.2), ("response", 0.05), ("response", 0.5), ("response", 0.97)]


def test_every_game_weighs_the_same():
    found = mean_score([("a", 10), ("a", 20), ("a", 30), ("b", 80)])
    assert found.low < found.score == 50 < found.high


def test_equal_scores_still_have_an_interval():
    assert mean_score([("a", 100)]).low < 0
    assert 90 < mean_score([("a", 100)] * 120).low < 100
    assert -3 < mean_lead([("a", 0)] * 120).low < 0


def drawn_runs(model, count, trials):
    """Yield runs on `count` questions a game, drawn from the suite's. Give the true score first."""
    (baseline, forfeits), random = model, np.random.default_rng(1)
    outcomes = np.array(
        [
            [[q.score(q.baselines[baseline]), q.score(0)] for q in QUESTIONS if q.setting.game == g]
            for g in GAMES
        ]
    )
    yield (outcomes @ [1 - forfeits, forfeits]).mean()
    for _ in range(trials):
        picks = random.integers(outcomes.shape[1], size=(len(GAMES), count))
        lost = (random.random(picks.shape) < forfeits).astype(int)
        scores = outcomes[np.arange(len(GAMES))[:, None], picks, lost]
        yield [
            (game, score) for game, own in zip(GAMES, scores.tolist(), strict=True) for score in own
        ]


@pytest.mark.parametrize("trials", [600, pytest.param(10_000, marks=pytest.mark.study)])
@pytest.mark.parametrize("count", [2, 10, 40])
def test_the_interval_holds_the_true_score(count, trials):
    for model in MODELS:
        truth, *runs = drawn_runs(model, count, trials)
        found = list(map(mean_score, runs))
        coverage = np.mean([each.low <= truth <= each.high for each in found])
        reach = np.mean([(each.high - each.low) / 2 for each in found])
        print(f"{3 * count} questions, {model}: covers {coverage:.1%}, reaches {reach:.1f}")
        assert coverage >= 0.93


def test_the_interval_of_a_lead_holds_the_true_lead():
    one, *firsts = drawn_runs(("learner", 0.2), 40, 600)
    other, *seconds = drawn_runs(("single", 0.2), 40, 600)  # on the same questions
    leads = [
        mean_lead((game, a - b) for (game, a), (_, b) in zip(first, second, strict=True))
        for first, second in zip(firsts, seconds, strict=True)
    ]
    assert np.mean([each.low <= one - other <= each.high for each in leads]) >= 0.93


def test_selection_spreads_over_the_sheets_that_win():
    results = [[0.9, 0, 0]] * 10 + [[0, 0.9, 0]] * 3 + [[0, 0, 0.9]] * 3 + [[0.9, 0.9, 0.9]] * 4
    totals = np.array(results)[choose_diverse(results, 9)].sum(axis=0)
    assert totals == pytest.approx([2.7] * 3)
