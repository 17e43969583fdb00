"""The stream of fresh questions, its reward, and the forms in which trainers take them."""

import json
import os
import pickle
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

import doctrine as arena
from doctrine.adapters import training
from doctrine.exam.challenge import Challenge, win_rate
from doctrine.exam.reward import MARGIN_WEIGHT, NO_SHEET
from doctrine.exam.suite import load_suite
from doctrine.exam.workshop import shipped_sheets
from doctrine.match.pairs import BareEntry
from tests.exam.exams import prompt_of
from tests.seats.fake_provider import SHEET, fails, says

REWARD = training.Reward(quick=True)


@pytest.fixture(scope="module")
def rows():
    return list(islice(training.stream(5), 3))


def test_questions_are_fresh_and_depend_on_seed_game_and_number_alone(rows):
    assert [row["id"] for row in rows] == [f"bc{year}-fresh-5-0" for year in (26, 21, 20)]
    assert next(training.stream(5, start=1)) == rows[1] == next(training.stream(5, "bc21"))
    core = load_suite("core-1")
    for row in rows:
        challenge, [message] = Challenge.model_validate_json(row["challenge"]), row["prompt"]
        assert challenge.rival not in shipped_sheets(challenge.game).values()
        assert message["content"].startswith(
            core.games[row["game"]].text.replace("nearly every game", "most games")
        )
        assert "## Scouting report" in message["content"]
        assert json.dumps(challenge.rival)[1:-1] not in message["content"]
        for question in core.questions:
            assert question.map != challenge.map
            assert question.rival != challenge.rival


def test_a_stream_with_a_suites_seed_has_none_of_its_questions():
    core = load_suite("core-1")
    challenge = json.loads(next(training.stream(core.seed, "bc26"))["challenge"])
    assert challenge["seed"] not in {question.seed for question in core.questions}


def test_the_reward_is_dense_and_no_sheet_comes_last(rows, pool):
    text = rows[0]["challenge"]
    challenge = Challenge.model_validate_json(text)
    weak = [{"spawn_curve": "lean", "cheese_ferry_ratio": ratio} for ratio in (0.0, 1.0)]
    sheets = [challenge.game.knobs(**each).model_dump() for each in (*weak, challenge.rival)]
    earned = REWARD([*map(json.dumps, sheets), "No.", "", None, '{"x": 1}'], [text] * 7)
    assert earned[3:] == [NO_SHEET] * 4
    assert earned[2] == 0.5  # a copy of the rival draws each mirrored pair, with no margin
    assert len(set(earned[:3])) == 3
    assert NO_SHEET < -MARGIN_WEIGHT
    for sheet, reward in zip(sheets, earned, strict=False):
        rate = win_rate(pool.play(challenge.pairs(BareEntry(sheet), "reward", 2)))
        assert abs(reward - rate) < MARGIN_WEIGHT


def test_every_form_of_a_completion_earns_the_same(rows):
    completions = [
        SHEET,
        f"Thinking it over.\n{SHEET}",
        [{"role": "assistant", "content": SHEET, "reasoning_content": "{}"}],
        [{"role": "assistant", "content": [{"type": "text", "text": SHEET}]}],
        [{"role": "assistant", "content": SHEET}, {"role": "tool", "content": "{}"}],
    ]
    reward = pickle.loads(pickle.dumps(REWARD))
    columns = {name: [value] * 5 for name, value in rows[0].items() if name != "prompt"}
    earned = reward(prompts=[rows[0]["prompt"]] * 5, completions=completions, **columns)
    assert len(set(earned)) == 1
    assert earned[0] > NO_SHEET
    assert training.Reward()([SHEET], [rows[0]["challenge"]]) != earned[:1]


def test_mistakes_are_named_at_once():
    with pytest.raises(arena.UsageError, match="chess"):
        training.dataset(game="chess")
    with pytest.raises(arena.UsageError, match="0 or more"):
        training.stream(start=-1)
    with pytest.raises(arena.UsageError, match="one item for each"):
        REWARD([SHEET], [])
    with pytest.raises(arena.UsageError, match="damaged"):
        REWARD([SHEET], ["{}"])


def test_the_dataset_is_the_stream_and_a_shuffle_does_not_hold_it_up(rows):
    from datasets import IterableDataset

    made = training.dataset(5, ["bc26", "bc21", "bc20"])
    assert isinstance(made, IterableDataset)
    assert list(made.shuffle(seed=1).take(3)) == rows


def test_exam_dataset_writes_the_streams_prompts_with_answers(doctrine, rows, tmp_path, pool):
    command = ["exam", "dataset", "--seed", 5, "--questions", 2, "--games", 40, "-o", "d.jsonl"]
    summary = json.loads(doctrine(*command, "--json").stdout)
    lines = list(map(json.loads, (tmp_path / "d.jsonl").read_text().splitlines()))
    assert [(each["id"], each["prompt"]) for each in lines] == [
        (row["id"], row["prompt"]) for row in rows[:2]
    ]
    assert summary["win_rate"] == pytest.approx((lines[0]["win_rate"] + lines[1]["win_rate"]) / 2)
    read = arena.read_reply("bc26", lines[0]["completion"][0]["content"])
    pairs = Challenge.model_validate_json(rows[0]["challenge"]).scoring_pairs(
        BareEntry(read["sheet"])
    )
    assert (read["repairs"], win_rate(pool.play(pairs))) == ([], lines[0]["win_rate"])
    assert "--force" in doctrine(*command, expect=2).stderr
    assert "from 1 to 10,000" in doctrine("exam", "dataset", "--questions", 0, expect=2).stderr


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="verifiers needs an older Python")
def test_verifiers_asks_once_without_tools_and_gives_the_same_reward(rows, server, tmp_path):
    server.scripts["m"] = [says(SHEET), says(SHEET, "cut_off"), fails(400, "Refused.")]
    flags = "-n 1 -r 3 -c 1 -m m --no-push --no-rich --client.api-key-var OPENAI_API_KEY"
    flags += " --env.taskset.seed 5 --env.taskset.task.quick --sampling.max-tokens 500"
    done = subprocess.run(
        [
            *(Path(sys.executable).with_name("vf-eval"), "doctrine-env", *flags.split()),
            *("--client.base-url", os.environ["OPENAI_BASE_URL"]),
        ],
        cwd=tmp_path,
        env=os.environ | {"HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    [file] = tmp_path.glob("outputs/*/traces.jsonl")
    good, bad, failed = (json.loads(line)["traces"][0] for line in file.read_text().splitlines())
    assert [good["rewards"]["play"]["score"]] == REWARD([SHEET], [rows[0]["challenge"]])
    assert (bad["rewards"]["play"]["score"], bad["metrics"]["valid"]) == (NO_SHEET, 0)
    assert failed["errors"]
    assert not failed.get("rewards")
    assert list(map(prompt_of, server.requests)) == [rows[0]["prompt"][0]["content"]] * 3
    assert not any("tools" in request for request in server.requests)
