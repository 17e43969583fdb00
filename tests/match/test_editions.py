import json
import shlex
import shutil

import pytest

import doctrine as package
from doctrine.games import load_game
from doctrine.match.plan import make_plan
from doctrine.server.jobs import StoredPlan
from tests.helpers import ROOT
from tests.league.leagues import count, write_league

YEARS = ("bc26", "bc20", "bc21")
SHORT = ("--games", 1, "--option", "round_limit=300")


def played(doctrine, game, *editions, seats=("standard", "tuned1")):
    flags = [word for n, e in enumerate(editions) if e for word in ("--chassis", f"{n}={e}")]
    done = doctrine("match", game, *seats, *SHORT, *flags, "-o", "m.json", "--json")
    results = json.loads(done.stdout)
    return results["games"][0]["hash"], [seat["edition"] for seat in results["seats"]]


@pytest.mark.parametrize("game", YEARS)
def test_the_newest_edition_is_the_default_and_each_seat_may_have_its_own(doctrine, game):
    newest, old = played(doctrine, game), played(doctrine, game, "v1", "V1")
    assert newest == played(doctrine, game, "v2")
    mixed = played(doctrine, game, "v1")
    assert [each[1] for each in (newest, old, mixed)] == [["v2"] * 2, ["v1"] * 2, ["v1", "v2"]]
    assert len({newest[0], old[0], mixed[0]}) == 3
    terms = {"games": 1, "options": {"round_limit": 300}, "edition": "v1"}
    assert package.play_match(game, "standard", "tuned1", **terms)["games"][0]["hash"] == old[0]


@pytest.mark.parametrize("editions", [("v1", "v1"), ("v1", None), (None, "v1")])
@pytest.mark.parametrize("rival", ["tuned1", "scaffold"])
def test_a_replay_of_any_edition_verifies_and_can_be_played_again(doctrine, editions, rival):
    first = played(doctrine, "bc26", *editions, seats=("standard", rival))
    assert doctrine("verify", "m.json", "--strict", "--sheet", rival).stdout.startswith("OK")
    [command] = [
        x for x in doctrine("transcript", "m.json").stdout.split("\n") if " match bc26" in x
    ]
    again = json.loads(doctrine(*shlex.split(command)[1:], "--json").stdout)
    assert again["games"][0]["hash"] == first[0]


def test_a_replay_cannot_name_another_edition_than_the_one_that_played(doctrine, tmp_path):
    played(doctrine, "bc26", "v1")
    replay = json.loads((tmp_path / "m.json").read_text())
    receipt = replay["seats"][1]["seal"]
    assert "no server does" in doctrine("verify", "m.json", "--receipt", receipt, expect=1).stdout
    replay["results"]["seats"][0]["edition"] = "v2"
    (tmp_path / "m.json").write_text(json.dumps(replay))
    assert "results.seats[0].edition" in doctrine("verify", "m.json", expect=1).stdout


def test_an_unknown_edition_is_refused_with_those_that_exist(doctrine):
    asked = ("standard", "standard", "--games", 1, "--chassis")
    assert "bc26 has v1 and v2" in doctrine("match", "bc26", *asked, "0=v3", expect=2).stderr
    assert "relic has v1." in doctrine("match", "relic", *asked, "0=v2", expect=2).stderr
    doctrine("match", "relic", *asked, "0=v1")
    with pytest.raises(package.UsageError, match="only v1 and v2"):
        package.compare("bc26", "standard", "tuned1", edition="v3")


def test_compare_names_the_editions_and_its_loss_is_played_again_with_them(doctrine):
    asked = ("standard", "tuned1", "--chassis", "0=v1", "--games", 4, *SHORT[2:])
    told = doctrine("compare", "bc26", *asked).stdout
    assert "Chassis: v1 for standard and v2 for tuned1." in told
    loss = json.loads(doctrine("compare", "bc26", *asked, "--json").stdout)["typical_loss"]
    command = told.partition("Watch it: doctrine ")[2].partition(" &&")[0]
    again = json.loads(doctrine(*shlex.split(command), "--json").stdout)
    assert again["games"][0]["hash"] == loss["hash"]


def test_a_league_goes_on_with_its_edition_until_it_is_given_another(doctrine, tmp_path):
    def run(more=""):
        path = write_league(tmp_path, ["loyalist"], more)
        table = json.loads(doctrine("league", "run", path, "--json").stdout)
        return table["by_game"]["bc26"]["chassis_version"], count(path, "games")

    assert run('editions = { bc26 = "v1" }') == run() == ("v1", 4)
    doctrine("league", "run", write_league(tmp_path, ["tuned1"], games=["bc21"]))
    assert run() == ("v1", 8)
    assert run('editions = { BC26 = "V2" }') == run() == ("v2", 12)
    assert "bc26, chassis v2" in doctrine("league", "table", "league.toml").stdout
    doctrine("league", "replay", "league.toml", 1)
    path = write_league(tmp_path, ["loyalist"], 'editions = { bc26 = "v9" }')
    assert "line 5: editions: " in doctrine("league", "run", path, expect=2).stderr


def test_a_released_league_plays_its_new_entrants_under_v1(doctrine, tmp_path):
    shutil.copytree(ROOT / "tests/released/0.1/every_game", tmp_path, dirs_exist_ok=True)
    file = tmp_path / "league.toml"
    file.write_text(file.read_text().replace("entrants = [", 'entrants = ["random", '))
    done = doctrine("league", "run", file, "--workers", 1, "--json")
    assert {each["chassis_version"] for each in json.loads(done.stdout)["by_game"].values()} == {
        "v1"
    }
    assert 'editions = { bc26 = "v2" }' in done.stderr


def test_a_match_that_a_released_server_took_is_played_by_v1():
    stored = StoredPlan.of(make_plan(load_game("bc26"), 2, 1)).model_dump()
    assert StoredPlan(**stored).plan().edition == "v2"
    del stored["edition"]
    assert StoredPlan(**stored).plan().edition == "v1"
