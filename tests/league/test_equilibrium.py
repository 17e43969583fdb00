import numpy as np
import pytest
from hypothesis import given, strategies
from scipy.optimize import linprog
from scipy.stats import entropy

from doctrine.league.cells import Cells, MeetingScores, Unit
from doctrine.league.equilibrium import fairest_mixture, find_equilibrium, mean_interval
from tests.league.leagues import rows, run_league, write_league
from tests.league.simulation import Models, equilibrium_coverage


def figures(rates, kinds):
    """Play 20 pairs between each two entrants, which are of the given kinds."""
    meetings = [
        MeetingScores(Unit(a, 0, 0), Unit(b, 0, 0), [1.0] * won + [0.0] * (20 - won))
        for a, b in zip(*np.triu_indices(len(kinds), 1), strict=True)
        for won in [round(20 * rates[kinds[a]][kinds[b]])]
    ]
    found = find_equilibrium(Cells(len(kinds), meetings), range(len(kinds)), seed=1)
    return [mean_interval([(found, entrant)]) for entrant in range(len(kinds))]


def test_a_circle_is_mixed_so_that_each_of_it_wins_half():
    circle = np.array([[0.5, 0.9, 0.3], [0.1, 0.5, 0.7], [0.7, 0.3, 0.5]])
    assert fairest_mixture(circle) == pytest.approx([0.25, 0.25, 0.5], abs=1e-5)


def test_copies_do_not_tip_a_tie_between_the_best():
    tie = [[0.5, 0.5, 0.9], [0.5, 0.5, 0.6], [0.1, 0.4, 0.5]]
    assert figures(tie, [0, 1, 2])[2][0] == pytest.approx(0.25)
    assert figures(tie, [0, 1, 2, 0, 0, 0])[2][0] == pytest.approx(0.25)


@given(strategies.lists(strategies.integers(-2, 2), min_size=15, max_size=15), strategies.data())
def test_nothing_beats_the_mixture_and_no_equilibrium_is_more_even(edges, data):
    upper = np.zeros((6, 6))
    upper[np.triu_indices(6, 1)] = np.array(edges) / 4
    shares = fairest_mixture(0.5 + upper - upper.T)
    assert shares.sum() == pytest.approx(1)
    assert ((upper - upper.T) @ shares).max() < 1e-6
    aim = data.draw(strategies.permutations(range(6)))
    other = linprog(aim, upper - upper.T, np.zeros(6), np.ones((1, 6)), [1]).x
    assert entropy(shares) >= entropy((shares + other.clip(0)) / 2) - 1e-4


def test_copies_bend_the_ratings_and_leave_the_equilibrium(tmp_path, pool):
    def equilibrium(row):
        return row.equilibrium, row.equilibrium_low, row.equilibrium_high

    field = ["tuned1", "tuned2", "tuned3", "tuned4"]
    before = rows(run_league(write_league(tmp_path, field, pairs=5, rounds=150), pool)[0])
    copies = "".join(f', {{ name = "copy {n}", seat = "tuned1" }}' for n in range(3))
    path = tmp_path / "league.toml"
    path.write_text(path.read_text().replace('"tuned4"', '"tuned4"' + copies))
    table = run_league(path, pool)[0]
    after = rows(table)
    assert max(abs(after[name].rating - before[name].rating) for name in field) > 20
    assert {name: equilibrium(after[name]) for name in before} == {
        name: equilibrium(row) for name, row in before.items()
    }
    assert equilibrium(after["copy 2"]) == equilibrium(after["tuned1"])
    assert max(row.equilibrium for row in table.rows) == 0.5
    assert sum(table.by_game["bc26"].mixture.values()) == pytest.approx(1, abs=0.001)
    assert "tuned1, copy 0, copy 1 and copy 2 play alike in bc26." in table.notes

    best = next(iter(table.by_game["bc26"].mixture))
    path.write_text(path.read_text().replace(copies, f', "mock:{best}"') + "samples = 2")
    table = run_league(path, pool)[0]
    assert [rows(table)[name].equilibrium for name in before] == [
        row.equilibrium for row in before.values()
    ]
    assert f"the sheet of mock:{best} is a copy of the shipped {best}." in " ".join(table.notes)


def test_sheets_are_flagged_if_near_or_if_their_difference_never_counts(tmp_path, pool):
    (tmp_path / "idle.json").write_text('{"backstab_round": 1900}')
    (tmp_path / "near.json").write_text('{"spawn_curve": "swarm", "cheese_ferry_ratio": 0.52}')
    (tmp_path / "far.json").write_text('{"spawn_curve": "swarm", "cheese_ferry_ratio": 0.5}')
    entrants = ["idle.json", "near.json", "far.json", "scaffold"]
    table = run_league(write_league(tmp_path, entrants), pool)[0]
    assert table.by_game["bc26"].alike == [["standard", "idle"], ["near", "far"]]


def test_in_a_gauntlet_the_opponents_are_the_field(tmp_path, pool):
    more = 'schedule = "gauntlet"\nopponents = ["scaffold"]'
    table = run_league(write_league(tmp_path, ["tuned1", "tuned2"], more, rounds=150), pool)[0]
    assert table.by_game["bc26"].mixture == {"standard": 1}
    [matchup] = [
        m for m in table.by_game["bc26"].matchups if (m.first, m.second) == ("tuned1", "standard")
    ]
    assert rows(table)["tuned1"].equilibrium == matchup.win_rate


@pytest.mark.study
@pytest.mark.parametrize("samples", [3, 10])
@pytest.mark.parametrize("models", [Models(150), Models(0, 0.2), Models(150, 0.2)], ids=str)
def test_the_intervals_cover_93_percent(samples, models):
    covered, width = equilibrium_coverage(samples, models, leagues=200)
    print(f"\nequilibrium, {samples} samples, {models}: {covered:.1%}, {width:.0%} wide")
    assert covered >= 0.93
