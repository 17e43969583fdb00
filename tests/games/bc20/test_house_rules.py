import pytest

from doctrine.games.bc20.knobs import Bc20Options
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.house_rules import HouseRules
from doctrine.games.bc20.rules.water import flood_round
from doctrine.kit.sim.grid import EAST, NORTH, WEST, tile_at
from tests.games.bc20.playing import GAME, play, team
from tests.games.bc20.stage import HOME, RIVAL, run, stage
from tests.games.house_rules import corner, ranges

BESIDE_HOME = HOME + 2


def test_the_options_and_the_rules_have_the_same_defaults():
    assert all(getattr(HouseRules(), name) == getattr(Bc20Options(), name) for name in ranges(GAME))


@pytest.mark.parametrize("speed", [50, 73, 100, 140])
def test_the_water_comes_at_the_speed_in_force_and_in_the_round_that_the_rules_tell(speed):
    engine, shore = stage(ground=1, flood_speed=speed), tile_at(5, 1)
    due = engine.world.house_rules.flood_round(1)
    assert 0 <= due - flood_round(1) * 100 / speed < 1
    assert not run(engine, due - 1).is_flooded(shore)
    assert run(engine, due).is_flooded(shore)


def test_a_vaporator_makes_the_yield_in_force():
    world = run(stage((10, c.TEAM_A, c.VAPORATOR, BESIDE_HOME), vaporator_yield=5), 10)
    assert world.teams[c.TEAM_A].soup - world.teams[c.TEAM_B].soup == 50


def test_a_miner_digs_at_the_rate_in_force():
    engine = stage((10, c.TEAM_A, c.MINER, BESIDE_HOME), mining_rate=23)
    engine.world.set_soup(BESIDE_HOME + 1, 500)
    assert run(engine, 2, {10: lambda rc: rc.do(c.MINE, EAST)}).by_id[10].soup == 46


@pytest.mark.parametrize(
    ("rule", "builder", "kind"),
    [
        ("landscaper_cost", c.SCHOOL, c.LANDSCAPER),
        ("drone_cost", c.CENTER, c.DRONE),
        ("net_gun_cost", c.MINER, c.NET_GUN),
    ],
)
@pytest.mark.parametrize(("price", "built"), [(60, 1), (400, 0)])
def test_a_robot_has_the_price_in_force(rule, builder, kind, price, built):
    engine = stage((10, c.TEAM_A, builder, BESIDE_HOME), **{rule: price})
    own, rival, _ = run(engine, 1, {10: lambda rc: rc.attempt(c.BUILD, NORTH, kind)}).teams
    assert (own.alive[kind], rival.soup - own.soup) == (built, built * price)


@pytest.mark.parametrize("limit", [10, 80])
def test_an_hq_is_buried_by_the_dirt_in_force(limit):
    def bury(rc):
        return rc.attempt(c.DEPOSIT_DIRT, EAST) or rc.attempt(c.DIG, WEST)

    engine = stage((10, c.TEAM_A, c.LANDSCAPER, RIVAL - 1), hq_dirt_limit=limit)
    world = run(engine, 200, {10: bury})
    assert (world.winner, world.teams[c.TEAM_A].tally.dirt_on_rival_hq) == (c.TEAM_A, limit)


@pytest.mark.parametrize("edition", GAME.editions())
@pytest.mark.parametrize("seed", range(11))
def test_the_chassis_plays_on_at_the_corners_of_the_ranges(edition, seed):
    attacker = team(chassis=edition, drone_role="buster", rush_trigger=300)
    name = GAME.map_names()[seed]
    game = play(attacker, team(chassis=edition), name, seed, 700, **corner(GAME, seed))
    assert game.faults == 0
    assert all(stats["soup_mined"] > 300 for stats in game.stats)


def test_the_chassis_keeps_ahead_of_the_fastest_flood():
    games = [play(team(), team(), name, flood_speed=140) for name in GAME.map_names()]
    high_water = HouseRules(flood_speed=140).round_like(c.ROUND_LIMIT)
    assert sum(game.rounds > high_water for game in games) >= 0.8 * len(games)


def test_a_game_goes_past_round_1500_until_the_water_takes_an_hq():
    game = play(team(), team(), "saucer", rounds=c.OFFICIAL_ROUND_LIMIT - 1)
    assert c.ROUND_LIMIT + 200 < game.rounds < c.OFFICIAL_ROUND_LIMIT - 1
    assert game.faults == 0
    assert not all(stats["hq_alive"] for stats in game.stats)
