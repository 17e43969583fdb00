"""The corners of the rules that no recorded game reaches."""

from random import Random

import pytest
from hypothesis import given, settings, strategies

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.digest import digest_world
from doctrine.games.bc26.rules.events import Ending
from doctrine.games.bc26.rules.scoring import points
from doctrine.kit.battlecode.rules.world import Incident
from doctrine.kit.sim.grid import EAST, NORTH, STEP, tile_at
from tests.games.bc26.stage import Stage

A, B = c.TEAM_A, c.TEAM_B


def result(stage):
    return stage.world.winner, stage.world.ending


def last_round(stage):
    stage.world.round = c.ROUND_LIMIT - 1
    stage.play()
    return result(stage)


def test_the_game_goes_on_until_round_2000():
    stage = Stage()
    stage.world.round = c.ROUND_LIMIT - 2
    stage.play()
    assert stage.world.ending is None


def test_a_points_tie_goes_to_the_bank_and_then_to_the_head_count():
    stage = Stage()
    stage.b.bank += 1
    stage.rat(A, 10, 10)
    assert last_round(stage) == (B, Ending.MORE_CHEESE)
    stage = Stage()
    stage.rat(A, 10, 10)
    assert last_round(stage) == (A, Ending.MORE_RATS)


def test_the_last_tiebreak_is_a_fair_seeded_draw():
    draws = [last_round(Stage(seed=seed)) for seed in range(200)]
    assert draws[:20] == [last_round(Stage(seed=seed)) for seed in range(20)]
    assert {ending for _, ending in draws} == {Ending.COIN_FLIP}
    assert 75 <= sum(winner for winner, _ in draws) <= 125


def test_float32_rounding_can_pick_the_winner():
    # In exact arithmetic both have 50 points. As float32, 0.7 and 0.3 round down and up.
    stage = Stage()
    stage.a.cat_damage, stage.b.cat_damage = 700, 300
    stage.b.cheese_delivered = 10
    stage.a.bank += 100
    assert last_round(stage) == (B, Ending.MORE_POINTS)
    assert [points(stage.world, team) for team in (A, B)] == [49, 50]


def test_the_weights_change_with_a_backstab():
    stage = Stage()
    stage.a.cat_damage = 1
    assert [points(stage.world, team) for team in (A, B)] == [50 + 15, 15]
    stage.world.backstab(B, 0, "")
    assert [points(stage.world, team) for team in (A, B)] == [30 + 25, 25]


def test_points_decide_when_both_last_kings_die_in_one_round():
    stage = Stage()
    stage.a.cheese_delivered = 5
    stage.play({stage.king_a: [(c.DISINTEGRATE,)], stage.king_b: [(c.DISINTEGRATE,)]})
    assert result(stage) == (A, Ending.MORE_POINTS)


def test_the_last_cat_dying_after_a_last_king_reopens_the_result():
    stage = Stage(cat=True)
    cat = stage.world.bodies[2]
    cat.health, cat.prowl.sleep = 10, 5
    rat = stage.rat(A, 1, 26)
    stage.play({stage.king_a: [(c.DISINTEGRATE,)], rat: [(c.BITE, tile_at(2, 26))]})
    assert result(stage) == (A, Ending.MORE_POINTS)  # 50 for the cat against 30 for the king


def test_the_ladder_judges_the_instant_of_the_last_cats_death():
    stage = Stage(cat=True)
    cat = stage.world.bodies[2]
    cat.health, cat.prowl.sleep = 10, 5
    stage.b.cat_damage = 9
    hunter, carrier = stage.rat(A, 1, 26), stage.rat(B, 25, 27)
    carrier.cheese = 20
    delivery = (c.TRANSFER_CHEESE, tile_at(26, 27), 20)
    assert all(stage.play({hunter: [(c.BITE, tile_at(2, 26))], carrier: [delivery]}))
    assert result(stage) == (A, Ending.MORE_POINTS)
    assert points(stage.world, A) > points(stage.world, B)


def test_starting_cheese_can_be_picked_up():
    stage = Stage(cheese={tile_at(11, 10): 35})
    rat = stage.rat(A, 10, 10)
    stage.play({rat: [(c.PICK_UP_CHEESE, tile_at(11, 10), 30)]})
    assert (rat.cheese, stage.world.cheese_on(tile_at(11, 10))) == (30, 5)


def test_resigning_while_carrying_frees_the_rival():
    stage = Stage()
    carrier, victim = stage.rat(A, 10, 10), stage.rat(B, 11, 10)
    assert stage.play({carrier: [(c.LIFT, victim.tile)]}) == [True]
    stage.play({stage.king_a: [(c.RESIGN,)]})
    assert result(stage) == (B, Ending.RESIGNATION)
    assert list(stage.world.bodies) == [stage.king_b, victim]
    assert victim.on_foot()
    assert stage.world.ground[tile_at(10, 10)] is victim


def test_a_passenger_put_down_in_dirt_stays_there_and_can_walk_out():
    stage = Stage()
    carrier, passenger = stage.rat(A, 10, 10), stage.rat(A, 11, 10)
    stage.play({carrier: [(c.LIFT, passenger.tile)]})
    stage.world.set_dirt(carrier.tile, True)
    assert all(stage.play({carrier: [(c.DISINTEGRATE,)]}))
    assert stage.world.ground[tile_at(10, 10)] is passenger
    assert stage.play({passenger: [(c.MOVE, NORTH)]}) == [True]


@pytest.mark.parametrize(
    ("round_", "kings", "accepted"),
    [(1200, 4, True), (1200, 5, False), (1201, 1, True), (1201, 2, False)],
)
def test_the_limit_on_kings_tightens_after_round_1200(round_, kings, accepted):
    stage = Stage()
    stage.world.round, stage.a.king_counter = round_ - 1, kings
    assert stage.play({stage.block(A, 10, 10): [(c.BECOME_KING,)]}) == [accepted]


@pytest.mark.parametrize(
    ("team", "round_", "accepted"), [(A, 150, True), (A, 151, False), (B, 51, False)]
)
def test_only_the_betrayed_lay_cat_traps_and_only_for_100_rounds(team, round_, accepted):
    stage = Stage()
    stage.world.round = 50
    stage.world.backstab(B, 0, "")
    stage.world.round = round_ - 1
    rat = stage.rat(team, 10, 10)
    assert stage.play({rat: [(c.PLACE_CAT_TRAP, tile_at(11, 10))]}) == [accepted]


def test_a_king_dying_in_its_own_crowning_loses_the_game_for_a_clan_with_a_king():
    stage = Stage()
    heir = stage.block(A, 10, 10, health=5)
    stage.world.add_trap(tile_at(12, 10), B, c.RAT_TRAP)
    stage.play({heir: [(c.BECOME_KING,)]})
    assert (heir.alive, stage.king_a.alive, stage.a.king_counter) == (False, True, 1)
    assert result(stage) == (B, Ending.KINGS_DEAD)


def test_a_load_slows_a_rat_in_floating_point():
    stage = Stage()
    rat = stage.rat(A, 10, 10)
    rat.cheese = 16 + c.DIG_PRICE
    stage.world.set_dirt(tile_at(11, 10), True)
    stage.play({rat: [(c.REMOVE_DIRT, tile_at(11, 10))]})
    assert rat.action_cooldown == 28


def test_a_refused_call_is_a_fault_that_the_log_keeps():
    stage, follower = Stage(), Stage()
    assert stage.play({stage.king_a: [(c.BITE, tile_at(-40, 900)), (c.MOVE, 77)]}) == [False] * 2
    follower.engine.replay_round(stage.engine.actions.take())
    assert stage.world.faults[c.TEAM_A] == follower.world.faults[c.TEAM_A] == 2
    assert [moment.what for moment in follower.world.moments] == [Incident.FAULT] * 2


@pytest.mark.parametrize(
    "change",
    [
        lambda s: setattr(s.king_a, "health", 1),
        lambda s: setattr(s.king_a, "facing", NORTH),
        lambda s: setattr(s.king_a, "turn_cooldown", 3),
        lambda s: setattr(s.b, "dirt", 1),
        lambda s: s.b.shared.__setitem__(63, 1),
        lambda s: s.world.clear_ground(s.king_b.tile),
        lambda s: s.world.add_cheese(tile_at(9, 9), 1),
        lambda s: s.world.set_dirt(tile_at(9, 9), True),
        lambda s: s.world.add_trap(tile_at(9, 9), B, c.CAT_TRAP),
        lambda s: setattr(s.world.bodies[2].prowl, "stuck", 1),
        lambda s: s.world.cat_random.bits(1),
    ],
)
def test_the_hash_covers_the_state(change):
    stage = Stage(cat=True)
    before = digest_world(stage.world)
    change(stage)
    assert digest_world(stage.world) != before


def test_the_hash_of_the_tiles_owes_nothing_to_their_history():
    stage = Stage()
    before = digest_world(stage.world)
    stage.world.add_cheese(tile_at(9, 9), 20)
    stage.world.set_dirt(tile_at(9, 9), True)
    stage.world.add_cheese(tile_at(9, 9), -20)
    stage.world.set_dirt(tile_at(9, 9), False)
    assert digest_world(stage.world) == before


@settings(max_examples=30)
@given(strategies.integers().map(Random))
def test_random_calls_replay_from_the_log_and_keep_the_books(random):
    stage, follower = Stage(cat=True), Stage(cat=True)
    for each in (stage, follower):
        for n in range(16):
            each.rat(n % 2, 4 + n % 4, 22 + n // 4, facing=(EAST + n) % 8)

    def any_call(body):
        call = random.randint(c.MOVE, c.WRITE_SHARED)
        aimed = c.BITE <= call <= c.LIFT
        target = body.tile + STEP[random.randrange(9)] if aimed else random.randrange(-1, 10)
        return call, target, random.randrange(-1, 30)

    for _ in range(40):
        stage.play({body: [any_call(body) for _ in range(12)] for body in stage.world.bodies})
        follower.engine.replay_round(stage.engine.actions.take())
        assert digest_world(follower.world) == digest_world(stage.world)
        assert min(stage.a.bank, stage.b.bank, stage.a.dirt, stage.b.dirt) >= 0
        assert all(body.health > 0 and body.cheese >= 0 for body in stage.world.bodies)
