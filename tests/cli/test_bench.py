import json
import sys
from pathlib import Path

import pytest

QUICK = ("bench", "bc21", "--map", "townhall", "--json")


def test_beside_another_installation_both_play_the_first_edition(doctrine):
    other, own = json.loads(doctrine(*QUICK, "--beside", sys.prefix).stdout)["bc21"]
    assert (other["name"], other["edition"], own["edition"]) == (sys.prefix, "v1", "v1")
    assert own["hashes_equal"] is True
    assert own["turns"] == other["turns"] > 1000
    assert own["speed"] == pytest.approx(own["turns_per_second"] / other["turns_per_second"], 0.02)


def test_an_installation_that_plays_differently_is_a_mismatch(doctrine, tmp_path):
    python = tmp_path / "python"
    answer = json.dumps({"turns": 5, "seconds": 1, "hash": "0"})
    python.write_text(f"#!/bin/sh\nwhile read line; do echo '{answer}'; done\n")
    python.chmod(0o755)
    assert "DIFFERENT" in doctrine(*QUICK[:-1], "--beside", "python", expect=1).stdout


def test_the_editions_are_timed_on_the_sheet_and_maps_given(doctrine):
    laps = json.loads(doctrine(*QUICK, "--editions", "--sheet", "muckrush").stdout)["bc21"]
    assert [lap["edition"] for lap in laps] == ["v1", "v2"]
    match = "match bc21 muckrush muckrush --map townhall --games 1 --seed 0 --json"
    assert laps[1]["turns"] == json.loads(doctrine(*match.split()).stdout)["games"][0]["turns"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--beside", "nowhere"], "nowhere has no Python"),
        (["--beside", str(Path("/bin/false"))], "Is Doctrine Arena installed there?"),
        (["--editions", "--sheet", "mock:random"], "mock:random"),
        (["--editions", "--league"], "Choose one of"),
        ([], "--map and --sheet need a game, and --beside or --editions"),
    ],
)
def test_a_mistake_is_named(doctrine, flags, message):
    assert message in doctrine(*QUICK, *flags, expect=2).stderr
