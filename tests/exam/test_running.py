"""Sitting the exam, on both tracks. Every reply here is scripted; none comes from a model."""

import csv
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from statistics import fmean

import pytest

from doctrine.exam.marking import PRACTICE_PAIRS, practice_pair
from tests.exam.exams import ONE_GAME, QUICK, prompt_of, rankings, run_names, sit, write_quick_suite
from tests.league.leagues import count, wait_until
from tests.seats.fake_provider import KEY, SHEET, fails, out_of_quota, says, stall

pytestmark = pytest.mark.usefixtures("quick")
PRICED = 'model = "openai:m"\nmax_tokens = 100\n[prices]\ninput = 1000\noutput = 2000\n'


def test_a_run_is_the_mean_of_its_games_and_is_made_once(doctrine, quick):
    found = sit(doctrine, "mock:random", *QUICK)
    assert (found["suite"], found["seat"], found["partial"]) == ("quick", "mock:random", False)
    assert [each["id"] for each in found["answers"]] == [each.id for each in quick.questions]
    assert len({json.dumps(each["sheet"]) for each in found["answers"]}) == 5
    for each in found["answers"]:
        share = (each["win_rate"] - each["floor"]) / (each["ceiling"] - each["floor"])
        assert each["score"] == pytest.approx(100 * share, abs=0.01)
    for game, own in found["by_game"].items():
        scores = [each["score"] for each in found["answers"] if each["game"] == game]
        assert own["score"] == pytest.approx(fmean(scores), abs=0.01)
    means = [own["score"] for own in found["by_game"].values()]
    assert found["score"] == pytest.approx(fmean(means), abs=0.01)
    assert sit(doctrine, "mock:random", "--suite", "quick.json", "--store", "b.sqlite") == found
    work = sit(doctrine, "mock:random", *QUICK, "--dry-run")
    assert (work["calls"], work["games"], work["answered"]) == (0, 0, 5)


def test_a_sheet_answers_the_questions_that_it_fits(doctrine, tmp_path):
    (tmp_path / "mine.json").write_text('{"game": "bc26", "sheet": {"spawn_curve": "lean"}}')
    found = sit(doctrine, "mine.json", *QUICK)
    assert found["partial"]
    assert [each["sheet"]["spawn_curve"] for each in found["answers"]] == ["lean", "lean"]
    assert "bc26" in doctrine("exam", "run", "mine.json", *QUICK, "--game", "bc20", expect=2).stderr
    (tmp_path / "mine.json").write_text('{"game": "bc26", "sheet": {"spawn_curve": "swarm"}}')
    sit(doctrine, "mine.json", *QUICK)
    assert list(map(run_names, rankings(doctrine))) == [{"mine", "mine #2"}]
    (tmp_path / "mine.json").write_text('{"game": "bc21", "sheet": {"muck_ratio": 500}}')
    assert "muck_ratio: 500" in doctrine("exam", "run", "mine.json", *QUICK, expect=2).stderr


def test_a_bad_reply_loses_all_its_games_in_one_call(doctrine, server):
    server.scripts["m"] = [says("I would rather not."), says('{"spawn_curve": "lean", "x": 1}')]
    found = sit(doctrine, "openai:m", *ONE_GAME)
    lost, repaired = found["answers"]
    assert (lost["win_rate"], lost["sheet"], found["valid_rate"]) == (0, None, 0.5)
    assert (repaired["sheet"]["spawn_curve"], len(repaired["repairs"])) == ("lean", 1)
    asked = json.loads(
        doctrine("exam", "questions", *ONE_GAME[:2], "--game", "bc26", "--json").stdout
    )
    assert list(map(prompt_of, server.requests)) == [each["prompt"] for each in asked]


@pytest.mark.parametrize("trouble", [out_of_quota, says("", "filtered")], ids=["quota", "filter"])
def test_a_providers_failure_stays_open_and_the_next_run_goes_on(doctrine, server, trouble):
    server.scripts["m"] = [says(SHEET), trouble]
    done = doctrine("exam", "run", "openai:m", *ONE_GAME, "--json", expect=2)
    found = json.loads(done.stdout)
    assert (len(found["answers"]), found["open"], found["valid_rate"]) == (1, ["bc26-02"], 1)
    assert "still open" in done.stderr
    server.scripts["m"], before = [says(SHEET)], len(server.requests)
    assert sit(doctrine, "openai:m", *ONE_GAME)["open"] == []
    assert len(server.requests) == before + 1


def test_a_run_with_no_reply_has_no_score_and_a_bad_key_stops_it(doctrine, server):
    server.scripts["m"] = [fails(400, "no")]
    assert sit(doctrine, "openai:m", *ONE_GAME, expect=2)["score"] is None
    assert list(map(run_names, rankings(doctrine))) == [set()]
    done = doctrine("exam", "run", "openai:m", *QUICK, expect=2, OPENAI_API_KEY="sk-wrong-0123")
    assert "rejected" in done.stderr
    assert "sk-wrong" not in done.stderr


def test_a_dry_run_counts_and_a_spend_limit_holds(doctrine, server, tmp_path):
    (tmp_path / "p.toml").write_text(PRICED)
    server.scripts["m"] = [says(SHEET)]
    work = sit(doctrine, "p.toml", *ONE_GAME, "--dry-run", "--practice", 2)
    assert (work["calls"], work["games"], work["most_output_tokens"]) == (6, 2 * 2 * 80, 600)
    assert 6 * 2.5 < work["input_cost"] == pytest.approx(work["input_tokens"] / 1000)
    work = sit(doctrine, "p.toml", *ONE_GAME, "--dry-run")
    assert (server.requests, (tmp_path / "exam.sqlite").exists()) == ([], False)
    refused = doctrine("exam", "run", "openai:m", *ONE_GAME, "--spend-limit", 1, expect=2)
    assert "needs the prices" in refused.stderr
    limit = work["most_cost"] / 2 + 0.6  # room for one call at its dearest, and it costs 1.10
    found = sit(doctrine, "p.toml", *ONE_GAME, "--spend-limit", limit, expect=2)
    assert (len(server.requests), found["cost"], len(found["open"])) == (1, 1.1, 1)


def test_prices_that_come_later_give_the_run_its_cost(doctrine, server, tmp_path):
    server.scripts["m"] = [says(SHEET)]
    (tmp_path / "p.toml").write_text(PRICED.partition("[")[0])
    assert sit(doctrine, "p.toml", *ONE_GAME)["cost"] is None
    (tmp_path / "p.toml").write_text(PRICED)
    assert (sit(doctrine, "p.toml", *ONE_GAME)["cost"], len(server.requests)) == (2.2, 2)
    limit = sit(doctrine, "p.toml", *QUICK, "--limit", 2, "--dry-run")["most_cost"] + 1
    doctrine("exam", "run", "p.toml", *QUICK, "--limit", 2, "--spend-limit", limit, expect=2)
    assert len(server.requests) == 2


def test_a_killed_run_pays_for_no_reply_twice(doctrine, server, tmp_path):
    server.scripts["m"] = [says(SHEET), stall]
    command = [sys.executable, "-m", "doctrine", "exam", "run", "openai:m", *map(str, ONE_GAME)]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as run:
        try:
            wait_until(lambda: len(server.requests) == 2 and count(tmp_path / "exam", "replies"))
            assert "in use" in doctrine("exam", "run", "standard", *QUICK, expect=2).stderr
            assert rankings(doctrine)
        finally:
            run.kill()
    server.scripts["m"] = [says(SHEET)]
    done = doctrine("exam", "run", "openai:m", *ONE_GAME, DOCTRINE_CACHE=tmp_path / "empty")
    assert "1 model call to make" in done.stderr
    assert len(server.requests) == 3


def test_practice_shows_reports_keeps_the_last_sheet_and_has_a_curve(doctrine, server, quick):
    replies = ['{"spawn_curve": "lean"}', "No.", '{"cat_trap_budget": 7}']
    server.scripts["m"] = list(map(says, replies))
    found = sit(doctrine, "openai:m", *ONE_GAME, "--limit", 1, "--practice", 2)
    first, second, third = map(prompt_of, server.requests)
    assert first == quick.prompt(quick.questions[0])
    assert second.startswith(first)
    assert "It has just played 10 games" in second
    assert "Your last reply gave no sheet" in third
    assert not any(json.dumps(quick.questions[0].rival)[1:-1] in each for each in (second, third))
    sheet = found["answers"][0]["sheet"]
    assert (sheet["spawn_curve"], sheet["cat_trap_budget"]) == ("lean", 7)
    assert found["curve"][0] == found["curve"][1]
    assert [len(row["curve"]) for row in found["baselines"] if row["kind"] == "tune"] == [3]

    sealed = sit(doctrine, "openai:m", *ONE_GAME, "--limit", 1)
    assert (sealed["score"], len(server.requests)) == (found["curve"][0]["score"], 3)


def test_practice_never_plays_a_scoring_seed(quick):
    for question in quick.questions:
        seeds = [pair.seed for pair in question.scoring_pairs(None)]
        for step in range(1, 21):
            seeds += [practice_pair(question, None, step, n).seed for n in range(PRACTICE_PAIRS)]
        assert len(set(seeds)) == len(seeds) == 110


def test_only_like_runs_share_a_ranking(doctrine, tmp_path):
    write_quick_suite(tmp_path, "other", rounds=30)
    for seat, *more in (
        ["standard", *QUICK],
        ["mock:standard", *QUICK],
        ["mock:random", *QUICK, "--limit", 2],
        ["mock:random", *QUICK, "--limit", 2, "--practice", 1],
        ["scaffold", "--suite", "other.json"],
    ):
        sit(doctrine, seat, *more)
    found = rankings(doctrine)
    assert [(r["suite"], r["track"], r["partial"], run_names(r)) for r in found] == [
        ("other", "sealed", False, {"scaffold"}),
        ("quick", "sealed", False, {"standard", "mock:standard"}),
        ("quick", "sealed", True, {"mock:random"}),
        ("quick", "practice 1", True, {"mock:random", "tune, given the same games"}),
    ]
    [lead] = [e for e in found[1]["leads"] if {e["first"], e["second"]} == run_names(found[1])]
    assert lead["score"] == 0
    sealed, _ = rankings(doctrine, "--suite", "quick", "--limit", 2)
    assert run_names(sealed) == {"standard", "mock:standard", "mock:random"}
    assert doctrine("exam", "table").stdout.count("PARTIAL") == 2
    rows = list(csv.DictReader(doctrine("exam", "table", "--csv").stdout.splitlines()))
    assert [float(row["score"]) for row in rows] == [r["score"] for e in found for r in e["rows"]]


def test_the_key_reaches_no_file(doctrine, server, tmp_path):
    server.scripts["m"] = [says(f"{SHEET} {KEY}")]
    (tmp_path / "p.toml").write_text('model = "openai:m"\nheaders = { X-A = "${OPENAI_API_KEY}" }')
    sit(doctrine, tmp_path / "p.toml", *ONE_GAME)
    doctrine("exam", "export", "p", "-o", "run.json")
    assert str(tmp_path) not in (tmp_path / "run.json").read_text()
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in files if KEY.encode() in path.read_bytes()]


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("run standard --suite core1x", 'Did you mean "core-1"'),
        ("run standard --game reversi", "only bc26, bc21 and bc20"),
        ("run standard --limit 0", "1 or more"),
        ("run standard --practice 1", "fixed sheet"),
        ("run mock:random --practice 99", "from 0 to 20"),
        ("run mock:random --spend-limit nan", "0 or more"),
        ("run stnadard", 'Did you mean "standard"'),
        ("run openai:m", "OPENAI_API_KEY"),
        ("questions --show bc26-99", "no question"),
        ("table --store absent.sqlite", "no store"),
        ("table --store quick.json", "no exam's store"),
        ("export standard", "holds no answers"),
        ("make --seed 1 -o quick.json", "--force"),
        ("make --seed 1 -o core-1.json", "shipped suite"),
        ("make --seed 1 --questions 0", "--questions"),
        ("make --seed -1", "seed"),
    ],
)
def test_bad_usage_names_the_cure(doctrine, arguments, cure, tmp_path):
    assert cure in doctrine("exam", *arguments.split(), expect=2).stderr
    assert not (tmp_path / "exam.sqlite").exists()


def test_a_store_that_is_edited_or_from_a_newer_release_is_refused(doctrine, tmp_path):
    sit(doctrine, "standard", *QUICK, "--limit", 1)
    with closing(sqlite3.connect(tmp_path / "exam.sqlite", isolation_level=None)) as db:
        db.execute("UPDATE suites SET document = json_set(document, '$.questions[0].floor', 0.011)")
        assert "is damaged" in doctrine("exam", "table", expect=2).stderr
        db.execute("PRAGMA user_version = 99")
    assert "Upgrade" in doctrine("exam", "table", expect=2).stderr
