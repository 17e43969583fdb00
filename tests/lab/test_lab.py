import json

import jsonschema
import pytest

from doctrine.batch.pool import open_pool
from doctrine.games import game_names, load_game
from doctrine.kit.knobs import describe
from doctrine.lab.effects import levels
from doctrine.lab.trials import Trials, read_rivals, read_setting
from doctrine.lab.tune import tune
from tests.helpers import ROOT
from tests.seats.fake_provider import out_of_quota, says

SHORT = ("--option", "round_limit=150")


def test_compare_gives_each_verdict(doctrine):
    def compare(*arguments):
        return json.loads(doctrine("compare", "bc26", *arguments, "--json").stdout)

    better, worse = compare("standard", "scaffold", *SHORT), compare("scaffold", "standard", *SHORT)
    assert (better["verdict"], worse["verdict"]) == ("better", "worse")
    assert better["low"] == pytest.approx(1 - worse["high"])
    assert better["statistics"][0]["means"] == worse["statistics"][0]["means"][::-1]
    equal = compare("standard", "standard", "--option", "round_limit=10")
    assert (equal["verdict"], equal["win_rate"]) == ("equal", 0.5)
    assert compare("standard", "scaffold", *SHORT, "--games", 6)["verdict"] == "undecided"
    assert compare("standard", "scaffold", *SHORT, "--min-games", 40)["games"] == 40
    told = doctrine("compare", "bc26", "standard", "scaffold", *SHORT).stdout
    assert "standard is better than scaffold" in told
    assert "what differs most" in told
    assert sum(counts["won"] for counts in better["endings"].values()) == better["won"]


def test_compare_names_a_knob_that_had_no_effect(doctrine, tmp_path):
    def told(sheet):
        (tmp_path / "mine.json").write_text(sheet)
        return doctrine("compare", "bc26", "mine.json", "standard", *SHORT, "--games", 4).stdout

    assert "backstab_round had no effect" in told('{"backstab_round": 50}')
    assert "no effect" not in told('{"backstab_round": 50, "spawn_curve": "swarm"}')


def test_compare_seats_a_users_chassis_and_a_model(doctrine, tmp_path, server):
    server.scripts["m"] = [says('{"spawn_curve": "swarm"}')]
    idle = "class Idle:\n def __init__(self, *_): print('hi')\n def take_turn(self, rc): {}"
    (tmp_path / "idle.py").write_text(idle.format("pass"))
    command = ["compare", "bc26", "openai:m", "standard", "--chassis", "1=idle:Idle", *SHORT]
    assert json.loads(doctrine(*command, "--json").stdout)["verdict"] == "better"
    (tmp_path / "idle.py").write_text(idle.format("1 / 0 # a longer line"))
    assert "idle.py, line 3" in doctrine(*command, expect=2).stderr


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("compare bc26 standard scaffold --margin 5", "0.05 means"),
        ("compare bc26 standard scaffold --games 1", "--games must be"),
        ("compare bc26 standard scaffold --workers 0", "--workers must be"),
        ("effects bc26 standard --knob spawn", '"spawn_curve"?'),
        ("effects bc26 standard -o chart.doc", ".png or .svg"),
        ("effects bc26 scaffold", "does not play from knobs"),
        ("tune bc26 loyalist", "write --against before it; to begin from it, --start"),
        ("compare mine.json standard", "name the game first"),
        ("compare bc26 mine standard", 'Did you mean "mine.json"?'),
        ("compare bc26 mien.json standard", 'Did you mean "mine.json"?'),
        ("compare bc26 mine.json", "Name one rival for mine.json"),
        ("tune bc26 -o mine.json", "--force"),
        ("revise bc26 loyalist", "--start loyalist"),
    ],
)
def test_bad_usage_names_its_cure(doctrine, tmp_path, command, complaint):
    (tmp_path / "mine.json").write_text("{}")
    assert complaint in doctrine(*command.split(), expect=2).stderr
    assert (tmp_path / "mine.json").read_text() == "{}"


def test_effects_tell_a_live_knob_from_one_that_is_never_reached(doctrine, tmp_path):
    knobs = ("--knob", "backstab_round", "--knob", "Cat Engagement")
    done = doctrine(
        "effects", "bc26", "standard", *knobs, "--games", 20, *SHORT, "--json", "-o", "e.svg"
    )
    found = json.loads(done.stdout)["knobs"]
    assert list(found) == ["cat_engagement", "backstab_round"]
    assert {effect["change"] for effect in found["backstab_round"]} == {0}
    assert next(e for e in found["cat_engagement"] if e["value"] == "avoid")["high"] < 0
    assert "cat_engagement" in (tmp_path / "e.svg").read_text()


@pytest.mark.parametrize("name", game_names())
def test_levels_are_legal_and_hold_the_current_value(name):
    for knob in describe(load_game(name).knobs).values():
        values = levels(knob, knob.default)
        assert knob.default in values
        assert [knob.read(value) for value in values] == values


@pytest.mark.parametrize(("pairs", "rivals"), [(50, 1), (51, 5), (150, 2)])
def test_tune_keeps_its_budget_and_tests_on_unseen_seeds(pool, pairs, rivals):
    setting, batches = read_setting("bc21", [], ["round_limit=20"]), []

    def play(lazy):
        batches.append(list(lazy))
        return pool.play(batches[-1])

    against = read_rivals(setting, ["standard"] * rivals, print).bare_entries
    tuned = tune(Trials(setting, 1, play), against, [], pairs)
    *search, test = batches
    assert 0.8 * pairs <= sum(map(len, batches)) <= pairs
    assert not {pair.seed for pair in test} & {pair.seed for batch in search for pair in batch}
    assert (tuned.unseen.games, test[0].first.knobs) == (2 * len(test), tuned.knobs)
    with open_pool(1) as alone:
        assert tune(Trials(setting, 1, alone.play), against, [], pairs) == tuned


def test_tune_writes_a_sheet_that_beats_its_rivals(doctrine, tmp_path):
    command = ["tune", "bc26", "--against", "standard", "scaffold", "--games", 300, *SHORT]
    found = json.loads(doctrine(*command, "--json").stdout)
    assert found["against"] == ["standard", "scaffold"]
    assert found["win_rate"] > 0.8
    assert (
        json.loads(doctrine("check", "bc26", "tuned.json", "--json").stdout)["sheet"]
        == found["sheet"]
    )
    schema = json.loads((ROOT / "schemas" / "bc26.sheet.schema.json").read_text())
    jsonschema.validate(json.loads((tmp_path / "tuned.json").read_text()), schema)


def test_revise_keeps_each_version_and_never_shows_the_rival(doctrine, tmp_path, server):
    (tmp_path / "secret.json").write_text('{"backstab_round": 1873, "notes": "Hidden plan"}')
    server.scripts["m"] = [
        says('{"spawn_curve": "lean", "cat_trap_budget": 7}'),
        says("", "refused"),
        says('{"spawn_curve": "swarm", "notes": "Too few rats."}'),
        out_of_quota,
    ]
    command = ["revise", "bc26", "openai:m", "--against", "secret.json", "--games", 4, *SHORT]
    assert "gave no version 3: quota" in doctrine(*command, expect=2).stderr
    assert sorted(path.name for path in (tmp_path / "revisions").iterdir()) == [
        "v0.json",
        "v2.json",
    ]
    version = json.loads((tmp_path / "revisions" / "v2.json").read_text())
    assert version["sheet"]["cat_trap_budget"] == 7
    assert version["origin"]["changed"] == {"spawn_curve": {"from": "lean", "to": "swarm"}}
    assert (version["origin"]["reason"], version["origin"]["games"]) == ("Too few rats.", 4)
    doctrine("check", "bc26", "revisions/v2.json")
    briefs = [request["messages"][0]["content"] for request in server.requests]
    assert '"cat_trap_budget": 7' in briefs[1]
    assert "baby rats built" in briefs[1]
    assert not any(word in "".join(briefs) for word in ("1873", "Hidden", "secret"))
    assert "--force" in doctrine(*command, expect=2).stderr
    doctrine(*command, "--rounds", 1, "--force")
    assert [path.name for path in (tmp_path / "revisions").iterdir()] == ["v0.json"]
