import json
import os
import shutil
import subprocess
import sys

import pytest

from doctrine._util import native

pytestmark = pytest.mark.skipif(native.wants_source(), reason="DOCTRINE_PURE is set")
WHERE_IS_THE_GRID = "import doctrine.kit.sim.grid as grid; print(grid.__file__)"


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, text=True).strip()


def test_the_switch_really_changes_the_engine():
    assert not python(WHERE_IS_THE_GRID).endswith(".py")
    assert python(WHERE_IS_THE_GRID, DOCTRINE_PURE="1").endswith(".py")


def test_compiled_code_older_than_its_source_never_runs(tmp_path):
    shutil.copytree(native.PACKAGE, tmp_path / "doctrine")
    assert not python(WHERE_IS_THE_GRID, PYTHONPATH=str(tmp_path)).endswith(".py")
    with (tmp_path / "doctrine" / "kit" / "sim" / "random.py").open("a") as source:
        source.write("# edited\n")
    assert python(WHERE_IS_THE_GRID, PYTHONPATH=str(tmp_path)).endswith(".py")


@pytest.mark.parametrize(
    ("game", "map_name", "sheet"),
    [
        (
            "bc26",
            "pantry",
            {"backstab_policy": "on_first_contact", "throw_rats_to_feed_cats": True},
        ),
        ("bc26", "crawlspace", {"backstab_policy": "when_ahead", "dirt_wall_policy": "choke"}),
        ("bc26", "compost", {"cat_engagement": "feed", "spawn_curve": "swarm"}),
        (
            "bc20",
            "bisque",
            {"opening": "lattice", "terraform_start_round": 100, "rush_trigger": 250},
        ),
        ("bc21", "filibuster", {"flank_policy": "flank_wide", "politician_size_curve": "fat"}),
        ("bc20", "saucer", {"opening": "rush", "drone_role": "carry_landscapers"}),
        ("relic", "thicket", {"trapping": 100}),
        ("blossom", "garden", {"tentacles": 100}),
        ("reversi", "historic", {"edges": 20}),
        ("baghchal", "corners", {"tiger_draw": -300}),
    ],
)
def test_both_engines_write_the_same_replay_whatever_the_hash_seed(
    doctrine, tmp_path, game, map_name, sheet
):
    (tmp_path / "mine.json").write_text(json.dumps(sheet))
    short = {"blossom": "opening_plies=2", "reversi": "level=2", "baghchal": "level=2"}
    option = "" if game == "relic" else f"--option {short.get(game, 'round_limit=500')}"
    match = f"match {game} mine.json standard --map {map_name} --games 1 {option}"
    replays = []
    for pure, hash_seed in (("0", "1"), ("0", "2"), ("1", "3")):
        doctrine(*match.split(), "-o", "m.json", DOCTRINE_PURE=pure, PYTHONHASHSEED=hash_seed)
        replays.append(json.loads((tmp_path / "m.json").read_text()))
    assert [replay.pop("run")["compiled"] for replay in replays] == [True, True, False]
    assert replays[0] == replays[1] == replays[2]
