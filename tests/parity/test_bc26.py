import pytest

from tests.parity.bc26_trace import ParityError, check_recording
from tests.reference import REFERENCE, needs_reference, read_lines, reference_files

MAPS = REFERENCE / "bc26" / "maps"


@pytest.mark.parametrize("path", reference_files("bc26", "games/*.jsonl.xz"))
def test_recorded_game_replays_exactly(path):
    check_recording(read_lines(path), MAPS)


@needs_reference("bc26", "games/*.jsonl.xz")
def test_bc26_mismatch_names_the_round_the_body_and_the_field():
    path = min((REFERENCE / "bc26" / "games").glob("*.xz"), key=lambda p: p.stat().st_size)
    lines = list(read_lines(path))
    row = lines[5]["robots"][-1]
    row[lines[0]["robot_fields"].index("health")] += 1
    with pytest.raises(ParityError, match=f"round 5, body {row[0]}, field health"):
        check_recording(iter(lines), MAPS)
