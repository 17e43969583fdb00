"""The two promises: what a release offered, and what users stored with it, keeps working.

Files in released/ are never made again. A release adds its own beside them.
"""

import importlib
import json
import shlex
import shutil

import pytest

from doctrine.games import load_game
from doctrine.seats import cache
from doctrine.seats.rung import Rung
from doctrine.seats.sending import Query
from doctrine.server.store import open_store
from tests import pins
from tests.helpers import GAMES
from tests.seats.fake_provider import SHEET, says
from tests.server.serving import Tournament, serving

RELEASE_0_1, RELEASE_0_2 = pins.RELEASES / "0.1", pins.RELEASES / "0.2"


def lost_since_a_release(name, today):
    lost = {
        (release, key): set(words.split()) - set(today[key])
        for release, pinned in pins.released(name).items()
        for key, words in pinned.items()
    }
    # Which endings a comparison lists depends on how its games went.
    lost = {key: {w for w in words if ".endings.turn_cap" not in w} for key, words in lost.items()}
    return {key: words for key, words in lost.items() if words}


def test_every_released_flag_and_controller_member_is_still_there():
    assert lost_since_a_release("surface", pins.surface()) == {}


def test_every_released_name_can_still_be_imported():
    modules = {name: dir(importlib.import_module(name)) for name in pins.names() if ":" not in name}
    assert lost_since_a_release("names", pins.names() | modules) == {}


def test_every_released_route_still_answers_with_its_keys(tmp_path):
    assert lost_since_a_release("routes", pins.routes(tmp_path)) == {}


def test_every_released_command_still_prints_its_json_keys(tmp_path):
    assert lost_since_a_release("json_keys", pins.json_keys(tmp_path)) == {}


def test_the_long_benchmarks_keep_their_json_keys():
    assert lost_since_a_release("bench_keys", pins.bench_keys()) == {}


@pytest.mark.parametrize(
    ("game", "match"),
    [
        pytest.param(game, match, id=f"{game}-{match['edition']}-{match['seed']}")
        for game, match in pins.released_plays()
    ],
)
def test_an_edition_plays_as_it_was_released(game, match, tmp_path):
    """If this fails, play has changed. Undo the change, or make it a habit of a new edition."""
    assert pins.play(game, match, tmp_path) == match["games"]


@pytest.mark.parametrize(
    ("name", "command"), list(pins.commands()), ids=lambda each: str(each)[:14]
)
def test_a_commands_help_has_an_example_that_parses_and_explains_each_option(name, command):
    example = " ".join(command.help.partition(f"Example: doctrine {name}")[1:])
    assert example
    words = shlex.split(example.partition(" > ")[0])[2 + len(name.split()) :]
    command.make_context(name, words)
    assert all(each.help or each.hidden for each in command.params)


@pytest.mark.parametrize("name", GAMES)
def test_a_released_replay_verifies_and_its_sheet_is_read(doctrine, tmp_path, name):
    replay = RELEASE_0_1 / f"{name}.json"
    verdict = json.loads(doctrine("verify", replay, "--json").stdout)
    assert (verdict["ok"], verdict["rederived"]) == (True, True)
    knobs = json.loads(replay.read_text())["results"]["seats"][0]["sheet"]
    (tmp_path / "old.json").write_text(json.dumps({"format": 1, "game": name, "sheet": knobs}))
    assert json.loads(doctrine("check", name, "old.json", "--json").stdout)["sheet"] == knobs


def test_a_released_league_store_keeps_its_games_and_ratings(doctrine, tmp_path):
    shutil.copy(RELEASE_0_1 / "league.sqlite", tmp_path)
    rows = json.loads(doctrine("league", "table", "league.sqlite", "--json").stdout)["rows"]
    assert [(row["name"], row["games"]) for row in rows] == [("standard", 8), ("scaffold", 8)]


@pytest.mark.parametrize(("name", "games"), [("league", 14), ("searched", 4)])
def test_a_released_league_resumes_with_no_game_played_again(doctrine, tmp_path, name, games):
    shutil.copytree(RELEASE_0_1 / "every_game", tmp_path, dirs_exist_ok=True)

    def league(command, *more):
        return json.loads(doctrine("league", command, f"{name}.toml", *more, "--json").stdout)

    before, rows = league("table"), league("games", "--all")
    assert not any("another version" in note or "Run it" in note for note in before["notes"])
    assert {table["chassis_version"] for table in before["by_game"].values()} == {"v1"}
    work = league("run", "--dry-run")
    assert (work["games"], work["stored_games"], work["searches"]) == (0, games, 0)
    assert (league("run", "--workers", 1), league("games", "--all")) == (before, rows)
    for row in rows[::2]:
        doctrine("league", "replay", f"{name}.toml", row["id"], "-o", "game.json")
        replay = json.loads((tmp_path / "game.json").read_text())
        [game] = replay["results"]["games"]
        assert (replay["chassis_version"], game["rounds"]) == ("v1", row["rounds"])


def test_a_released_league_grows_by_the_new_pairs_alone(doctrine, tmp_path):
    shutil.copytree(RELEASE_0_1 / "every_game", tmp_path, dirs_exist_ok=True)
    file = tmp_path / "searched.toml"
    file.write_text(file.read_text().replace("pairs = 2", "pairs = 3"))
    doctrine("league", "run", file, "--workers", 1)
    assert len(json.loads(doctrine("league", "games", file, "--all", "--json").stdout)) == 6


def test_a_released_replay_with_a_models_calls_verifies(doctrine):
    assert doctrine("verify", RELEASE_0_1 / "models" / "match.json").stdout.startswith("OK")


def test_a_released_league_of_models_asks_only_for_what_was_cut_off(doctrine, tmp_path, server):
    shutil.copytree(RELEASE_0_1 / "models", tmp_path, dirs_exist_ok=True)
    server.scripts["cut"] = [says(SHEET)]

    def samples(*command):
        done = doctrine("league", *command, "league.toml", "--json")
        rows = json.loads(done.stdout)["rows"]
        return {r["name"]: (r["valid_rate"], r["cut_off"]) for r in rows if r["samples"]}, done

    before = {"thinker": (1, 0), "whole": (1, 0), "cut": (0, 2)}
    assert samples("table")[0] == before
    assert (tmp_path / "league.sqlite").read_bytes() == (
        RELEASE_0_1 / "models/league.sqlite"
    ).read_bytes()
    after, done = samples("run")
    assert (after, server.requests) == (before, [])
    assert "2 samples of thinker, with thinking off" in done.stderr
    assert (samples("run", "--ask-again")[0]["cut"], len(server.requests)) == ((1, 0), 2)


@pytest.mark.parametrize(
    ("model", "effort"),
    [
        *(
            (f"{name}:whole", None)
            for name in ("anthropic", "llamacpp", "ollama", "openai", "openrouter")
        ),
        ("anthropic:claude-opus-4-8", "high"),
        ("ollama:cut", None),
    ],
)
def test_a_released_cache_still_hits_unless_a_server_cut_the_reply_off(monkeypatch, model, effort):
    monkeypatch.setenv("DOCTRINE_CACHE", str(RELEASE_0_1 / "models" / "cache"))
    rung = Rung(model=model, effort=effort, base_url="http://127.0.0.1:1/v1")
    reply = cache.recall(Query(rung, load_game("bc26"), ("A brief.",), 0))
    assert (reply and reply.text) == (None if model == "ollama:cut" else SHEET)


def test_a_released_server_store_keeps_its_matches(tmp_path):
    with open_store(shutil.copy(RELEASE_0_1 / "arena.sqlite", tmp_path / "arena.sqlite")) as store:
        assert store.replay(1) == (RELEASE_0_1 / "relic.json").read_text()


def test_a_replay_with_a_house_rule_and_both_editions_verifies(doctrine):
    assert doctrine("verify", "--strict", RELEASE_0_2 / "bc20.json").stdout.startswith("OK")


def test_a_league_of_edition_v2_resumes_and_replays(doctrine, tmp_path):
    shutil.copytree(RELEASE_0_2, tmp_path, dirs_exist_ok=True)
    work = json.loads(doctrine("league", "run", "league.toml", "--dry-run", "--json").stdout)
    assert (work["games"], work["stored_games"]) == (0, 12)
    [row, *_] = json.loads(doctrine("league", "games", "league.toml", "--json").stdout)
    doctrine("league", "replay", "league.toml", row["id"], "-o", "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["chassis_version"] == "v2"


def test_a_released_exam_store_and_its_export_keep_their_score(doctrine, tmp_path):
    shutil.copytree(RELEASE_0_2, tmp_path, dirs_exist_ok=True)
    assert "scores 11.1 " in doctrine("exam", "export", "mock:random").stdout
    assert "scores 11.1 " in doctrine("exam", "verify", "export.json", "--workers", 1).stdout


def test_a_released_tournament_goes_on_from_its_open_round(tmp_path):
    shutil.copy(RELEASE_0_2 / "arena.sqlite", tmp_path)
    with serving(tmp_path) as server:
        cup = Tournament(server, {"id": 1}, [])
        first, second = cup.get("/rounds/1"), cup.play_round()
    assert (first["rows"][0]["name"], first["rows"][0]["win_rate"]) == ("south", 0.625)
    curves = [each["sheets"]["north"]["sheet"]["spawn_curve"] for each in (first, second)]
    assert curves == ["lean", "swarm"]
