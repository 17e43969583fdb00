import asyncio
import doctest

import numpy as np
import pytest

import doctrine
from doctrine.batch.warm import close_warm_pools
from tests.helpers import ROOT, code_block
from tests.league.leagues import run_league
from tests.seats.fake_provider import SHEET, says


@pytest.mark.parametrize("page", ["python.md", "training.md"])
def test_the_docs_examples_run(page, tmp_path, monkeypatch, pool):
    if page == "python.md":
        (tmp_path / "league.toml").write_text(code_block(page, "toml"))
        run_league(tmp_path / "league.toml", pool)
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / page).read_text().replace("```", "")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    close_warm_pools()
    assert outcome.attempted > 5
    assert outcome.failed == 0


def test_a_model_plays_from_inside_a_notebooks_event_loop(server):
    server.scripts["m"] = [says(SHEET)]

    async def cell():
        return doctrine.play_match("bc26", "openai:m", {}, games=1, options={"round_limit": 5})

    assert asyncio.run(cell())["seats"][0]["sheet"]["spawn_curve"] == "lean"


def test_numpy_numbers_are_numbers():
    sheet, short = {"cat_trap_budget": np.int64(9)}, {"round_limit": np.int64(5)}
    results = doctrine.play_match("bc26", sheet, "standard", seed=np.int64(3), options=short)
    assert (results["seed"], results["seats"][0]["sheet"]["cat_trap_budget"]) == (3, 9)
    with pytest.raises(doctrine.UsageError, match="whole number"):
        doctrine.compare("bc26", sheet, "standard", games=1e2)


def test_a_bad_dict_is_a_sheet_error():
    with pytest.raises(doctrine.SheetError, match="spawn_curve"):
        doctrine.compare("bc26", {"spawn": "lean"}, "standard")
