"""The standard chassis is strong, legal, and knows only what a player would."""

from statistics import fmean

import pytest
from hypothesis import given, settings, strategies

from doctrine.games.bc21.chassis import flags
from doctrine.games.bc21.map_generator import NAMED_MAPS, STYLES
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.economy import slanderer_payment
from doctrine.games.bc21.rules.geometry import place_at
from doctrine.kit.sim.grid import distance_squared
from doctrine.match.logged_play import LoggedPlay
from doctrine.seats.local import local_entry
from tests.games.bc21.playing import GAME, play, team
from tests.helpers import legal_knobs, plan_for
from tests.reference import REFERENCE, needs_reference, reference_files

FINALISTS_INFLUENCE = {"maptestsmall": 5498.5, "HappyBoba": 2779.5}


def maps(count):
    styles = list(STYLES)
    return [*NAMED_MAPS, *(f"{styles[n % 5]}-{100 + n}" for n in range(count))][:count]


def table_after(rounds, name, **knobs):
    logged = LoggedPlay(plan_for(GAME, maps=[name]), 0)
    players = logged.players([team(**knobs)] * 2)
    while logged.play.round < rounds and not logged.is_over():
        logged.step(players)
    return logged, players


@needs_reference("bc21", "maps/*.map21")
@pytest.mark.parametrize("name", FINALISTS_INFLUENCE)
def test_it_has_four_fifths_of_a_finalists_influence(name):
    path = REFERENCE / "bc21" / "maps" / f"{name}.map21"
    influence = []
    for seed in range(1, 6):
        logged = LoggedPlay(plan_for(GAME, seed, [path]), 0)
        players = logged.players([team()] * 2)
        for _ in range(200):
            logged.step(players)
        influence += [stats["influence"] for stats in logged.play.stats()]
    print(f"{name}: {fmean(influence):,.0f} at round 200, against {FINALISTS_INFLUENCE[name]:,.0f}")
    assert fmean(influence) >= 0.8 * FINALISTS_INFLUENCE[name]


@pytest.mark.parametrize("path", reference_files("bc21", "maps/*.map21"))
def test_on_an_official_map_it_makes_no_fault_and_takes_a_neutral_center_if_there_is_one(path):
    game = play(team(), team(), path, rounds=700)
    has_neutrals = any(center.team == "neutral" for center in GAME.read_map(path).centers)
    assert game.faults == 0
    assert any(stats["neutral_centers_taken"] for stats in game.stats) == has_neutrals


@pytest.mark.parametrize("count", [30, pytest.param(300, marks=pytest.mark.study)])
def test_it_beats_the_scaffold(count):
    scaffold = local_entry(GAME, "scaffold")
    games = [play(team(), scaffold, name, seed) for seed, name in enumerate(maps(count))]
    wins = sum(game.winner == 0 for game in games)
    print(f"standard won {wins} of {count}")
    assert wins >= 0.98 * count
    assert sum(game.faults for game in games) == 0


@settings(max_examples=25)
@given(legal_knobs(GAME), legal_knobs(GAME), strategies.sampled_from(maps(30)))
def test_no_sheets_cause_a_fault_or_leave_it_inert(knobs, rival, name):
    game = play(team(**knobs), team(**rival), name, rounds=600)
    assert game.faults == 0
    assert all(stats["slanderer_income"] > 0 for stats in game.stats)


def test_slanderers_are_built_at_their_breakpoints():
    logged, _ = table_after(200, "primary")
    sizes = {body.influence for body in logged.play.world.bodies if body.kind == c.SLANDERER}
    assert len(sizes) > 5
    assert all(slanderer_payment(size - 1) < slanderer_payment(size) for size in sizes)


@pytest.mark.parametrize("converts", [False, True])
def test_a_party_with_every_center_mops_up_even_politicians_of_no_conviction(converts):
    fussy = team(convert_over_kill=converts, empower_threshold=120, flank_policy="flank_wide")
    games = [play(fussy, local_entry(GAME, "turtle"), name) for name in maps(8)]
    routs = [game for game in games if game.stats[1]["centers"] == 0]
    assert len(routs) > 2
    assert {game.end_reason for game in routs} == {"annihilated"}


def test_bidding_stops_at_a_majority():
    game = play(team(bid_policy="fixed"), team(bid_policy="never"), "recount", rounds=200)
    assert game.stats[0]["votes"] == 101
    assert game.stats[0]["bid_spending"] <= 3 * 101


@given(
    strategies.integers(1000, 60_000),
    strategies.integers(1000, 60_000),
    strategies.integers(-95, 95),
    strategies.integers(-63, 63),
    strategies.integers(0, 800_000),
)
def test_a_flag_carries_any_place_on_any_map_and_never_understates_a_size(x, y, dx, dy, size):
    flag = flags.about_place(flags.ERRAND, place_at(x + dx, y + dy), size)
    assert 0 <= flag <= c.FLAG_LIMIT
    assert flags.place_in(flag, place_at(x, y)) == place_at(x + dx, y + dy)
    assert size <= flags.size_in(flag) <= 1.21 * size + 25


def test_ground_and_centers_that_nobody_sees_do_not_change_a_decision():
    (plain, first), (altered, second) = (table_after(25, "heartland") for _ in range(2))
    world = altered.play.world
    watchers = [body.tile for body in world.bodies if body.team != c.NEUTRAL]
    tiles = altered.plan.maps[0].layout.passability
    unseen = {tile for tile in tiles if all(distance_squared(tile, each) > 64 for each in watchers)}
    hidden = [body for body in world.bodies if body.tile in unseen]
    assert hidden
    for tile in unseen:
        world.passability[tile] = 0.1
    for center in hidden:
        world.remove(center)
    assert plain.step(first) == altered.step(second)
