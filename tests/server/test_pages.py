"""The server's pages in a real browser."""

import json
import math

import pytest
from playwright.sync_api import expect

from doctrine.games import game_names, load_game
from doctrine.seats.local import local_entry
from doctrine.server import jobs
from tests.pages import PATIENCE
from tests.server.serving import HOST_TOKEN, serving
from tests.server.test_duel import act, start


@pytest.fixture
def page(browser):
    problems = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: problems.append(error.error.stack))
        context.on("console", lambda said: "422" in said.text or problems.append(said.text))
        context.on("dialog", lambda dialog: dialog.accept())
        yield context.new_page()
    assert problems == []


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
    page.goto(arena.url + page.get_attribute("#trial a", "href"))
    expect(page.locator("#stage canvas")).to_be_visible()


def test_a_match_is_hosted_entered_and_watched_in_the_browser(arena, page):
    page.goto(arena.url)
    page.click("summary")
    page.select_option("[name=game]", "reversi")
    page.fill("[name=seats]", "<img src=x>, south")
    page.fill("[name=token]", HOST_TOKEN)
    page.click("#host button")
    expect(page.locator("#matches")).to_contain_text("0 of 2 sheets are in")
    first, second = page.locator("#invitations a").all_inner_texts()
    arena.submit(second.partition("=")[2])
    open_editor(page, first)
    page.fill("#knob-edges", "17")
    page.click("#submit")
    expect(page.locator("#receipt")).to_contain_text("Watch the match")
    page.reload()
    expect(page.locator("#knob-edges")).to_have_value("17")
    page.goto(arena.url)
    expect(page.locator("#matches")).to_contain_text("<img src=x> vs south")
    page.click("text=Watch")
    expect(page.locator("#stage canvas")).to_be_visible()


def test_the_live_pages_follow_a_duel(tmp_path, page):
    with serving(tmp_path, "--duel") as server:
        page.goto(f"{server.url}/#token={HOST_TOKEN}")
        expect(page.locator("#banner")).to_have_text("Waiting for the players")
        start(server)
        act(server, 1, "PLACE_TRAP", "B6")
        act(server, 2, "MOVE", "I4")
        expect(page.locator("#events")).to_have_text("0 Red went from I5 to I4.")
        expect(page.locator("#blue")).to_contain_text("<b>1</b>")
        page.check("#xray")
        expect(page.locator("#events")).to_contain_text("laid a trap on B6")
        page.goto(f"{server.url}/?player=admin#token={HOST_TOKEN}")
        expect(page.locator("#banner")).to_contain_text("Turn 1")
        page.click("text=pause")
        expect(page.locator("#banner")).to_contain_text("paused")
        page.goto("about:blank")
