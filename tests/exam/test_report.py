import json

import pytest

from tests.exam.exams import ONE_GAME, sit
from tests.pages import PATIENCE
from tests.seats.fake_provider import says

NAME = '_<img src=x onerror="alert(1)"> $\\frac$ 鼠'


@pytest.mark.usefixtures("quick")
def test_the_site_leads_from_scores_to_a_reply_and_a_game(doctrine, tmp_path, server, browser):
    reply = json.dumps({"spawn_curve": "swarm", "notes": "<script>alert(2)</script>"})
    server.scripts["m"] = [says(reply), says("<b>No</b>\x1b")]
    policy = f'model = "openai:m"\nname = {json.dumps(NAME)}\n[prices]\ninput = 1\noutput = 2'
    (tmp_path / "p.toml").write_text(policy)
    sit(doctrine, "p.toml", *ONE_GAME, "--practice", 1)
    sit(doctrine, "loyalist", *ONE_GAME)
    assert "no run" in doctrine("exam", "report", "--watch", "nobody", expect=2).stderr
    doctrine("exam", "report")
    site = tmp_path / "exam-report"
    assert len(list(site.glob("games/*.html"))) == 3  # one answer had no sheet
    doctrine("verify", next(site.glob("games/*.json")), "--strict")
    assert all("onerror" in (site / f"charts/2-{n}.svg").read_text() for n in ("cost", "curve"))

    page, problems = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.set_default_timeout(PATIENCE)
    for event in ("console", "pageerror", "dialog", "requestfailed"):
        page.on(event, problems.append)
    page.goto((site / "index.html").as_uri())
    assert page.locator("h2").all_text_contents() == [
        "quick, sealed, PARTIAL: 2 questions",
        "quick, practice 1, PARTIAL: 2 questions",
    ]
    assert page.locator("td", has_text=NAME).count() == 4
    assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 4
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.click("a[href='questions/2-bc26-01.html']")
    for text in ("## Scouting report", reply, "<b>No</b>\\x1b", "It has just played 10 games"):
        assert text in page.text_content("body")
    page.click("text=Watch a typical game")
    page.wait_for_selector("canvas")
    page.click("a[href^='../questions/']")
    page.wait_for_selector("text=The brief")
    assert problems == []
    page.close()
