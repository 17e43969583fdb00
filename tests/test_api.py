import asyncio
import doctest

import pytest

import doctrine
from tests.helpers import ROOT
from tests.league.leagues import run_league, write_league
from tests.seats.fake_provider import SHEET, says


def test_the_docs_examples_run(tmp_path, monkeypatch, pool):
    run_league(write_league(tmp_path, ["loyalist", "scaffold"], pairs=4, rounds=200), pool)
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / "python.md").read_text().replace("```", "")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert outcome.attempted > 5
    assert outcome.failed == 0


def test_a_model_plays_from_inside_a_notebooks_event_loop(server):
    server.scripts["m"] = [says(SHEET)]

    async def cell():
        return doctrine.play_match("bc26", "openai:m", {}, games=1, options={"round_limit": 5})

    assert asyncio.run(cell())["seats"][0]["sheet"]["spawn_curve"] == "lean"


def test_a_faulty_dict_is_a_sheet_error():
    with pytest.raises(doctrine.SheetError, match="spawn_curve"):
        doctrine.compare("bc26", {"spawn": "lean"}, "standard")
