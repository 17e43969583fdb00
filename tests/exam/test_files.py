"""Suites and exports: whole ones pass however they were saved, and any edit is named."""

import json

import jsonschema
import pytest

from doctrine import DoctrineError
from doctrine.exam.export import Export, make_export
from doctrine.exam.suite import Suite, load_suite
from tests.exam.exams import ONE_GAME, QUICK, rankings, run_names, sit
from tests.helpers import ROOT
from tests.seats.fake_provider import SHEET, says

pytestmark = pytest.mark.usefixtures("quick")


def edit(path, change, model=None):
    """With a model, also make the digest fit, as someone who means to deceive would."""
    document = json.loads(path.read_text())
    change(document)
    text = json.dumps(document)
    edited = path.with_name(f"edited-{path.name}")
    edited.write_text(model.model_validate_json(text).digested().text() if model else text)
    return edited


def test_a_suite_may_be_saved_in_any_layout(tmp_path, quick):
    text = json.dumps(json.loads(quick.text()), indent=4, sort_keys=True).replace("\n", "\r\n")
    assert ": 0.0," in text
    text = text.replace(": 0.0,", ": 0,")
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / "saved.json").write_bytes(text.encode(encoding))
        assert load_suite(str(tmp_path / "saved.json")).digest == quick.digest


@pytest.mark.parametrize(
    ("change", "model", "cause"),
    [
        (lambda d: d["questions"][0].update(floor=0.011), None, "do not match its digest"),
        (lambda d: d["questions"].pop(0), None, "do not match its digest"),
        (lambda d: d["questions"][1].pop("rival"), None, r"questions\[1\].rival"),
        (lambda d: d["questions"][0].update(ceiling=0.0), None, "above the floor"),
        (lambda d: d.update(format=2, more=1), None, "Upgrade"),
        (lambda d: d.update(kind="doctrine-replay"), None, "right file"),
        (lambda d: d.update(name="core-1"), Suite, "calls itself core-1"),
        (lambda d: d["questions"][0]["setting"].update(chassis_version="v9"), Suite, "lacks"),
        (lambda d: d["questions"][0]["rival"].update(spawn_curve=1), Suite, "cannot be played"),
        (lambda d: d["questions"][0].update(map={}), Suite, "cannot be played"),
    ],
)
def test_an_edited_suite_is_refused_with_the_cause(tmp_path, change, model, cause):
    with pytest.raises(DoctrineError, match=cause):
        load_suite(str(edit(tmp_path / "quick.json", change, model)))


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, '{"kind": "doctrine exam suite", "na'])
def test_a_damaged_file_is_refused(tmp_path, text):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(DoctrineError, match=r"bad\.json is damaged"):
        load_suite(str(tmp_path / "bad.json"))


def test_a_member_that_is_given_twice_is_refused(tmp_path, quick):
    (tmp_path / "twice.json").write_text(quick.text().replace("{", '{"seed": 5,', 1))
    with pytest.raises(DoctrineError, match='gives "seed" twice'):
        load_suite(str(tmp_path / "twice.json"))


def test_an_export_verifies_with_no_key_and_no_edit_does(doctrine, server, tmp_path):
    server.scripts["m"] = [says(SHEET), says("No."), says('{"cat_trap_budget": 3}')]
    found = sit(doctrine, "openai:m", *ONE_GAME, "--practice", 1)
    doctrine("exam", "export", "openai:m", "-o", "run.json")
    path, calls = tmp_path / "run.json", len(server.requests)
    schema = json.loads((ROOT / "schemas" / "exam-export.schema.json").read_text())
    jsonschema.validate(json.loads(path.read_text()), schema)
    assert "--suite" in doctrine("exam", "verify", path, expect=2).stderr
    assert "digest" in doctrine("exam", "verify", path, "--suite", "core-1", expect=2).stderr
    keep = ["--keep", "--store", "theirs.sqlite", "--json"]
    checked = json.loads(
        doctrine("exam", "verify", path, *QUICK, *keep, OPENAI_API_KEY=None).stdout
    )
    assert (checked["verified"], checked["score"]) == (True, found["score"])
    assert list(map(run_names, rankings(doctrine, "--store", "theirs.sqlite"))) == [{"m"}]
    assert len(server.requests) == calls

    def first(document):
        return document["answers"][0]["versions"][0]

    for change, model, cause in [
        (lambda d: d["entrant"]["settings"].update(model="openai:x"), None, "its digest"),
        (lambda d: d.update(score=99.5), Export, "not 99.5 but"),
        (lambda d: d.update(partial=False), Export, "partial"),
        (lambda d: d["answers"].pop(), Export, "another value"),
        (lambda d: d["answers"].append(d["answers"][0]), Export, "answered twice"),
        (lambda d: d["answers"][0]["versions"].pop(), Export, "number of versions"),
        (
            lambda d: first(d).update(replies=['{"spawn_curve": "swarm"}']),
            Export,
            "the reply gives",
        ),
        (lambda d: d["entrant"].update(kind="tune"), Export, "do not fit its kind, tune"),
        (lambda d: first(d)["calls"][0].update(cost=1e308), Export, "cannot be true"),
        (lambda d: first(d)["calls"][0].update(outcome="cut_off"), Export, "the reply gives"),
        (lambda d: first(d).update(hash="0"), Export, "went otherwise"),
    ]:
        edited = edit(path, change, model)
        assert cause in doctrine("exam", "verify", edited, *QUICK, expect=1).stdout


def test_a_forged_win_rate_is_found_by_playing(doctrine, tmp_path):
    sit(doctrine, "scaffold", *QUICK, "--limit", 1)
    doctrine("exam", "export", "scaffold", "-o", "run.json")
    honest = Export.model_validate_json((tmp_path / "run.json").read_text())
    run = honest.run()
    [attempt] = run.attempts.values()
    attempt.versions[0] = attempt.final.model_copy(update={"win_rate": 0.95})
    forged = make_export(load_suite(str(tmp_path / "quick.json")), run)
    (tmp_path / "run.json").write_text(forged.text())
    assert "a win rate of 0.95" in doctrine("exam", "verify", "run.json", *QUICK, expect=1).stdout
    refused = doctrine("exam", "export", "scaffold", "-o", "quick.json", expect=2)
    assert "exists and is not" in refused.stderr


def test_an_export_names_no_folder_of_a_local_models_file(doctrine, server, tmp_path):
    def by_its_path(call):
        call.model = "/home/me/small"
        says(SHEET, version="8.gguf")(call)

    server.scripts["m"] = [by_its_path]
    sit(doctrine, "openai:m", *ONE_GAME, "--limit", 1)
    doctrine("exam", "export", "openai:m", "-o", "run.json")
    text = (tmp_path / "run.json").read_text()
    assert (json.loads(text)["details"]["model"], "/home" in text) == ("small-8.gguf", False)
