"""A spectator learns nothing of a fighter that its rival is not told."""

import json
import random
import re

import pytest

from doctrine.games.relic.duel.orders import legal_orders
from doctrine.games.relic.maps import ARENAS, Arena
from tests.server.duels import CLOSE_QUARTERS, bout


def fighters(state):
    return state["full_board_state"]["players"]


def traps(state):
    return [(trap["coord"], trap["owner"]) for trap in state["full_board_state"]["traps"]]


def test_a_hidden_fighter_has_no_tile_health_or_intent_until_the_series_is_over():
    with bout(best_of=1) as live:
        live.get_ready()
        live.turn("MOVE D4")
        live.turn("MOVE C4")
        state = live.state()
        blue = fighters(state)["blue"]
        assert (blue["position"], blue["health"], blue["hidden_in_bush"]) == (None, None, True)
        assert state["advantage_breakdown"]["factors"] == []
        assert "I MOVE" not in json.dumps(state)
        blue = fighters(live.state("admin")["current_game"])["blue"]
        assert (blue["position"], blue["health"], blue["action_thought"]) == ("C4", 8, "I MOVE C4")
        live.win(1)
        blue = fighters(live.state())["blue"]
        assert (blue["position"], blue["health"], blue["action_thought"]) == ("C4", 8, "I WAIT")


@pytest.mark.parametrize(
    ("one", "other"), [("WAIT", "GUARD"), ("WAIT", "PLACE_TRAP E4"), ("MOVE D4", "DASH D3")]
)
def test_orders_that_look_alike_to_the_rival_look_alike_to_the_public(one, other):
    """Red steps away, and a trap stops blue's dash where a step would have ended."""
    arena = Arena.model_validate(CLOSE_QUARTERS | {"starts": {"blue": "D5", "red": "E3"}})
    seen = []
    for order in (one, other):
        with bout(arena=arena) as live:
            live.get_ready()
            live.turn(red="PLACE_TRAP D4")
            live.turn(order, "MOVE E2")
            seen.append((live.view(1), live.state()))
    assert seen[0] == seen[1]


def test_a_trap_is_public_once_it_is_sprung_or_found():
    with bout() as live:
        live.get_ready()
        live.turn("PLACE_TRAP E6", "PLACE_TRAP E4")
        live.turn("MOVE D4")
        assert traps(live.state()) == []
        live.turn("MOVE E4")
        assert traps(live.state()) == [("E4", "red")]
        live.turn(red="SCAN")
        state = live.state()
        assert traps(state) == [("E4", "red"), ("E6", "blue")]
        assert [each["inventory"]["trap"] for each in fighters(state).values()] == [1, 1]


@pytest.mark.parametrize("arena", ARENAS[:2], ids=lambda arena: arena.name)
def test_in_random_games_the_public_state_is_what_the_rivals_read(arena):
    draw, hidden = random.Random(arena.name), 0
    with bout(arena=arena) as live:
        live.get_ready()
        while live.duel.phase == "match":
            play = live.duel.series.play
            orders = [draw.choice(legal_orders(play, side)) for side in (0, 1)]
            live.turn(*orders)
            if live.duel.phase != "match":
                break
            state, truth = live.state(), fighters(live.state("admin")["current_game"])
            for side, (colour, fighter) in enumerate(fighters(state).items()):
                read = live.view(1 - side)
                standing = re.search(r"Opponent: .*\) (?:hidden|at (\w+), health (\d+))", read)
                health = standing[2] and int(standing[2])
                assert (fighter["position"], fighter["health"]) == (standing[1], health)
                hidden += standing[1] is None
                for event in state["public_events"]:
                    if (event["turn"], event["actor"]) == (play.round - 1, colour):
                        assert f"turn {event['turn']}: {event['summary']}" in read
                assert fighter["stunned"] == truth[colour]["stunned"]
                for item in ("wall", "scan", "heal"):
                    assert fighter["inventory"][item] == truth[colour]["inventory"][item]
    assert hidden


def test_the_first_events_of_a_busy_turn_are_told_to_nobody():
    burning = {"fire": ["D4", "D3", "F4", "F3"], "bushes": []}
    with bout(arena=Arena.model_validate(CLOSE_QUARTERS | burning)) as live:
        live.get_ready()
        live.turn("DASH D3", "DASH F3")
        read = re.findall(r"- turn 0: (.*)", live.view(0))
        assert [event["summary"] for event in live.state()["public_events"]] == read
        assert len(live.state("admin")["current_game"]["public_events"]) > len(read)


def test_dashes_are_counted_from_the_steps_that_were_told():
    with bout(
        arena=Arena.model_validate(CLOSE_QUARTERS | {"buffs": [["D3", "dash_pack"]]})
    ) as live:
        live.get_ready()
        live.turn("DASH D3", "DASH F3")
        assert [each["inventory"]["dash"] for each in fighters(live.state()).values()] == [3, 0]


def test_a_player_is_told_that_its_rival_has_acted_since_the_public_is():
    with bout() as live:
        live.get_ready()
        assert "has chosen" not in live.view(1)
        live.post(0, "action", action="WAIT", intent="Rest")
        assert fighters(live.state())["blue"]["action_status"] == "ready"
        assert "Your opponent has chosen its action." in live.view(1)
