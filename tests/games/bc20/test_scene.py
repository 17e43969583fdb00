"""The page shows the world as the engine has it."""

import random

import pytest

from doctrine.games.bc20.camera import POLLUTION_STEP
from doctrine.games.bc20.rules import constants as c
from doctrine.kit.sim.grid import tile_at, x_of, y_of
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import open_document
from doctrine.seats.local import local_entry
from tests.games.bc20.playing import GAME, team
from tests.helpers import plan_for, replay_of
from tests.pages import write_page

FIELDS = ("id", "kind", "side", "x", "y", "soup", "dirt", "carried")


@pytest.fixture(scope="module")
def replay():
    plan = plan_for(GAME, games=1, maps=["skillet"], round_limit=800)
    rusher = local_entry(GAME, "rusher").sheet.sheet
    # Under v1, this game has every kind of effect.
    return replay_of(plan, [team(chassis="v1", **rusher), team(chassis="v1", net_gun_ring=4)])


@pytest.fixture(scope="module")
def path(replay, tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("page") / "match.html", replay)


def state_of(world):
    tiles = [tile_at(x, y) for y in range(world.height) for x in range(world.width)]
    robots = {
        (r.id, r.kind, r.team, x_of(r.tile), y_of(r.tile), r.soup, r.dirt, r.carried)
        for r in world.robots
    }
    return robots, {
        "elevation": [world.elevation(tile) for tile in tiles],
        "flooded": [world.is_flooded(tile) for tile in tiles],
        "soup": [world.soup[tile] for tile in tiles],
        "pollution": [world.air.pollution(tile) // POLLUTION_STEP for tile in tiles],
    }


def test_the_state_after_a_seek_either_way_is_the_engines(replay, path, watch):
    last, viewer = replay.results.games[0].rounds, watch(path)
    rounds = [last, 0, 690, 689, *random.Random(2).sample(range(last), 12)]
    opened = open_document(replay, "memory")
    logged = LoggedPlay(opened.plan, 0)
    states = {
        n: state_of(logged.play.world) for n, _ in enumerate(opened.rerun(logged)) if n in rounds
    }
    for round_ in rounds:
        viewer.seek(round_)
        frame = viewer.frame()
        units = {tuple(unit[field] for field in FIELDS) for unit in frame["units"]}
        assert (units, frame["layers"]) == states[round_]


def test_every_kind_of_effect_is_filmed_and_drawn(path, watch):
    viewer = watch(path)
    assert viewer.effects_that_show(c.EFFECT_NAMES) == set(c.EFFECT_NAMES)


def test_the_status_tells_the_level_to_come(path, watch):
    viewer = watch(path, "round=676")
    assert viewer.text(".status") == "Water 2.99; over 3 in round 677"
    viewer.seek(677)
    assert viewer.text(".status") == "Water 3.00; over 4 in round 931"


def test_dirt_on_the_hq_shows_in_the_inspector(replay, path, watch):
    siege = next(event.round for event in replay.games[0].events if event.kind == "siege")
    viewer = watch(path, f"round={siege + 4}")
    hq = max((u for u in viewer.frame()["units"] if u["kind"] == c.HQ), key=lambda u: u["dirt"])
    viewer.page.mouse.click(*viewer.screen_place(hq["x"], hq["y"]))
    assert hq["dirt"] > 0
    assert f"{hq['dirt']} of 50" in viewer.text("#inspector")
