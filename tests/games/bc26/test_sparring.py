"""Edition v2 has lost the faults for which tournament bots beat v1."""

from collections import Counter
from functools import cache

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.controller import Survey
from doctrine.kit.sim.grid import STEP, bearing, steps_between
from tests.games.bc26.playing import GAME, WAR
from tests.games.sparring import SparringBot, chassis, rival, rounds_of, under_each_edition

MAPS = GAME.map_names()
SHEET = WAR | {"rat_trap_budget": 200}


class Trapper:
    """A rat that lets a rival come to it, lays a trap in its way, and lifts it once it is hurt."""

    def __init__(self):
        self.survey = Survey()

    def __call__(self, rc):
        if rc.kind != c.RAT or not rc.on_foot or rc.passenger_team != c.NOBODY:
            return False
        rc.sense_bodies(self.survey)
        seen = self.survey.bodies[: self.survey.body_count]
        rivals = [each.tile for each in seen if (each.team, each.kind) == (c.TEAM_A, c.RAT)]
        prey = min(rivals, key=lambda tile: steps_between(tile, rc.tile), default=None)
        if prey is None or steps_between(prey, rc.tile) > 3:
            return False
        if steps_between(prey, rc.tile) == 1:
            return rc.attempt(c.LIFT, prey) or rc.attempt(c.BITE, prey)
        rc.attempt(c.PLACE_RAT_TRAP, rc.tile + STEP[bearing(rc.tile, prey)])
        return True


@cache
def war_with_trappers(edition, name):
    players = [chassis(GAME, edition, **SHEET), SparringBot(Trapper(), rival(GAME, **WAR))]
    figures = Counter()
    for play in rounds_of(GAME, name, players, 600):
        own, other = play.world.teams
        figures["rounds"] += 1
        figures["poor_rounds"] += own.bank < 5 * c.RAT_TRAP_PRICE
    figures["traps_sprung"] = other.tally.rat_traps_laid - other.traps[c.RAT_TRAP]
    figures["rats_lost"], figures["rivals_lost"] = own.tally.rats_lost, other.tally.rats_lost
    figures["cat_damage"] = own.cat_damage
    return figures


def rates(figure, per):
    amounts = under_each_edition(lambda *game: war_with_trappers(*game)[figure], MAPS)
    totals = under_each_edition(lambda *game: war_with_trappers(*game)[per], MAPS)
    return [amount / total for amount, total in zip(amounts, totals, strict=True)]


def test_it_springs_fewer_traps_and_loses_fewer_rats_for_each_trapper_that_it_kills():
    for figure in ("traps_sprung", "rats_lost"):
        old, new = rates(figure, per="rivals_lost")
        assert new < 0.9 * old


def test_it_is_less_often_too_poor_to_trap():
    old, new = rates("poor_rounds", per="rounds")
    assert new < 0.6 * old


def test_it_spares_the_cats_early_in_a_war():
    old, new = rates("cat_damage", per="rounds")
    assert new < 0.8 * old
