import pytest

from tests.parity.bc21_trace import check_recording
from tests.parity.comparing import ParityError
from tests.reference import REFERENCE, needs_reference, read_lines, reference_files

FOLDER = REFERENCE / "bc21"


@pytest.mark.parametrize("path", reference_files("bc21", "games/*.jsonl.xz"))
def test_recorded_game_replays_exactly(path):
    check_recording(read_lines(path), FOLDER / "maps")


@needs_reference("bc21", "games/*.jsonl.xz")
def test_bc21_mismatch_names_the_round_the_robot_and_the_field():
    lines = list(read_lines(min(FOLDER.glob("games/*.xz"), key=lambda path: path.stat().st_size)))
    row = lines[5]["robots"][-1]
    row[lines[0]["robot_fields"].index("conviction")] += 1
    with pytest.raises(ParityError, match=f"round 5, robot {row[0]}, field conviction"):
        check_recording(iter(lines), FOLDER / "maps")
