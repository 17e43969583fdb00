"""From a brief to an entry: the second chance, the ladder, the fallback and the cache."""

import json
import threading

import pytest

from doctrine.errors import ProviderError
from doctrine.sheets.sheet import make_sheet
from tests.helpers import HANG_SECONDS, plan_for
from tests.seats.asking import GAME, ask, policy
from tests.seats.fake_provider import (
    SHEET,
    after,
    fails,
    out_of_quota,
    says,
    stall,
    thinks_for_ever,
)

A = '{"backstab_policy":"on_first_contact","king_count_target":2}'
B = '{"backstab_policy":"never","king_count_target":4}'
both_apis = pytest.mark.parametrize("seat", ["anthropic:m", "openai:m"])


def complaint(server):
    return server.requests[1]["messages"][-1]["content"]


def test_seats_are_asked_at_the_same_time_and_learn_nothing_of_each_other(server):
    meeting = threading.Barrier(2, timeout=HANG_SECONDS)

    def meet(call):
        meeting.wait()
        says(SHEET)(call)

    server.scripts.update({"first-model": [meet], "second-model": [meet]})
    assert ask("anthropic:first-model@loyalist", "openai:second-model@opportunist").fallback is None
    briefs = {r["model"]: r["messages"][0]["content"] for r in server.requests}
    assert len(server.requests) == 2
    assert "true enemy" in briefs["first-model"]
    assert not any(word in briefs["first-model"] for word in ("second-model", "is a tool"))
    assert not any(word in briefs["second-model"] for word in ("first-model", "true enemy"))


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (
            f"<|channel|>analysis<|message|>{B}<|end|><|channel|>final<|message|>Done.",
            "Reasoning does not count",
        ),
        (
            f"Draft: {B}\n```yaml\nbackstab_policy: on_first_contact\nking_count_target: 2\n```",
            "more than one",
        ),
        (f'{A} On a small map I might use `{{"king_count_target":5}}`', "more than one"),
        (f"{A} For comparison, the default is {B}", "more than one"),
        (f"pantry: {A}\nmeadow: {B}", "One sheet plays all maps"),
        ('{"backstab_round": 2 * 300}', 'backstab_round: "2 * 300" is not allowed'),
        (B[:-1], "unclosed"),
    ],
    ids=["reasoning", "yaml", "aside", "default", "maps", "sum", "unclosed"],
)
def test_a_doubtful_reply_is_asked_for_again_and_leaves_no_trace_in_the_sheet(server, reply, why):
    server.scripts["m"] = [says(reply), says('{"king_count_target": 2}')]
    entry = ask("openai:m")
    assert why in complaint(server)
    assert entry.sheet == make_sheet(GAME, {"king_count_target": 2})


def test_only_after_two_unclear_replies_does_the_last_complete_sheet_count(server):
    server.scripts["m"] = [says(f'{B} or {A}, or on a small map {{"king_count_target":5}}')]
    entry = ask("openai:m")
    assert entry.sheet == make_sheet(GAME, json.loads(A))
    assert [call.outcome for call in entry.calls] == ["unclear", "unclear"]
    [repair] = entry.repairs
    assert "last complete sheet" in repair


@pytest.mark.parametrize(("second", "cause"), [(out_of_quota, "quota"), (says(""), "empty")])
def test_an_unclear_reply_is_not_played_for_want_of_a_second(server, second, cause):
    server.scripts["m"] = [says(f"{A} {B}"), second]
    assert ask("openai:m").fallback.startswith(cause)


@pytest.mark.parametrize("seat", ["anthropic:m", "openai:m", "ollama:m"])
def test_a_sheet_in_a_tool_call_is_read(server, seat):
    server.scripts["m"] = [says("", tool_call=A)]
    assert (ask(seat).sheet, len(server.requests)) == (make_sheet(GAME, json.loads(A)), 1)


@pytest.mark.parametrize("seat", ["vllm:m", "ollama:m"])
def test_a_sheet_that_is_only_in_the_reasoning_points_to_the_parser(server, seat):
    server.scripts["m"] = [says("", reasoning=B)]
    entry = ask(seat)
    assert ("reasoning parser" in entry.fallback, len(server.requests)) == (True, 2)
    server.scripts["m"] = [says(A, reasoning=B)]  # the server is mended, and the cache forgives
    assert ask(seat).sheet == make_sheet(GAME, json.loads(A))


@both_apis
@pytest.mark.parametrize(
    ("act", "cause", "requests"),
    [
        (out_of_quota, "quota", 1),
        (fails(429, headers={"Retry-After": "3600"}), "rate_limit", 1),
        (fails(400, "max_tokens is too large"), "bad_request", 1),
        (thinks_for_ever, "cut_off", 2),
        (says("", "refused"), "refused", 1),
        (says(""), "empty", 2),
        (says("I would rather talk."), "unparsable", 2),
        (says('{"stance": 1}'), "no_knobs", 2),
        (says(SHEET + " " * 2**20), "too_large", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_seat_without_a_sheet_falls_back_and_says_why(server, seat, act, cause, requests):
    server.scripts["m"] = [act]
    entry = ask(seat)
    assert entry.fallback.startswith(f"{cause}:")
    assert entry.sheet.sheet == make_sheet(GAME, {}).sheet
    assert (entry.model, len(server.requests)) == (None, requests)


@pytest.mark.parametrize(
    "seat", ["anthropic:m", "gemini:m", "llamacpp:m", "ollama:m", "openai:m-pro"]
)
def test_a_cut_off_reply_names_its_limit_and_only_the_policys_own_is_cached(server, seat):
    server.scripts[seat.partition(":")[2]] = [says(SHEET, thinks=9000)]
    server.context = 4096
    assert "by the server's context" in ask(seat).fallback
    server.context = 200_000
    assert ask(seat).fallback is None
    server.scripts[seat.partition(":")[2]] = [thinks_for_ever]
    assert "by max_tokens of 16,000" in ask(seat, sample=1).fallback
    assert [call.cached for call in ask(seat, sample=1).calls] == [True, True]


@both_apis
def test_faults_are_named_once_more_and_what_is_still_wrong_takes_its_default(server, seat):
    first = {"spawn_curve": "swarm", "king_count_target": 9, "cat_trap_budget": "lots"}
    second = {"king_count_target": 5, "cat_trap_budget": -1, "chassis": "awu"}
    server.scripts["m"] = [says(json.dumps(first)), says(json.dumps(second))]
    entry = ask(seat)
    assert "king_count_target: 9 is not allowed" in complaint(server)
    assert '"lots"' in complaint(server)
    assert entry.sheet == make_sheet(GAME, {"spawn_curve": "swarm", "king_count_target": 5})
    assert [repair.split(":")[0] for repair in entry.repairs] == ["cat_trap_budget", '"chassis"']
    assert (entry.fallback, entry.chassis, len(server.requests)) == (None, "standard", 2)


def test_a_model_never_forfeits_over_one_field(server):
    server.scripts["m"] = [says('{"spawn_curve": "swarm", "backstab_round": NaN}'), out_of_quota]
    entry = ask("openai:m")
    assert (entry.fallback, entry.sheet.sheet["spawn_curve"]) == (None, "swarm")
    assert "default, 600" in entry.repairs[0]
    assert "No correction came (quota" in entry.repairs[1]


def test_a_change_of_version_between_two_calls_is_told(server):
    server.scripts["m"], told = [says("Hm.", version="old"), says(SHEET, version="new")], []
    assert ask("openai:m", told=told).model == "m-new"
    assert any("more than one version: m-old in 1 call, m-new in 1" in line for line in told)


def test_the_ladder_is_climbed_in_order_past_a_stall(server, tmp_path):
    too_long = after(401, stall)  # the first model has two thirds of the time
    server.scripts.update({"a": [too_long], "b": [out_of_quota], "c": [says(SHEET)], "d": [stall]})
    ladder = 'ladder = ["openai:b", {model = "openrouter:c"}, "openai:d"]'
    entry = ask(policy(tmp_path, "openai:a", ladder), deadline=600)
    assert [request["model"] for request in server.requests] == ["a", "b", "c"]
    assert (entry.fallback, entry.model, len(entry.repairs)) == (None, "c-snapshot", 2)


def test_the_cache_answers_only_the_very_same_question(server, tmp_path):
    server.scripts.update({"m": [says(SHEET)], "n": [says(SHEET)]})
    assert [ask("openai:m").calls[0].cached for _ in range(2)] == [False, True]
    settings = [
        *('effort = "low"', "max_tokens = 99", "temperature = 0", "temperature = 0.5", "top_p = 1"),
        *("seed = 0", 'headers = {X-Team = "red"}', "extra_body = {top_k = 1, min_p = 0}"),
    ]
    others = [
        ask("openai:m", fresh=True),
        ask("openai:m", sample=1),
        ask("openai:n"),
        ask("ollama:m"),
        ask("openai:m@loyalist"),
        ask("openai:m", plan=plan_for(GAME, maps=["meadow"])),
        *(ask(policy(tmp_path, "openai:m", setting)) for setting in settings),
    ]
    assert not any(entry.calls[0].cached for entry in others)
    assert len(server.requests) == 1 + len(others)
    for same in ("extra_body = {min_p = 0, top_k = 1}", 'Temperature = "0.0"', "headers = {}"):
        assert ask(policy(tmp_path, "openai:m", same)).calls[0].cached


def test_a_reply_is_kept_even_if_the_other_seat_stops_the_match(server):
    server.scripts["m"] = [says(SHEET)]
    with pytest.raises(ProviderError, match="does not know the model gone"):
        ask("openai:m", "openai:gone")
    assert ask("openai:m").calls[0].cached
