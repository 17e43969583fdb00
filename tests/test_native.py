import ast
import json
import os
import shutil
import subprocess
import sys

import pytest

from doctrine._util import native
from tests.helpers import GAMES, ROOT

pytestmark = pytest.mark.skipif(native.wants_source(), reason="DOCTRINE_PURE is set")
WHERE_IS_THE_GRID = "import doctrine.kit.sim.grid as grid; print(grid.__file__)"
SHORT = {"blossom": "opening_plies=2", "reversi": "level=2", "baghchal": "level=2", "relic": ""}


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | environment, text=True, capture_output=True, check=True
    )


@pytest.fixture
def clone(tmp_path):
    """The package in a clone of its own, compiled as this one is."""
    shutil.copytree(native.PACKAGE, tmp_path / "src" / "doctrine")
    shutil.copytree(ROOT / "tools" / "compiler", tmp_path / "tools" / "compiler")
    return tmp_path


def edit(clone, path):
    with (clone / "src" / "doctrine" / path).open("a") as source:
        source.write("# edited\n")


def run_in(clone, command, **environment):
    return python("-m", "doctrine", *command.split(), PYTHONPATH=str(clone / "src"), **environment)


def test_the_switch_really_changes_the_engine():
    assert not python("-c", WHERE_IS_THE_GRID).stdout.endswith(".py\n")
    assert python("-c", WHERE_IS_THE_GRID, DOCTRINE_PURE="1").stdout.endswith(".py\n")


def test_an_edit_to_the_kit_leaves_nothing_compiled(clone):
    assert "(compiled engine)" in run_in(clone, "--version").stdout
    edit(clone, "kit/sim/random.py")
    assert "(interpreted engine)" in run_in(clone, "--version").stdout
    assert python("-c", WHERE_IS_THE_GRID, PYTHONPATH=str(clone / "src")).stdout.endswith(".py\n")


def test_an_edited_game_alone_runs_interpreted_and_says_so_once_with_the_cure(clone):
    edit(clone, "games/bc20/rules/water.py")
    others = ", ".join(name for name in sorted(GAMES) if name != "bc20")
    assert f"(compiled engine for {others} only)" in run_in(clone, "--version").stdout
    note = (
        "note: bc20 has changed since it was compiled, so it plays 30 to 120 times slower. "
        f"Run `make compile GAME=bc20` in {clone}."
    )
    match = "match bc20 standard standard --option round_limit=50 --json"
    compare = "compare bc20 standard rusher --option round_limit=50 --games 8 --workers 2"
    assert run_in(clone, match).stderr.count(note) == 1
    assert run_in(clone, compare).stderr.count(note) == 1
    assert "note:" not in run_in(clone, match, DOCTRINE_PURE="1").stderr
    assert "note:" not in run_in(clone, match.replace("bc20", "bc21")).stderr
    assert "note:" not in run_in(clone, "knobs bc20").stderr


def test_an_edit_to_one_game_builds_that_game_alone(clone):
    def build():
        command = [sys.executable, "-m", "tools.compiler"]
        environment = os.environ | {"DOCTRINE_BUILD": "quick"}
        return subprocess.check_output(command, cwd=clone, env=environment, text=True)

    assert build() == ""
    edit(clone, "games/reversi/rules/position.py")
    assert build().startswith("Compiling reversi (quick build)\n")
    assert "(compiled engine)" in run_in(clone, "--version").stdout


def test_outside_a_clone_the_cure_is_to_install_again(clone):
    shutil.rmtree(clone / "tools")
    (clone / "src" / "doctrine" / native.stamp_name("reversi")).unlink()
    told = run_in(clone, "match reversi standard standard --option level=1 --games 1").stderr
    assert "reversi is not compiled, so it plays" in told
    assert "Install the package again" in told


@pytest.mark.parametrize("game", GAMES)
def test_an_interpreted_game_plays_the_same_on_the_compiled_kit(clone, game):
    option = SHORT.get(game, "round_limit=60")
    match = f"match {game} standard standard --games 1 {option and '--option'} {option} -o "
    run_in(clone, f"{match}{clone}/compiled.json")
    (clone / "src" / "doctrine" / native.stamp_name(game)).unlink()
    run_in(clone, f"{match}{clone}/mixed.json")
    replays = [json.loads((clone / f"{name}.json").read_text()) for name in ("compiled", "mixed")]
    assert [replay.pop("run")["compiled"] for replay in replays] == [True, False]
    assert replays[0] == replays[1]
    run_in(clone, f"view {clone}/mixed.json -o {clone}/mixed.html")


def test_no_class_of_the_kit_is_compiled_as_if_all_its_subclasses_were_known():
    """tools/compiler/generating.py relies on this."""
    open_classes = [
        node.name
        for path in native.sources(native.KIT)
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ClassDef)
        and not {"final", "mypyc_attr(allow_interpreted_subclasses=True)"}
        & set(map(ast.unparse, node.decorator_list))
    ]
    assert open_classes == ["Incident", "Moment"]  # an enum and a record, which no game extends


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
    option = "" if game == "relic" else f"--option {SHORT.get(game, 'round_limit=500')}"
    match = f"match {game} mine.json standard --map {map_name} --games 1 {option}"
    replays = []
    for pure, hash_seed in (("0", "1"), ("0", "2"), ("1", "3")):
        doctrine(*match.split(), "-o", "m.json", DOCTRINE_PURE=pure, PYTHONHASHSEED=hash_seed)
        replays.append(json.loads((tmp_path / "m.json").read_text()))
    assert [replay.pop("run")["compiled"] for replay in replays] == [True, True, False]
    assert replays[0] == replays[1] == replays[2]
