"""The page shows the world as the engine has it."""

import random
from collections import Counter

import pytest

from doctrine.games import load_game
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import tile_at, x_of, y_of
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import open_document
from tests.helpers import entry, plan_for, replay_of
from tests.pages import write_page

BC26 = load_game("bc26")
FIELDS = ("id", "kind", "side", "x", "y", "facing", "health", "cheese")


@pytest.fixture(scope="module")
def replay():
    war = {"backstab_policy": "at_round_N", "backstab_round": 250, "throw_rats_to_feed_cats": True}
    plan = plan_for(BC26, games=1, maps=["compost"], round_limit=600)
    return replay_of(plan, [entry(BC26, **war), entry(BC26, cat_engagement="hunt")])


@pytest.fixture
def viewer(replay, watch, tmp_path):
    return watch(write_page(tmp_path / "match.html", replay))


def state_of(world):
    tiles = [tile_at(x, y) for y in range(world.height) for x in range(world.width)]
    bodies = {
        (b.id, b.kind, b.team, x_of(b.tile), y_of(b.tile), b.facing, b.health, b.cheese)
        for b in world.bodies
    }
    return bodies, {
        "terrain": [world.tiles[tile] & (c.WALL | c.DIRT | c.MINE) for tile in tiles],
        "cheese": [world.cheese_on(tile) for tile in tiles],
        "trapOfA": [world.trap_on(tile, c.TEAM_A) for tile in tiles],
        "trapOfB": [world.trap_on(tile, c.TEAM_B) for tile in tiles],
    }


def test_the_state_after_a_seek_either_way_is_the_engines(replay, viewer):
    last = replay.results.games[0].rounds
    rounds = [last, 0, 31, 32, 33, 32, 31, 64, last - 1, *random.Random(2).sample(range(last), 20)]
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


def test_every_kind_of_effect_is_filmed_and_drawn(viewer):
    assert viewer.effects_that_show(c.EFFECT_NAMES) == set(c.EFFECT_NAMES)


def test_the_text_board_has_every_body_on_the_ground_at_its_size(replay):
    opened = open_document(replay, "memory")
    logged = LoggedPlay(opened.plan, 0)
    symbols = Counter("".join(BC26.scene.text_board(logged.play).rows))
    assert (symbols["A"], symbols["B"], symbols["C"]) == (9, 9, 4 * len(opened.plan.maps[0].cats))
    king = opened.plan.maps[0].kings[0]
    assert BC26.scene.text_board(logged.play).rows[-1 - king.y][king.x] == "A"
