"""The page shows the world as the engine has it."""

import random

import pytest

from doctrine.games.bc21.rules import constants as c
from doctrine.kit.sim.grid import x_of, y_of
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import open_document
from tests.games.bc21.playing import GAME, team
from tests.helpers import plan_for, replay_of
from tests.pages import write_page

FIELDS = ("id", "kind", "side", "x", "y", "influence", "conviction")


@pytest.fixture(scope="module")
def replay():
    return replay_of(plan_for(GAME, games=1, maps=["primary"], round_limit=400), [team()] * 2)


@pytest.fixture
def viewer(replay, watch, tmp_path):
    return watch(write_page(tmp_path / "match.html", replay))


def test_the_state_after_a_seek_either_way_is_the_engines(replay, viewer):
    opened = open_document(replay, "memory")
    logged = LoggedPlay(opened.plan, 0)
    states = [
        {
            (b.id, b.kind, b.team, x_of(b.tile), y_of(b.tile), b.influence, b.conviction)
            for b in logged.play.world.bodies
        }
        for _ in opened.rerun(logged)
    ]
    for round_ in [len(states) - 1, 0, *random.Random(2).sample(range(len(states)), 12)]:
        viewer.seek(round_)
        units = viewer.frame()["units"]
        assert {tuple(unit[field] for field in FIELDS) for unit in units} == states[round_]


def test_every_kind_of_effect_is_filmed_and_drawn(viewer):
    assert viewer.effects_that_show(c.EFFECT_NAMES) == set(c.EFFECT_NAMES)
