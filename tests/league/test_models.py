"""Models in a league. Every reply here is scripted."""

import shutil
import signal
import threading
import time

import pytest

from doctrine import ProviderError
from tests.league.leagues import count, rows, run_league, running, wait_until, write_league
from tests.seats.fake_provider import KEY, SHEET, fails, out_of_quota, says, stall

BUSY = fails(503, headers={"Retry-After": "0"})
ONE_BY_ONE = "concurrent_calls = 1\n"


def test_a_model_is_asked_once_a_sample_and_map_set(tmp_path, server, pool, monkeypatch):
    server.scripts["m"] = [says(SHEET)]
    more = 'samples = 3\nmaps = [["pantry"], ["belfry", "meadow"]]'
    path = write_league(tmp_path, ["openai:m", "loyalist"], more)
    row = rows(run_league(path, pool)[0])["m"]
    assert (row.samples, row.games, row.input_tokens, row.cost) == (6, 48, 6000, None)
    assert not row.this_sheet_only
    briefs = [request["messages"][0]["content"] for request in server.requests]
    assert len(briefs) == 6
    assert sum('"belfry"' in brief for brief in briefs) == 3
    assert all("single games won, and a draw counts half" in brief for brief in briefs)
    assert KEY.encode() not in path.with_suffix(".sqlite").read_bytes()

    shutil.rmtree(tmp_path / "cache")
    monkeypatch.delenv("OPENAI_API_KEY")
    write_league(tmp_path, ["openai:m", "loyalist", "scaffold"], more, pairs=3)
    assert rows(run_league(path, pool)[0])["m"].games == 108
    assert len(server.requests) == 6


def test_one_sample_is_this_sheet_only(doctrine, tmp_path, server):
    server.scripts["m"] = [says(SHEET)]
    path = write_league(tmp_path, ["openai:m"], "samples = 1")
    assert "this sheet only" in doctrine("league", "run", path).stdout


def test_no_sheet_loses_its_games_and_no_ladder_helps(tmp_path, server, pool):
    server.scripts["m"] = [
        says(SHEET),
        says("", "refused"),
        says('{"spawn_curve": "huge"}'),
        says("Hi."),
        says(SHEET),
    ]
    server.scripts["rescuer"] = [says(SHEET)]
    (tmp_path / "p.toml").write_text('model = "openai:m"\nladder = ["openai:rescuer"]')
    path = write_league(tmp_path, ["p.toml"], ONE_BY_ONE + "samples = 4", pairs=10)
    table, still_open = run_league(path, pool)
    row = rows(table)["p"]
    assert (row.games, row.valid_rate, count(path, "games"), still_open) == (80, 0.5, 40, [])
    valid_wins = 1 / (1 + 10 ** ((1000 - row.valid_rating) / 400))
    assert row.win_rate == pytest.approx(valid_wins / 2, abs=0.02)
    assert {request["model"] for request in server.requests} == {"m"}


@pytest.mark.parametrize("trouble", [BUSY, out_of_quota, stall])
@pytest.mark.parametrize("before", [[], [says('{"spawn_curve": "huge"}')]])
def test_a_failed_call_is_never_rated_and_is_made_again(tmp_path, server, pool, trouble, before):
    server.scripts["m"] = [says(SHEET), *before, trouble]
    deadline = 2 if trouble is stall else 60
    path = write_league(tmp_path, ["openai:m"], f"{ONE_BY_ONE}samples = 2\ndeadline = {deadline}")
    table, [why] = run_league(path, pool)
    assert why.startswith("m, 1 sample: ")
    assert not table.complete
    assert (rows(table)["m"].games, rows(table)["m"].valid_rate) == (4, 1)
    server.scripts["m"], asked = [says(SHEET)], len(server.requests)
    table, still_open = run_league(path, pool)
    assert (table.complete, still_open, rows(table)["m"].games) == (True, [], 8)
    assert len(server.requests) == asked + 1


def test_a_provider_that_recovers_is_asked_again_in_the_same_run(tmp_path, server, pool):
    server.scripts["m"] = [*[BUSY] * 4, says(SHEET)]
    table, still_open = run_league(write_league(tmp_path, ["openai:m"], "samples = 1"), pool)
    assert (table.complete, still_open) == (True, [])


def test_a_missing_key_or_unknown_model_stops_before_any_game(tmp_path, server, pool, monkeypatch):
    path = write_league(tmp_path, ["openai:m", "loyalist"])
    with pytest.raises(ProviderError, match="does not know the model"):
        run_league(path, pool)
    monkeypatch.delenv("OPENAI_API_KEY")
    with pytest.raises(ProviderError, match="set OPENAI_API_KEY"):
        run_league(path, pool)
    assert count(path, "games") == 0


def test_calls_at_once_reach_the_limit_and_never_pass_it(tmp_path, server, pool):
    running, peaks, together = [], [], threading.Barrier(3)

    def slow(call):
        running.append(call)
        together.wait(30)
        time.sleep(0.05)
        peaks.append(len(running))
        running.remove(call)
        says(SHEET)(call)

    server.scripts["m"] = [slow]
    run_league(write_league(tmp_path, ["openai:m"], "samples = 9\nconcurrent_calls = 3"), pool)
    assert max(peaks) == 3


def test_the_spend_limit_holds_over_all_runs(doctrine, tmp_path, server, pool):
    server.scripts["m"] = [says(SHEET)]  # 50 tokens out, so $0.50; at most $1
    policy = 'model = "openai:m"\nmax_tokens = 100\nprices = {input = 0, output = 10000}'
    (tmp_path / "p.toml").write_text(policy)
    path = write_league(tmp_path, ["p.toml"], "samples = 6\nspend_limit = 2.2")
    assert (
        "6 model calls to make, for at most $6.00"
        in doctrine("league", "run", path, "--dry-run").stdout
    )
    assert "spend_limit of $2.2" in doctrine("league", "run", path, expect=2).stderr
    assert rows(run_league(path, pool)[0])["p"].cost == 1.5
    write_league(tmp_path, ["p.toml"], "samples = 6\nspend_limit = 9")
    assert rows(run_league(path, pool)[0])["p"].cost == 3
    assert len(server.requests) == 6


def test_prices_that_come_later_count_for_earlier_replies(tmp_path, server, pool):
    server.scripts["m"] = [says(SHEET)]
    path = write_league(tmp_path, ["openai:m"], "samples = 2")
    run_league(path, pool)
    prices = '[prices]\n"openai:m" = {input = 1000, output = 0}'
    write_league(tmp_path, ["openai:m"], f"samples = 3\nspend_limit = 9\n{prices}")
    table, [why] = run_league(path, pool)
    assert (rows(table)["m"].cost, len(server.requests)) == (2, 2)
    assert "$2.00 is spent" in why


def test_ctrl_c_keeps_the_call_that_is_under_way(tmp_path, server):
    def interrupted(call):
        run.send_signal(signal.SIGINT)
        time.sleep(0.5)
        says(SHEET)(call)

    server.scripts["m"] = [interrupted]
    path = write_league(tmp_path, ["openai:m"], ONE_BY_ONE)
    with running(path) as run:
        assert run.wait() == 130
    assert (len(server.requests), count(path, "replies")) == (1, 1)


def test_a_kill_between_calls_loses_no_reply(tmp_path, server, pool):
    server.scripts["m"] = [says(SHEET), says('{"spawn_curve": "huge"}'), stall]
    path = write_league(tmp_path, ["openai:m"], ONE_BY_ONE + "samples = 3")
    with running(path):
        wait_until(lambda: len(server.requests) == 3)
    shutil.rmtree(tmp_path / "cache")
    server.scripts["m"] = [says(SHEET)]
    assert run_league(path, pool)[0].complete
    assert [len(request["messages"]) for request in server.requests] == [1, 1, 3, 3, 1]
