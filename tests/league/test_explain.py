"""What a league says of its sheets and maps. Every reply here is scripted."""

import csv
import json
import shutil
from collections import Counter

import pytest

from doctrine import league_games
from doctrine.league.league import load_league
from doctrine.league.reading import read_league
from doctrine.league.roster import Roster
from doctrine.league.store import store_to_write
from tests.helpers import ROOT
from tests.league.leagues import query, rows, run_league, stored_games, write_league
from tests.seats.fake_provider import out_of_quota, says

ONE_KNOB = '{"spawn_curve": "swarm", "notes": "=1+1"}'


@pytest.fixture
def league(tmp_path, server, pool):
    """The model's samples set one knob, fail, and copy a shipped sheet."""
    copy = json.loads((ROOT / "doctrines/bc26/tuned1.json").read_text())["sheet"]
    server.scripts["m"] = [says(ONE_KNOB), says("Hi."), says("Hi again."), says(json.dumps(copy))]
    more = 'samples = 3\nconcurrent_calls = 1\n[prices]\n"openai:m" = { input = 1, output = 2 }'
    path = write_league(tmp_path, ["openai:m", "tuned2", "scaffold"], more, pairs=3, rounds=120)
    run_league(path, pool)
    return path


def test_explain_agrees_with_the_games_and_its_loss_can_be_watched(doctrine, tmp_path, league):
    done = doctrine("league", "explain", league, " M ", "--games", 10, "--json")
    found = json.loads(done.stdout)["by_game"]["bc26"]
    games = {g["id"]: g for g in league_games(league) if "m" in (g["first"], g["second"])}
    lost = [g for g in games.values() if g["winner"] != "m"]
    assert (found["won"] + found["lost"], found["lost"]) == (36, len(lost))
    assert (found["forfeits_lost"], found["forfeits_won"], found["measured_games"]) == (18, 0, 10)
    assert {name: c["lost"] for name, c in found["by_rival"].items() if c["lost"]} == Counter(
        g["winner"] for g in lost
    )
    assert {name: c["lost"] for name, c in found["by_map"].items() if c["lost"]} == Counter(
        g["map"] for g in lost
    )
    loss, stored = found["typical_loss"], games[found["typical_loss_id"]]
    assert (stored["winner"], stored["map"]) == (loss["rival"], loss["map"])
    assert stored["first" if loss["seat"] == 0 else "second"] == "m"
    doctrine("league", "replay", league, stored["id"], "-o", "loss.json")
    [replayed] = json.loads((tmp_path / "loss.json").read_text())["results"]["games"]
    assert replayed["hash"] == loss["hash"]
    assert sorted(found["leaders"]) == ["standard", "tuned2"]
    assert found["knobs"]["spawn_curve"]["m"] == ["swarm", "swarm"]

    text = doctrine("league", "explain", league, "m", "--games", 10).stdout
    assert "it lost 18 by forfeit" in text
    assert "9 of 10 knobs left at their defaults" in text
    assert f"doctrine league replay {league} {stored['id']} " in text
    wrong = doctrine("league", "explain", league, "tund2", expect=2).stderr
    assert 'Did you mean "tuned2"?' in wrong


def test_explain_still_counts_games_that_it_cannot_play_again(doctrine, league):
    query(league, "UPDATE games SET hash = 'other'")
    done = doctrine("league", "explain", league, "scaffold")
    assert "plays it differently" in done.stderr
    assert "on the map" in done.stdout
    assert "typical loss" not in done.stdout


def test_sheets_gives_a_row_for_each_sample(doctrine, league):
    table = list(csv.DictReader(doctrine("league", "sheets", league, "--csv").stdout.splitlines()))
    partial, failed, copied = own = [row for row in table if row["entrant"] == "m"]
    assert [row["sample"] for row in table] == ["", "1", "2", "3", "", ""]
    assert (partial["spawn_curve"], partial["notes"]) == ("swarm", "'=1+1")
    assert partial["defaulted"].count(";") == 8
    assert (failed["spawn_curve"], failed["win_rate"], failed["input_tokens"]) == (
        "",
        "0.0",
        "2000",
    )
    assert (copied["copy_of"], copied["defaulted"]) == ("tuned1", "")
    standings = read_league(league)[0]
    row = rows(standings)["m"]
    assert sum(float(each["win_rate"]) for each in own) / 3 == pytest.approx(row.win_rate, abs=1e-3)
    assert sum(float(each["cost"]) for each in own) == pytest.approx(row.cost)
    assert (row.knobs_defaulted, row.knobs) == (9, 20)
    notes = " ".join(standings.notes)
    assert "m has 1 sample in bc26 with no usable sheet" in notes
    assert "In 1 of 3 samples in bc26, the sheet of m is a copy of the shipped tuned1." in notes
    shown = doctrine("league", "table", league).stdout
    assert "9 of 20" in shown
    assert f"cost ${row.cost:.4f} in all." in shown


def test_what_a_run_warns_of_stays_in_the_notes(doctrine, tmp_path, server):
    server.scripts["m"] = [out_of_quota]
    (tmp_path / "p.toml").write_text('model = "openai:m"\nladder = ["openai:n"]')
    path = write_league(tmp_path, ["p.toml", "loyalist"], "samples = 1", games=("bc26", "bc21"))
    done = doctrine("league", "run", path, expect=2)
    doctrine("league", "report", path)
    notes = read_league(path.with_suffix(".sqlite"))[0].notes
    page = (tmp_path / "league-report/index.html").read_text()
    for warning in (
        "loyalist fits only bc26",
        "does not use its ladder",
        "With pairs = 2",
        "quota",
    ):
        assert warning in done.stderr
        assert any(warning in note for note in notes)
        assert warning in page
    assert read_league(path)[0].notes == notes


def games_by_map(path):
    return Counter(game["map"] for game in league_games(path))


def by_default(folder):
    path = write_league(folder, ["scaffold"], rounds=5)
    path.write_text(path.read_text().replace("pairs = 2\n", ""))
    return path


def test_by_default_every_map_has_as_many_games(tmp_path, pool):
    table = run_league(path := by_default(tmp_path), pool)[0]
    assert list(games_by_map(path).values()) == [4] * 12
    assert (table.by_game["bc26"].maps, table.notes) == (games_by_map(path), [])


def test_with_few_pairs_the_meetings_spread_over_the_maps(tmp_path, pool):
    path = write_league(tmp_path, ["mock:random"], "samples = 12", pairs=1, rounds=5)
    run_league(path, pool)
    assert list(games_by_map(path).values()) == [2] * 12
    path = write_league(tmp_path, [f"tuned{n}" for n in range(1, 6)], pairs=1, rounds=5, name="b")
    table = run_league(path, pool)[0]
    assert table.by_game["bc26"].maps == games_by_map(path)
    assert len(games_by_map(path)) >= 6


def test_a_league_begun_by_0_1_keeps_its_20_pairs(tmp_path, pool):
    league = load_league(path := by_default(tmp_path))
    divisions = [division.as_in_0_1() for division in league.roster.divisions]
    with store_to_write(league.store) as store:
        store.end_run(Roster(**{**dict(league.roster), "divisions": divisions}))
    table = run_league(path, pool)[0]
    assert (table.complete, len(stored_games(path))) == (True, 40)
    assert table.notes == [
        "With pairs = 20, two sheets do not play all 12 bc26 maps equally often. "
        "With pairs = 24 they would."
    ]
    before = stored_games(path)
    path.write_text(path.read_text() + "pairs = 24")
    run_league(path, pool)
    assert (stored_games(path)[:40], set(games_by_map(path).values())) == (before, {4})


def test_a_released_league_can_be_explained(doctrine, tmp_path):
    shutil.copytree(ROOT / "tests/released/0.1/every_game", tmp_path, dirs_exist_ok=True)
    done = doctrine("league", "explain", "league.sqlite", "standard", "--json", "--workers", 1)
    found = json.loads(done.stdout)["by_game"]
    assert [each["measured_games"] for each in found.values()] == [2] * 7


def test_a_dry_run_foretells_the_widths(doctrine, tmp_path):
    def widths(samples):
        path = write_league(tmp_path, ["mock:random", "loyalist"], f"samples = {samples}", pairs=12)
        return json.loads(doctrine("league", "run", path, "--dry-run", "--json").stdout)

    few, many = widths(3), widths(20)
    assert 450 < few["model_width"] < 700
    assert 120 < many["model_width"] < 250
    assert all(150 < each["sheet_width"] < 300 for each in (few, many))
