import numpy as np
import pytest
from hypothesis import given, strategies
from scipy.optimize import minimize
from scipy.special import log_expit
from scipy.stats import binom

from doctrine.league.cells import MeetingScores, Unit
from doctrine.league.estimates import mean_of, mean_rate_interval
from doctrine.league.ratings import rate
from tests.league.simulation import ELO, Models, coverage, simulate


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
    meetings = simulate(np.random.default_rng(1), 3, Models(100, forfeits=0.2), pairs=10)
    number = [0, 4, 5, 1, 3, 2]
    turned = [
        MeetingScores(
            *(u._replace(entrant=number[u.entrant]) for u in (b, a)), [1 - s for s in own]
        )
        for a, b, own in reversed(meetings)
    ]
    one, other = rate(6, meetings).ratings, rate(6, turned).ratings[number]
    assert one.values == pytest.approx(other.values)
    assert np.array(one.interval()) == pytest.approx(np.array(other.interval()))


def test_more_games_from_the_same_replies_do_not_narrow_a_models_interval():
    sheets = ([1, 1, 0.5, 0.5], [0.5] * 4, [0, 0, 0.5, 0.5])
    few, many = (np.ptp(interval_of([own * repeats for own in sheets])) for repeats in (10, 250))
    assert many == pytest.approx(few, rel=0.05)
    assert many > 400


def interval_of(sheets):
    low, high = rate(2, [meet(1, 0, own, n) for n, own in enumerate(sheets)]).ratings.interval()
    return low[1], high[1]


@pytest.mark.parametrize(
    "sheets",
    [
        [[1.0] * 20, [1.0] * 20, [0.5] * 13 + [0.0] * 7],
        [[1.0] * 20, [1.0] * 10 + [0.5] * 10, [1.0] * 3 + [0.5] * 17],
    ],
)
def test_a_sweep_among_three_samples_leaves_an_interval_that_says_something(sheets):
    low, high = interval_of(sheets)
    assert 750 < low < 1000 < 1400 < high < 1800


def test_three_equal_sheets_leave_room_for_a_forfeit_in_five():
    low, high = interval_of([[1.0, 0.5] * 100] * 3)
    assert low < 1000 + ELO * np.log(0.6 / 0.4) < 1191 < high


@pytest.mark.parametrize("won", [0.1, 0.5, 1.0])
def test_at_every_sample_count_93_percent_are_covered_with_a_forfeit_in_five(won):
    """This is the hardest case: no spread between the usable sheets widens the interval."""
    for samples in range(2, 101):
        valid = np.arange(samples + 1)
        ends = np.array([mean_rate_interval([won] * n + [0] * (samples - n)) for n in valid])
        is_covered = (ends[:, 0] <= 0.8 * won) & (0.8 * won <= ends[:, 1])
        assert binom.pmf(valid, samples, 0.8) @ is_covered >= 0.93, samples


@given(strategies.lists(strategies.floats(0, 1), min_size=2, max_size=30))
def test_the_interval_of_a_mean_rate_holds_the_mean(rates):
    low, high = mean_rate_interval(rates)
    assert 0 <= low <= np.mean(rates) + 1e-9
    assert np.mean(rates) - 1e-9 <= high <= 1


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


@pytest.mark.parametrize(("samples", "widest"), [(3, 700), (5, 480), (10, 320)])
def test_intervals_cover_in_a_small_sample(samples, widest):
    found = coverage(samples, Models(150, forfeits=0.2), leagues=60)
    assert min(found.models, found.leads) >= 0.93
    assert found.width < widest


def test_a_lead_is_clear_where_two_intervals_from_a_distant_anchor_overlap():
    far, ahead = [1.0] * 38 + [0.5] * 2, [1.0, 1.0, 0.5, 0.5] * 10
    fit = rate(3, [meet(1, 0, far), meet(2, 0, far), meet(1, 2, ahead)])
    lead = fit.leads[[1 * 3 + 2]]
    assert lead.values[0] == pytest.approx(fit.ratings.values[1] - fit.ratings.values[2])
    assert lead.reach()[0] < lead.values[0] < fit.ratings.reach()[1]


@pytest.mark.study
@pytest.mark.parametrize("samples", [2, 3, 5, 10, 14])
@pytest.mark.parametrize(
    "models",
    [Models(0), Models(150), Models(300), Models(0, 0.2), Models(150, 0.2), Models(50, 0, 0.2)],
    ids=str,
)
def test_intervals_cover_93_percent(samples, models):
    found = coverage(samples, models, leagues=500)
    print(
        f"\n{samples} samples, {models}: models {found.models:.1%}, {found.width:.0f} wide; "
        f"a fixed sheet {found.sheet:.1%}; leads between models {found.leads:.1%}"
    )
    assert min(found.models, found.leads) >= 0.93
