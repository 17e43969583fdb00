"""`verify` says which proofs succeeded, and confirms a claim only after both."""

import json
from dataclasses import replace

import pytest

from doctrine.games import load_game
from doctrine.match.replay import write_replay
from doctrine.seats.local import local_entry
from doctrine.seats.weights import network_entry, weights_text
from tests.helpers import plan_for, replay_of
from tests.match.forging import EXCUSES, name_chassis, swap_seats

RELIC, BAGHCHAL = load_game("relic"), load_game("baghchal")
OTHER_EDITION = EXCUSES['chassis version "v0"']
BOTH = "follows the rules, and its actions were derived again from its sheets."
ONE = "follows the rules, but its actions were not derived again from its sheets."


@pytest.fixture(scope="module")
def replay():
    entries = [local_entry(RELIC, name) for name in ("runner", "lurker")]
    return replay_of(plan_for(RELIC, games=1), entries)


@pytest.fixture
def save(replay, tmp_path):
    """Save the replay with these edits. Give the receipt of the seat that is then second."""

    def edited(name, *edits):
        document = replay.model_dump()
        for edit in edits:
            edit(document)
        (tmp_path / name).write_text(json.dumps(document))
        return document["seats"][1]["seal"]

    return edited


def headline(done):
    return done.stdout.splitlines()[0]


def test_a_genuine_replay_passes_every_check(doctrine, save):
    claim = ("--receipt", save("m.json"), "--sheet", "lurker")
    done = doctrine("verify", "m.json", "--strict", *claim)
    assert headline(done) == f"OK: m.json {BOTH}"
    assert 'fits seat 1, "lurker"' in done.stdout
    verdict = json.loads(doctrine("verify", "m.json", "--json", *claim).stdout)
    assert (verdict["ok"], verdict["rederived"], verdict["confirmed"]) == (True, True, True)


@pytest.mark.parametrize("excuse", EXCUSES)
def test_swapped_seats_with_an_excuse_pass_the_rules_only(doctrine, save, excuse):
    save("m.json", swap_seats, EXCUSES[excuse])
    done = doctrine("verify", "m.json")
    assert headline(done) == f"RULES ONLY: m.json {ONE}"
    assert excuse in done.stdout
    assert "OK" not in done.stdout
    assert (
        headline(doctrine("verify", "m.json", "--strict", expect=1)) == f"NOT PROVED: m.json {ONE}"
    )


@pytest.mark.parametrize("excuse", EXCUSES)
def test_no_claim_fits_unless_the_sheets_were_played_again(doctrine, save, excuse):
    receipt = save("m.json", swap_seats, EXCUSES[excuse])
    for claim in (["--sheet", "runner"], ["--receipt", receipt]):
        done = doctrine("verify", "m.json", *claim, expect=1)
        assert headline(done) == f"CLAIM NOT CONFIRMED: m.json {ONE}"
        assert "only lists what you gave, for seat 1" in done.stdout
        assert "fit" not in done.stdout


def test_no_claim_fits_a_replay_with_a_mismatch(doctrine, save):
    save("m.json", swap_seats)
    done = doctrine("verify", "m.json", "--sheet", "runner", "--json", expect=1)
    verdict = json.loads(done.stdout)
    assert "not the ones that these sheets play" in verdict["mismatch"]
    assert (verdict["confirmed"], verdict["remarks"]) == (False, [])


@pytest.mark.parametrize(
    ("flags", "status", "confirmed"),
    [([], 0, None), (["--strict"], 1, None), (["--sheet", "runner"], 1, False)],
)
def test_ok_in_json_agrees_with_the_exit_status(doctrine, save, flags, status, confirmed):
    save("m.json", swap_seats, OTHER_EDITION)
    verdict = json.loads(doctrine("verify", "m.json", "--json", *flags, expect=status).stdout)
    assert (verdict["ok"], verdict["confirmed"]) == (status == 0, confirmed)
    assert (verdict["mismatch"], verdict["rederived"]) == (None, False)


def test_among_several_files_only_those_with_both_proofs_count_as_ok(doctrine, save):
    save("a.json")
    save("b.json", swap_seats, OTHER_EDITION)
    files = ("verify", "b.json", "a.json")
    assert "1 of 2 replays are OK. 1 passed the rules only" in doctrine(*files).stderr
    for flags in (["--strict"], ["--sheet", "runner"]):
        done = doctrine(*files, *flags, "--json", expect=1)
        assert [each["ok"] for each in json.loads(done.stdout)] == [False, True]
        assert done.stderr == "1 of 2 replays are OK.\n"


def test_a_sheet_that_is_listed_with_another_player_is_a_mismatch(doctrine, save):
    save("m.json", lambda replay: name_chassis(replay, "person"))
    done = doctrine("verify", "m.json", "--sheet", "runner", expect=1)
    assert "seat 0 lists a person as its player, not the built-in bot" in headline(done)


def test_a_receipt_is_not_confirmed_for_a_sheet_that_its_player_ignores(doctrine, tmp_path):
    runner, scaffold = (local_entry(RELIC, name) for name in ("runner", "scaffold"))
    ignored = replace(runner, chassis="scaffold")
    for name, second in (("ignored.json", ignored), ("chosen.json", scaffold)):
        write_replay(tmp_path / name, replay_of(plan_for(RELIC, games=1), [scaffold, second]))
    assert "Seat 1 was played by the weak example bot, which ignores" in (
        doctrine("verify", "ignored.json", "--strict").stdout
    )
    done = doctrine("verify", "ignored.json", "--receipt", runner.sheet.seal(), expect=1)
    assert headline(done).startswith("CLAIM NOT CONFIRMED")
    assert "add --sheet scaffold" in done.stdout
    claim = ("--receipt", scaffold.sheet.seal(), "--sheet", "scaffold")
    assert "fits seat 0" in doctrine("verify", "chosen.json", *claim).stdout


def test_a_claim_covers_a_seats_weights_and_its_own_options(doctrine, tmp_path):
    zeros = [0] * BAGHCHAL.learner.weight_count
    for name, weights in (("played.json", zeros), ("other.json", [1, *zeros[1:]])):
        (tmp_path / name).write_text(weights_text(BAGHCHAL, weights, {}))
    entries = [network_entry(BAGHCHAL, "net", zeros), local_entry(BAGHCHAL, "standard@level=1")]
    write_replay(tmp_path / "m.json", replay_of(plan_for(BAGHCHAL, games=1), entries))

    def claim(sheet, status):
        return doctrine("verify", "m.json", "--strict", "--sheet", sheet, expect=status).stdout

    assert "fits seat 0" in claim("played.json", 0)
    assert "seat 0 has other weights" in claim("other.json", 1)
    assert "fits seat 1" in claim("standard@level=1", 0)
    assert "seat 1 has level=1, not 2" in claim("standard@level=2", 1)
    assert "the built-in bot, with level=1" in claim("standard", 0)
