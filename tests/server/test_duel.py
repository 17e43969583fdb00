import json
import re
import shlex

import pytest
from websockets.exceptions import InvalidStatus

from tests.league.leagues import wait_until
from tests.server.duels import CLOSE_QUARTERS, HOMES
from tests.server.serving import HOST_TOKEN, serving


def follow(server, text, **changes):
    """Make the request in a reply's DO NEXT block."""
    words = shlex.split(text.rpartition("DO NEXT:\n")[2])
    url = next(word for word in words if word.startswith("http"))
    headers = dict(words[n + 1].split(": ") for n, word in enumerate(words) if word == "-H")
    if "-d" not in words:
        return server.http.get(url, headers=headers).text
    body = json.dumps(json.loads(words[-1]) | changes)
    return server.http.post(url, content=body, headers=headers).raise_for_status().text


def start(server):
    for slot in "12":
        server.http.post(f"/player{slot}/join", json={"name": f"<b>{slot}</b>\x1b"})
        server.http.post(f"/player{slot}/ready")


def act(server, slot, action, target=None, intent="Plain"):
    body = {"action": action, "target": target, "intent": intent}
    return server.http.post(f"/player{slot}/action", json=body).raise_for_status().text


def win(server, slot):
    """Win a fresh game on the map `CLOSE_QUARTERS`."""
    for tile in ("E5", HOMES[slot - 1]):
        act(server, 3 - slot, "WAIT")
        act(server, slot, "MOVE", tile)


def test_an_agent_that_follows_the_blocks_meets_a_sheet_and_leaves_a_replay(tmp_path, doctrine):
    with serving(tmp_path, "--duel", "--player1", "runner", "--slot-tokens") as server:
        link = server.printed(r"Player 2: (\S+)")
        assert server.http.get("/player2").status_code == 401
        assert server.http.post("/player1/leave").status_code == 409
        text = server.http.get(link).text
        assert "COMMON MISTAKES" in text
        while "Phase: series_end" not in text:
            assert re.match(r"Capture the Relic: Player 2 \(red\)\nPhase: ", text)
            text = follow(server, text, action="WAIT")
        assert '"runner", wins the series' in text
        slot = link.replace("?", "/{}?")
        server.http.post(slot.format("leave"))
        assert (
            "Phase: series_end" in server.http.post(slot.format("join"), json={"name": "late"}).text
        )
        assert [seat["name"] for seat in server.finished(1)["seats"]] == ["runner", "YOUR NAME"]
        assert server.finished(1)["games"][0]["sides"] == ["blue", "red"]
        (tmp_path / "duel.json").write_text(server.http.get("/api/matches/1/replay").text)
    doctrine("verify", "duel.json")
    assert "played live" in doctrine("transcript", "duel.json").stdout


def test_secrets_reach_only_their_owner_and_x_ray(tmp_path):
    with serving(tmp_path, "--duel") as server, server.socket() as plain:
        with pytest.raises(InvalidStatus), server.socket("/ws?player=admin", "wrong"):
            pass
        plain.send('{"type": "set_xray", "xray": true}')
        start(server)
        assert "Mine B6" in act(server, 1, "PLACE_TRAP", "B6", "Mine B6")
        rivals = server.http.get("/player2").text + act(server, 2, "WAIT")
        assert "laid a trap on B6" in act(server, 1, "GUARD", intent="Pending thought")
        rivals += server.http.get("/player2").text
        plain.send("the end")
        heard = [plain.recv(), plain.recv()]
        assert "needs the host's token" in heard[1]
        while "Expecting value" not in heard[-1]:
            heard.append(plain.recv())
        for secret in ("B6", "trap_placed", "laid a trap", "Plain", "Pending", "\x1b", '"trap": 1'):
            assert secret not in rivals + "".join(heard)
        assert '"action_status": "ready"' in heard[-2]

        with server.socket(token=HOST_TOKEN) as host:
            host.recv()
            host.send('{"type": "set_xray", "xray": true}')
            state = json.loads(host.recv())["state"]
        assert state["blue_private_state"]["own_traps"] == ["B6"]
        assert state["full_board_state"]["players"]["blue"]["action_thought"] == "Pending thought"


def command(server, action, **more):
    with server.socket("/ws?player=admin", HOST_TOKEN) as admin:
        admin.recv()
        admin.send(json.dumps({"type": "admin", "action": action, **more}))
        return json.loads(admin.recv())["state"]["current_game"]


def test_a_pause_keeps_the_time(tmp_path):
    with serving(tmp_path, "--duel", "--turn-seconds", 6, hand_clock=True) as server:
        start(server)
        act(server, 1, "WAIT")
        server.let_pass(2)
        assert command(server, "pause")["timer_seconds_remaining"] == 4
        server.let_pass(2)
        assert command(server, "resume")["timer_seconds_remaining"] == 4


def test_the_clock_runs_in_a_match_and_not_after_a_restart_in_the_lobby(tmp_path):
    with serving(tmp_path, "--duel", "--turn-seconds", 0.5) as server:
        command(server, "restart_game")
        server.http.post("/player1/join", json={"name": "<b>1</b>\x1b"})
        server.http.post("/player1/ready")
        server.http.get("/player1?wait=700ms")
        assert server.state()["turn"] == 0
        start(server)
        wait_until(lambda: server.state()["turn"] > 0)


def test_off_loopback_slots_need_tokens(tmp_path):
    with serving(tmp_path, "--duel", "--allow-host", "arena.example") as server:
        token = server.printed(r"player1\?token=(\S+)")
        reply = server.http.get(
            "/player1",
            params={"token": token},
            headers={"Host": "arena.example", "X-Forwarded-Proto": "https"},
        )
        assert "https://arena.example/player1/join" in reply.text
        assert server.http.get("/player2", params={"token": token}).status_code == 401


def test_a_game_that_was_taken_back_is_not_in_the_replay(tmp_path):
    (tmp_path / "close.json").write_text(json.dumps(CLOSE_QUARTERS))
    flags = ["--duel", "--map", "close.json", "--best-of", 3]
    with serving(tmp_path, *flags, hand_clock=True) as server:
        for winner, action in ((2, "restart_game"), (1, "next_game"), (1, "restart_series")):
            start(server)
            win(server, winner)
            command(server, action)
        results = server.finished(1)
        assert [game["winner"] for game in results["games"]] == [0, 0]
