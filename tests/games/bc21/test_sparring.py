"""Edition v2 has lost the faults for which tournament bots beat v1."""

from statistics import fmean

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Survey
from doctrine.kit.sim.grid import STEP, distance_squared
from tests.games.bc21.playing import GAME
from tests.games.sparring import (
    EDITIONS,
    SparringBot,
    chassis,
    rival,
    rounds_of,
    under_each_edition,
)

MAPS = GAME.map_names()[:8]


def bodies(world, team, kind):
    return [body for body in world.bodies if (body.team, body.kind) == (team, kind) and body.alive]


def keep_rich(world):
    """A sparring bot has no economy, and must last the game."""
    for center in bodies(world, c.TEAM_B, c.CENTER):
        world.fund(center, 1_000_000 - center.influence)


class LargeMuckrakers:
    """Every 25 rounds, a muckraker of 150 sets out for the nearest slanderer."""

    def __init__(self):
        self.world, self.survey = None, Survey()

    def __call__(self, rc):
        if rc.kind == c.CENTER and rc.round > 120 and rc.round % 25 == 0:
            any(rc.attempt(c.BUILD_MUCKRAKER, direction, 150) for direction in range(8))
        elif rc.kind == c.MUCKRAKER and rc.ready:
            prey = bodies(self.world, c.TEAM_A, c.SLANDERER)
            if prey and not any(rc.attempt(c.EXPOSE, each.id) for each in prey):
                here = self.world.body_with(rc.id).tile
                goal = min((each.tile for each in prey), key=lambda t: distance_squared(t, here))
                ways = sorted(range(8), key=lambda way: distance_squared(here + STEP[way], goal))
                any(rc.attempt(c.MOVE, way) for way in ways[:5])


def test_large_muckrakers_expose_fewer_slanderers():
    def exposed(edition, name):
        trick = LargeMuckrakers()
        for play in rounds_of(GAME, name, [chassis(GAME, edition), SparringBot(trick)], 400):
            trick.world = play.world
            keep_rich(play.world)
        return play.stats()[c.TEAM_B]["exposes"]

    old, new = under_each_edition(exposed, MAPS)
    assert new < 0.7 * old


def test_a_captured_center_is_left_with_enough_to_hold_it():
    def left_in_centers(edition):
        for name in MAPS:
            players, neutral = [chassis(GAME, edition), rival(GAME)], []
            for play in rounds_of(GAME, name, players, 300):
                own = bodies(play.world, c.TEAM_A, c.CENTER)
                yield from (each.influence for each in own if each.tile in neutral)
                neutral = [each.tile for each in bodies(play.world, c.NEUTRAL, c.CENTER)]

    old, new = (fmean(left_in_centers(edition)) for edition in EDITIONS)
    assert new > 1.5 * old


def test_a_rich_party_outbids_a_rival_that_it_cannot_wipe_out():
    def bid(rc):
        rc.attempt(c.BID, 1 + rc.round % 7 * 10)

    def votes(edition, name):
        for play in rounds_of(GAME, name, [chassis(GAME, edition), SparringBot(bid)], 600):
            keep_rich(play.world)
        return play.stats()[c.TEAM_A]["votes"]

    old, new = under_each_edition(votes, MAPS[:4])
    assert new > old
