import json
import shlex
from collections import Counter
from random import Random

import pytest
from hypothesis import given, strategies

import doctrine as package
from doctrine.games import game_names, load_game
from doctrine.lab.evidence import SequentialTest
from doctrine.lab.trials import Trials, read_setting
from tests.helpers import ROOT
from tests.seats.fake_provider import says

SHORT = ("--option", "round_limit=150")
SETTING = read_setting("bc26", (), ())


def test_a_model_whose_hq_is_buried_is_told_so(doctrine, server):
    server.scripts["m"] = [says((ROOT / "doctrines/bc20/latticer.json").read_text())]
    done = doctrine(
        *("revise", "bc20", "openai:m", "--start", "standard", "--against", "rusher"),
        *("--map", "dumplings", "--games", 4, "--rounds", 1, "--option", "round_limit=600"),
        *("--option", "drone_cost=500", "--option", "hq_dirt_limit=10"),  # the rush must win
    )
    report = server.requests[0]["messages"][0]["content"].partition("It has just played")[2]
    assert "| lost: its own HQ fell | 4 |" in report
    assert "the rival lost its HQ" not in report
    assert "| began to bury the other HQ | never | in 100%, at round " in report
    assert "in 4 lost games (own : rival's)" in report
    assert "your side lost its HQ" in report
    assert "rusher" not in report
    assert "--map dumplings --option round_limit=600" in done.stderr


def test_revise_suggests_no_comparison_without_a_new_version(doctrine, server):
    server.scripts["m"] = [says("No.")]
    done = doctrine("revise", "bc26", "openai:m", "--start", "standard", "--games", 2, *SHORT)
    assert "nothing to compare" in done.stderr
    assert "doctrine compare" not in done.stderr


@pytest.mark.parametrize("name", [name for name in game_names() if name != "toy"])
def test_every_game_words_its_defeats_and_marks_its_timings(name):
    game = load_game(name)
    drawn = {"level_discs", "repetition", "round_limit", "turn_cap"}
    assert game.endings.keys() - drawn <= game.defeats.keys()
    assert all(told != game.endings[reason] for reason, told in game.defeats.items())
    assert {s for s, told in game.statistics.items() if "the round in" in told} == {*game.timings}


def test_the_round_of_an_event_is_not_averaged_with_zeros():
    late = {"cat_engagement": "hunt", "backstab_policy": "at_round_n", "backstab_round": 300}
    sizes = {"games": 24, "min_games": 24, "options": {"round_limit": 360}}
    found = package.compare("bc26", late, late | {"backstab_policy": "never"}, **sizes)
    [truce] = [each for each in found["statistics"] if each["name"] == "backstab_round"]
    assert 0 < truce["shares"][0] < 1
    assert 300 <= truce["means"][0] <= 360
    assert (truce["shares"][1], truce["means"][1]) == (0, 0)


def test_a_statistic_of_one_side_is_not_halved_by_the_other():
    found = package.compare("baghchal", "standard", "scaffold", games=10, min_games=10)
    assert found["endings"]["five_kills"]["won"] == 5
    assert {s["name"]: s["means"][0] for s in found["statistics"]}["kills"] == 5


def test_the_stages_and_the_typical_loss_are_those_of_real_games(doctrine, tmp_path):
    asked = ("compare", "bc26", "scaffold", "--against", "standard", "tuned1", "--games", 4, *SHORT)
    found = json.loads(doctrine(*asked, "--json").stdout)
    assert found["by_rival"] == {
        key: {"won": 0, "drawn": 0, "lost": 2} for key in ("standard", "tuned1")
    }
    *early, end = found["stages"]["lost"]
    means = {each["name"]: each["means"] for each in found["statistics"]}
    assert end["figures"] == {name: means[name] for name in end["figures"]}
    delivered = [stage["figures"]["cheese_delivered"][1] for stage in (*early, end)]
    assert (len(early), delivered) == (3, sorted(set(delivered)))

    command = doctrine(*asked).stdout.partition("Watch it: doctrine ")[2].partition(" && ")[0]
    doctrine(*shlex.split(command))
    [game] = json.loads((tmp_path / "loss.json").read_text())["results"]["games"]
    loss = found["typical_loss"]
    assert (game["hash"], game["winner"]) == (loss["hash"], 1 - loss["seat"])


def test_a_run_of_fixed_size_has_the_narrower_interval():
    def sweep(min_games):
        sizes = {"games": 40, "min_games": min_games, "options": {"round_limit": 100}}
        return package.compare("bc26", "tuned1", ["scaffold"], **sizes, maps=["pantry"])

    fixed, open_ended = sweep(40), sweep(38)
    assert (fixed["won"], fixed["verdict"], fixed["fixed_size"]) == (40, "better", True)
    assert open_ended["low"] < 0.75 < 0.8 < fixed["low"]


@pytest.mark.parametrize(
    ("rivals", "complaint"),
    [([], "from 1 to 100 rivals"), ([["a"]], "A seat is"), (3, "A seat is")],
)
def test_python_refuses_what_is_no_seat(rivals, complaint):
    with pytest.raises(package.UsageError, match=complaint):
        package.compare("bc26", "standard", rivals)


@given(strategies.integers(1, 8), strategies.integers(1, 200), strategies.integers(0, 99))
def test_maps_and_rivals_take_even_turns(rivals, count, seed):
    trials = Trials(SETTING, seed, None)
    maps = Counter(pair.map_text for pair in trials.pairs("own", range(rivals), "s", count))
    assert (len(maps), max(maps.values())) == (min(count, 12), -(-count // 12))
    every = {(p.map_text, p.second) for p in trials.pairs("own", range(rivals), "s", 12 * rivals)}
    assert len(every) == 12 * rivals


@pytest.mark.study
@pytest.mark.parametrize("chances", [[1] * 6 + [0] * 6, [1] * 30 + [0] * 30, [0.9] * 5 + [0.1] * 5])
def test_maps_in_turn_keep_the_sequential_test_honest(chances):
    random, wrong = Random(1), 0
    for _ in range(1000):
        test, order = SequentialTest(), random.sample(chances, len(chances))
        for n in range(240):
            test.add(float(random.random() < order[n % len(order)]))
            if test.verdict(0) != "undecided":
                wrong += 1
                break
    print(f"\n{len(chances)} maps that decide the games: {wrong} of 1,000 called different")
    assert wrong <= 50
