from statistics import fmean

import pytest
from hypothesis import given, settings, strategies

from doctrine.games.bc26.map_generator import STYLES
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.game import SCAFFOLD
from doctrine.kit.sim.grid import NEIGHBOURS, steps_between, tile_at
from doctrine.match.logged_play import LoggedPlay
from tests.games.bc26.playing import GAME, WAR, play, team
from tests.helpers import legal_knobs, plan_for
from tests.reference import REFERENCE, needs_reference, reference_files

# Mean cheese that a finalist's bot delivered against itself by round 500.
FINALIST = {"DefaultMedium": 2774, "arrows": 1920, "cheesefarm": 4520}
HARMS = ("rival_bites", "rival_lifts", "rival_collisions", "rat_traps_laid", "backstab_round")
any_seed = strategies.integers(0, 10**6)
any_map = strategies.sampled_from(GAME.map_names())


@needs_reference("bc26", "maps/*.map26")
@pytest.mark.parametrize("name", FINALIST)
def test_it_delivers_four_fifths_of_a_finalists_cheese(name):
    path = REFERENCE / "bc26" / "maps" / f"{name}.map26"
    games = [play(team(**WAR), team(**WAR), path, seed, 500) for seed in range(1, 6)]
    cheese = fmean(stats["cheese_delivered"] for game in games for stats in game.stats)
    print(f"{name}: {cheese:.0f} cheese, {cheese / FINALIST[name]:.0%} of the finalist's")
    assert cheese >= 0.8 * FINALIST[name]


@pytest.mark.parametrize("path", reference_files("bc26", "maps/*.map26"))
def test_every_official_map_plays_without_a_fault(path):
    game = play(team(backstab_policy="at_round_N", backstab_round=150), team(), path, rounds=400)
    assert game.faults == 0
    assert all(stats["rats_built"] >= 4 for stats in game.stats)


@pytest.mark.parametrize("count", [10, pytest.param(100, marks=pytest.mark.study)])
def test_it_kills_the_kings_of_a_clan_that_never_fights(count):
    games = [play(team(**WAR), team(backstab_policy="never"), f"open-{n}", n) for n in range(count)]
    kills = sum((game.winner, game.end_reason) == (0, "kings_dead") for game in games)
    print(f"kings killed on {kills} of {count} open maps")
    assert kills >= 0.8 * count


@pytest.mark.parametrize("count", [15, pytest.param(300, marks=pytest.mark.study)])
def test_it_beats_the_scaffold(count):
    names = [*GAME.map_names(), *(f"{style}-{n}" for n in range(count) for style in STYLES)]
    games = [play(team(), team(chassis=SCAFFOLD), names[n], n) for n in range(count)]
    wins = sum(game.winner == 0 for game in games)
    print(f"{wins} wins in {count} games against the scaffold")
    assert wins >= 0.98 * count
    assert sum(game.faults for game in games) == 0


@pytest.mark.study
@settings(max_examples=600)
@given(legal_knobs(GAME), legal_knobs(GAME), strategies.sampled_from(list(STYLES)), any_seed)
def test_no_sheets_on_any_generated_map_cause_a_fault(knobs, rival, style, seed):
    assert play(team(**knobs), team(**rival), f"{style}-{seed}", seed).faults == 0


def test_hunters_end_a_truce_by_killing_every_cat():
    hunters = team(cat_engagement="hunt", cat_trap_budget=200)
    games = [play(hunters, team(), name) for name in GAME.map_names()]
    assert sum(game.rounds < 2000 for game in games) >= 0.75 * len(games)


def test_a_king_killed_by_its_own_step_makes_no_further_call():
    logged = LoggedPlay(plan_for(GAME, 1, ["meadow"]), 0)
    world, players = logged.play.world, logged.players([team()] * 2)
    king = next(body for body in world.bodies if body.team == c.TEAM_A)
    king.health = 1
    world.add_cheese(king.tile + 3, 20)
    for offset in NEIGHBOURS:
        world.add_trap(king.tile + 2 * offset, c.TEAM_B, c.RAT_TRAP)
    while not logged.is_over():
        logged.step(players)
    assert "lost a king to a trap" in logged.play.events()[-1].text
    assert logged.play.faults() == 0


@settings(max_examples=25)
@given(legal_knobs(GAME), legal_knobs(GAME), any_map)
def test_no_legal_sheet_leaves_it_inert(knobs, rival, name):
    game = play(team(**knobs), team(**rival), name, rounds=300)
    assert game.faults == 0
    assert game.stats[0]["rats_built"] >= 8
    assert game.stats[0]["cheese_delivered"] > 0 or game.rounds < 100


@settings(max_examples=15)
@given(legal_knobs(GAME), any_map)
def test_a_never_clan_does_no_harm_even_when_attacked(knobs, name):
    game = play(team(**knobs | {"backstab_policy": "never"}), team(**WAR), name, rounds=400)
    assert [game.stats[0][harm] for harm in HARMS] == [0] * len(HARMS)


@settings(max_examples=15)
@given(legal_knobs(GAME), any_map)
def test_no_harm_is_done_before_hostilities_open(knobs, name):
    waiting = team(**knobs | {"backstab_policy": "at_round_N", "backstab_round": 301})
    patient = team(**knobs | {"backstab_policy": "retaliate_only"})
    for stats in play(waiting, patient, name, rounds=300).stats:
        assert [stats[harm] for harm in HARMS] == [0] * len(HARMS)


@pytest.mark.parametrize("name", ["barnyard", "meadow", "pantry"])
def test_throwing_and_crowning_spare_rivals_during_the_truce(name):
    busy = team(cat_engagement="feed", throw_rats_to_feed_cats=True, king_count_target=5)
    games = [play(busy, busy, name, seed, 600) for seed in range(5)]
    seats = [stats for game in games for stats in game.stats]
    assert sum(stats["throws"] for stats in seats) > 0
    assert sum(stats["rival_collisions"] for stats in seats) == 0


class Meddler(Player):
    """Changes the world just before one rat's turn, and keeps the calls that the rat then makes."""

    def __init__(self, clan, engine, round_, meddle):
        self.clan, self.engine, self.round, self.meddle = clan, engine, round_, meddle
        self.decisions = []

    def new_mind(self, rc):
        return _Watched(self, self.clan.new_mind(rc))


class _Watched(Mind):
    def __init__(self, meddler, mind):
        self.meddler, self.mind = meddler, mind

    def take_turn(self, rc):
        meddler = self.meddler
        if rc.round < meddler.round:
            return self.mind.take_turn(rc)
        undo = meddler.meddle(meddler.engine.world, rc)
        meddler.engine.actions.take()
        self.mind.take_turn(rc)
        meddler.decisions.append((rc.id, meddler.engine.actions.take()))
        return undo()


def decisions(name, round_, meddle):
    """Give every decision of side A over 30 rounds, with `meddle` at work before each."""
    logged = LoggedPlay(plan_for(GAME, 3, [name]), 0)
    side_a, side_b = logged.players([team(**WAR)] * 2)
    meddler = Meddler(side_a, logged.play.engine, round_, meddle)
    for _ in range(round_ + 30):
        logged.play.step([meddler, side_b])
    return meddler.decisions


def leave_alone(world, rc):
    return lambda: None


def scramble_beyond(reach):
    """Change terrain, cheese, every body's health and the rival's books, farther than `reach`."""

    def meddle(world, rc):
        here = rc.tile
        every_tile = [tile_at(x, y) for x in range(world.width) for y in range(world.height)]
        tiles = [tile for tile in every_tile if steps_between(tile, here) > reach]
        bodies = [body for body in world.bodies if steps_between(body.tile, here) > reach]
        rival = world.teams[c.TEAM_B]

        def toggle():
            for tile in tiles:
                world.tiles[tile] ^= c.WALL | c.MINE | 64 << c.CHEESE_SHIFT
            for body in bodies:
                body.health ^= 1
                body.cheese ^= 32
            rival.bank ^= 1 << 20
            rival.cat_damage ^= 1 << 20
            rival.shared[0] ^= 7
            world.symmetry ^= 3

        toggle()
        return toggle

    return meddle


@pytest.mark.parametrize(("name", "round_"), [("barnyard", 10), ("crawlspace", 120)])
def test_unseen_state_does_not_change_a_decision(name, round_):
    honest = decisions(name, round_, leave_alone)
    assert len(honest) > 200
    # Sight is five tiles, a step adds one, and a thrown rat flies on from there.
    assert decisions(name, round_, scramble_beyond(7)) == honest
    assert decisions(name, round_, scramble_beyond(2)) != honest


def test_a_hidden_trap_is_not_sensed():
    def hide_traps(world, rc):
        tiles = [rc.tile + offset for offset in (3, -3, 384, -384)]
        tiles = [t for t in tiles if world.on_map(t) and world.trap_on(t, c.TEAM_B) == c.NO_TRAP]
        for tile in tiles:
            world.add_trap(tile, c.TEAM_B, c.CAT_TRAP)

        def take_them_up():
            for tile in tiles:
                world.remove_trap(tile, c.TEAM_B)

        return take_them_up

    assert decisions("barnyard", 10, hide_traps) == decisions("barnyard", 10, leave_alone)
