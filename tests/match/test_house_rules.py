import json

import pytest

from doctrine.games import load_game
from doctrine.kit.knobs import describe
from tests.helpers import GAMES
from tests.league.leagues import count, write_league

YEARS = ("bc26", "bc20", "bc21")


def house_rules(game):
    return [each for each in describe(load_game(game).options).values() if each.is_house_rule]


def far_end(rule):
    return max(rule.low, rule.high, key=lambda end: abs(end - rule.default))


@pytest.mark.parametrize("game", GAMES)
def test_the_options_are_listed_with_their_ranges(doctrine, game):
    listed = json.loads(doctrine("options", game, "--json").stdout)
    assert [each["name"] for each in listed] == list(describe(load_game(game).options))
    assert all(each["low"] <= each["default"] <= each["high"] for each in listed)
    assert (sum(each["house_rule"] for each in listed) >= 6) == (game in YEARS)
    shown = doctrine("options", game).stdout
    assert all(f"{each['low']} to {each['high']}" in shown for each in listed)


@pytest.mark.parametrize("game", YEARS)
def test_a_house_rule_at_its_default_changes_nothing_that_is_stored(doctrine, tmp_path, game):
    def replay(*options):
        flags = [word for each in ("round_limit=60", *options) for word in ("--option", each)]
        doctrine("match", game, "standard", "tuned1", "--games", 1, *flags, "-o", "m.json")
        return json.loads((tmp_path / "m.json").read_text()) | {"run": None}

    defaults = [f"{rule.name}={rule.default}" for rule in house_rules(game)]
    assert replay(*defaults) == replay()
    assert replay()["options"] == {"round_limit": 60}
    path = write_league(tmp_path, ["tuned1"], games=[game])
    doctrine("league", "run", path)
    path.write_text(path.read_text().replace("{ ", f"{{ {', '.join(defaults)}, "))
    doctrine("league", "run", path)
    assert count(path, "games") == 4


@pytest.mark.parametrize("game", YEARS)
def test_house_rules_show_wherever_the_match_does(doctrine, tmp_path, browser, game):
    rules = {rule.name: far_end(rule) for rule in house_rules(game)}
    options = rules | {"round_limit": 80}
    flags = [word for name, value in options.items() for word in ("--option", f"{name}={value}")]
    summary = doctrine("match", game, "standard", "tuned1", "--games", 1, *flags, "-o", "m.json")
    assert json.loads((tmp_path / "m.json").read_text())["options"] == options
    doctrine("verify", "m.json", "--strict")
    doctrine("view", "m.json", "-o", "m.html")
    page = browser.new_page()
    page.goto((tmp_path / "m.html").as_uri())
    page.wait_for_selector("canvas")
    assert "house rules" in page.text_content("h1")
    texts = [summary.stdout, page.text_content("#sheets"), doctrine("transcript", "m.json").stdout]
    texts += [doctrine("brief", game, *flags, *more).stdout for more in ((), ["--league"])]
    page.close()
    for text in texts:
        plain = " ".join(text.replace("_", " ").lower().split())
        for name, value in rules.items():
            assert f"{name.replace('_', ' ')} is {value}, in place of the official" in plain


@pytest.mark.parametrize("game", YEARS)
def test_each_house_rule_changes_the_rules_that_the_brief_tells(game):
    rules = load_game(game)
    for rule in house_rules(game):
        changed = rules.options(**{rule.name: far_end(rule)})
        assert rules.brief(changed) != rules.brief(rules.options()), rule.name


@pytest.mark.parametrize("game", YEARS)
def test_a_value_out_of_range_is_refused_with_the_range(doctrine, game):
    rules = house_rules(game)
    flags = [word for rule in rules for word in ("--option", f"{rule.name}={rule.high + 1}")]
    told = doctrine("match", game, "standard", "standard", *flags, expect=2).stderr
    assert all(f"from {rule.low} to {rule.high}" in told for rule in rules)
