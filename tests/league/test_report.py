import json

from tests.league.leagues import run_league, write_league
from tests.pages import PATIENCE
from tests.seats.fake_provider import says

NAME = '=<img src=x onerror="alert(1)"> $\\frac$ 鼠'


def test_the_site_shows_names_as_text_and_its_games_play(doctrine, tmp_path, server, browser):
    sheet = json.dumps({"spawn_curve": "swarm", "notes": "<script>alert(2)</script>"})
    server.scripts["m"] = [says(sheet), says("", "refused"), says(sheet)]
    (tmp_path / "p.toml").write_text(
        f'model = "openai:m"\nname = {json.dumps(NAME)}\nprompt = "Be <b>bold</b>."'
    )
    path = write_league(tmp_path, ["p.toml", "scaffold"], "samples = 3")
    doctrine("league", "run", path)
    assert "\"'=<img" in doctrine("league", "table", path, "--csv").stdout
    doctrine("league", "report", path)

    page, problems = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.set_default_timeout(PATIENCE)
    for event in ("console", "pageerror", "dialog", "requestfailed"):
        page.on(event, problems.append)
    page.goto((tmp_path / "league-report" / "index.html").as_uri())
    assert page.locator("td", has_text=NAME).count() == 3
    assert "<script>alert(2)</script>" in page.text_content("body")
    assert page.text_content("blockquote") == "Be <b>bold</b>."
    assert "for each two sheets, from seed 1, on " in page.text_content("body")
    assert "67%" in page.text_content("body")
    assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 3
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.click("a[href$='.html']")
    page.wait_for_selector("canvas")
    assert problems == []
    page.close()


def test_a_report_replaces_only_a_report(doctrine, tmp_path, pool):
    path = write_league(tmp_path, ["scaffold"])
    run_league(path, pool)
    assert "holds other files" in doctrine("league", "report", path, "-o", ".", expect=2).stderr
    (tmp_path / "index.html").write_text("<p>Mine</p>")
    assert "not a league report" in doctrine("league", "report", path, "-o", ".", expect=2).stderr
    for game in (1, 2):
        doctrine("league", "report", path, "-o", "site", "--watch", game)
    assert "games/2.html" in (tmp_path / "site" / "index.html").read_text()
