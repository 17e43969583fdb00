"""Viewer pages in a real browser."""

import json
import time

from playwright.sync_api import expect

from doctrine.match.opening import open_document
from doctrine.viewer.filming import film_game
from doctrine.viewer.page import render_page
from tests.helpers import HANG_SECONDS

PATIENCE = 1000 * HANG_SECONDS
expect.set_options(timeout=PATIENCE)

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 320}}


def has_touch(browser):
    """In Firefox, Playwright's `tap` does nothing, and says nothing."""
    return browser.browser_type.name == "chromium"


def write_page(path, replay, back=None):
    opened = open_document(replay, "memory")
    filmed = [film_game(opened, number) for number in range(len(replay.games))]
    path.write_text(render_page(opened, filmed, back=back), encoding="utf-8")
    return path


class Watched:
    def __init__(self, browser, path, address, **settings):
        self.problems = []
        self._taps = settings.get("has_touch") and has_touch(browser)
        self.page = page = browser.new_page(**(settings or LAPTOP))
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: self.problems.append(message.text))
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("dialog", lambda dialog: self.problems.append(dialog.message))
        page.on("request", lambda request: self._note_request(request.url, path.as_uri()))
        page.goto(f"{path.as_uri()}#{address}")
        page.locator("#stage canvas").wait_for()

    def _note_request(self, url, own):
        if not url.startswith((own, "data:")):
            self.problems.append(f"a request for {url}")

    def close(self):
        self.page.close()

    def ask(self, expression):
        """Evaluate JavaScript with the viewer's `show` and `board`, once the page has drawn."""
        return self.page.evaluate(f"""async () => {{
            const {{ show, board }} = await import("viewer/main.js");
            await new Promise(requestAnimationFrame);
            return {expression};
        }}""")

    def wait_until(self, expression):
        """A wheel's turn and a tap's click may reach the page after Playwright has returned."""
        give_up = time.monotonic() + HANG_SECONDS
        while not self.ask(expression):
            assert time.monotonic() < give_up, expression

    def press(self, locator):
        """Tap on a phone, if the browser can, and otherwise click."""
        (locator.tap if self._taps else locator.click)()

    def swipe(self, places, milliseconds):
        """Put fingers down at the first (x, y)s, move them through the others, and lift them.

        The browser judges a gesture by these times, however slow the machine is.
        """
        session, start = self.page.context.new_cdp_session(self.page), time.time()
        kinds = ["touchStart", *["touchMove"] * (len(places) - 1), "touchEnd"]
        for kind, fingers, after in zip(kinds, [*places, []], milliseconds, strict=True):
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
            event = {"type": kind, "touchPoints": points, "timestamp": start + after / 1000}
            session.send("Input.dispatchTouchEvent", event)

    def follow(self, address):
        """Change the address of the open page, and wait for the viewer to act on it."""
        self.ask(f"""new Promise((done) => {{
            show.addEventListener("change", () => done(), {{ once: true }});
            location.hash = {json.dumps(address)};
        }})""")

    def seek(self, round_):
        self.page.get_by_role("slider").fill(str(round_))
        assert self.ask("show.round") == round_

    def text(self, selector="body"):
        self.ask("null")
        return self.page.locator(selector).inner_text()

    def texts(self, selector):
        self.ask("null")
        return self.page.locator(selector).all_inner_texts()

    def picture(self):
        return self.ask('document.querySelector("#stage canvas").toDataURL()')

    def frame(self):
        """Give the units, and the layers by index (y * width + x), that the board is drawn from."""
        return self.ask("""{
            units: [...show.film.units.values()],
            layers: Object.fromEntries(
                Object.entries(show.film.layers).map(([name, cells]) => [name, [...cells]])
            ),
        }""")

    def fate_of(self, key, round_):
        """Choose a unit, and give what its panel says of it in a round."""
        self.ask(f"show.set({{ selected: {key}, time: {round_} }})")
        return self.text(".doing")

    def screen_place(self, x, y):
        left, top = self.ask(f"board.viewport.toScreen({x}, {y})")
        box = self.page.locator("#stage canvas").bounding_box()
        return box["x"] + left, box["y"] + top

    def effects_that_show(self, names):
        """Name the kinds of effect that the film holds, and without which the picture differs."""
        rounds = self.ask(
            "Array.from({length: show.game.frames}, (_, n) => show.film.effectsOf(n))"
        )
        latest = {effect["kind"]: (n, effect) for n, found in enumerate(rounds) for effect in found}
        showing = set()
        for kind, (round_, effect) in latest.items():
            self.seek(round_)
            self.ask(f"(board.zoom(3), board.viewport.lookAt({effect['x']}, {effect['y']}))")
            drawn = self.picture()
            self.ask(f"""(
                show.film.effectsOf = (n) => show.film.__proto__.effectsOf.call(show.film, n)
                    .filter((effect) => effect.kind !== {kind}),
                show.set({{}}))""")
            if self.picture() != drawn:
                showing.add(names[kind])
            self.ask("delete show.film.effectsOf")
        return showing
