"""`inspect eval doctrine/exam`, with Inspect's own providers pointed at our loopback server."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.exam.exams import ONE_GAME, prompt_of, sit
from tests.seats.fake_provider import SHEET, fails, says

pytestmark = pytest.mark.usefixtures("quick")
INSPECT = Path(sys.executable).with_name("inspect")
PROGRAM = Path(__file__).with_name("loop_watcher.py")


@pytest.fixture
def inspect(tmp_path, monkeypatch, server):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))

    def run(*flags, model="openai-api/openai/m"):
        settings = ["-T", "suite=quick.json", "-T", "workers=1", "--max-samples", 1]
        settings += ["--max-tokens", 500]
        settings += ["--log-format", "json", "--display", "none", "--max-retries", 0]
        command = [INSPECT, "eval", "doctrine/exam", "--model", model, *settings, *flags]
        done = subprocess.run(map(str, command), cwd=tmp_path, capture_output=True, text=True)
        logs = sorted(tmp_path.glob("logs/*.json"))
        assert logs, done.stdout + done.stderr
        return json.loads(logs[-1].read_text())

    return run


def metrics_of(log):
    groups = (each["metrics"] for each in log["results"]["scores"])
    return {name: metric["value"] for group in groups for name, metric in group.items()}


def scores_of(log):
    return {s["id"]: next(iter(s["scores"].values())) for s in log["samples"] if s.get("scores")}


def test_the_same_replies_give_the_score_of_exam_run(inspect, doctrine, server):
    acts = [
        says(SHEET),
        says('{"opening": "what?", "slanderer_ratio": 60}'),
        says("I would rather not."),
        says(SHEET, thinks=10**9),  # which max_tokens cuts off
        says("{}"),
    ]
    server.scripts["m"] = [*acts]
    log = inspect()
    server.scripts["m"] = [*acts]
    run = sit(doctrine, "openai:m", "--suite", "quick.json", "--concurrent-calls", 1)
    assert log["status"] == "success"
    assert metrics_of(log) == {
        **{name: run[name] for name in ("score", "low", "high", "valid_rate")},
        **{game: own["score"] for game, own in run["by_game"].items()},
    }
    scores = scores_of(log)
    for answer in run["answers"]:
        own = scores[answer["id"]]
        assert own["value"] == pytest.approx(answer["score"], abs=0.01)
        assert own["metadata"].get("sheet") == answer["sheet"]
    assert "| how the games ended for your side" in scores["bc26-01"]["explanation"]
    assert "cut_off" in scores["bc26-02"]["explanation"]
    assert not any("response_format" in request for request in server.requests[:5])


def test_practice_sends_the_prompts_of_exam_run(inspect, doctrine, server):
    acts = [says('{"spawn_curve": "lean"}'), says("No."), says('{"cat_trap_budget": 7}')]
    server.scripts["m"] = [*acts]
    log = inspect("-T", "practice=2", "-T", "game=bc26", "-T", "structured=true", "--limit", 1)
    server.scripts["m"] = [*acts]
    run = sit(doctrine, "openai:m", *ONE_GAME, "--limit", 1, "--practice", 2)
    prompts = list(map(prompt_of, server.requests))
    assert prompts[:3] == prompts[3:]
    assert server.requests[0]["response_format"]["json_schema"]["strict"]
    found = scores_of(log)["bc26-01"]["metadata"]
    assert found["sheet"] == run["answers"][0]["sheet"]
    assert found["curve"] == [each["score"] for each in run["curve"]]


def test_a_providers_failure_is_an_error_and_never_a_score(inspect, server):
    server.scripts["m"] = [
        says(SHEET),
        says("", reasoning='{"muck_ratio": 5}'),
        fails(500),
        says('{"spawn', "unenforced"),  # with no reason for its stop
        fails(400, "Too long.", code="context_length_exceeded"),
        says(SHEET, "filtered"),
        says(SHEET, "cut_off"),  # far short of max_tokens, so by the server's own limit
    ]
    log = inspect("--no-fail-on-error", "--score-on-error", "--epochs", 2)
    assert [each["id"] for each in log["samples"] if not each.get("error")] == ["bc26-01"]
    assert len(server.scripts["m"]) == 1
    [scored] = (each["scores"]["play_sheet"] for each in log["samples"] if not each.get("error"))
    assert metrics_of(log)["score"] == pytest.approx(scored["value"], abs=0.01)
    assert metrics_of(log)["valid_rate"] == 1
    assert log["results"]["scores"][0]["scored_samples"] == 1


def test_a_models_refusal_and_its_reaching_a_limit_are_scored(inspect, server):
    def at_length(call):
        call.prompt_tokens = 2000
        says('{"muck_ratio": 5}')(call)

    server.scripts["claude-sonnet-4-5"] = [says(SHEET, "refused"), at_length]
    flags = ["--limit", 2, "--token-limit", 1200, "-M", "streaming=true", "--cache-prompt", "false"]
    log = inspect(*flags, model="anthropic/claude-sonnet-4-5")
    assert scores_of(log)["bc26-01"]["metadata"]["failure"] == "refused: the model refused"
    assert scores_of(log)["bc21-01"]["metadata"]["failure"].startswith("cut_off")


def test_the_event_loop_runs_while_games_are_played(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    done = subprocess.run([sys.executable, PROGRAM], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == ["success", "3"], done.stderr
