import json

from tests.league.leagues import run_league, write_league
from tests.pages import PATIENCE
from tests.seats.fake_provider import says

NAME = '=<img src=x onerror="alert(1)"> $\\frac$ 鼠'
CUT = """[...document.querySelectorAll("td, img")].filter(each => {
    const box = each.getBoundingClientRect(), frame = each.closest(".wide, body");
    return box.right > frame.getBoundingClientRect().right + 1 || each.scrollWidth > box.width + 1;
}).map(each => each.outerHTML)"""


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
    assert page.locator("td", has_text=NAME).count() == 4
    assert "<script>alert(2)</script>" in page.text_content("body")
    assert page.text_content("blockquote") == "Be <b>bold</b>."
    assert "Games on each map: " in page.text_content("body")
    assert "67%" in page.text_content("body")
    assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 3
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.click("a[href$='.html']")
    page.wait_for_selector("canvas")
    page.click("a[href^='../index.html']")
    page.wait_for_selector("#games")
    assert problems == []
    page.close()


def test_no_figure_is_cut_and_the_sheets_say_what_they_hold(doctrine, tmp_path, server, browser):
    names = [f"a-provider/a-very-long-model-{n}-instruct-2026-01-01" for n in "AB"]
    server.scripts[names[0]] = [says('{"spawn_curve": "swarm"}'), says("<b>No</b>\x1b"), says("")]
    server.scripts[names[0]].append(says('{"king_count_target": 2}'))
    server.scripts[names[1]] = [says('{"spawn_curve": "lean"}')]
    doctrine("maps", "bc26", "pantry", "-o", "own.json")
    own = json.loads((tmp_path / "own.json").read_text()) | {"name": "own\u202e\u200f\x07"}
    (tmp_path / "own.json").write_text(json.dumps(own))
    prices = "".join(f'"openai:{name}" = {{ input = 3, output = 15 }}\n' for name in names)
    more = (
        f'samples = 3\nconcurrent_calls = 1\nmaps = [["own.json"], ["belfry"]]\n[prices]\n{prices}'
    )
    path = write_league(tmp_path, [f"openai:{name}" for name in names], more)
    doctrine("league", "run", path)
    doctrine("league", "report", path)

    site = tmp_path / "league-report"
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    for width in (320, 390, 736, 740, 1024, 1366):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(CUT) == [], width
    text = page.text_content("body")
    assert not {*"\u202e\u200f\x07\x1b"} & {*text}
    assert page.locator("pre").first.text_content() == "<b>No</b>\\x1b"
    assert "spawn_curve steady (default)" in text
    assert "spawn_curve swarm (default)" not in text
    assert "% on belfry." in text
    assert "% on own\\u202e\\u200f\\x07." in text
    assert "These replies cost $" in text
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
