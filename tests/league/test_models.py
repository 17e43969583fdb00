"""Models in a league. Every reply here is scripted."""

import json
import shutil
import signal
import threading
import time

import pytest

from doctrine import ProviderError
from tests.helpers import HANG_SECONDS
from tests.league.leagues import count, query, rows, run_league, running, wait_until, write_league
from tests.seats.fake_provider import (
    KEY,
    SHEET,
    after,
    fails,
    html,
    out_of_quota,
    says,
    stall,
    thinks_for_ever,
)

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


@pytest.mark.parametrize(
    "trouble", [after(199.5, BUSY), out_of_quota, after(200, stall)], ids=["busy", "quota", "stall"]
)
@pytest.mark.parametrize("before", [[], [says('{"spawn_curve": "huge"}')]])
def test_a_failed_call_is_never_rated_and_is_made_again(tmp_path, server, pool, trouble, before):
    server.scripts["m"] = [says(SHEET), *before, trouble]
    path = write_league(tmp_path, ["openai:m"], f"{ONE_BY_ONE}samples = 2\ndeadline = 200")
    table, [why] = run_league(path, pool)
    assert why.startswith("m, 1 sample: ")
    assert not table.complete
    assert (rows(table)["m"].games, rows(table)["m"].valid_rate) == (4, 1)
    server.scripts["m"], asked = [says(SHEET)], len(server.requests)
    table, still_open = run_league(path, pool)
    assert (table.complete, still_open, rows(table)["m"].games) == (True, [], 8)
    assert len(server.requests) == asked + 1


def test_a_provider_that_recovers_is_asked_again_in_the_same_run(tmp_path, server, pool):
    server.scripts["m"] = [html, html, html, says(SHEET)]
    table, still_open = run_league(write_league(tmp_path, ["openai:m"], "samples = 1"), pool)
    assert (table.complete, still_open) == (True, [])


@pytest.mark.parametrize(
    ("trouble", "requests"),
    [(out_of_quota, 1), (fails(529, headers={"Retry-After": "3600"}), 1), (html, 6)],
)
def test_a_provider_that_is_down_is_not_waited_on_for_every_sample(
    tmp_path, server, pool, trouble, requests
):
    server.scripts.update({"m": [trouble], "n": [says(SHEET)]})
    path = write_league(tmp_path, ["openai:m", "openai:n"], ONE_BY_ONE + "samples = 4")
    table, [why] = run_league(path, pool)
    assert (why[:13], rows(table)["n"].samples) == ("m, 4 samples:", 4)
    assert len(server.requests) == 4 + requests


def test_a_sample_that_max_tokens_cut_off_is_lost_counted_apart_and_can_be_asked_again(
    doctrine, tmp_path, server
):
    server.scripts["m"] = [says(SHEET), says("No."), says("No."), thinks_for_ever]
    prices = '[prices]\n"openai:m" = {input = 1000, output = 0}'
    path = write_league(tmp_path, ["openai:m"], f"{ONE_BY_ONE}samples = 3\n{prices}")

    def run(*flags):
        table = json.loads(doctrine("league", "run", path, "--json", *flags).stdout)
        row = next(row for row in table["rows"] if row["name"] == "m")
        members = ("samples", "valid_rate", "cut_off", "asked_again", "cost")
        return [row[member] for member in members], " ".join(table["notes"])

    figures, notes = run()
    assert figures == [3, 0.3333, 1, 0, 5]
    assert "max_tokens of 16,000" in notes
    assert "cut off" in doctrine("league", "table", path).stdout.split("asked twice")[0]
    assert (run()[0], len(server.requests)) == (figures, 5)
    dry = doctrine("league", "run", path, "--dry-run", "--ask-again", "--json")
    assert json.loads(dry.stdout)["calls"] == 1
    assert run("--ask-again")[0] == [3, 0.3333, 1, 1, 7]
    server.scripts["m"] = [says(SHEET)]
    figures, notes = run("--ask-again")
    assert figures == [3, 0.6667, 0, 2, 8]
    assert "m was asked again after 2 lost samples in bc26, which favours it." in notes
    assert "max_tokens" not in notes
    stops = [json.loads(text)["stop"] for (text,) in query(path, "SELECT document FROM replies")]
    assert (len(stops), stops.count("cut_off"), len(server.requests)) == (8, 4, 8)


@pytest.mark.parametrize(
    ("act", "cure"),
    [
        (says(SHEET, thinks=9000), "--max-model-len"),
        (says("", reasoning=SHEET), "reasoning parser"),
        (says("", "filtered"), "content filter"),
    ],
)
@pytest.mark.parametrize("before", [[], [says('{"spawn_curve": "lean", "backstab_round": 0}')]])
def test_a_reply_that_the_provider_spoilt_is_not_rated(tmp_path, server, pool, act, cure, before):
    def on_a_small_server(call):
        call.context = 4096
        act(call)

    server.scripts["m"] = [says(SHEET), *before, on_a_small_server]
    path = write_league(tmp_path, ["vllm:m"], ONE_BY_ONE + "samples = 2")
    table, [why] = run_league(path, pool)
    row = rows(table)["m"]
    assert (row.samples, row.valid_rate, row.games, table.complete) == (1, 1, 4, False)
    assert (row.cut_off, "--ask-again" in why) == (cure == "--max-model-len", True)
    assert cure in table.notes[0]
    server.scripts["m"] = [says(SHEET)]
    assert run_league(path, pool)[1] == [why]
    table, still_open = run_league(path, pool, ask_again=True)
    assert (rows(table)["m"].games, table.complete, still_open) == (8, True, [])


def test_a_loss_stays_rated_until_a_new_reply_replaces_it(tmp_path, server, pool):
    server.scripts["m"] = [thinks_for_ever, thinks_for_ever, out_of_quota]
    path = write_league(tmp_path, ["openai:m"], "samples = 1")
    before, _ = run_league(path, pool)
    after, [why] = run_league(path, pool, ask_again=True)
    assert (after.by_game, "quota" in why) == (before.by_game, True)
    assert "quota" in " ".join(after.notes)


@pytest.mark.parametrize(
    "second", ['{"spawn_curve": "huge"}', "Hm.", '{"spawn_curve": "lean", "a": 1}']
)
def test_a_model_that_lost_its_first_chance_to_the_provider_is_not_rated_on_a_bad_second(
    tmp_path, server, pool, second
):
    server.scripts["m"] = [says("", "cut_off"), says(second)]
    table, [why] = run_league(write_league(tmp_path, ["openai:m"], "samples = 1"), pool)
    assert ("m" in rows(table), "--ask-again" in why) == (False, True)


def test_a_spoilt_reply_is_not_repeated_from_the_store(tmp_path, server, pool):
    server.scripts["m"] = [says("", "cut_off"), out_of_quota, says(SHEET)]
    path = write_league(tmp_path, ["openai:m"], "samples = 1")
    run_league(path, pool)
    assert rows(run_league(path, pool)[0])["m"].asked_twice == 0
    assert [len(request["messages"]) for request in server.requests] == [1, 3, 1]


def test_one_models_rate_limit_does_not_starve_another_on_its_server(tmp_path, server, pool):
    server.scripts.update({"m": [fails(429, headers={"Retry-After": "4"})], "n": [says(SHEET)]})
    path = write_league(tmp_path, ["openrouter:m", "openrouter:n"], "samples = 6\ndeadline = 6")
    table, still_open = run_league(path, pool)
    assert rows(table)["n"].samples == 6
    assert all(why.startswith("m, ") for why in still_open)
    assert "rate_limit" in " ".join(still_open)


def test_a_version_that_changes_within_an_entrant_is_recorded_and_noted(tmp_path, server, pool):
    server.scripts["m"] = [says(SHEET, version="may"), says(SHEET, version="june")]
    table, _ = run_league(write_league(tmp_path, ["openai:m"], ONE_BY_ONE + "samples = 2"), pool)
    assert rows(table)["m"].model == "m-may, m-june"
    [note] = [note for note in table.notes if "version" in note]
    assert "more than one version: m-may in 1 call, m-june in 1 call" in note


def test_geminis_thinking_counts_towards_the_spend_limit(tmp_path, server, pool):
    server.scripts["m"] = [says(SHEET, thinks=12_000)]  # $0.147, and at most $0.21
    more = 'samples = 9\nspend_limit = 0.6\n[prices]\n"gemini:m" = {input = 2, output = 12}'
    table, [why] = run_league(write_league(tmp_path, ["gemini:m"], more), pool)
    row = rows(table)["m"]
    assert (row.samples, row.cost, row.reasoning_tokens) == (3, 0.4398, 36_000)
    assert "spend_limit" in why


def test_the_spend_limit_holds_on_a_server_that_counts_no_tokens(tmp_path, server, pool):
    body = json.dumps({"choices": [{"message": {"content": SHEET}}]})
    server.scripts["m"] = [lambda call: call.respond(200, body)]
    more = 'samples = 9\nspend_limit = 0.4\n[prices]\n"openai:m" = {input = 0, output = 10}'
    row = rows(run_league(write_league(tmp_path, ["openai:m"], more), pool)[0])["m"]
    assert (row.samples, row.cost) == (2, None)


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
        together.wait(HANG_SECONDS)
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
        wait_until(lambda: "Waiting for the calls" in path.with_suffix(".log").read_text())
        says(SHEET)(call)

    server.scripts["m"] = [interrupted]
    path = write_league(tmp_path, ["openai:m"], ONE_BY_ONE)
    with running(path) as run:
        assert run.wait() == 130
    assert (len(server.requests), count(path, "replies")) == (1, 1)


def test_ctrl_c_does_not_wait_for_a_retry(tmp_path, server):
    server.scripts["m"] = [fails(529, headers={"Retry-After": "500"})]
    with running(write_league(tmp_path, ["openai:m"], ONE_BY_ONE)) as run:
        wait_until(lambda: server.requests)
        run.send_signal(signal.SIGINT)
        assert run.wait(HANG_SECONDS) == 130
    assert len(server.requests) == 1


def test_a_kill_between_calls_loses_no_reply(tmp_path, server, pool):
    server.scripts["m"] = [says(SHEET), says('{"spawn_curve": "huge"}'), stall]
    path = write_league(tmp_path, ["openai:m"], ONE_BY_ONE + "samples = 3")
    with running(path):
        wait_until(lambda: len(server.requests) == 3)
    shutil.rmtree(tmp_path / "cache")
    server.scripts["m"] = [says(SHEET)]
    assert run_league(path, pool)[0].complete
    assert [len(request["messages"]) for request in server.requests] == [1, 1, 3, 3, 1]
