"""The controls, and what is given away when, on a bc26 match."""

import re

import pytest
from playwright.sync_api import expect

from doctrine.games import load_game
from doctrine.seats.local import local_entry
from tests.helpers import entry, plan_for, replay_of
from tests.pages import LAPTOP, PHONE, SIDEWAYS, write_page

BC26 = load_game("bc26")


@pytest.fixture(scope="module")
def replay():
    plan = plan_for(BC26, maps=["compost"], round_limit=300)
    raider = entry(BC26, backstab_policy="on_first_contact", cheese_ferry_ratio=0.1 + 0.2)
    return replay_of(plan, [raider, local_entry(BC26, "scaffold")])


@pytest.fixture(scope="module")
def path(replay, tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("page") / "match.html", replay)


def test_keys_step_leap_and_change_speed(replay, path, watch):
    viewer, last = watch(path), replay.results.games[0].rounds
    first_event = replay.games[0].events[0].round
    presses = [("ArrowLeft", 0), ("ArrowRight", 1), ("Shift+ArrowRight", 11), (",", 10), ("l", 60)]
    for key, round_ in [*presses, ("End", last), (".", last), ("Home", 0), ("]", first_event)]:
        viewer.page.keyboard.press(key)
        assert viewer.text(".clock") == f"Round {round_} / {last}"
    for key, speed in (("ArrowUp", "64"), ("ArrowDown", "0.25")):
        for _ in range(10):
            viewer.page.keyboard.press(key)
        expect(viewer.page.get_by_label("Speed")).to_have_value(speed)


def test_space_plays_and_pauses_also_after_a_click_on_a_button(path, watch):
    viewer = watch(path)
    viewer.page.get_by_role("button", name="On a round").click()
    viewer.page.keyboard.press("Space")
    expect(viewer.page.locator(".clock")).to_have_text(re.compile(r"Round \d\d"))
    viewer.page.keyboard.press("Space")
    assert viewer.ask("show.time") == viewer.ask("show.time")
    assert not viewer.ask("show.playing")


def test_units_glide_between_rounds(path, watch):
    viewer = watch(path)
    pictures = set()
    for time in (40, 40.3, 40.6, 41):
        viewer.ask(f"show.set({{ time: {time} }})")
        pictures.add(viewer.picture())
    assert len(pictures) == 4


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_link_at_the_top_leads_back(replay, watch, tmp_path, device):
    report = tmp_path / "index.html"
    report.write_text("<h1>The report</h1>")
    (tmp_path / "games").mkdir()
    path = write_page(tmp_path / "games" / "1.html", replay, back=("Spring cup", "../index.html"))
    viewer = watch(path, **device)
    link = viewer.page.locator("#masthead").get_by_role("link", name="← Spring cup")
    expect(link).to_be_in_viewport(ratio=0.99)
    expect(viewer.page.locator("#transport")).to_be_in_viewport(ratio=0.99)
    link.click()
    expect(viewer.page.locator("h1")).to_have_text("The report")
    # Firefox reports no request for a file.
    assert set(viewer.problems) <= {f"a request for {report.as_uri()}"}
    viewer.problems.clear()


def test_a_link_holds_the_game_and_the_round(path, watch):
    viewer = watch(path)
    viewer.page.get_by_role("button", name="Game 2 on").click()
    expect(viewer.page.get_by_role("button", name="Watch game 2")).to_be_visible()
    viewer.seek(57)
    viewer.page.wait_for_url("**#game=2&round=57")
    assert watch(path, "game=2&round=57").picture() == viewer.picture()
    viewer.page.goto(f"{path.as_uri()}#game=1&round=5")
    expect(viewer.page.locator(".clock")).to_contain_text("Round 5 /")
    # It keeps up with play. The clock is held, so that play outlasts even a slow test.
    viewer.ask("(show.tick = () => show.set({}), show.set({ time: 31, playing: true }))")
    viewer.wait_until("location.hash === '#game=1&round=31' && show.playing")


def test_a_bad_link_says_what_it_opens_instead(replay, path, watch):
    viewer, last = watch(path, "round=ten"), replay.results.games[1].rounds
    assert "not a whole number. This is round 0 of game 1." in viewer.text(".note")
    for address, problem, game, round_ in [
        ("game=3&round=40", "a game that this page does not hold", 1, 0),
        ("game=2&round=9999", "after the game's end", 2, last),
        ("%", "no game or round", 1, 0),
        ("game=2&round=-4", "not a whole number", 2, 0),
        ("game=x&round=y", "a game that this page does not hold", 1, 0),
        ("round=", "not a whole number", 1, 0),
    ]:
        viewer.follow(address)
        assert f"{problem}. This is round {round_} of game {game}." in viewer.text(".note")
        assert viewer.ask("[show.game.number, show.round]") == [game, round_]
    viewer.page.keyboard.press("ArrowRight")
    expect(viewer.page.locator(".note")).to_be_hidden()


def test_a_closed_end_card_comes_back(path, watch):
    viewer = watch(path)
    card, press = viewer.page.locator(".end"), viewer.page.keyboard.press
    flag = viewer.page.get_by_role("button", name="Show the end card")
    press("End")
    for bring_back in (flag.click, lambda: press("End"), lambda: press("r")):
        viewer.page.get_by_role("button", name="Look at the board").click()
        press("+")
        assert viewer.texts(".end") == []
        bring_back()
        expect(card).to_be_visible()


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_on_a_phone_the_board_is_clear_and_an_event_or_a_chart_shows_it(path, watch, device):
    viewer = watch(path, "round=60", **device)
    stage, play = viewer.page.locator("#stage"), viewer.page.locator(".play")
    for part in (stage, play, viewer.page.locator(".zooming")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert (
        viewer.ask("""(() => {
        const board = document.querySelector("#stage").getBoundingClientRect();
        return [...document.querySelectorAll("button")].filter((button) => {
            const { left, right, top, bottom } = button.getBoundingClientRect();
            return right > board.left && left < board.right
                && bottom > board.top && top < board.bottom;
        }).map((button) => button.title);
    })()""")
        == []
    )
    for selector in ("#feed .pivotal button", ".plot canvas"):
        before = viewer.ask("(scrollTo(0, document.body.scrollHeight), show.round)")
        viewer.press(viewer.page.locator(selector).last)
        viewer.wait_until(f"show.round !== {before}")
        for part in (stage, play):
            expect(part).to_be_in_viewport(ratio=0.99)


def test_an_event_brings_its_place_into_view_and_rings_it(replay, path, watch):
    viewer = watch(path, "round=40")
    events = replay.games[0].events
    assert events[-1].round == replay.results.games[0].rounds  # where the end card would hide it
    viewer.ask("(show.set({ revealed: true }), board.zoom(4))")
    for event in (events[0], events[0], events[-1]):
        x, y = map(int, re.search(r"at \((\d+), (\d+)\)", event.text).groups())
        viewer.ask(f"board.viewport.lookAt({x}, {y} + 15)")
        viewer.page.locator("#feed").get_by_role("button", name=event.text).click()
        left, top = viewer.screen_place(x, y)
        assert viewer.ask(f"document.elementFromPoint({left}, {top})?.matches('#stage > canvas')")
    ringed = viewer.picture()
    viewer.page.keyboard.press("End")
    assert viewer.picture() != ringed


def test_the_result_is_hidden_until_the_end_or_until_asked(replay, path, watch):
    viewer = watch(path)
    assert len(replay.games) == 2
    assert len(viewer.texts(".tab")) == 3
    markup = viewer.page.locator("#arena").inner_html()
    assert not re.search(r"\b(wins|won|broke|lost a|unplayed)\b", markup)
    viewer.page.keyboard.press("End")
    assert "tester wins" in viewer.text(".end h2").replace("\n", "")
    assert "the match" not in viewer.text()
    viewer.page.get_by_role("button", name="Reveal").click()
    assert viewer.text("#masthead .verdict") == "tester wins the match 2-0."


def test_the_backstab_is_marked_clear_of_the_thumb_and_changes_the_weights(replay, path, watch):
    viewer = watch(path)
    [backstab] = [event for event in replay.games[0].events if event.kind == "backstab"]
    viewer.page.locator(".mark.pivotal").click()
    assert viewer.ask("show.round") == backstab.round
    mark, slider = (viewer.page.locator(s).bounding_box() for s in (".mark.pivotal", "input"))
    thumb_top = mark["x"] + mark["width"] / 2, slider["y"] + slider["height"] / 2 - 5
    assert viewer.ask(f"document.elementFromPoint{thumb_top}.type") == "range"
    assert viewer.texts(".weight") == ["30 points", "50 points", "20 points"]
    assert f"tester {backstab.text}" in viewer.text("#feed")
    viewer.page.keyboard.press("ArrowLeft")
    assert viewer.texts(".weight") == ["50 points", "30 points", "20 points"]
    viewer.page.locator("#feed .pivotal button").click()
    assert viewer.ask("show.round") == backstab.round


def test_a_game_reopens_where_it_was_left(path, watch):
    viewer = watch(path, "round=30")
    for tab in (1, 2, 1):
        viewer.page.get_by_role("button", name=f"Game {tab} on").click()
        expect(viewer.page.locator(".clock")).to_contain_text(f"Round {30 if tab == 1 else 0} /")


def test_a_mark_and_an_event_keep_the_keyboards_focus(path, watch):
    viewer = watch(path)
    for selector in (".mark.pivotal", "#feed .pivotal button"):
        viewer.page.locator(selector).press("Enter")
        viewer.page.keyboard.press("ArrowLeft")
        viewer.ask("null")
        expect(viewer.page.locator(selector)).to_be_focused()


def test_a_chart_seeks(replay, path, watch):
    viewer = watch(path)
    viewer.page.locator(".plot canvas").first.click()
    assert viewer.ask("show.round") == pytest.approx(replay.results.games[0].rounds / 2, abs=2)


def test_the_sheets_show_their_differences_first_in_short_numbers(path, watch):
    differing, agreed = watch(path).text("#sheets").split("Where they agree")
    assert all(text in differing for text in ("on first contact", "retaliate only", "\n0.3\n"))
    assert "Spawn curve" in agreed


def test_a_clicked_rat_is_inspected_and_followed_until_a_drag(path, watch):
    viewer = watch(path, "round=40")
    rat = next(unit for unit in viewer.frame()["units"] if unit["kind"] == 0 and unit["intent"] > 0)
    viewer.page.mouse.click(*viewer.screen_place(rat["x"], rat["y"]))
    assert f"Rat {rat['id']}" in viewer.text("#inspector")
    intent = BC26.scene.facts()["intents"][rat["intent"]]
    assert viewer.text(".doing").lower() == intent
    zoom = viewer.ask("board.viewport.zoom")
    viewer.page.mouse.wheel(0, -2000)
    viewer.wait_until(f"board.viewport.zoom > {zoom}")
    viewer.seek(50)
    [moved] = [unit for unit in viewer.frame()["units"] if unit["id"] == rat["id"]]
    centre = viewer.ask("[board.viewport.x, board.viewport.y]")
    assert centre == pytest.approx([moved["x"], moved["y"]], abs=3)
    viewer.page.mouse.down()
    viewer.page.mouse.move(600, 300, steps=5)
    viewer.page.mouse.up()
    assert viewer.ask("[board.viewport.x, board.viewport.y]") != centre
    assert viewer.ask("[show.following, show.selected]") == [False, rat["key"]]
    viewer.seek(0)
    assert viewer.text(".doing") == f"Not on the board until round {rat['born']}."
    viewer.page.get_by_role("button", name="Go there").click()
    assert viewer.ask("[show.round, show.unit.id]") == [rat["born"], rat["id"]]


@pytest.mark.usefixtures("fingers")
def test_a_finger_picks_a_unit_and_two_zoom(path, watch):
    viewer = watch(path, "round=40", **PHONE)
    x, y = viewer.screen_place(10, 10)
    # At this pace, Chromium would end the pinch in a fling that swallows the next tap.
    viewer.swipe([[(x - gap, y), (x + gap, y)] for gap in (20, 40, 60)], [0, 11, 38, 40])
    viewer.wait_until("board.viewport.zoom > 2")
    viewer.page.get_by_role("button", name="Whole board").tap()
    viewer.wait_until("board.viewport.zoom === 1")
    king = next(unit for unit in viewer.frame()["units"] if unit["kind"] == 1)
    viewer.page.touchscreen.tap(*viewer.screen_place(king["x"], king["y"]))
    assert "Rat king" in viewer.text("#inspector")
    expect(viewer.page.locator("#inspector dl")).to_be_in_viewport(ratio=0.99)


@pytest.mark.usefixtures("fingers")
def test_a_flick_pans_a_zoomed_board_and_costs_no_tap_but_scrolls_past_a_whole_one(path, watch):
    viewer = watch(path, "round=40", **PHONE)
    x, y = viewer.screen_place(10, 10)
    flick = [[(x, y - rise)] for rise in (0, 20, 40, 60)], [0, 4, 8, 12, 16]
    viewer.page.get_by_role("button", name="Zoom in").tap()
    viewer.wait_until("board.viewport.zoom > 1")
    before = viewer.ask("board.viewport.y")
    viewer.swipe(*flick)
    viewer.wait_until(f"board.viewport.y < {before}")
    viewer.page.get_by_role("button", name="Whole board").tap()
    viewer.wait_until("board.viewport.zoom === 1")
    assert viewer.ask("scrollY") == 0
    viewer.swipe(*flick)
    viewer.wait_until("scrollY > 0")
