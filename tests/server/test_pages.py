"""The server's pages in a real browser."""

import json
import math
import re

import pytest
from playwright.sync_api import expect

from doctrine.games import game_names, load_game
from doctrine.seats.local import local_entry
from doctrine.server import jobs
from tests.server.serving import HOST_TOKEN


def sheet_in(page):
    return json.loads(page.locator("#json").input_value())


def open_editor(page, address):
    page.goto(address)
    # A select has a value before the form is filled; a number has none.
    expect(page.locator("#knobs .number").first).not_to_have_value("")
    expect(page.locator("#json")).not_to_have_value("")


@pytest.mark.parametrize("name", [name for name in game_names() if name != "toy"])
def test_the_form_has_every_knob_and_writes_what_it_shows(arena, page, name):
    page.set_viewport_size({"width": 375, "height": 740})
    open_editor(page, f"{arena.url}/editor?game={name}")
    page.fill("#knob-motto", "Edited")
    assert sheet_in(page)["sheet"] == load_game(name).knobs().model_dump()
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_errors_show_in_place_and_files_load_and_save(arena, page, tmp_path):
    open_editor(page, f"{arena.url}/editor?game=bc26")
    page.fill("#knob-backstab_round", "1.200")
    expect(page.locator(".knob", has=page.locator("#knob-backstab_round"))).to_contain_text(
        "not allowed"
    )
    page.fill("#json", '{spawn_curve: "Lean"} // typed')
    expect(page.locator("#knob-spawn_curve")).to_have_value("lean")
    expect(page.locator("#problems")).to_be_empty()

    (tmp_path / "mine.json").write_text('{"cat_trap_budget": "7", "motto": "<i>鼠"}', "utf-16")
    page.set_input_files("#file", tmp_path / "mine.json")
    expect(page.locator("#knob-cat_trap_budget")).to_have_value("7")
    with page.expect_download() as saved:
        page.click("#save")
    assert json.loads(saved.value.path().read_text())["motto"] == "<i>鼠"


@pytest.mark.parametrize(("seconds", "result"), [(math.inf, (40, "better")), (0, (2, "undecided"))])
def test_a_trial_ends_at_a_verdict_or_when_its_time_is_up(monkeypatch, seconds, result):
    monkeypatch.setattr(jobs, "_TRIAL_SECONDS", seconds)
    sheet = local_entry(load_game("relic"), "standard").sheet
    found = json.loads(jobs.try_sheet(sheet, local_entry(load_game("relic"), "scaffold"))[0])
    assert (found["games"], found["verdict"]) == result


def test_try_it_gives_a_rate_and_a_game(arena, page):
    open_editor(page, f"{arena.url}/editor?game=relic")
    page.select_option("#against", "scaffold")
    with page.expect_response("**/try?*") as answer:
        page.click("#try")
    found = answer.value.json()  # on a busy machine, the server's time limit cuts the trial short
    verdict = {"better": "It is better.", "undecided": "It is too close"}[found["verdict"]]
    expect(page.locator("#trial")).to_contain_text(f"from {found['games']} games. {verdict}")
    expect(page.locator("#outdated")).to_be_hidden()
    page.fill("#knob-haste", "0")
    expect(page.locator("#outdated")).to_be_visible()
    page.goto(page.get_attribute("#trial a", "href"))
    expect(page.locator("#stage canvas")).to_be_visible()


def test_the_editor_holds_what_was_written_and_shows_what_would_play(arena, page):
    open_editor(page, f"{arena.url}/editor?game=bc21")
    page.fill("#json", '{"slanderer_ratio": 80, "muck_ratio": 60}')
    expect(page.locator(".applied:not(:empty)")).to_have_text(["plays as 57", "plays as 43"])
    expect(page.locator("#knob-slanderer_ratio")).to_have_value("80")
    page.fill("#knob-muck_ratio", "20")
    assert sheet_in(page) == {"slanderer_ratio": 80, "muck_ratio": 20}
    expect(page.locator(".applied:not(:empty)")).to_have_count(0)


def test_a_form_edit_changes_one_value_and_nothing_else(arena, page, tmp_path):
    typed = """// My sheet: {"spawn_curve": "swarm"}
{
  origin: {"cat_trap_budget": [1, {}]}, 'Sheet': {
    "Cat trap-budget": 999, /* too many */
    spawn_curve: 'Lean',
  },
}
"""
    (tmp_path / "mine.json").write_text(typed)
    open_editor(page, f"{arena.url}/editor?game=bc26")
    page.set_input_files("#file", tmp_path / "mine.json")
    expect(page.locator("#knob-cat_trap_budget")).to_have_value("999")
    expect(page.locator("#knob-cat_trap_budget")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#knob-spawn_curve")).to_have_value("lean")
    page.route("**/check", lambda route: route.abort())
    page.fill("#knob-cat_trap_budget", "9")
    expect(page.locator("#problems")).to_contain_text("cannot be reached")
    page.unroute("**/check")
    page.fill("#knob-cheese_ferry_ratio", "0.60")
    added = typed.replace("999", "9").replace("t': {", 't\': {\n    "cheese_ferry_ratio": 0.6,')
    expect(page.locator("#json")).to_have_value(added)
    expect(page.locator("#problems")).to_be_empty()

    for broken in ("[]", '{"sheet": 3}', "{a: 1 b: 2}", "{a: 1} x", '{"a: 1}', "{" * 5000, ""):
        page.fill("#json", broken)
        expect(page.locator("#knobs")).to_be_hidden()
    for whole in ("{}", '{"motto": null}', "{motto: 'a\\'}', sheet: {},}"):
        page.fill("#json", whole)
        page.fill("#knob-motto", 'Say "go"')
        page.fill("#knob-cat_trap_budget", "3")
        checked = arena.http.post("/api/games/bc26/check", content=page.input_value("#json"))
        applied = checked.json()["applied"]
        assert (applied["motto"], applied["sheet"]["cat_trap_budget"]) == ('Say "go"', 3)
    (tmp_path / "old.json").write_text('{"motto": "é"}', "cp1252")
    page.set_input_files("#file", tmp_path / "old.json")
    expect(page.locator("#trouble")).to_contain_text("old.json is not UTF-8")


def test_a_match_is_hosted_entered_and_watched_in_the_browser(arena, page, doctrine, tmp_path):
    page.goto(arena.url)
    page.click("summary")
    page.select_option("[name=game]", "bc26")
    page.fill("[name=seats]", "<img src=x>, " + "s" * 61)
    page.fill("[name=options]", "round_limit=20")
    page.fill("[name=maps]", "pantry")
    page.fill("[name=token]", HOST_TOKEN)
    page.click("#host button")
    expect(page.locator("#trouble")).to_contain_text(
        "seats, item 2: may have at most 60 characters."
    )
    page.fill("[name=seats]", "<img src=x>, south,")
    page.dblclick("#host button", delay=200)
    expect(page.locator("#matches")).to_contain_text("0 of 2 sheets are in")
    assert len(arena.http.get("/api/matches?search=<IMG").json()) == 1
    page.click("#invitations a >> nth=0")
    page.go_back()
    expect(page.locator("#invitations a")).to_have_count(2)
    first, second = page.locator("#invitations a").all_inner_texts()

    open_editor(page, first)
    page.select_option("#against", "scaffold")
    with page.expect_response("**/try?*") as answer:
        page.click("#try")
    tried = answer.value.json()
    assert list(tried["by_map"]) == ["pantry"]
    assert {stages[-1]["round"] for stages in tried["stages"].values()} == {20}
    page.fill("#knob-cat_trap_budget", "17")
    page.click("#submit")
    expect(page.locator("#receipt")).to_contain_text("Sealed.")
    for control in ("#knob-cat_trap_budget", "#json"):
        expect(page.locator(control)).not_to_be_editable()
    arena.submit(second.partition("=")[2])
    expect(page.locator("#result")).to_contain_text(re.compile("Result: .* won, 2-"))
    expect(page.locator("#submit")).to_be_hidden()
    for control, name in (("#save", "mine.json"), ("text=Replay", "match.json")):
        with page.expect_download() as saved:
            page.click(control)
        saved.value.save_as(tmp_path / name)
    receipt = re.search(r"[0-9a-f]{64}", page.inner_text("#receipt"))[0]
    doctrine("verify", "match.json", "--receipt", receipt, "--sheet", "mine.json")
    page.reload()
    expect(page.locator("#knob-cat_trap_budget")).to_have_value("17")
    expect(page.locator("#knob-cat_trap_budget")).not_to_be_editable()
    page.goto(arena.url)
    expect(page.locator("#matches")).to_contain_text("<img src=x> vs south")
    page.click("text=Watch")
    expect(page.locator("#stage canvas")).to_be_visible()


def test_a_seat_that_sends_nothing_is_told_of_as_a_fallback(arena, page):
    _, tokens = arena.create(seats=["Hal", "Ivy"], games=1, deadline_seconds=2)
    open_editor(page, f"{arena.url}/editor#seat={tokens[0]}")
    expect(page.locator("#result")).to_contain_text("Hal sent no sheet, so standard played for it")
    expect(page.locator("#submit")).to_be_hidden()
    page.goto(arena.url)
    page.fill("#search", "hal")
    expect(page.locator("#matches tr")).to_have_count(1)
    expect(page.locator("#matches")).to_contain_text("as a fallback")


def test_a_long_list_is_paged_once_and_fits_a_phone(arena, page):
    numbers = [arena.create("reversi", seats=["Paged", "x" * 60])[0] for _ in range(101)]
    page.set_viewport_size({"width": 375, "height": 740})
    page.goto(arena.url)
    expect(page.locator("summary")).to_be_in_viewport()
    with page.expect_response("**/matches?search=paged*"):
        page.fill("#search", "paged")
    page.dblclick("#older", delay=200)
    expect(page.locator("#matches tr > :first-child")).to_have_text(list(map(str, numbers[:0:-1])))
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    cell = page.locator("#matches td").first
    assert cell.bounding_box()["height"] < 30  # its number is on one line


def test_a_person_gets_a_page_and_never_bare_json(arena, page):
    match, _ = arena.create()
    for path, told in [
        (f"/matches/{match}", "It is waiting for its sheets."),
        ("/matches/999999", "There is no match 999999."),
        ("/matches/first", "There is no such page."),
        ("/tournaments/7/rounds/1", "There is no tournament 7."),
        ("/no/such/place", "There is no such page."),
    ]:
        page.goto(arena.url + path)
        expect(page.locator(".panel")).to_contain_text(told)
        assert page.evaluate("document.links[0].href") == f"{arena.url}/home"
