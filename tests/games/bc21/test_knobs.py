"""Every knob has teeth: a named statistic moves in the stated direction."""

import json
from itertools import pairwise
from statistics import fmean

import pytest
from hypothesis import given, strategies

from doctrine.games.bc21.knobs import Bc21Knobs
from doctrine.games.bc21.rules import constants as c
from tests.games.bc21.playing import GAME, play, team
from tests.games.sparring import chassis, rival, rounds_of

MAPS = ("runoff", "primary", "heartland", "coalition", "quagmire", "recount") * 2
MEEK = {"flank_policy": "screen_home", "expansion": "defend_home", "politician_size_curve": "cheap"}

# A knob, values in the order in which the statistic must rise, the last round, and the rival.
TEETH = [
    ("opening", ["slanderer_turtle", "balanced", "muck_spam"], "muckrakers_built", 150, MEEK),
    ("opening", ["muck_spam", "slanderer_turtle"], "slanderers_built", 150, MEEK),
    ("slanderer_ratio", [0, 30, 70], "slanderers_built", 300, MEEK),
    ("muck_ratio", [0, 25, 55], "muckrakers_built", 300, MEEK),
    ("politician_size_curve", ["cheap", "fat"], "politician_influence", 400, MEEK),
    ("bid_policy", ["never", "fixed", "proportional"], "votes", 300, {"bid_policy": "fixed"}),
    ("bid_policy", ["never", "escalate_when_ahead"], "votes", 300, {}),
    ("expansion", ["defend_home", "neutral_centers_first"], "neutral_centers_taken", 200, MEEK),
    ("flank_policy", ["hunt_slanderers", "flank_wide"], "exposes", 400, MEEK),
    ("empower_threshold", [300, 60], "speeches", 250, {}),
    ("eco_exponential_round", [1, 700], "slanderer_income", 300, MEEK),
]


def totals(knob, values, rounds, rival, *statistics):
    games = [
        [
            play(team(**{knob: value}), team(**rival), name, seed, rounds)
            for seed, name in enumerate(MAPS)
        ]
        for value in values
    ]
    return [
        [sum(game.stats[0][each] for game in played) for played in games] for each in statistics
    ]


@pytest.mark.parametrize(
    ("knob", "values", "statistic", "rounds", "rival"),
    TEETH,
    ids=[f"{row[0]}-{row[1][-1]}-raises-{row[2]}" for row in TEETH],
)
@pytest.mark.study
def test_knob_moves_its_statistic(knob, values, statistic, rounds, rival):
    [found] = totals(knob, values, rounds, rival, statistic)
    assert all(1.1 * low < high for low, high in pairwise(found)), found


def test_the_flank_policy_sets_the_share_of_large_muckrakers():
    def large_share(policy):
        sizes = {}
        for name in MAPS[:3]:
            players = [chassis(GAME, "v2", flank_policy=policy), rival(GAME, **MEEK)]
            for each in rounds_of(GAME, name, players, 200):
                own = (b for b in each.world.bodies if (b.team, b.kind) == (c.TEAM_A, c.MUCKRAKER))
                sizes |= {(name, body.id): body.influence for body in own}
        return fmean(size > 10 for size in sizes.values())

    shares = [large_share(each) for each in ("hunt_slanderers", "flank_wide", "screen_home")]
    assert all(1.3 * low < high for low, high in pairwise(shares)), shares


def test_convert_over_kill_trades_kills_for_converts():
    converts, kills = totals(
        "convert_over_kill", [False, True], 300, {}, "politicians_converted", "rivals_killed"
    )
    assert converts[1] / kills[1] > 1.1 * converts[0] / kills[0]


@given(strategies.integers(0, 100), strategies.integers(0, 100))
def test_ratios_are_scaled_only_when_they_add_up_to_over_100(slanderers, muckrakers):
    knobs, changes = Bc21Knobs(slanderer_ratio=slanderers, muck_ratio=muckrakers).settled()
    assert knobs.slanderer_ratio + knobs.muck_ratio == min(100, slanderers + muckrakers)
    assert len(changes) == (slanderers + muckrakers > 100)
    assert knobs.settled() == (knobs, [])


def test_the_scaling_shows_everywhere(doctrine, tmp_path):
    (tmp_path / "mine.json").write_text('{"slanderer_ratio": 80, "muck_ratio": 60}')
    told = "add up to 140, so they were scaled down to 57 and 43"
    checked = doctrine("check", "bc21", "mine.json", "--json")
    assert json.loads(checked.stdout)["sheet"]["muck_ratio"] == 43
    assert told in checked.stderr
    match = "match bc21 mine.json standard --games 1 --option round_limit=20 -o m.json"
    assert told in doctrine(*match.split()).stdout
    assert told in doctrine("transcript", "m.json").stdout
    doctrine("verify", "m.json")
