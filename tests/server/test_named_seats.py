"""The server takes changed and random sheets by name, and never a file."""

import json

import pytest

from doctrine.games import load_game
from doctrine.seats.local import local_entry
from tests.server.serving import serving

RELIC = load_game("relic")


@pytest.mark.parametrize("name", ["runner,haste=100", "random", "random2,thrift=0"])
def test_a_name_gives_the_sheet_that_it_gives_on_the_command_line(arena, name):
    (arena.log.parent / name).write_text('{"haste": 7}')  # which the server must not read
    sheet = arena.http.get(f"/api/games/relic/sheets/{name}").json()
    assert sheet == local_entry(RELIC, name).sheet.model_dump()


@pytest.mark.parametrize(
    ("name", "status", "complaint"),
    [
        ("private.json,haste=1", 404, "There is no shipped sheet"),
        ("standard,hast=1", 422, 'Did you mean "haste"?'),
        ("standard@level=1", 422, "no options"),
    ],
)
def test_a_bad_name_is_refused_with_the_cure(arena, name, status, complaint):
    (arena.log.parent / "private.json").write_text("{}")
    for reply in (
        arena.http.get(f"/api/games/relic/sheets/{name}"),
        arena.http.post("/api/games/relic/try", params={"against": name}, content="{}"),
    ):
        assert reply.status_code == status
        assert complaint in reply.json()["error"]


def test_a_draft_is_tried_against_a_changed_sheet(arena):
    found = arena.http.post("/api/games/relic/try?against=random,haste=0", content="{}").json()
    assert found["seats"][1]["name"] == "random,haste=0"


def test_submit_seals_a_changed_sheet(arena, doctrine):
    _, tokens = arena.create()
    done = doctrine("submit", f"{arena.url}/editor#seat={tokens[0]}", "runner,haste=1", "--json")
    assert json.loads(done.stdout)["applied"]["sheet"]["haste"] == 1


def test_two_random_sheets_in_a_duel_differ(tmp_path):
    with serving(tmp_path, "--duel", "--player1", "random", "--player2", "random") as server:
        assert server.printed(r"Player 2\W+(\S+)") == "random2"
