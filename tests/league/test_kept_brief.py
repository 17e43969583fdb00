import json
import shutil

from doctrine.games import load_game
from doctrine.seats.brief import with_aim
from tests.helpers import ROOT
from tests.league.leagues import query, run_league, write_league
from tests.seats.fake_provider import SHEET, says


def briefs_sent(server):
    return [request["messages"][0]["content"] for request in server.requests]


def test_a_released_league_keeps_its_replies_and_its_brief_until_asked(doctrine, tmp_path, server):
    shutil.copytree(ROOT / "tests/released/0.1/models", tmp_path, dirs_exist_ok=True)
    file = tmp_path / "league.toml"
    [(old,)] = query(file, "SELECT DISTINCT document ->> 'brief' AS b FROM sheets WHERE b > ''")
    server.scripts["late"] = [says(SHEET)]
    (tmp_path / "aim.md").write_text("Be bold.")
    file.write_text(file.read_text().replace("entrants = [", 'entrants = ["openai:late@aim.md", '))
    table = json.loads(doctrine("league", "run", file, "--json").stdout)
    assert briefs_sent(server) == [with_aim(old, "Be bold.")] * 2
    assert "--new-brief" in " ".join(table["notes"])
    work = json.loads(doctrine("league", "run", file, "--new-brief", "--dry-run", "--json").stdout)
    assert work["calls"] == 8


def test_a_reworded_brief_costs_no_call_whatever_was_run_between(
    tmp_path, server, pool, monkeypatch, doctrine
):
    def run(entrant="openai:m", more=""):
        table, _ = run_league(write_league(tmp_path, [entrant], f"samples = 1\n{more}"), pool)
        return len(server.requests), "reworded" in " ".join(table.notes)

    server.scripts["m"] = [says(SHEET)]
    with monkeypatch.context() as earlier:
        earlier.setattr(load_game("bc26"), "brief", lambda options: "Rats, as they were told.")
        assert run() == (1, False)
    assert run() == run(more="seed = 2") == (1, True)
    assert run("loyalist") == (1, False)
    assert run() == (1, True)
    assert run(more='maps = ["pantry"]') == (2, False)
    assert run() == (2, True)
    doctrine("league", "run", "league.toml", "--new-brief")
    assert run() == (3, False)
    assert ["as they were told" in brief for brief in briefs_sent(server)] == [True, False, False]
