"""The standard chassis is strong, legal, and knows only what a player would."""

from statistics import fmean

import pytest
from hypothesis import given, settings, strategies

from doctrine.games import load_map
from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.habits import Habits
from doctrine.games.bc20.chassis.ledger import Ledger
from doctrine.games.bc20.map_generator import NAMED_MAPS, STYLES
from doctrine.games.bc20.rules import constants as c
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.grid import NEIGHBOURS, distance_squared
from doctrine.match.logged_play import LoggedPlay
from doctrine.seats.local import local_entry
from tests.games.bc20.playing import GAME, play, play_alone, team
from tests.helpers import legal_knobs, plan_for
from tests.reference import REFERENCE, needs_reference

OFFICIAL = REFERENCE / "bc20" / "maps"
needs_maps = needs_reference("bc20", "maps/*.map20")
FINALISTS_WORTH = {"ALandDivided": 21_769, "Egg": 15_382, "Soup": 18_268}


def sizes(small, large):
    return pytest.mark.parametrize("count", [small, pytest.param(large, marks=pytest.mark.study)])


def maps(count):
    styles = list(STYLES)
    return [*NAMED_MAPS, *(f"{styles[n % 5]}-{100 + n}" for n in range(count))][:count]


@needs_maps
@pytest.mark.parametrize("name", FINALISTS_WORTH)
def test_it_is_worth_four_fifths_of_a_finalist(name):
    latticer = local_entry(GAME, "latticer")
    games = [
        play(latticer, latticer, OFFICIAL / f"{name}.map20", seed, 1000) for seed in range(1, 6)
    ]
    worth = fmean(stats["net_worth"] for game in games for stats in game.stats)
    print(f"{name}: {worth:,.0f} at round 1000, against the finalist's {FINALISTS_WORTH[name]:,}")
    assert all(game.rounds == 1000 for game in games)
    assert worth >= 0.8 * FINALISTS_WORTH[name]


@needs_maps
@pytest.mark.study
def test_the_default_sheet_outlasts_the_flood_on_nine_official_maps_in_ten():
    games = {path.stem: play_alone(team(), path) for path in sorted(OFFICIAL.glob("*.map20"))}
    drowned = [name for name, game in games.items() if not game.stats()[0]["hq_alive"]]
    print(f"drowned on {len(drowned)} of {len(games)}: {drowned}")
    assert len(drowned) <= len(games) // 10
    assert sum(game.faults() for game in games.values()) == 0


@pytest.mark.parametrize("name", ["saucer", "gumbo", "croutons", "ladle", "broth"])
def test_with_no_wall_and_no_terraforming_it_drowns_on_schedule(name):
    game = play_alone(team(wall_hq_round=0, terraform_start_round=1500), name)
    assert game.round == load_map(GAME, name).flood_rounds()[0]


def test_a_low_hq_keeps_a_door_through_which_it_can_still_build():
    game = play_alone(team(), "gumbo")
    world, home = game.world, game.world.teams[0].hq_tile
    climbs = sorted(world.elevation(home + offset) - world.elevation(home) for offset in NEIGHBOURS)
    assert game.stats()[0]["hq_alive"]
    assert climbs[0] <= c.CLIMB < climbs[1]


def test_a_turtle_that_walls_at_once_still_mines():
    game = play_alone(team(opening="turtle", wall_hq_round=1), "saucer", 450)
    assert game.stats()[0]["soup_mined"] > 4000


@pytest.mark.parametrize("official", [False, pytest.param(True, marks=needs_maps)])
def test_the_rusher_buries_an_undefended_hq_where_it_can_walk(official):
    names = sorted(OFFICIAL.glob("*.map20")) if official else maps(20)
    walkable = [name for name in names if load_map(GAME, str(name)).has_a_way_on_foot()]
    rusher = local_entry(GAME, "rusher")
    games = [play_alone(rusher, name, 500, until_lost=(0, 1)) for name in walkable]
    buried = sum(any("to burial" in event.text for event in game.events()) for game in games)
    print(f"buried on {buried} of the {len(walkable)} maps with a way on foot")
    assert buried >= 0.8 * len(walkable) > 0


def test_the_default_sheet_beats_off_most_rushes():
    rusher = local_entry(GAME, "rusher")
    games = [play(rusher, team(), name, seed, 400) for seed, name in enumerate(maps(16))]
    sieges = [game for game in games if game.stats[0]["siege_round"]]
    survived = [game for game in sieges if game.stats[1]["hq_alive"]]
    assert len(survived) > len(sieges) / 2 > 2
    assert any(game.stats[1]["buildings_buried"] for game in survived)


def test_an_early_wall_holds_a_rush_with_few_more_landscapers_than_it_brought():
    walled, rush = team(wall_hq_round=60), team(rush_trigger=50)
    games = [play(walled, rush, name, seed, 240) for seed, name in enumerate(maps(40))]
    sieges = [game.stats for game in games if game.stats[1]["siege_round"]]
    assert sum(own["hq_alive"] for own, _ in sieges) > 0.8 * len(sieges) > 3
    assert fmean(own["landscapers_built"] - its["landscapers_built"] for own, its in sieges) < 2.5


@sizes(22, 300)
def test_it_beats_the_scaffold(count):
    scaffold = local_entry(GAME, "scaffold")
    games = [play(team(), scaffold, name, seed) for seed, name in enumerate(maps(count))]
    wins = sum(game.winner == 0 for game in games)
    print(f"standard won {wins} of {count}")
    assert wins >= 0.98 * count
    assert sum(game.faults for game in games) == 0


@settings(max_examples=15)
@given(legal_knobs(GAME), legal_knobs(GAME), strategies.sampled_from(maps(30)))
def test_no_sheets_cause_a_fault_or_leave_it_inert(knobs, rival, name):
    game = play(team(**knobs), team(**rival), name, rounds=1000)
    assert game.faults == 0
    assert all(stats["soup_mined"] > 300 for stats in game.stats)


class Eavesdropper(Mind):
    def __init__(self, secret, ledgers):
        self.secret, self.ledgers, self.ledger = secret, ledgers, None

    def take_turn(self, rc):
        if self.ledger is None:
            self.ledger = self.ledgers[rc.team] = Ledger(rc, Habits(), self.secret, [])
            self.ledger.post(news.SOUP, rc.tile)
        self.ledger.catch_up()


@pytest.mark.parametrize(("secrets", "finds"), [((1, 2), 1), ((1, 1), 2)])
def test_a_ledger_believes_only_messages_signed_with_its_secret(secrets, finds):
    ledgers = {}

    class Listeners(Player):
        def new_mind(self, rc):
            return Eavesdropper(secrets[rc.team], ledgers)

    game = LoggedPlay(plan_for(GAME, maps=["saucer"]), 0).play
    for _ in range(3):
        game.step([Listeners(), Listeners()])
    assert [ledger.soup_finds for ledger in ledgers.values()] == [finds, finds]


def test_two_equal_sheets_each_build_round_their_own_hq():
    logged = LoggedPlay(plan_for(GAME, maps=["ladle"]), 0)
    players = logged.players([team(), team()])
    for _ in range(600):
        logged.step(players)
    world = logged.play.world
    vaporators = [robot for robot in world.robots if robot.kind == c.VAPORATOR]
    assert min(stats["vaporators"] for stats in logged.play.stats()) >= 5
    assert all(distance_squared(v.tile, world.teams[v.team].hq_tile) < 100 for v in vaporators)


@pytest.mark.parametrize("round_", [20, 200, 400])
def test_ground_that_nobody_sees_does_not_change_a_decision(round_):
    logged_plays = [LoggedPlay(plan_for(GAME, maps=["platter"]), 0) for _ in range(2)]
    seated = [logged.players([team(), team()]) for logged in logged_plays]
    for _ in range(round_):
        for logged, players in zip(logged_plays, seated, strict=True):
            logged.step(players)
    world = logged_plays[1].play.world
    tiles = logged_plays[1].plan.maps[0].layout.elevation
    unseen = [t for t in tiles if all(distance_squared(t, r.tile) > 64 for r in world.robots)]
    assert len(unseen) > 100
    for tile in unseen:
        world.set_soup(tile, 999)
        world.raise_tile(tile, 9)
    assert logged_plays[0].step(seated[0]) == logged_plays[1].step(seated[1])
