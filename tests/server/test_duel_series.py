"""Every command and request in every state of a live series."""

import random

import pytest

from doctrine.games.relic.duel.commands import TABLE
from doctrine.games.relic.duel.duel import State
from doctrine.games.relic.duel.players import must_wait
from tests.server.duels import bout

COMMANDS = ("pause", "resume", "restart_game", "next_game", "set_series_length", "restart_series")
# The state, game/length, score and turn, before and after each of the commands. "=" is no change,
# "no" is an error, and "!" asks for confirmation.
EXPECTED = {
    "lobby 2/5 1-0 0": "=, =, =, =, lobby 2/7 1-0 0, lobby 1/5 0-0 0!",
    "playing 2/5 1-0 1": "paused 2/5 1-0 1, =, playing 2/5 1-0 0!, lobby 3/5 1-0 0!, no, "
    "lobby 1/5 0-0 0!",
    "paused 2/5 1-0 1": "=, playing 2/5 1-0 1, playing 2/5 1-0 0!, lobby 3/5 1-0 0!, no, "
    "lobby 1/5 0-0 0!",
    "between 1/5 1-0 2": "held 1/5 1-0 2, =, lobby 1/5 0-0 0!, lobby 2/5 1-0 0, "
    "between 1/7 1-0 2, lobby 1/5 0-0 0!",
    "countdown 1/5 1-0 2": "held 1/5 1-0 2, =, playing 1/5 0-0 0!, playing 2/5 1-0 0, "
    "countdown 1/7 1-0 2, lobby 1/5 0-0 0!",
    "held 1/5 1-0 2": "=, countdown 1/5 1-0 2, playing 1/5 0-0 0!, playing 2/5 1-0 0, "
    "held 1/7 1-0 2, lobby 1/5 0-0 0!",
    "finished 3/5 3-0 2": "=, =, no, =, lobby 1/7 0-0 0, lobby 1/5 0-0 0",
}
# The status and the next state, when player 1 joins under a new name, gets ready, acts or leaves.
REQUESTS = {
    "lobby": "409 lobby, 200 lobby, 409 lobby, 200 lobby",
    "playing": "409 playing, 200 playing, 200 playing, 200 paused",
    "paused": "409 paused, 200 paused, 423 paused, 200 paused",
    "between": "409 between, 200 between, 409 between, 200 between",
    "countdown": "409 countdown, 409 countdown, 409 countdown, 200 between",
    "held": "409 held, 409 held, 409 held, 200 held",
    "finished": "200 finished, 200 finished, 409 finished, 200 finished",
}


@pytest.fixture
def live():
    with bout() as running:
        yield running


def reach(live, state):
    live.play_games(*[0] * (3 if state == "finished" else 1))
    if state in ("lobby", "playing", "paused"):
        live.command("next_game")
    if state in ("playing", "paused", "countdown", "held"):
        live.get_ready()
    if state in ("playing", "paused"):
        live.turn()
    if state in ("paused", "held"):
        live.command("pause")


def summary(live):
    state = live.state()
    match = state["match"]
    game = "{game_number}/{best_of} {score[player_1]}-{score[player_2]}".format(**match)
    return f"{state['series_state']} {game} {state['turn']}"


@pytest.mark.parametrize("state", State)
def test_every_command_does_what_the_table_says(state):
    assert sorted(TABLE[state]) == sorted(COMMANDS)
    (before,) = (row for row in EXPECTED if row.startswith(state))
    found = []
    for action in COMMANDS:
        with bout() as live:
            reach(live, state)
            assert summary(live) == before
            offer, untouched = live.state("admin")["commands"][action], live.state()
            error = live.command(action, bestOf=7)
            is_same = live.state() | {"next_round_at": 0} == untouched | {"next_round_at": 0}
            assert is_same == (offer["obstacle"] is not None)
            after = "no" if error else "=" if is_same else summary(live)
            found.append(after + "!" * (offer["loss"] is not None))
    assert ", ".join(found) == EXPECTED[before]


@pytest.mark.parametrize("state", State)
def test_every_request_does_what_the_protocol_says(state):
    found = []
    for verb in ("join", "ready", "action", "leave"):
        with bout() as live:
            reach(live, state)
            reply = live.post(0, verb, name="Cy", trash_talk="Hi", action="WAIT", intent="Rest")
            found.append(f"{reply.status} {live.duel.state}")
    assert ", ".join(found) == REQUESTS[state]


def test_no_order_of_events_breaks_the_series():
    draw, reached = random.Random(1), set()
    with bout(best_of=3) as live:
        duel = live.duel
        for _ in range(1500):
            side, saved, choice = draw.randrange(2), len(live.saved), draw.random()
            if choice < 0.3:
                live.command(draw.choice(COMMANDS), bestOf=draw.choice((1, 3, 5)))
            elif choice < 0.4:
                live.post(side, draw.choice(("leave", "join")), name=draw.choice(("Ada", "Bo")))
            elif choice < 0.5:
                live.let_pass(draw.choice((4, 10)))
            elif duel.state is State.PLAYING and not any(slot.is_open for slot in duel.slots):
                live.win(side)
            else:
                live.get_ready()
            series = duel.series
            reached.add(duel.state)
            assert duel.clock.is_running == (duel.state is State.PLAYING)
            assert duel.countdown.is_running == (duel.state is State.COUNTDOWN)
            assert (series.winner is not None) == (duel.state is State.FINISHED)
            assert (series.play.outcome() is not None) == duel.phase.endswith("_end")
            assert sum(series.score) <= series.number <= series.best_of
            assert [kept for _, kept in live.saved[saved:]] in ([], [series.results])
            assert "DO NEXT:" in live.view(side)
    assert reached == set(State)


def test_skipping_games_never_passes_the_last(live):
    numbers = []
    for _ in range(6):
        live.get_ready()
        live.command("next_game")
        numbers.append(live.state()["match"]["game_number"])
    assert numbers == [2, 3, 4, 5, 5, 5]
    live.play_games(0, 1, 0, 0)
    assert summary(live) == "finished 5/5 3-1 2"


def test_a_void_game_keeps_its_number_and_its_place_in_the_replay(live):
    live.get_ready()
    live.let_pass(100 * 300)
    assert "Game 1 is void" in live.view(0)
    live.command("next_game")
    assert summary(live) == "lobby 1/5 0-0 0"
    live.play_games(1, 1, 1)
    assert live.saved == [(["Ada", "Bo"], [None, 1, 1, 1])]


def test_a_length_that_the_score_has_passed_is_refused(live):
    live.play_games(0, 1, 0)
    assert live.state("admin")["lengths"] == [5, 7]
    assert "would be over already" in live.command("set_series_length", bestOf=3)
    assert summary(live) == "between 3/5 2-1 2"


def test_a_pause_keeps_the_countdown_and_stops_one_that_has_not_begun(live):
    reach(live, "countdown")
    live.let_pass(6)
    live.command("pause")
    live.let_pass(60)
    assert live.state()["next_round_at"] is None
    assert "paused" in live.view(0)
    live.command("resume")
    assert live.state()["countdown_seconds_remaining"] == 4
    live.let_pass(4)
    live.win(1)
    live.command("pause")
    live.get_ready()
    live.let_pass(60)
    assert summary(live) == "held 2/5 1-1 2"
    live.command("resume")
    assert live.state()["countdown_seconds_remaining"] == 10


def test_a_restart_starts_no_clock_against_an_empty_slot(live):
    reach(live, "playing")
    live.post(1, "leave")
    live.command("restart_game")
    assert summary(live) == "paused 2/5 1-0 0"


def test_a_confirmation_holds_only_for_the_loss_that_was_shown(live):
    live.get_ready()
    loss = live.state("admin")["commands"]["restart_game"]["loss"]
    live.win(0)
    assert "moved on" in live.command("restart_game", loss=loss)
    assert "moved on" in live.command("restart_series", loss=None)
    assert summary(live) == "between 1/5 1-0 2"


def test_a_command_that_is_sent_again_takes_effect_once(live):
    for _ in range(2):
        live.get_ready()
        live.command("next_game", id="the same")
    assert summary(live) == "playing 2/5 0-0 0"


def test_a_newcomer_takes_a_slot_after_the_series_and_is_not_named_its_winner(live):
    reach(live, "finished")
    assert not must_wait(live.duel, 0)
    assert "URL/join" in live.view(0)
    welcome = live.view(0, live.post(0, "join", name="Cy"))
    assert "COMMON MISTAKES" in welcome
    assert welcome.endswith("DO NEXT:\ncurl -s URL\n")
    assert must_wait(live.duel, 0)
    assert live.post(0, "join", name="Di").status == 409
    assert live.state()["match"]["names"]["player_1"] == "Ada"
    assert '"Ada", wins the series' in live.view(1)

    live.command("restart_series")
    assert not must_wait(live.duel, 0)
    assert "URL/ready" in live.view(0)
    live.play_games(0, 0, 0)
    assert [names for names, _ in live.saved] == [["Ada", "Bo"], ["Cy", "Bo"]]


@pytest.mark.parametrize("state", ["playing", "finished"])
def test_a_new_series_asks_for_names_and_lets_the_old_players_stay_on(live, state):
    reach(live, state)
    live.command("restart_series")
    assert "COMMON MISTAKES" in live.view(0)
    assert "URL/join" in live.view(0).rpartition("DO NEXT:")[2]
    assert live.post(0, "join", name="Cy").status == 200
    assert "No opponent has joined" in live.view(0)
    assert live.post(1, "ready").status == 200
    assert live.post(1, "join", name="Di").status == 409
    assert live.state()["match"]["names"] == {"player_1": "Cy", "player_2": "Bo"}
