import pytest

from doctrine.games.bc26.knobs import Bc26Options
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules import scoring
from doctrine.games.bc26.rules.harm import spring_traps
from doctrine.games.bc26.rules.house_rules import HouseRules
from doctrine.kit.sim.grid import tile_at
from doctrine.match.logged_play import LoggedPlay
from tests.games.bc26.playing import GAME, WAR, play, team
from tests.games.bc26.stage import Stage
from tests.games.house_rules import corner, ranges
from tests.helpers import plan_for


def test_the_options_and_the_rules_have_the_same_defaults():
    assert all(getattr(HouseRules(), name) == getattr(Bc26Options(), name) for name in ranges(GAME))


def test_a_cat_has_the_health_and_takes_the_trap_damage_in_force():
    stage = Stage(cat=True, cat_health=700, cat_trap_damage=30)
    cat = stage.world.bodies[2]
    stage.world.add_trap(cat.tile - 1, c.TEAM_A, c.CAT_TRAP)
    spring_traps(stage.world, cat, cat.tile)
    assert (cat.health, stage.a.cat_damage) == (670, 30)


def test_prices_and_upkeep_are_those_in_force():
    stage = Stage(rat_trap_price=70, rat_price_step=7, king_upkeep=5)
    stage.play({stage.king_a: [(c.BUILD_RAT, tile_at(4, 2))]})
    stage.play({stage.king_a: [(c.PLACE_RAT_TRAP, tile_at(4, 3))]})
    assert stage.a.bank == c.STARTING_BANK - 7 - 70 - 2 * 5


def test_a_bank_short_of_the_prices_in_force_buys_nothing_and_starves_the_king():
    stage = Stage(rat_trap_price=70, king_upkeep=6)
    stage.a.bank, stage.b.bank = 69, 5
    assert stage.play({stage.king_a: [(c.PLACE_RAT_TRAP, tile_at(4, 3))]}) == [False]
    assert stage.king_b.health == c.KING_HEALTH - c.STARVATION_DAMAGE


def test_mines_drop_the_yield_in_force():
    def dropped(**options):
        logged = LoggedPlay(plan_for(GAME, 1, ["meadow"], **options), 0)
        world, idle = logged.play.world, Stage()
        for _ in range(30):
            logged.step([idle, idle])
        return sum(world.cheese_on(tile) for tile in range(len(world.tiles)))

    assert dropped(mine_yield=60) == 3 * dropped() > 0


@pytest.mark.parametrize(
    ("cheese", "truce", "war"),
    [
        (0, (62, 38, 0), (38, 62, 0)),
        (20, (50, 30, 20), (30, 50, 20)),
        (60, (25, 15, 60), (15, 25, 60)),
    ],
)
def test_cat_damage_and_kings_share_the_points_that_cheese_leaves(cheese, truce, war):
    world = Stage(cheese_weight=cheese).world
    assert scoring.weights(world) == truce
    world.backstab(c.TEAM_A, tile_at(5, 5), "a bite")
    assert scoring.weights(world) == war


@pytest.mark.parametrize("edition", GAME.editions())
@pytest.mark.parametrize("seed", range(12))
def test_the_chassis_plays_on_at_the_corners_of_the_ranges(edition, seed):
    hunters = team(chassis=edition, cat_engagement="hunt", **WAR if seed % 3 else {})
    name = GAME.map_names()[seed]
    game = play(hunters, team(chassis=edition), name, seed, 400, **corner(GAME, seed))
    assert game.faults == 0
    assert all(stats["rats_built"] >= 8 and stats["cheese_delivered"] > 0 for stats in game.stats)
