"""A tournament in a real browser, behind a real reverse proxy, and as a static site."""

import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.league.leagues import wait_until
from tests.server.serving import HOST_TOKEN, bearer, serving

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port};
        proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection "upgrade";
        location /arena/ {{ proxy_pass {url}/; }}
    }}
}}
"""


def free_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        return held.getsockname()[1]


@contextmanager
def nginx(folder, port, url):
    """It takes the prefix off, and puts the server's own address in Host."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if program is None:
        pytest.skip("there is no nginx on the PATH")
    (folder / "nginx.conf").write_text(NGINX.format(port=port, url=url))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until((folder / "nginx.pid").exists)
            yield
        finally:
            proxy.terminate()


@pytest.fixture
def proxied(tmp_path):
    port = free_port()
    public = f"http://localhost:{port}/arena"
    with ExitStack() as stack:
        flags = ["--public-url", public, "--duel", "--private-trials", "--workers", 1]
        server = stack.enter_context(serving(tmp_path, *flags))
        stack.enter_context(nginx(tmp_path, port, server.url))
        yield server, public


def test_a_tournament_is_run_from_its_pages_behind_a_proxy(proxied, page, doctrine, tmp_path):
    server, public = proxied
    page.goto(f"{public}/home")
    page.click("summary")
    page.check("[value=tournament]")
    page.select_option("[name=game]", "bc26")
    typed = {"title": "<b>Cup", "rounds": "2", "pairs": "1", "maps": "pantry", "token": HOST_TOKEN}
    for name, text in (typed | {"options": "round_limit=30"}).items():
        page.press(f"[name={name}]", "ControlOrMeta+a")  # in Firefox, `fill` adds to a number
        page.keyboard.type(text)
    page.click("#host button")
    expect(page.locator("#invitations")).to_contain_text(re.compile(r"about \d+ seconds with 5 "))
    invitation, public_page = page.locator("#invitations a").all_inner_texts()
    assert public_page == f"{public}/tournaments/1"

    told = doctrine("submit", invitation, "loyalist", "--name", "Bo").stderr
    assert f"{public}/editor#seat=" in told
    page.goto(invitation)
    page.fill("[name=entrant]", "<i>Ann")
    page.click("#join button")
    expect(page.locator("#entrants li")).to_have_text(["Bo ✓", "<i>Ann"])
    editor = page.context.new_page()
    editor.goto(page.inner_text("#links a"))
    editor.fill("#knob-cat_trap_budget", "17")
    editor.click("#submit")
    expect(editor.locator("#submit")).to_have_text("Replace it for round 1")
    expect(page.locator("#count")).to_contain_text("2 of 2 entrants sent")

    doctrine("submit", page.inner_text("#links a"), "standard,cat_trap_budget=18")
    expect(editor.locator("#knob-cat_trap_budget")).to_have_value("18")
    editor.fill("#knob-motto", "<u>Again")
    expect(editor.locator("#unsent")).to_be_visible()
    editor.click("#submit")
    expect(editor.locator("#unsent")).to_be_hidden()

    page.click("#hosting summary")
    page.fill("#token", HOST_TOKEN)
    for number, state in ((1, "Round 2 of 2 is open"), (2, "Finished")):
        page.click("#close")
        expect(page.locator("#state")).to_contain_text(state)
        expect(page.locator("#results")).to_contain_text(f"Round {number}")
        expect(editor.locator("#result")).to_contain_text(state)
    expect(editor.locator("#brief")).to_contain_text("In round 1, you came in place")
    expect(page.locator("#results")).to_contain_text("<i>Ann kept its sheet of round 1")
    expect(page.locator("#course circle")).to_have_count(6)
    page.set_viewport_size({"width": 360, "height": 700})
    for link in ("round 1", "All its games", "Watch"):
        page.wait_for_load_state()  # a click does not wait for the next page's style sheets
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("link", name=link).first.click()
    expect(page.locator("#stage canvas")).to_be_visible()
    page.click("text=Round 1")
    expect(page.locator(".sheets")).to_contain_text("<u>Again")

    doctrine("site", 1, "-o", "site")
    assert "has no tournament 2" in doctrine("site", 2, expect=2).stderr
    page.goto((tmp_path / "site" / "index.html").as_uri())
    expect(page.locator("h1")).to_have_text("<b>Cup")
    expect(page.locator(".panel").first).to_have_css("background-color", "rgb(20, 25, 35)")
    for link in ("round 1", "beats"):
        page.get_by_role("link", name=link).first.click()
    expect(page.locator("#stage canvas")).to_be_visible()

    with httpx.Client(trust_env=False, timeout=60) as http:
        made = http.post(
            f"{public}/api/matches", json={"game": "relic"}, headers=bearer(HOST_TOKEN)
        )
        assert made.json()["seats"][0]["link"].startswith(f"{public}/editor#seat=")
        assert http.get(f"{public}/api/games", headers={"Origin": "http://else.test"}).is_error
        assert http.post(f"{public}/api/games/relic/try", json={}).status_code == 401
    socket_url, origin = public.replace("http", "ws") + "/ws", public.removesuffix("/arena")
    with connect(socket_url, origin=origin, proxy=None) as spectator:
        assert '"state"' in spectator.recv()
    assert server.http.get("/arena/api/games").is_success  # as from a proxy that leaves the prefix


def test_a_proxys_own_headers_give_the_links_and_only_allowed_names_count(tmp_path):
    def link(**headers):
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        made = server.http.post("/api/matches", json={"game": "relic"}, headers=sent | host)
        return made.json()["seats"][0]["link"].partition("/editor")[0] if made.is_success else None

    host = bearer(HOST_TOKEN)
    with serving(tmp_path, "--allow-host", "arena.test") as server:
        forwarded = {"x_forwarded_prefix": "/club/", "x_forwarded_proto": "https"}
        assert link(x_forwarded_host="arena.test", **forwarded) == "https://arena.test/club"
        assert link(x_forwarded_host="else.test", x_forwarded_prefix="/../<") == server.url
        assert link(origin="https://arena.test") == server.url
        assert link(host="arena.test", origin="https://arena.test:8443") == "http://arena.test"
        assert link(host="arena.test:1", origin="http://arena.test:2") is None
        assert link(x_forwarded_host="else.test", origin="https://else.test") is None
