import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from doctrine.server.client import SeatClient
from tests.league.leagues import query, wait_until
from tests.seats.fake_provider import says
from tests.server.serving import HOST_TOKEN, bearer, serving

SECRET = '{"haste": 73, "notes": "Secret plan", "motto": "Hush"}'


def test_a_match_from_its_briefs_to_a_proof(arena, doctrine, tmp_path):
    match, (first, second) = arena.create(seats=["north", "south"], seed=987654321)
    own = arena.http.get("/api/seat", headers=bearer(first)).json()
    text = arena.http.get("/api/seat/brief", headers=bearer(first)).text
    assert own["brief"] in text
    assert json.dumps(own["schema"]) in text

    (tmp_path / "the sheet").write_text('{"hast": 1, "ambush": 101}')
    refused = arena.submit(first, (tmp_path / "the sheet").read_text())
    message = doctrine("check", "relic", "the sheet", expect=2).stderr
    assert (refused.status_code, f"error: {refused.json()['error']}\n") == (422, message)
    receipt = arena.submit(first, SECRET).json()["receipt"]
    assert arena.submit(first).status_code == 409

    paths = ["/api/seat", "/api/seat/brief", "/api/matches", f"/api/matches/{match}", "/home"]
    for path in [*paths, f"/api/matches/{match}/replay", f"/matches/{match}"]:
        for token in (second, HOST_TOKEN, ""):
            shown = arena.http.get(path, params={"token": token}).text
            assert not any(word in shown for word in ("Secret", "Hush", ":73", "987654321", "salt"))

    assert arena.submit(second, SECRET).json()["receipt"] != receipt
    assert arena.finished(match)["seats"][0]["sheet"]["haste"] == 73
    (tmp_path / "m.json").write_text(arena.http.get(f"/api/matches/{match}/replay").text)
    (tmp_path / "mine.json").write_text(SECRET)
    proof = doctrine("verify", "m.json", "--receipt", receipt, "--sheet", "mine.json").stdout
    assert "fits seat 0" in proof
    doctrine("verify", "m.json", "--receipt", receipt, "--sheet", "standard", expect=1)
    doctrine("verify", "m.json", "--receipt", "0" * 64, expect=1)
    replay = json.loads((tmp_path / "m.json").read_text())
    replay["seats"][0]["chassis"] = replay["results"]["seats"][0]["chassis"] = "another:Bot"
    (tmp_path / "m.json").write_text(json.dumps(replay))
    doctrine("verify", "m.json", "--receipt", receipt, "--sheet", "mine.json", expect=1)


def test_a_seat_that_misses_the_deadline_is_a_fallback(arena):
    before = time.time()
    match, (first, second) = arena.create(deadline_seconds=1234)
    assert (
        before <= arena.http.get(f"/api/matches/{match}").json()["deadline"] - 1234 <= time.time()
    )
    arena.submit(first, SECRET).raise_for_status()
    # A deadline short enough to wait for could pass before the first sheet is in.
    sooner = f"UPDATE matches SET deadline = deadline - 1234 WHERE id = {match}"
    query(arena.log.with_name("arena.sqlite"), sooner)
    seats = arena.finished(match)["seats"]
    assert [bool(seat["fallback"]) for seat in seats] == [False, True]
    assert "deadline has passed" in arena.submit(second).json()["error"]


def test_of_racing_submissions_exactly_one_stands(arena):
    match, (first, second) = arena.create()
    with ThreadPoolExecutor(12) as threads:
        replies = list(threads.map(lambda n: arena.submit(first, f'{{"haste": {n}}}'), range(12)))
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 11
    arena.submit(second)
    [winner] = [n for n, reply in enumerate(replies) if reply.is_success]
    assert arena.finished(match)["seats"][0]["sheet"]["haste"] == winner


def test_the_client_sends_a_models_sheet_and_a_scripted_one(
    arena, doctrine, tmp_path, server, monkeypatch, closed_url
):
    monkeypatch.setenv("http_proxy", closed_url)  # which a call to this machine passes by
    monkeypatch.setenv("no_proxy", "")
    server.scripts["m"] = [says(SECRET)]
    _, (first, second) = arena.create()
    link = f"{arena.url}/editor#seat={first}"
    assert "Receipt: " in doctrine("submit", link, "openai:m", PLAYER_PROMPT="Be ## bold.").stdout
    assert (
        "## Your aim\n\nBe ## bold.\n\n## Your reply"
        in server.requests[0]["messages"][0]["content"]
    )
    assert "in already" in doctrine("submit", link, "openai:m", "--fresh", expect=2).stderr
    assert len(server.requests) == 1
    assert "401" in doctrine("submit", link + "x", "standard", expect=2).stderr
    environment = {"PLAYER_SCRIPTED": "scaffold", "DOCTRINE_SEAT_TOKEN": second}
    done = json.loads(doctrine("submit", arena.url, "-o", "m.json", "--json", **environment).stdout)
    assert [seat["chassis"] for seat in done["results"]["seats"]] == ["standard", "scaffold"]
    assert (
        "was the one played"
        in doctrine("submit", link, "openai:m", "--wait", PLAYER_PROMPT="Be ## bold.").stdout
    )


def test_the_client_names_no_winner_unless_its_sheet_is_shown_to_have_played(tmp_path, doctrine):
    with serving(tmp_path) as arena:
        match, (first, second) = arena.create()
        link = f"{arena.url}/editor#seat={first}"
        doctrine("submit", link, "runner")
        arena.submit(second)
        arena.finished(match)
        assert " wins the match" in doctrine("submit", link, "runner", "--wait").stdout
        places = ["chassis_version", "results.seats[0].edition", "results.seats[1].edition"]
        changes = ", ".join(f"'$.{place}', 'v0'" for place in places)
        forgery = f"json_set(document, {changes})"
        query(tmp_path / "arena.sqlite", f"UPDATE replays SET document = {forgery}")
        told = doctrine("submit", link, "runner", "--wait", expect=1).stdout
    assert "CLAIM NOT CONFIRMED" in told
    assert " wins the match" not in told


def test_tokens_open_only_their_own_doors(arena):
    match, (first, _) = arena.create()
    for token in ("", first, "x" * 500):
        assert (
            arena.http.post(
                "/api/matches", json={"game": "relic"}, params={"token": token}
            ).status_code
            == 401
        )
    for token in (HOST_TOKEN, first.replace(f"{match}.0.", f"{match}.1."), "é.\0"):
        assert arena.http.get("/api/seat", params={"token": token}).status_code == 401
    stored = (arena.log.parent / "arena.sqlite").read_bytes() + arena.log.read_bytes()
    assert not any(token.encode() in stored for token in (first, HOST_TOKEN))


def test_a_request_never_names_a_file_a_class_or_a_model(arena):
    (arena.log.parent / "private.json").write_text("{}")
    for wrong in (
        {"maps": ["private.json"]},
        {"chassis": "os:system"},
        {"game": "../relic"},
        {"games": 21},
    ):
        reply = arena.http.post(
            "/api/matches", json={"game": "relic"} | wrong, headers=bearer(HOST_TOKEN)
        )
        assert reply.status_code in (404, 422)
    for seat in ("private.json", "ollama:m"):
        assert (
            arena.http.post(
                "/api/games/relic/try", params={"against": seat}, content="{}"
            ).status_code
            == 404
        )
        assert arena.http.get(f"/api/games/relic/sheets/{seat}").status_code == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "another.example"},
        {"Origin": "http://another.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_another_site_is_refused(arena, headers):
    assert arena.http.get("/api/games", headers=headers).status_code == 403
    assert arena.http.get("/api/games", headers={"Origin": arena.url}).status_code == 200


def test_limits_refuse_clearly(tmp_path):
    with serving(tmp_path, "--rate", 2, "--queue", 1, "--duel") as server:
        _, (token, _) = server.create()
        full = server.http.post("/api/matches", json={"game": "relic"}, headers=bearer(HOST_TOKEN))
        assert (full.status_code, "queue is full" in full.text) == (503, True)
        for body in (b" " * 70_000, iter([b" " * 10_000] * 7)):
            large = server.submit(token, body)
            assert (large.status_code, "64 KB" in large.text) == (413, True)
        with pytest.raises(InvalidStatus), server.socket(origin="http://another.example"):
            pass
        assert "/api/seat/sheet" in server.http.get("/openapi.json").json()["paths"]
        assert 429 in {server.http.get("/api/matches").status_code for _ in range(60)}
        assert server.http.get("/healthz").status_code == 200


def test_a_killed_server_keeps_each_sheet_and_finishes_each_match(tmp_path, doctrine):
    with serving(tmp_path) as server:
        half, (first, second) = server.create()
        receipt = server.submit(first, SECRET).json()["receipt"]
        assert "another server" in doctrine("serve", "--port", 0, expect=2).stderr
        sealed, seats = server.create("baghchal", games=20)
        for token in seats:
            server.submit(token).raise_for_status()
        assert server.http.get(f"/api/matches/{sealed}").json()["state"] == "playing"
        server.process.kill()
    with serving(tmp_path, token="") as server:
        assert server.printed("(same as before)")
        assert len(server.finished(sealed)["games"]) == 20
        server.submit(second)
        server.finished(half)
        assert server.http.get(f"/api/matches/{half}/replay").json()["seats"][0]["seal"] == receipt
        server.create()


def test_spectators_leave_seats_their_allowance_and_the_client_outwaits_a_limit(tmp_path):
    with serving(tmp_path, "--rate", 1) as server:
        _, tokens = server.create()
        while server.http.get("/api/matches").status_code != 429:
            pass
        assert server.http.get("/editor").is_success
        assert server.submit(tokens[0]).status_code == 201
        told = []
        client = SeatClient(server.url, tokens[1], told.append)
        while not told:
            assert client.seat()["seat"] == 1
        assert "with 429" in told[0]


def test_a_store_that_cannot_be_written_is_not_the_sheets_fault(tmp_path):
    with serving(tmp_path) as server:
        _, tokens = server.create()
        limits, process = psutil.RLIMIT_FSIZE, psutil.Process(server.process.pid)
        before = process.rlimit(limits)
        process.rlimit(limits, (2048, before[1]))  # as if the disk were full
        refused = server.submit(tokens[0])
        assert (refused.status_code, "arena.sqlite" in refused.text) == (503, False)
        process.rlimit(limits, before)
        assert server.submit(tokens[0]).status_code == 201
    assert "arena.sqlite" in server.log.read_text()


@pytest.mark.parametrize("cpu_seconds", [0.05, 1.5], ids=["as it starts", "as it plays"])
def test_ctrl_c_during_a_trial_is_quiet(tmp_path, cpu_seconds):
    with serving(tmp_path) as server, ThreadPoolExecutor(1) as thread:
        trial = thread.submit(server.http.post, "/api/games/bc20/try", json={})
        family = psutil.Process(server.process.pid)

        def workers():
            return [each for each in family.children() if "popen_loky" in " ".join(each.cmdline())]

        wait_until(lambda: any(each.cpu_times().user > cpu_seconds for each in workers()))
        for process in (*family.children(), family):  # as a terminal does
            process.send_signal(signal.SIGINT)
        server.process.wait()
        assert trial.result().status_code == 503
    assert server.log.read_text() == ""
