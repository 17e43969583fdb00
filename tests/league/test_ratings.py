import numpy as np
import pytest
from hypothesis import given, strategies
from scipy.optimize import minimize
from scipy.special import log_expit

from doctrine.league.ratings import MeetingScores, Unit, mean_of, rate
from tests.league.simulation import ELO, coverage, simulate


def meet(first, second, scores, sample=0):
    return MeetingScores(Unit(first, 0, sample), Unit(second, 0, 0), scores)


def test_three_wins_in_four_are_191_points():
    ratings = rate(2, [meet(1, 0, [1.0, 0.5] * 5000)]).ratings
    assert ratings.values == pytest.approx([1000, 1190.8], abs=0.1)
    assert ratings.reach()[0] == 0


def test_a_sweep_is_finite_and_has_a_width():
    ratings = rate(2, [meet(1, 0, [1.0] * 20)]).ratings
    assert ratings.values[1] == pytest.approx(1000 + ELO * np.log(40.5 / 0.5), abs=0.01)
    low = 1 / (1 + np.exp((1000 - ratings.values[1] + ratings.reach()[1]) / ELO))
    assert low == pytest.approx(0.025 ** (1 / 40), abs=0.01)  # the exact binomial bound


scores = strategies.lists(strategies.sampled_from([0, 0.25, 0.5, 0.75, 1]), min_size=1, max_size=9)


@given(strategies.lists(scores, min_size=6, max_size=6))
def test_the_fit_is_the_likelihoods_maximum(results):
    pairings = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]

    def loss(free):
        strength = np.concatenate([[0], free])
        total = 0
        for (a, b), own in zip(pairings, results, strict=True):
            gap = strength[a] - strength[b]
            total += (log_expit(gap) + log_expit(-gap)) / 2 / 3
            total += 2 * (sum(own) * log_expit(gap) + (len(own) - sum(own)) * log_expit(-gap))
        return -total

    fit = rate(4, [meet(a, b, own) for (a, b), own in zip(pairings, results, strict=True)])
    assert fit.ratings.values[1:] == pytest.approx(1000 + ELO * minimize(loss, [0] * 3).x, abs=0.1)
    assert all(fit.ratings.reach()[1:] > 0)


def test_order_and_numbering_change_nothing():
    meetings = simulate(np.random.default_rng(1), samples=3, spread=100, pairs=10)
    number = [0, 4, 5, 1, 3, 2]
    turned = [
        MeetingScores(
            *(u._replace(entrant=number[u.entrant]) for u in (b, a)), [1 - s for s in own]
        )
        for a, b, own in reversed(meetings)
    ]
    one, other = rate(6, meetings).ratings, rate(6, turned).ratings[number]
    assert one.values == pytest.approx(other.values)
    assert one.reach() == pytest.approx(other.reach())


def test_more_games_from_the_same_replies_do_not_narrow_a_models_interval():
    def reach(repeats):
        sheets = ([1, 1, 0.5, 0.5], [0.5] * 4, [0, 0, 0.5, 0.5])
        return rate(
            2, [meet(1, 0, own * repeats, n) for n, own in enumerate(sheets)]
        ).ratings.reach()

    assert reach(250)[1] == pytest.approx(reach(10)[1], rel=0.05)
    assert reach(250)[1] > 400


def test_a_sweep_is_worth_the_same_from_one_sheet_or_twenty():
    ratings = rate(2, [meet(1, 0, [1.0], sample) for sample in range(20)]).ratings
    assert ratings.values[1] == pytest.approx(1763.4, abs=0.1)


def test_the_prior_does_not_drag_a_strong_field_to_the_anchor():
    meetings = [meet(n, 0, [1.0] * 19 + [0.5]) for n in range(1, 21)]
    meetings += [meet(a, b, [0.5] * 20) for a in range(1, 21) for b in range(1, a)]
    assert rate(21, meetings).ratings.values[1] == pytest.approx(1000 + ELO * np.log(39), abs=5)


def test_a_circle_is_flagged_and_a_ladder_is_not():
    strong = [1.0, 1.0, 1.0, 0.5] * 5
    circle = rate(3, [meet(0, 1, strong), meet(1, 2, strong), meet(2, 0, strong)])
    ladder = rate(3, [meet(0, 1, strong), meet(1, 2, strong), meet(0, 2, [1.0] * 20)])
    assert circle.misfit.sum() == 6
    assert not ladder.misfit.any()


def test_games_weigh_equally_however_often_each_was_played():
    many, few = rate(2, [meet(1, 0, [1, 0.5] * 500)]), rate(2, [meet(1, 0, [0.5] * 6)])
    assert mean_of([many.ratings, few.ratings]).values[1] == pytest.approx(1095.4, abs=0.1)


@pytest.mark.parametrize("samples", [3, 5, 10])
def test_intervals_cover_in_a_small_sample(samples):
    models, _, leads = coverage(samples, spread=150, leagues=80)
    assert 0.91 <= models <= 0.99
    assert 0.91 <= leads <= 0.995


def test_a_lead_is_clear_where_two_intervals_from_a_distant_anchor_overlap():
    far, ahead = [1.0] * 38 + [0.5] * 2, [1.0, 1.0, 0.5, 0.5] * 10
    fit = rate(3, [meet(1, 0, far), meet(2, 0, far), meet(1, 2, ahead)])
    lead = fit.leads[[1 * 3 + 2]]
    assert lead.values[0] == pytest.approx(fit.ratings.values[1] - fit.ratings.values[2])
    assert lead.reach()[0] < lead.values[0] < fit.ratings.reach()[1]


@pytest.mark.study
@pytest.mark.parametrize("spread", [0, 50, 150, 300])
@pytest.mark.parametrize("samples", [3, 5, 10])
def test_intervals_cover_93_to_98_percent(samples, spread):
    models, sheet, leads = coverage(samples, spread, leagues=1000)
    print(f"\n{samples} samples, spread {spread}: models {models:.1%}, a fixed sheet {sheet:.1%}")
    print(f"leads between models {leads:.1%}")
    assert 0.93 <= models <= 0.98
    assert 0.93 <= leads <= 0.995
