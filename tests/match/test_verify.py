import base64
import json
import lzma
import re
import struct

import pytest
from hypothesis import HealthCheck, given, settings, strategies

from doctrine.errors import DoctrineError, ReplayError
from doctrine.games import load_game
from doctrine.games.bc26.rules import constants as c
from doctrine.match.opening import open_replay
from doctrine.match.packing import UNPACKED_LIMIT, pack_rounds, unpack_chain, unpack_rounds
from doctrine.match.verify import verify
from doctrine.sheets.sheet import Sheet
from tests.helpers import entry, plan_for, replay_of
from tests.match.forging import name_edition

GAME = load_game("bc26")


@pytest.fixture(scope="module")
def original():
    plan = plan_for(GAME, maps=["barnyard"], games=2, round_limit=60)
    entries = [entry(GAME, backstab_policy="on_first_contact"), entry(GAME)]
    return replay_of(plan, entries).model_dump_json()


@pytest.fixture
def replay(original):
    return json.loads(original)


@pytest.fixture
def check(tmp_path):
    def run(document):
        text = document if isinstance(document, str) else json.dumps(document)
        (tmp_path / "match.json").write_text(text)
        return verify(open_replay(tmp_path / "match.json"))

    return run


def put(document, path, value):
    *parents, last = path
    for key in parents:
        document = document[key]
    document[last] = value


def test_an_edited_action_is_found_at_its_round(replay, check):
    rounds = list(unpack_rounds(replay["games"][1]["actions"]))
    rounds[29] = bytes([c.DISINTEGRATE]) + rounds[29]
    replay["games"][1]["actions"] = pack_rounds(rounds)
    assert check(replay).mismatch.startswith("game 2, round 30:")


def test_an_edited_hash_is_found_at_its_round(replay, check):
    chain = list(unpack_chain(replay["games"][0]["chain"]))
    chain[41] ^= 1
    replay["games"][0]["chain"] = base64.b64encode(struct.pack(f"<{len(chain)}I", *chain)).decode()
    assert check(replay).mismatch.startswith("game 1, round 41:")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("seed",), 2, "game 1, round 0"),
        (("maps", 0, "cats", 0, "waypoints", 1), [3, 3], "game 1, round 0"),
        (("maps", 0, "name"), "other", "results.games[0].map"),
        (("options", "round_limit"), 50, "game 1, round 50"),
        (("series", "games"), 3, "stops after game 2"),
        (("results", "scores", 0), 999.0, "results.scores[0]"),
        (("results", "games", 1, "points", 0), 100, "results.games[1].points[0]"),
        (("results", "games", 0, "hash"), "0" * 16, "results.games[0].hash"),
        (("results", "games", 0, "stats", 1, "bank"), 1, "stats[1].bank"),
        (("results", "games", 0, "stats", 1), {}, "stats[1]"),
        (("results", "seats", 1, "sheet", "spawn_curve"), "lean", "results.seats[1].sheet"),
        (("games", 0, "events"), [], "games[0].events"),
        (("seats", 0, "applied", "motto"), "Forged.", "not the one that was sealed"),
        (("seats", 1, "salt"), "x", "seat 1"),
    ],
)
def test_an_edit_is_a_mismatch(replay, check, path, value, message):
    put(replay, path, value)
    assert message in check(replay).mismatch


def reseal_with_another_sheet(replay):
    seat = replay["seats"][0]
    for sheet in (seat["applied"]["sheet"], replay["results"]["seats"][0]["sheet"]):
        sheet["spawn_curve"] = "lean"
    seat["seal"] = Sheet(**seat["applied"]).seal()


def test_a_resealed_sheet_is_caught_by_playing_it_again(replay, check):
    reseal_with_another_sheet(replay)
    assert re.match(r"game 1, round \d+: the logged actions are not", check(replay).mismatch)


def test_another_chassis_version_is_checked_by_the_rules_alone_and_says_so(replay, check):
    reseal_with_another_sheet(replay)
    name_edition(replay, "older")
    verdict = check(replay)
    assert (verdict.mismatch, verdict.rederived) == (None, False)
    assert "not derived again" in verdict.remarks[0]


def test_a_replay_never_loads_a_chassis(replay, check):
    replay["seats"][0]["chassis"] = replay["results"]["seats"][0]["chassis"] = "nowhere:Nothing"
    verdict = check(replay)
    assert (verdict.mismatch, verdict.rederived) == (None, False)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("format",), 2, "newer replay format 2"),
        (("kind",), "sheet", "not a replay"),
        (("game",), "chess", 'no game "chess"'),
        (("seed",), "one", "seed: Input should be a valid integer"),
        (("seats",), [], "number of seats"),
        (("maps", 0, "rows"), [], "maps[0]"),
        (("seats", 0, "applied", "sheet", "spawn_curve"), "huge", "spawn_curve"),
        (("games", 0, "actions"), "not base64!", "game 1 is damaged"),
        (("games", 1, "actions"), "AAAA" * 20, "corrupt"),
        (("games", 0, "notes"), pack_rounds([b""]), "fewer rounds"),
        (("games", 0, "chain"), "", "cut short"),
    ],
)
def test_a_damaged_replay_is_refused_with_the_cause(replay, check, path, value, message):
    put(replay, path, value)
    with pytest.raises(ReplayError, match=f"(?s)match.json.*{re.escape(message)}"):
        check(replay)


@pytest.mark.parametrize("text", ["", '{"kind": "doctrine-replay", "fo', "[" * 100_000])
def test_a_truncated_replay_is_refused(check, text):
    with pytest.raises(ReplayError, match="cut short or is not JSON"):
        check(text)


def test_a_log_that_would_unpack_past_the_limit_is_refused(replay, check):
    bomb = lzma.compress(bytes(UNPACKED_LIMIT + 1), preset=0)
    replay["games"][0]["actions"] = base64.b64encode(bomb).decode()
    with pytest.raises(ReplayError, match="more than the limit of 32 MB"):
        check(replay)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=strategies.data())
def test_any_one_wrong_value_gives_a_verdict_or_a_refusal(original, check, data):
    document = node = json.loads(original)
    path = []
    while (
        isinstance(node, dict | list)
        and node
        and (not path or data.draw(strategies.integers(0, 5)))
    ):
        keys = list(node) if isinstance(node, dict) else range(len(node))
        path.append(data.draw(strategies.sampled_from(keys)))
        node = node[path[-1]]
    put(document, path, data.draw(strategies.sampled_from([None, -1, 2**70, "", "\ud800", [], {}])))
    try:
        outcome = check(document)
    except DoctrineError as error:
        outcome = str(error)
    assert "match.json" in outcome if isinstance(outcome, str) else outcome.mismatch != ""


@given(strategies.lists(strategies.binary(max_size=300), max_size=20))
def test_rounds_unpack_as_they_were_packed(rounds):
    assert list(unpack_rounds(pack_rounds(rounds))) == rounds
