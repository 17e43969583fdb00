import math
import random
import re
from types import SimpleNamespace

import pytest

from doctrine.games import load_game, load_map
from doctrine.kit.knobs import describe
from doctrine.kit.sim.random import Random
from doctrine.lab.evidence import Rate
from doctrine.lab.trials import Trials, read_setting
from doctrine.lab.tune import tune
from tests.helpers import GAMES, ROOT
from tools.doc_tables import matchup_row
from tools.metagame import RANDOM, Matchup, measure, random_sheet, read_matchups, read_sheet


@pytest.mark.parametrize("name", GAMES)
def test_the_page_has_a_row_for_each_matchup_and_a_matchup_for_each_knob(name):
    game, matchups = load_game(name), read_matchups(ROOT / "docs" / "metagame" / f"{name}.toml")
    page = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    varied = set()
    for matchup in matchups:
        named = matchup_row(game, matchup, Rate(win_rate=0, low=0, high=0, games=0))[:4]
        assert f"| {' | '.join(named)} | " in page, "run `make metagame`"
        assert all(load_map(game, each) for each in matchup.maps)
        if matchup.against not in ("", RANDOM):
            one, other = (read_sheet(game, each).knobs for each in (matchup.sheet, matchup.against))
            if len(changed := [knob for knob in one if one[knob] != other[knob]]) == 1:
                varied.update(changed)
    assert varied == set(describe(game.knobs))


@pytest.mark.parametrize("name", GAMES)
def test_a_brief_names_no_tuned_sheet(name, doctrine):
    tuned = [
        p.stem for p in (ROOT / "doctrines" / name).glob("*.json") if "origin" in p.read_text()
    ]
    assert tuned
    assert not re.search(rf"\b({'|'.join(tuned)})\b", doctrine("brief", name).stdout)


def test_random_sheets_reach_every_choice_and_both_ends_of_a_range():
    game, stream = load_game("bc26"), Random(1)
    sheets = [random_sheet(game, stream).knobs for _ in range(2000)]
    for name, knob in describe(game.knobs).items():
        values = {sheet[name] for sheet in sheets}
        if knob.kind in ("string", "boolean"):
            assert values == (set(knob.choices) or {False, True})
        else:
            assert max(values) - min(values) > 0.98 * (knob.high - knob.low)


def test_a_matchup_is_measured_for_its_first_sheet_or_for_the_first_side(pool):
    blind = Matchup(shows="", sheet="standard,count_discs_at=60", against="standard", games=20)
    assert measure("reversi", blind, pool.play).high < 0.5
    sides = measure("baghchal", Matchup(shows="", sheet="standard", games=12), pool.play)
    assert sides.games == 12
    assert sides.win_rate < 0.5  # the sheep


@pytest.mark.study
def test_tune_finds_gains_that_no_single_sheet_has_games_enough_to_show():
    setting = read_setting("relic", [], [])
    start, dice = read_sheet(setting.game, "standard"), random.Random(1)

    def chance(knobs):
        return 1 / (
            1
            + math.exp(
                sum((v - 80) ** 2 - (start.knobs[k] - 80) ** 2 for k, v in knobs.items()) / 20_000
            )
        )

    def play(pairs):
        for pair in pairs:
            wins = sum(dice.random() < chance(pair.first.knobs) for _ in range(2))
            yield SimpleNamespace(score=wins / 2, lead=0)

    found = (tune(Trials(setting, seed, play), [start], [start.knobs], 1000) for seed in (1, 2, 3))
    assert sum(chance(each.knobs) for each in found) / 3 > 0.62
