"""Rules that need no recorded game."""

from hypothesis import given, strategies

from doctrine.games.bc21.play import Bc21Play
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller, Sighting
from doctrine.games.bc21.rules.digest import digest_world
from doctrine.games.bc21.rules.economy import breakpoints, center_income, starting_conviction
from doctrine.games.bc21.rules.events import Ending
from doctrine.games.bc21.rules.geometry import place_at
from doctrine.kit.sim.grid import EAST
from tests.games.bc21.stage import HOME, RIVAL, Everyone, run, stage


def test_income_steps_on_the_perfect_squares():
    steps = [n for n in range(2, 1501) if center_income(n) > center_income(n - 1)]
    assert steps == [25, 100, 225, 400, 625, 900, 1225]


def test_the_breakpoints_and_a_muckrakers_conviction():
    assert list(breakpoints(203)) == [21, 41, 63, 85, 107, 130, 154, 178, 203]
    assert all(starting_conviction(c.MUCKRAKER, n) == -(-7 * n // 10) for n in range(1, 3000))


def test_a_slanderer_pays_51_times_and_turns_politician_at_300():
    builder = Everyone(lambda rc: rc.round == 1 and rc.do(c.BUILD_SLANDERER, EAST, 130))
    engine = stage()
    assert run(engine, 300, builder).bodies[-1].kind == c.SLANDERER
    assert run(engine, 301, builder).bodies[-1].kind == c.POLITICIAN
    assert engine.world.teams[c.TEAM_A].tally.slanderer_income == 306


def test_a_lost_bid_costs_half_and_points_follow_the_shares():
    engine = stage(round_limit=1)
    world = run(
        engine, 1, Everyone(lambda rc: rc.do(c.BID, 10)), Everyone(lambda rc: rc.do(c.BID, 7))
    )
    assert [body.influence for body in world.bodies] == [141, 147]
    assert (world.winner, world.ending) == (c.TEAM_A, Ending.MORE_VOTES)
    assert Bc21Play(engine, engine.world).points() == [67, 32]


def test_a_speech_converts_a_center_and_the_last_robot_ends_the_game():
    engine = stage((c.TEAM_A, c.POLITICIAN, RIVAL - 1, 200))
    world = run(engine, 9, Everyone(lambda rc: rc.attempt(c.EMPOWER, 1)))
    assert (world.round, world.ending, world.ground[RIVAL].influence) == (1, Ending.ANNIHILATED, 41)
    assert Bc21Play(engine, engine.world).points() == [65, 0]


def test_a_centers_influence_stops_at_the_ceiling():
    engine = stage()
    engine.world.fund(engine.world.bodies[0], c.INFLUENCE_LIMIT)
    assert run(engine, 2).teams[c.TEAM_A].influence == c.INFLUENCE_LIMIT


def test_the_controller_tells_neither_size_nor_origin():
    answers = set()

    def probe(rc):
        assert rc.place == place_at(12_350, 23_461)
        for far in (place_at(12_360, 23_461), place_at(12_300, 23_461), 0, -1, 2**62):
            answers.add((rc.passability(far), rc.detects(far), rc.sense_robot_at(far, Sighting())))

    run(stage(), 1, Everyone(probe))
    assert len(answers) == 1  # a far tile on the map and one off it look alike
    public = {name for name in dir(Controller) if not name.startswith("_")}
    assert not public & {"width", "height", "origin", "tile", "on_map"}


HUGE = strategies.integers(-(2**62), 2**62)
CALLS = strategies.tuples(
    strategies.integers(c.BUILD_POLITICIAN, c.EMPOWER),
    strategies.integers(-1, 10) | HUGE,
    strategies.integers(0, 60) | HUGE,
)


@given(strategies.lists(CALLS, min_size=20, max_size=200))
def test_any_calls_replay_from_the_log_and_keep_the_sums(calls):
    units = [(n % 2, 1 + n % 3, HOME + 126 + n, 40) for n in range(6)]
    engine, follower = stage(*units), stage(*units)
    party = Everyone(lambda rc: calls and rc.do(*calls.pop()))
    while calls and engine.world.ending is None:
        engine.play_round(party, party)
        follower.replay_round(engine.actions.take())
        world = engine.world
        assert digest_world(follower.world) == digest_world(world)
        for side in (c.TEAM_A, c.TEAM_B):
            assert world.teams[side].influence == sum(
                b.influence for b in world.bodies if b.team == side
            )
