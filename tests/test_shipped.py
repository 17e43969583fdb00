"""What the repository ships beside the code agrees with the code."""

import json

import jsonschema
import pytest

import doctrine as package
from doctrine import kit
from doctrine.adapters import training
from doctrine.games import load_game
from doctrine.match.opening import open_replay
from doctrine.match.verify import verify
from tests.helpers import GAMES, ROOT, code_block
from tools.doc_tables import refreshed
from tools.schema_files import all_schemas, schema_text


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def test_the_public_api_is_this():
    assert package.__all__ == [
        "ChassisError",
        "DoctrineError",
        "ExamError",
        "FileError",
        "LeagueError",
        "MapError",
        "ProviderError",
        "ReplayError",
        "SheetError",
        "UsageError",
        "WorkerError",
        "__version__",
        "brief",
        "compare",
        "league_games",
        "league_table",
        "play_match",
        "questions",
        "read_reply",
        "score",
        "score_all",
    ]
    assert training.__all__ == ["Reward", "dataset", "stream"]


def test_the_kit_for_new_games_is_this():
    assert " ".join(kit.__all__) == (
        "NOBODY PASS SCAFFOLD BoardGame Event Game Gauge Knobs MapError Outcome Play Position "
        "ReplayError Scene Step Strategy TextBoard choice"
    )


def test_the_schemas_are_current():
    wanted = {name: schema_text(s) for name, s in all_schemas().items() if "toy" not in name}
    found = {path.name: path.read_text() for path in ROOT.glob("schemas/*.json")}
    assert found == wanted, "run `make schemas`"


@pytest.mark.parametrize("path", sorted(ROOT.glob("doctrines/*/*.json")), ids=lambda p: p.stem)
def test_a_shipped_sheet_fits_the_schema_that_it_names(path):
    sheet = load(path)
    jsonschema.validate(sheet, load(path.parent / sheet["$schema"]))


@pytest.mark.parametrize("name", GAMES)
def test_the_example_replay_fits_the_schema_and_verifies(name):
    path = ROOT / "replays" / f"{name}.json"
    jsonschema.validate(load(path), load(ROOT / "schemas" / "replay.schema.json"))
    assert verify(open_replay(path)).mismatch is None


@pytest.mark.parametrize("name", GAMES)
def test_the_docs_hold_the_generated_tables(name):
    page = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    assert "<!-- knobs -->" in page
    assert page == refreshed(page, load_game(name)), "run `make docs`"


@pytest.mark.parametrize(("name", "work"), [("bc20", "soup_mined"), ("bc21", "muckrakers_built")])
def test_a_docs_example_chassis_plays(doctrine, tmp_path, name, work):
    (tmp_path / "lazy.py").write_text(code_block(f"{name}.md", "python"))
    match = f"match {name} standard standard --chassis 0=lazy:Lazy --games 1 --json"
    [game] = json.loads(doctrine(*match.split()).stdout)["games"]
    assert (game["winner"], game["faults"]) == (1, 0)
    assert game["stats"][0][work] > 0


def test_the_docs_example_sheet_plays_with_the_example_chassis(doctrine, tmp_path):
    (tmp_path / "mine.json").write_text(code_block("sheets.md", "json"))
    (tmp_path / "lazy.py").write_text(code_block("bc26.md", "python"))
    match = "match bc26 standard mine.json --chassis 0=lazy:Lazy --games 1 --json"
    [game] = json.loads(doctrine(*match.split()).stdout)["games"]
    assert (game["winner"], game["faults"]) == (1, 0)
    assert game["stats"][0]["rats_built"] >= 8
