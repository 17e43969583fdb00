"""The live duel's page in a real browser. Its clock, like the server's, moves only by hand."""

import json

import pytest
from playwright.sync_api import expect

from doctrine.games.relic.duel.routes import heartbeat_seconds
from tests.pages import PATIENCE, PHONE
from tests.server.duels import CLOSE_QUARTERS
from tests.server.serving import HOST_TOKEN, serving
from tests.server.test_duel import act, command, start, win

ADMIN = f"/?player=admin#token={HOST_TOKEN}"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("duel")
    (folder / "close.json").write_text(json.dumps(CLOSE_QUARTERS))
    with serving(folder, "--duel", "--map", "close.json", hand_clock=True) as server:
        yield server


@pytest.fixture
def server(running):
    """The shared server, in the first game of a best of 3."""
    command(running, "restart_series")
    command(running, "set_series_length", bestOf=3)
    start(running)
    return running


@pytest.fixture
def page(browser):
    problems = []
    with browser.new_context(viewport=PHONE["viewport"]) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: problems.append(error.error.stack))
        context.on("console", lambda said: problems.append(said.text))
        context.clock.install(time=0)
        context.clock.pause_at(3600)
        yield context.new_page()
    assert problems == []


class Wire:
    """Stands between the page and the server, and can lose messages without a word."""

    def __init__(self, page):
        self.is_cut = False
        page.route_web_socket("**/ws?*", self._connect)

    def _connect(self, near):
        assert "heartbeat=2" in near.url
        far = near.connect_to_server()
        near.on_message(lambda text: self.is_cut or far.send(text))
        far.on_message(lambda text: self.is_cut or near.send(text))
        near.on_close(lambda *_: None)


def button(page, name):
    return page.locator("#admin").get_by_role("button", name=name)


def tile(page, name):
    """Give the pixels of a tile on the board."""
    place = [100 * "ABCDEFGHI".index(name[0]), 100 * (int(name[1]) - 1)]
    script = """(board, [x, y]) => {
        const copy = Object.assign(document.createElement("canvas"), { width: 100, height: 100 });
        copy.getContext("2d").drawImage(board, -x, -y);
        return copy.toDataURL();
    }"""
    return page.locator("#board").evaluate(script, place)


def turn(server, page, blue, red):
    number = server.state()["turn"] + 1
    for slot, order in enumerate((blue, red), 1):
        act(server, slot, *order.split(), intent="A secret plan")
    expect(page.locator("#banner")).to_contain_text(f"Turn {number} ")


def test_the_page_hides_what_the_rival_does_not_know_until_x_ray_is_on(server, page):
    page.goto(server.url)
    expect(page.locator("#blue")).to_contain_text("<b>1</b>")
    bush, floor = tile(page, "D4"), tile(page, "E4")
    turn(server, page, "MOVE D4", "PLACE_TRAP E4")
    expect(page.locator("#blue")).to_contain_text("hidden in a bush")
    expect(page.locator("main")).not_to_contain_text("secret")
    assert (tile(page, "D4"), tile(page, "E4")) == (bush, floor)
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    page.click("#xray")
    page.fill("#token", "wrong")
    page.press("#token", "Enter")
    expect(page.locator("#trouble")).to_have_text("That is not the host's token.")
    expect(page.locator("#xray")).not_to_be_checked()
    page.fill("#token", HOST_TOKEN)
    page.press("#token", "Enter")
    expect(page.locator("#events")).to_contain_text("laid a trap on E4")
    expect(page.locator("#blue")).to_contain_text("A secret plan")
    expect(page.locator("#xray")).to_be_checked()
    trap = tile(page, "E4")
    assert tile(page, "D4") != bush
    assert trap != floor

    page.uncheck("#xray")
    expect(page.locator("#blue")).to_contain_text("hidden in a bush")
    for step in ("MOVE E4", "WAIT", "MOVE E3"):
        turn(server, page, step, "WAIT")
    assert tile(page, "E4") == trap
    page.click("text=Admin >> nth=0")
    expect(button(page, "Pause")).to_be_enabled()


def test_the_admin_runs_a_series_and_confirms_what_destroys_play(server, page):
    banner = page.locator("#banner")
    page.goto(f"{server.url}/?player=admin#token=wrong")
    expect(page.locator("#trouble")).to_have_text("That is not the host's token.")
    expect(page.locator("#admin")).to_be_hidden()
    page.fill("#token", HOST_TOKEN)
    page.press("#token", "Enter")
    expect(button(page, "Pause")).to_be_enabled()
    expect(button(page, "Resume")).to_be_disabled()
    expect(page.locator("select")).to_be_disabled()

    button(page, "Restart game").click()
    expect(page.locator("#loss")).to_have_text("This discards game 1, and starts it again.")
    win(server, 1)
    expect(page.locator("#trouble")).to_contain_text("moved on before you confirmed")
    button(page, "Restart series").click()
    page.click("#keep")
    page.select_option("select", "5")
    expect(page.locator("#series")).to_have_text("game 1, best of 5")
    expect(page.locator("#blue h2")).to_contain_text("· 1")

    for slot in "12":
        server.http.post(f"/player{slot}/ready", json={"trash_talk": "Again"})
    expect(banner).to_contain_text("won · the next starts in 10 s")
    button(page, "Pause").click()
    expect(banner).to_contain_text("won · paused")
    button(page, "Restart game").click()
    page.click("#destroy")
    expect(banner).to_contain_text("Turn 0")
    expect(page.locator("#blue h2")).to_contain_text("· 0")

    for _ in range(3):
        start(server)
        win(server, 2)
        command(server, "next_game")
    server.http.post("/player2/join", json={"name": "Newcomer"})
    expect(page.locator("#red")).to_contain_text("Next series: Newcomer")
    expect(banner).to_contain_text("<b>2</b>")
    page.select_option("select", "1")
    expect(banner).to_have_text("Waiting for the players")
    expect(page.locator("#blue h2")).to_have_text("An open slot")


def test_a_silent_cut_shows_within_seconds_and_loses_no_click(server, page):
    if page.context.browser.browser_type.name == "firefox":
        pytest.skip("the Playwright that drives Firefox cannot relay a socket that closes")
    wire, banner = Wire(page), page.locator("#banner")
    page.goto(server.url + ADMIN)
    expect(button(page, "Pause")).to_be_enabled()
    assert HOST_TOKEN not in page.get_attribute("#other-page", "href")
    wire.is_cut = True
    button(page, "Pause").click()
    expect(page.locator("#admin")).to_contain_text("Sending “Pause”")
    page.clock.run_for(5000)
    expect(page.locator("#cut")).to_contain_text("Not live")
    expect(banner).to_have_text("Not live")
    assert not server.state()["paused"]
    wire.is_cut = False
    page.clock.run_for(2000)
    expect(banner).to_contain_text("paused")
    expect(page.locator("#cut")).to_be_hidden()

    # A click that is too old is given up aloud, and is not carried out by surprise.
    expect(button(page, "Resume")).to_be_enabled()
    wire.is_cut = True
    button(page, "Resume").click()
    page.clock.run_for(15_000)
    expect(page.locator("#trouble")).to_contain_text("did not answer “Resume”")
    expect(button(page, "Resume")).to_be_disabled()
    wire.is_cut = False
    page.clock.fast_forward(30_000)
    page.clock.run_for(2000)
    expect(button(page, "Resume")).to_be_enabled()
    assert server.state()["paused"]


def test_a_socket_may_ask_for_a_quicker_heartbeat_but_not_for_a_flood():
    assert [heartbeat_seconds(asked) for asked in ("2", "", "0", "0.01")] == [2, 15, 15, 15]


def test_every_address_stays_under_the_path_of_a_proxy(server, page):
    base, asked = f"{server.url}/club/duel/", []
    server.http.post("/player2/leave")
    message = json.dumps({"type": "state", "is_host": False, "state": server.state()})

    def forward(route):
        asked.append(route.request.url)
        reply = server.http.get(route.request.url.replace(base, "/"))
        route.fulfill(body=reply.content, content_type=reply.headers["content-type"])

    def answer(socket):
        asked.append(socket.url.replace("ws", "http", 1))
        socket.send(message)

    page.route("**/*", forward)
    page.route_web_socket("**/*", answer)
    page.goto(base)
    expect(page.locator("#red")).to_contain_text(f"An agent joins at {base}player2")
    links = page.locator("a").evaluate_all("links => links.map((link) => link.href)")
    assert [address for address in asked + links if not address.startswith(base)] == []
