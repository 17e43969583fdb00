"""The public functions that give questions, and read and score replies."""

import json
import os

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import doctrine as arena
from doctrine.games import load_game
from tests.exam.exams import ONE_GAME, sit
from tests.helpers import GAMES
from tests.seats.fake_provider import SHEET, says

REPLIES = [f"<think>{{}}</think>Here:\n```json\n{SHEET}\n```", '{"cat_trap_budget": 999, "x": 1}']


def test_questions_are_those_of_the_command(doctrine, quick, tmp_path):
    printed = doctrine("exam", "questions", "--game", "BC21", "--limit", 2, "--json").stdout
    assert arena.questions(game="bc21", limit=2) == json.loads(printed)
    printed = doctrine("exam", "questions", "--suite", "quick.json", "--json").stdout
    assert arena.questions(tmp_path / "quick.json") == json.loads(printed)
    assert [each["game"] for each in arena.questions(game=["bc20", "bc26"], limit=2)] == [
        "bc26",
        "bc20",
    ]


def test_a_reply_scores_as_it_does_in_a_run(doctrine, server, quick, tmp_path):
    server.scripts["m"] = list(map(says, REPLIES))
    answers = sit(doctrine, "openai:m", *ONE_GAME)["answers"]
    questions = json.loads(json.dumps(arena.questions(tmp_path / "quick.json", "bc26")))
    scored = list(map(arena.score, questions, REPLIES))
    assert arena.score_all(questions, REPLIES, workers=1) == scored
    assert scored[0].pop("report").startswith("The sheet played 20 games: ")
    assert scored[0] == answers[0]
    assert (scored[1]["score"], scored[1]["sheet"]) == (answers[1]["score"], None)
    assert scored[1]["failure"] in scored[1]["report"]


def test_a_question_is_never_taken_for_another_suites(quick, tmp_path):
    other = quick.model_copy(
        update={"questions": [q.model_copy(update={"text": "Other."}) for q in quick.questions]}
    )
    (tmp_path / "other.json").write_text(other.digested().text())
    [question] = arena.questions(tmp_path / "other.json", limit=1)
    del question["suite"]
    with pytest.raises(arena.UsageError, match='with its "suite"'):
        arena.score(question, SHEET)


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda q: arena.score("bc26-01", SHEET), "one of the dicts"),
        (lambda q: arena.score({"id": "bc26-1"}, SHEET), 'Did you mean "bc26-'),
        (lambda q: arena.score(q, {"spawn_curve": "lean"}), "json.dumps"),
        (lambda q: arena.score_all([q], [SHEET] * 2), "1 and 2"),
        (lambda q: arena.score_all(q, SHEET), "a list of questions"),
        (lambda q: arena.score_all([q], [SHEET], workers="2"), "whole number"),
        (lambda q: arena.questions(game="chess"), "only bc26, bc21 and bc20"),
        (lambda q: arena.brief("bc26", seat=2), "from 0 to 1"),
    ],
)
def test_a_programs_own_mistake_raises(call, told):
    with pytest.raises(arena.UsageError, match=told):
        call(arena.questions(limit=1)[0])


def test_workers_stay_warm_and_are_replaced_when_lost(quick, tmp_path):
    [question] = arena.questions(tmp_path / "quick.json", limit=1)

    def workers():
        return {p for p in psutil.Process().children() if "popen_loky" in " ".join(p.cmdline())}

    others = workers()
    first = arena.score_all([question], [SHEET], workers=2)
    started = workers() - others
    assert arena.score_all([question], [SHEET], workers=2) == first
    assert workers() - others == started != set()
    for each in started:
        os.kill(each.pid, 9)
    assert arena.score_all([question], [SHEET], workers=2) == first


def test_a_brief_is_that_of_the_command(doctrine):
    flags = ["--seat", 1, "--seed", 7, "--prompt", "loyalist", "--option", "round_limit=50"]
    assert json.loads(doctrine("brief", "bc26", *flags, "--json").stdout) == arena.brief(
        "bc26", seat=1, seed=7, prompt="loyalist", options={"round_limit": 50}
    )


def test_a_reply_is_read_with_its_repairs():
    read = arena.read_reply("bc26", '{"spawn_curve": "Lean", "cat_trap_budget": -4, "motto": "Hi"}')
    assert (read["sheet"]["spawn_curve"], read["sheet"]["cat_trap_budget"]) == ("lean", 40)
    assert (read["motto"], len(read["repairs"]), read["failure"]) == ("Hi", 1, None)
    assert arena.read_reply("bc26", None)["failure"] == "empty: the reply was empty"
    assert arena.read_reply("bc26", "x" * 2**21)["failure"].startswith("too_large")


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_no_reply_raises(name, data):
    knobs = load_game(name).knobs.model_fields
    texts = st.text(st.characters(), max_size=8)  # lone surrogates too
    scraps = ["NaN", "-Infinity", "1e999", "9" * 5000, '"\\ud800"', "[" * 3000, "null", "0", "-0.0"]
    values = st.sampled_from(scraps) | texts.map(json.dumps) | st.floats().map(str) | texts
    keys = st.sampled_from([*knobs, "sheet", "notes", "motto", "game"])
    members = data.draw(st.lists(st.tuples(keys, values), max_size=5))
    text = "{" + ", ".join(f'"{key}": {value}' for key, value in members) + "}"
    read = arena.read_reply(name, data.draw(texts) + text)
    assert (read["sheet"] is None) == bool(read["failure"])
    json.dumps(read, ensure_ascii=False, allow_nan=False).encode()
