import json
import struct

import pytest

from doctrine.games.bc20.rules.water import level_after
from tests.parity.bc20_trace import ParityError, check_recording
from tests.reference import REFERENCE, needs_reference, read_lines, reference_files

FOLDER = REFERENCE / "bc20"


@pytest.mark.parametrize("path", reference_files("bc20", "games/*.jsonl.xz"))
def test_recorded_game_replays_exactly(path):
    check_recording(read_lines(path), FOLDER / "maps")


@needs_reference("bc20", "games/*.jsonl.xz")
def test_bc20_mismatch_names_the_round_the_robot_and_the_field():
    lines = list(read_lines(min(FOLDER.glob("games/*.xz"), key=lambda path: path.stat().st_size)))
    row = lines[5]["robots"][-1]
    row[lines[0]["robot_fields"].index("cooldown")] += 1e-6
    with pytest.raises(ParityError, match=f"round 5, robot {row[0]}, field cooldown"):
        check_recording(iter(lines), FOLDER / "maps")


@needs_reference("bc20", "water_levels.json")
def test_bc20_water_levels_match_bit_for_bit():
    recorded = json.loads((FOLDER / "water_levels.json").read_text())
    levels = struct.unpack(f"{len(recorded)}f", struct.pack(f"{len(recorded)}I", *recorded))
    assert tuple(map(level_after, range(4001))) == levels
