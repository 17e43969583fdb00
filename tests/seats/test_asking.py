import json
import threading
import time

import pytest

from doctrine.catalog import load_game
from doctrine.errors import ProviderError
from doctrine.seats.batch import Asking, fill_seats, read_seats
from doctrine.sheets.sheet import make_sheet
from tests.helpers import plan_for
from tests.seats.fake_provider import KEY, SHEET, drop, fails, html, out_of_quota, says, stall

GAME = load_game("bc26")
PLAN = plan_for(GAME, maps=["pantry"])
AT_ONCE = {"Retry-After": "0"}
both_apis = pytest.mark.parametrize("seat", ["anthropic:m", "openai:m"])


def ask(*seats, told=None, plan=PLAN, **settings):
    asking = Asking(**{"deadline": 60, "sample": 0, "fresh": False, "fallback": True} | settings)
    told = [] if told is None else told
    return fill_seats(
        plan, read_seats(GAME, [*map(str, seats), "standard"][:2]), asking, told.append
    )[0]


def policy(tmp_path, text):
    (tmp_path / "p.toml").write_text(text)
    return tmp_path / "p.toml"


@pytest.mark.parametrize("seat", ["anthropic:m", "openai:m", "openrouter:m", "ollama:m"])
def test_a_sheet_comes_back_through_structured_output(server, seat):
    server.scripts["m"] = [says(SHEET)]
    server.key = None if seat == "ollama:m" else KEY
    entry = ask(seat)
    assert (entry.sheet.sheet["spawn_curve"], entry.model) == ("lean", "m-snapshot")
    assert (entry.fallback, entry.repairs, entry.replies) == (None, [], [SHEET])
    [call], [request] = entry.calls, server.requests
    assert (call.input_tokens, call.output_tokens, call.structured) == (1000, 50, True)
    assert "cheese_ferry_ratio" in str(request.get("output_config") or request["response_format"])
    assert ("max_completion_tokens" in request) == (seat == "openai:m")
    assert request["messages"] == [{"role": "user", "content": entry.brief}]


def test_seats_are_asked_at_the_same_time_and_learn_nothing_of_each_other(server):
    meeting = threading.Barrier(2, timeout=20)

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


@both_apis
@pytest.mark.parametrize(
    "fault",
    [fails(429, headers=AT_ONCE), fails(529), fails(200, code=502), html, drop],
    ids=["429", "529", "error inside a 200", "html", "dropped"],
)
def test_a_passing_fault_is_retried_aloud(server, seat, fault):
    server.scripts["m"] = [fault, says(SHEET)]
    told = []
    assert ask(seat, told=told).fallback is None
    assert sum("retrying" in line for line in told) == 1


@both_apis
def test_retry_after_is_honoured(server, seat):
    times = []

    def timed(act):
        return lambda call: (times.append(time.monotonic()), act(call))

    server.scripts["m"] = [timed(fails(429, headers={"Retry-After": "1"})), timed(says(SHEET))]
    assert ask(seat).fallback is None
    assert times[1] - times[0] >= 1


@both_apis
@pytest.mark.parametrize(
    ("act", "cause", "requests"),
    [
        (out_of_quota, "quota", 1),
        (fails(429, headers={"Retry-After": "3600"}), "rate_limit", 1),
        (fails(529, headers=AT_ONCE), "unavailable", 4),
        (fails(400, "max_completion_tokens is too large"), "bad_request", 1),
        (says(SHEET, "cut_off"), "cut_off", 2),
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


@both_apis
def test_a_stall_ends_at_the_deadline(server, seat):
    server.scripts["m"] = [stall]
    with pytest.raises(ProviderError, match=r"(?s)no-fallback.*timeout"):
        ask(seat, deadline=0.5, fallback=False)


@both_apis
def test_a_server_that_refuses_structured_output_is_asked_without(server, seat):
    server.scripts["m"] = [fails(400, "unknown field"), says(f"Sure!\n```json\n{SHEET}\n```")]
    entry = ask(seat)
    assert (entry.fallback, entry.calls[0].structured) == (None, False)
    assert not server.requests[1].keys() & {"output_config", "response_format"}


def test_a_server_that_knows_only_the_old_token_limit_gets_it(server):
    server.scripts["m"] = [fails(400, "unknown field max_completion_tokens"), says(SHEET)]
    assert ask("openai:m").calls[0].structured
    assert "max_tokens" in server.requests[1]


@both_apis
def test_faults_are_named_once_more_and_what_is_still_wrong_takes_its_default(server, seat):
    first = {"spawn_curve": "swarm", "king_count_target": 9, "cat_trap_budget": "lots"}
    second = {"king_count_target": 5, "cat_trap_budget": -1, "chassis": "awu"}
    server.scripts["m"] = [says(json.dumps(first)), says(json.dumps(second))]
    entry = ask(seat)
    complaint = server.requests[1]["messages"][-1]["content"]
    assert "king_count_target: 9 is not allowed" in complaint
    assert '"lots"' in complaint
    assert entry.sheet == make_sheet(GAME, {"spawn_curve": "swarm", "king_count_target": 5})
    assert [repair.split(":")[0] for repair in entry.repairs] == ["cat_trap_budget", '"chassis"']
    assert (entry.fallback, entry.chassis, len(server.requests)) == (None, "standard", 2)


def test_a_model_never_forfeits_over_one_field(server):
    server.scripts["m"] = [says('{"spawn_curve": "swarm", "backstab_round": NaN}'), out_of_quota]
    entry = ask("openai:m")
    assert (entry.fallback, entry.sheet.sheet["spawn_curve"]) == (None, "swarm")
    assert "default, 600" in entry.repairs[0]
    assert "No correction came (quota" in entry.repairs[1]


def test_the_ladder_is_climbed_in_order_past_a_stall(server, tmp_path):
    server.scripts.update({"a": [stall], "b": [out_of_quota], "c": [says(SHEET)], "d": [stall]})
    text = 'model = "openai:a"\nladder = ["openai:b", {model = "openrouter:c"}, "openai:d"]'
    entry = ask(policy(tmp_path, text), deadline=6)
    assert [request["model"] for request in server.requests] == ["a", "b", "c"]
    assert (entry.fallback, entry.model, len(entry.repairs)) == (None, "c-snapshot", 2)


def test_a_policy_sets_server_key_effort_limit_and_prices(server, tmp_path, monkeypatch):
    server.scripts["m"] = [says(SHEET)]
    server.key = "another-key"
    monkeypatch.setenv("MY_KEY", " another-key\n")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url + "/wrong")
    text = f"""name = "Thinker"\nmodel = "anthropic:m"\nprompt = "Be bold."\neffort = "High"
        base_url = "{server.url}/"\nkey_env = "MY_KEY"\nmax_tokens = "30000"
        prices = {{input = 3, output = 20}}"""
    entry = ask(policy(tmp_path, text))
    [request] = server.requests
    assert (request["max_tokens"], request["output_config"]["effort"]) == (30_000, "high")
    assert (entry.name, entry.calls[0].cost) == ("Thinker", pytest.approx(0.004))
    assert "Be bold." in entry.brief


def test_the_cache_answers_only_the_very_same_question(server, tmp_path):
    server.scripts.update({"m": [says(SHEET)], "n": [says(SHEET)]})
    server.key = None
    assert [ask("openai:m").calls[0].cached for _ in range(2)] == [False, True]
    others = [
        ask("openai:m", fresh=True),
        ask("openai:m", sample=1),
        ask("openai:n"),
        ask("ollama:m"),
        ask("openai:m@loyalist"),
        ask("openai:m", plan=plan_for(GAME, maps=["meadow"])),
        ask(policy(tmp_path, 'model = "openai:m"\neffort = "low"')),
        ask(policy(tmp_path, 'model = "openai:m"\nmax_tokens = 99')),
    ]
    assert not any(entry.calls[0].cached for entry in others)
    assert len(server.requests) == 1 + len(others)


def test_a_reply_is_kept_even_if_the_other_seat_stops_the_match(server):
    server.scripts["m"] = [says(SHEET)]
    with pytest.raises(ProviderError, match="does not know the model gone"):
        ask("openai:m", "openai:gone")
    assert ask("openai:m").calls[0].cached
