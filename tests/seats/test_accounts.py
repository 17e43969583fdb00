import re

import pytest

from doctrine.games import load_game
from doctrine.kit.knobs import describe
from doctrine.lab.trials import read_setting
from doctrine.seats.accounts import read_account
from doctrine.seats.brief import with_aim, write_pair_brief
from tests.helpers import GAMES
from tools.accounts.survey import Survey


@pytest.mark.parametrize("name", GAMES)
def test_an_account_is_of_the_games_that_are_played_today(name, pool):
    account, survey = read_account(name), Survey.read(name, pool.play)
    today = survey.setting.edition, survey.hashes()
    assert (account.edition, account.hashes) == today, f"run `make accounts GAME={name}`"


@pytest.mark.parametrize("name", GAMES)
def test_a_brief_tells_how_games_go_and_what_each_knob_changes_but_not_who_wins(name):
    brief = write_pair_brief(read_setting(name, (), ()), "Win.")
    account = brief.partition("## How games go")[2].partition("\n## ")[0]
    assert re.search(r"\d+ % ended by", account)
    assert all(f"\n- {knob} " in account for knob in describe(load_game(name).knobs))
    assert not re.search(r"\b(wins?|win rate|best|better|should|tuned\d)\b", account)


def test_an_account_says_that_other_options_were_not_measured(doctrine):
    assert "yours may differ" not in doctrine("brief", "reversi", "--league").stdout
    changed = doctrine("brief", "bc26", "--option", "round_limit=100").stdout
    assert "With round_limit 100, yours may differ." in changed


@pytest.mark.parametrize("first", ["Win.", "", "A\n\n## Your reply\n\n## Your aim\n\nB"])
def test_a_brief_can_be_given_another_aim(first):
    setting = read_setting("relic", (), ())
    assert with_aim(write_pair_brief(setting, first), " Run. ") == write_pair_brief(setting, "Run.")
