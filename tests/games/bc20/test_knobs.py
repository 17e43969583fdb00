"""Every knob has teeth: a named statistic moves in the stated direction."""

from itertools import pairwise

import pytest

from tests.games.bc20.playing import play, play_alone, team

MAPS = ("skillet", "ladle", "dumplings")
QUIET = {"drone_role": "wall"}
OPEN = {"net_gun_ring": 0, "opening": "lattice"} | QUIET
RICH = {"vaporator_budget": 100}

# A knob, values in the order in which the statistic must rise, the last round, and both teams'
# other knobs.
TEETH = [
    ("opening", ["passive_lattice", "rush"], "dirt_on_rival_hq", 300, {}, QUIET),
    ("opening", ["passive_lattice", "turtle"], "wall_height", 600, {}, QUIET),
    ("opening", ["passive_lattice", "lattice"], "dirt_placed", 1100, QUIET, QUIET),
    ("terraform_start_round", [450, 380, 200], "dirt_placed", 450, {}, QUIET),
    ("lattice_radius", [3, 5], "vaporators", 1200, RICH | QUIET, QUIET),
    ("lattice_radius", [3, 5, 9], "dirt_placed", 1200, RICH | QUIET, QUIET),
    ("landscaper_count_curve", ["lean", "steady", "swarm"], "landscapers_built", 600, {}, QUIET),
    ("miner_count_curve", ["lean", "steady", "swarm"], "soup_mined", 250, {}, QUIET),
    ("vaporator_budget", [0, 6, 20], "net_worth", 1000, {}, QUIET),
    ("drone_role", ["wall", "harass"], "rivals_drowned", 700, {}, QUIET),
    ("drone_role", ["harass", "carry_landscapers"], "units_ferried", 900, {}, QUIET),
    ("net_gun_ring", [0, 1, 4], "net_guns", 600, {}, QUIET),
    ("rush_trigger", [0, 900], "dirt_on_rival_hq", 1300, {}, OPEN),
    ("wall_hq_round", [0, 250], "wall_height", 400, {}, QUIET),
    ("wall_hq_round", [500, 250], "wall_height", 400, {}, QUIET),
]


@pytest.mark.parametrize(
    ("knob", "values", "statistic", "rounds", "own", "rival"),
    TEETH,
    ids=[f"{row[0]}-{row[1][-1]}-raises-{row[2]}" for row in TEETH],
)
@pytest.mark.study
def test_knob_moves_its_statistic(knob, values, statistic, rounds, own, rival):
    def total(value):
        first = team(**own | {knob: value})
        games = [play(first, team(**rival), name, seed, rounds) for seed, name in enumerate(MAPS)]
        return sum(game.stats[0][statistic] for game in games)

    totals = [total(value) for value in values]
    assert all(1.1 * low < high for low, high in pairwise(totals)), totals


@pytest.mark.parametrize("trigger", [150, 400, 900])
def test_the_attack_follows_its_trigger(trigger):
    maps = (*MAPS, "platter", "gumbo")  # an attack gets through on about half of the maps
    rival = team(chassis="v1", **OPEN)  # whose first drone comes too late to stop a miner
    games = [play(team(rush_trigger=trigger), rival, name) for name in maps]
    first = min(game.stats[0]["siege_round"] or 1500 for game in games)
    assert trigger < first < trigger + 350


def test_busters_dive_into_the_nets_that_harassers_avoid():
    def shot(role):
        games = [play(team(drone_role=role), team(**QUIET), name) for name in MAPS]
        return sum(game.stats[1]["drones_shot"] for game in games)

    assert shot("buster") > 3 * shot("harass")


def test_a_drone_wall_saves_units_from_harassers():
    def lost(role):
        games = [play(team(drone_role=role, net_gun_ring=1), team(), name) for name in MAPS]
        return sum(game.stats[1]["rivals_drowned"] for game in games)

    assert lost("wall") < lost("buster")


@pytest.mark.parametrize("budget", [0, 1, 6, 15])
def test_the_vaporator_budget_is_met_and_not_exceeded(budget):
    assert (
        play_alone(team(vaporator_budget=budget), "skillet", 900).stats()[0]["vaporators"] == budget
    )
