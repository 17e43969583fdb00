import math

import pytest

from doctrine.games import load_map
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.economy import slanderer_payment
from doctrine.kit.sim.grid import EAST
from tests.games.bc21.playing import GAME, play, team
from tests.games.bc21.stage import HOME, RIVAL, Everyone, run, stage
from tests.games.house_rules import corner
from tests.games.sparring import chassis, rounds_of


def test_a_slanderer_pays_and_ages_as_the_rules_in_force_say():
    builder = Everyone(lambda rc: rc.round == 1 and rc.do(c.BUILD_SLANDERER, EAST, 130))
    engine = stage(slanderer_pay_percent=150, camouflage_age=60)
    assert run(engine, 60, builder).bodies[-1].kind == c.SLANDERER
    assert run(engine, 61, builder).bodies[-1].kind == c.POLITICIAN
    assert engine.world.teams[c.TEAM_A].tally.slanderer_income == 51 * 9


def test_a_center_earns_the_income_in_force():
    earned = run(stage(center_income_percent=1000), 30).ground[HOME].influence - 150
    assert earned == sum(int(2 * math.sqrt(round_)) + 1 for round_ in range(1, 31))


def test_an_exposure_gives_the_buff_in_force():
    units = (c.TEAM_A, c.MUCKRAKER, HOME + 2, 1), (c.TEAM_B, c.SLANDERER, HOME + 3, 100)
    engine = stage(*units, exposure_buff_percent=500)
    prey = engine.world.ground[HOME + 3].id
    world = run(engine, 2, Everyone(lambda rc: rc.attempt(c.EXPOSE, prey)))
    assert world.teams[c.TEAM_A].buff_factor() == pytest.approx(1.5)


def test_a_muckraker_has_the_conviction_in_force():
    engine = stage((c.TEAM_A, c.MUCKRAKER, HOME + 2, 40), muckraker_conviction_percent=250)
    assert engine.world.ground[HOME + 2].conviction == 100


def test_only_neutral_centers_start_with_the_share_in_force():
    def influence(**rules):
        world = GAME.start(load_map(GAME, "caucus"), 1, 2, GAME.options(**rules)).world
        return [(body.team == c.NEUTRAL, body.influence) for body in world.bodies]

    tripled = [(is_neutral, 3 * n if is_neutral else n) for is_neutral, n in influence()]
    assert influence(neutral_influence_percent=300) == tripled != influence()


def test_a_speech_loses_the_tax_in_force():
    engine = stage((c.TEAM_A, c.POLITICIAN, RIVAL - 1, 100), speech_tax=45)
    world = run(engine, 1, Everyone(lambda rc: rc.attempt(c.EMPOWER, 1)))
    assert world.ground[HOME].influence - world.ground[RIVAL].influence == 55


@pytest.mark.parametrize("pay", [60, 150])
def test_the_chassis_builds_slanderers_at_the_breakpoints_in_force(pay):
    players = [chassis(GAME, "v2", rules={"slanderer_pay_percent": pay}) for _ in range(2)]
    *_, last = rounds_of(GAME, "primary", players, 200, slanderer_pay_percent=pay)
    rules = last.world.house_rules
    sizes = {body.influence for body in last.world.bodies if body.kind == c.SLANDERER}
    assert len(sizes) > 3
    assert all(slanderer_payment(n - 1, rules) < slanderer_payment(n, rules) for n in sizes)


@pytest.mark.parametrize("edition", GAME.editions())
@pytest.mark.parametrize("seed", range(10))
def test_the_chassis_plays_on_at_the_corners_of_the_ranges(edition, seed):
    seats = team(chassis=edition, opening="muck_spam"), team(chassis=edition)
    game = play(*seats, GAME.map_names()[seed], seed, 400, **corner(GAME, seed))
    assert game.faults == 0
    assert all(stats["slanderer_income"] > 0 and stats["politicians_built"] for stats in game.stats)
