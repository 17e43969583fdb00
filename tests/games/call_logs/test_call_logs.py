"""The rules play our logs of random calls as they did when `make call-logs` recorded them.

`make mutants` shows that a change to any number of the rules fails here.
"""

from dataclasses import replace

import pytest

from doctrine.match.packing import pack_rounds, unpack_rounds
from tools.call_logs.log import FOLDER, CallLog, first_difference
from tools.record_calls import RECIPES


@pytest.mark.parametrize("name", [recipe.file_name for recipe in RECIPES])
def test_the_rules_play_a_log_as_recorded(name):
    assert first_difference(CallLog.read(FOLDER / name)) is None


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda actions: b"\x06\x02" + actions, "round 40 differs"),  # a robot sets its flag
        (lambda actions: b"", "round 40 raises ReplayError"),
    ],
    ids=["another call", "unreadable"],
)
def test_the_first_round_that_differs_is_named(change, told):
    log = CallLog.read(FOLDER / "bc21-savings.json")
    rounds = list(unpack_rounds(log.actions))
    rounds[39] = change(rounds[39])
    assert first_difference(replace(log, actions=pack_rounds(rounds))).startswith(told)
