"""Every knob has teeth: a named statistic moves in the stated direction."""

from itertools import pairwise

import pytest

from tests.games.bc26.playing import WAR, play, team

MAPS = ("meadow", "sewers", "creamery", "molehill")
PEACE = {"cat_engagement": "avoid"}
HUNT = {"cat_engagement": "hunt"}

# A knob, values in the order in which the statistic must rise, and both clans' other knobs.
TEETH = [
    ("backstab_policy", ["never", "retaliate_only"], "rival_bites", {}, WAR),
    (
        "backstab_policy",
        ["retaliate_only", "when_ahead"],
        "rival_bites",
        {},
        {"spawn_curve": "lean"},
    ),
    (
        "backstab_policy",
        ["on_first_contact", "at_round_N"],
        "backstab_round",
        {"backstab_round": 300},
        PEACE,
    ),
    (
        "backstab_round",
        [100, 250, 400],
        "backstab_round",
        {"backstab_policy": "at_round_N"} | PEACE,
        PEACE,
    ),
    ("cat_engagement", ["avoid", "opportunistic", "hunt"], "cat_damage", {}, PEACE),
    ("cat_engagement", ["hunt", "feed"], "rats_fed_to_cats", {}, PEACE),
    ("cat_trap_budget", [0, 20, 200], "cat_traps_laid", HUNT, PEACE),
    ("rat_trap_budget", [0, 20, 200], "rat_traps_laid", WAR, WAR),
    ("spawn_curve", ["lean", "steady", "swarm"], "rats_built", PEACE, PEACE),
    ("cheese_ferry_ratio", [0.0, 0.3, 1.0], "cheese_delivered", PEACE, PEACE),
    ("king_count_target", [1, 2, 5], "kings_crowned", PEACE, PEACE),
    ("dirt_wall_policy", ["none", "king_shell"], "dirt_placed", WAR, WAR),
    ("dirt_wall_policy", ["none", "choke"], "dirt_placed", WAR, WAR),
    ("throw_rats_to_feed_cats", [False, True], "rats_fed_to_cats", WAR, WAR),
]


@pytest.mark.parametrize(
    ("knob", "values", "statistic", "own", "rival"),
    TEETH,
    ids=[f"{row[0]}-{row[1][-1]}-raises-{row[2]}" for row in TEETH],
)
@pytest.mark.study
def test_knob_moves_its_statistic(knob, values, statistic, own, rival):
    def total(value):
        first = team(**own, **{knob: value})
        games = [play(first, team(**rival), name, seed, 600) for seed, name in enumerate(MAPS)]
        return sum(game.stats[0][statistic] for game in games)

    totals = [total(value) for value in values]
    assert all(1.1 * low < high for low, high in pairwise(totals)), totals


@pytest.mark.parametrize("budget", [0, 1, 7, 30])
@pytest.mark.parametrize("name", ["barnyard", "creamery"])
def test_trap_budgets_are_never_exceeded(name, budget):
    spender = team(
        backstab_policy="at_round_N",
        backstab_round=150,
        cat_engagement="hunt",
        cat_trap_budget=budget,
        rat_trap_budget=budget,
    )
    for stats in play(spender, spender, name, rounds=800).stats:
        assert stats["cat_traps_laid"] <= budget
        assert stats["rat_traps_laid"] <= budget


@pytest.mark.parametrize("target", [1, 2, 3])
def test_no_more_kings_than_wanted(target):
    stats = play(team(king_count_target=target, **PEACE), team(**PEACE), "creamery", 1, 900).stats
    assert stats[0]["kings"] == target
