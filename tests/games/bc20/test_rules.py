"""Rules that need no recorded game: arithmetic, the water's timetable, scoring and the log."""

import struct

import pytest
from hypothesis import example, given, strategies

from doctrine.games.bc20.play import Bc20Play
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.digest import digest_world
from doctrine.games.bc20.rules.events import Ending
from doctrine.games.bc20.rules.water import exact_level, flood_round, level_after
from doctrine.kit.sim.floats import float32, int32
from doctrine.kit.sim.grid import EAST, NORTH, WEST, tile_at
from doctrine.kit.sim.random import Random
from tests.games.bc20.stage import HOME, RIVAL, Script, run, stage


def rounded(number):
    return struct.unpack("f", struct.pack("f", number))[0]


@given(strategies.floats(1e-30, 1e30))
@example(0.0)
def test_float32_rounds_as_the_hardware_does(number):
    assert (float32(number), float32(-number)) == (rounded(number), rounded(-number))


def test_float32_rounds_ties_to_even():
    random = Random(1)
    ties = [(2**24 + 2 * random.below(2**23) + 1) * 2.0**power for power in range(-60, 9)] * 30
    ties += [float(2**25 - 1), float(2**24 + 1), float(2**24 + 3)]
    assert list(map(float32, ties)) == list(map(rounded, ties))


@given(strategies.integers(-(2**60), 2**60))
def test_int32_wraps(number):
    assert int32(number) == struct.unpack("i", struct.pack("I", number % 2**32))[0]


def test_no_water_level_depends_on_the_last_bits_of_exp_and_sin():
    for round_ in range(1, c.OFFICIAL_ROUND_LIMIT + 1):
        exact = exact_level(round_)
        slack = 1e-13 * (exact + 1)  # some 500 units in the last place of a double
        assert rounded(exact - slack) == level_after(round_) == rounded(exact + slack)


def test_the_timetable():
    assert [flood_round(n) for n in range(8)] == [1, 256, 464, 677, 931, 1210, 1413, 1546]


def test_water_advances_a_tile_a_round_and_both_hqs_drown_together():
    engine = stage(ground=1)
    world = run(engine, 1499)
    assert (world.round, world.ending) == (256 + 15, Ending.COIN_FLIP)
    assert Bc20Play(engine, engine.world).points() == [7, 7]


def test_a_walled_hollow_stays_dry():
    engine = stage(ground=1)
    for offset in (1, -1, 127, 128, 129, -127, -128, -129):
        engine.world.raise_tile(HOME + offset, 1)
    world = run(engine, 1499)
    assert (world.round, world.winner, world.ending) == (271, c.TEAM_A, Ending.HQ_DESTROYED)
    assert Bc20Play(engine, engine.world).points() == [92, 7]


def test_the_last_round_is_the_one_before_the_limit_and_robots_decide():
    engine = stage((100, c.TEAM_B, c.MINER, tile_at(3, 20)), round_limit=10)
    world = run(engine, 99)
    assert (world.round, world.winner, world.ending) == (9, c.TEAM_B, Ending.MORE_ROBOTS)
    worth = rounded(279 / (279 + 209))
    assert Bc20Play(engine, engine.world).points()[1] == int(
        60 * 0.5 + 25 * rounded(2 / 3) + 15 * worth
    )


def test_fifty_dirt_buries_an_hq_and_raises_its_tile():
    def bury(rc):
        rc.attempt(c.DEPOSIT_DIRT, EAST) or rc.attempt(c.DIG, WEST)

    world = run(stage((100, c.TEAM_A, c.LANDSCAPER, RIVAL - 1)), 999, {100: bury})
    assert (world.round, world.winner, world.elevation(RIVAL)) == (100, c.TEAM_A, 53)


def test_a_drone_drowns_a_miner():
    def drown(rc):
        rc.attempt(c.PICK_UP, 101) or rc.attempt(c.DROP, 4)

    robots = (100, c.TEAM_A, c.DRONE, tile_at(3, 1)), (101, c.TEAM_B, c.MINER, tile_at(4, 1))
    world = run(stage(*robots), 5, {100: drown})
    assert (world.teams[c.TEAM_B].alive[c.MINER], world.teams[0].tally.rivals_drowned) == (0, 1)


def test_an_illegal_call_is_a_fault_and_changes_nothing():
    def blunder(rc):
        assert not rc.do(c.MOVE, NORTH)
        assert not rc.submit([1, 2, 3], 1)
        assert not rc.submit([2**31] * 7, 1)

    world = run(stage(), 2, {0: blunder})
    assert world.faults[c.TEAM_A] == 6
    assert digest_world(world) == digest_world(run(stage(), 2))


CALLS = strategies.tuples(
    strategies.integers(c.MOVE, c.SHOOT),
    strategies.integers(-1, 9)
    | strategies.integers(100, 104)
    | strategies.integers(-(2**62), 2**62),
    strategies.integers(-3, 9) | strategies.integers(-(2**62), 2**62),
)


@given(strategies.lists(CALLS, min_size=20, max_size=200))
def test_any_calls_replay_from_the_log(calls):
    kinds = (c.MINER, c.LANDSCAPER, c.DRONE, c.SCHOOL, c.NET_GUN)
    robots = [(100 + n, n % 2, kind, HOME + 126 + n) for n, kind in enumerate(kinds)]
    engine, follower = stage(*robots), stage(*robots)

    def call(rc):
        if calls:
            rc.do(*calls[-1])
            rc.submit([calls[-1][2]] * 7, calls.pop()[1])

    player = Script(dict.fromkeys([0, *range(100, 105)], call))
    while calls and engine.world.ending is None:
        engine.play_round(player, player)
        follower.replay_round(engine.actions.take())
        assert digest_world(follower.world) == digest_world(engine.world)
        assert follower.world.moments == engine.world.moments


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.raise_tile(HOME + 1, 1),
        lambda world: world.set_soup(HOME + 1, 1),
        lambda world: world.flood(HOME + 1),
        lambda world: setattr(world.robots[0], "cooldown", 0.5),
        lambda world: setattr(world.robots[0], "dirt", 1),
        lambda world: setattr(world.air, "global_pollution", 1),
        lambda world: world.chain.submit(world.soup[:7], 1, 0),
    ],
)
def test_the_hash_covers(change):
    world = stage().world
    before = digest_world(world)
    change(world)
    assert digest_world(world) != before
