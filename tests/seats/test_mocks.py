import json
from collections import Counter

import pytest

from doctrine.errors import UsageError
from doctrine.games import load_game
from doctrine.seats.local import local_entry
from doctrine.seats.seating import Asking, ask_seats, read_seats
from tests.helpers import GAMES, plan_for
from tests.league.leagues import write_league
from tests.seats.asking import GAME, ask

SHORT = ("--option", "round_limit=30")


@pytest.mark.parametrize("name", GAMES)
def test_a_random_mock_gives_a_legal_sheet_that_follows_from_its_sample(name, tmp_path):
    game = load_game(name)
    seats = dict(enumerate(read_seats(game, ["mock:random"])))
    entries = [ask_seats(plan_for(game), seats, Asking(sample=n), print)[0] for n in (1, 1, 2, 3)]
    assert all((entry.repairs, len(entry.calls)) == ([], 1) for entry in entries)
    assert entries[0].sheet == entries[1].sheet
    assert len({str(entry.sheet.sheet) for entry in entries}) == 3
    assert not (tmp_path / "cache").exists()


def test_a_random_mock_is_uniform():
    sheets = [ask("mock:random", sample=n).sheet.sheet for n in range(300)]
    kings = Counter(sheet["king_count_target"] for sheet in sheets)
    assert sorted(kings) == [1, 2, 3, 4, 5]
    assert all(40 <= count <= 80 for count in kings.values())


def test_a_named_mock_gives_that_shipped_sheet():
    entry = ask("Mock: Tuned1")
    assert entry.sheet.sheet == local_entry(GAME, "tuned1").sheet.sheet
    assert (entry.name, entry.model, entry.calls[0].cost) == ("mock:tuned1", "mock:tuned1", 0)
    with pytest.raises(UsageError, match="its mocks are random, loyalist"):
        ask("mock:scaffold")


def test_a_mock_is_labelled_wherever_it_shows_under_any_name(doctrine, tmp_path):
    (tmp_path / "genius.toml").write_text('model = "mock:loyalist"')
    match = doctrine("match", "bc26", "genius.toml", "standard", *SHORT, "-o", "m.json").stdout
    assert "genius: mock:loyalist answered: a mock" in match
    assert "A mock, not a model" in doctrine("transcript", "m.json").stdout
    compared = doctrine("compare", "bc26", "genius.toml", "standard", *SHORT, "--games", 2).stdout
    assert "genius (mock)" in compared
    path = write_league(tmp_path, ["genius.toml", "mock:random"], "samples = 2\nspend_limit = 0")
    for command in ("run", "games"):
        assert "genius (mock)" in doctrine("league", command, path).stdout
    rows = json.loads(doctrine("league", "table", path, "--json").stdout)["rows"]
    assert {row["name"] for row in rows if row["mock"]} == {"genius", "mock:random"}
    doctrine("league", "report", path, "-o", "site")
    assert ">genius (mock)</td>" in (tmp_path / "site" / "index.html").read_text()


def test_revise_runs_on_a_mock(doctrine):
    done = doctrine("revise", "bc26", "mock:random", *SHORT, "--games", 2, "--rounds", 1, "--json")
    assert [each["model"] for each in json.loads(done.stdout)["versions"]] == ["mock:random"] * 2
