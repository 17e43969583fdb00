"""The shipped suite: it is frozen, its briefs are sound, and its baselines are as promised."""

import json
import re
from collections import Counter

import jsonschema
import pytest

from doctrine.exam import brief
from doctrine.exam.challenge import play_groups, win_rate
from doctrine.exam.export import find_edits, open_export
from doctrine.exam.making import LEAST_GAP
from doctrine.exam.runs import SEALED
from doctrine.exam.standings import BASELINES, Cohort
from doctrine.exam.suite import load_suite
from doctrine.exam.workshop import shipped_sheets
from doctrine.match.pairs import BareEntry
from tests.exam.exams import sit
from tests.helpers import ROOT

CORE = load_suite("core-1")
DIGEST = "eb8e00719bf26b68fcc9b50c4718777cd77fbfb2f11954cf0d22dff8488511fb"


def test_the_suite_is_frozen_and_fits_its_schema():
    assert CORE.digest == DIGEST
    assert Counter(each.setting.game for each in CORE.questions) == dict.fromkeys(CORE.games, 40)
    assert {each.setting.chassis_version for each in CORE.questions} == {"v2"}
    schema = json.loads((ROOT / "schemas" / "exam-suite.schema.json").read_text())
    jsonschema.validate(json.loads(CORE.text()), schema)


@pytest.mark.parametrize("count", [6, pytest.param(120, marks=pytest.mark.study)])
def test_this_release_plays_the_suite_as_the_one_that_made_it(pool, count):
    questions = CORE.questions[:count]
    sheets = {q.id: shipped_sheets(q.game)[CORE.games[q.game.name].best_shipped] for q in questions}
    groups = [q.scoring_pairs(BareEntry(sheets[q.id])) for q in questions]
    found = list(map(win_rate, play_groups(pool.play, groups)))
    assert found == [question.baselines["shipped"] for question in questions]


def test_a_sheet_plays_the_same_games_in_every_release(doctrine, tmp_path):
    sit(doctrine, "standard", "--limit", 3)
    doctrine("exam", "export", "standard", "-o", "run.json")
    answers = json.loads((tmp_path / "run.json").read_text())["answers"]
    assert [each["versions"][0]["hash"][:12] for each in answers] == [
        "9cb3b3ae7543",
        "a5a1806fb5a7",
        "58973dfc4798",
    ]


def test_a_scouting_report_is_what_the_games_showed(pool):
    for question in CORE.questions[:3]:
        played = list(pool.play(brief.scouting_pairs(question)))
        scouting = brief.read_scouting(question.game, played)
        told = re.findall(r"^\| [ABC] \| ([\d.]+) of 4", question.text, re.M)
        assert list(map(float, told)) == [4 * win_rate(each) for each in scouting.by_scout]
        blind = question.model_copy(update={"rival": {}})
        assert brief.write_own_part(blind, scouting) == brief.write_own_part(question, scouting)


def test_briefs_are_short_begin_alike_and_state_the_rules_in_force(doctrine):
    asked = json.loads(doctrine("exam", "questions", "--json").stdout)
    assert {tuple(each) for each in asked} == {("id", "game", "prompt", "schema")}
    for game in CORE.games:
        prompts = [each["prompt"] for each in asked if each["game"] == game]
        assert len({each[:5000] for each in prompts}) == 1  # over the 1,024 tokens that caches ask
        assert max(map(len, prompts)) < 12_000
    for each, question in zip(asked, CORE.questions, strict=True):
        rules = {k: v for k, v in question.setting.options.items() if k != "round_limit"}
        assert len(rules) == 3
        assert all(
            f"- {name} is {value}, in place" in each["prompt"] for name, value in rules.items()
        )
        assert question.rival not in shipped_sheets(question.game).values()
        assert str(question.seed) not in each["prompt"]


def test_no_answer_without_reasoning_scores_well():
    rows = {row.name: row for row in Cohort(CORE, SEALED, CORE.questions, {}).ranking().rows}
    found = {key: rows[name] for key, name in BASELINES.items()}
    assert abs(found["random"].score) < 5
    assert found["shipped"].score < 40
    assert found["single"].score < 50
    assert found["swapped"].score < 35
    assert found["learner"].low > found["single"].high
    assert found["response"].low < 100 < found["response"].high
    assert all(row.high - row.score < 10 > row.score - row.low for row in found.values())
    assert all(each.ceiling - each.floor >= LEAST_GAP for each in CORE.questions)


def test_the_readme_has_the_suites_figures_and_the_example_export_fits_it():
    readme = (ROOT / "README.md").read_text()
    for row in Cohort(CORE, SEALED, CORE.questions, {}).ranking().rows:
        assert f"| {row.name} | {row.score:z.0f} | {row.low:z.0f} to {row.high:z.0f} |" in readme
    export, suite = open_export(ROOT / "examples" / "smollm2.json", None)
    assert find_edits(export, suite) == []
    assert not export.partial
    assert f"model | {export.score:z.0f} | {export.low:z.0f} to {export.high:z.0f} |" in readme
