import json
import subprocess
import sys
from pathlib import Path
from urllib.request import url2pathname

import jsonschema
import pytest

from doctrine._util import native
from doctrine.cli import app
from tests.helpers import ROOT

SHORT = ("--option", "round_limit=80")


def test_a_match_is_told_kept_and_verified(doctrine, tmp_path):
    (tmp_path / "rash.json").write_text('{"backstab_policy": "on_first_contact"}')
    told = doctrine("match", "bc26", "rash.json", "awu", "--map", "pantry", *SHORT, "-o", "m.json")
    results = json.loads((tmp_path / "m.json").read_text())["results"]
    assert "Played game 1 on pantry" in told.stderr
    betrayal = results["games"][0]["stats"][0]["backstab_round"]
    assert f"Round {betrayal}: rash broke the truce" in told.stdout
    assert f"{['rash', 'standard'][results['winner']]} wins the match" in told.stdout
    assert "cat damage x30" in told.stdout
    assert "exactly the logged actions" in doctrine("verify", "m.json").stdout


def test_verify_exits_1_on_a_mismatch_and_2_on_damage(doctrine, tmp_path):
    text = (ROOT / "replays" / "bc26.json").read_text()
    (tmp_path / "edited.json").write_text(text.replace('"faults": 0', '"faults": 1', 1))
    (tmp_path / "cut.json").write_text(text[:5000])
    assert json.loads(doctrine("verify", "edited.json", "--json", expect=1).stdout)["ok"] is False
    assert "cut short" in doctrine("verify", "cut.json", expect=2).stderr


def test_json_results_fit_the_schema_and_equal_inputs_give_equal_replays(doctrine, tmp_path):
    replays = []
    for name in ("a.json", "b.json"):
        done = doctrine("match", "bc26", "standard", "scaffold", *SHORT, "--json", "-o", name)
        replays.append((tmp_path / name).read_text().partition('"run"')[0])
    schema = json.loads((ROOT / "schemas" / "results.schema.json").read_text())
    jsonschema.validate(json.loads(done.stdout), schema)
    assert replays[0] == replays[1]


def test_a_starter_sheet_is_valid_and_points_to_its_schema(doctrine, tmp_path):
    doctrine("new", "bc26", "-o", "sheets/mine.json")
    sheet = json.loads((tmp_path / "sheets" / "mine.json").read_text())
    jsonschema.validate(sheet, json.loads((tmp_path / "sheets" / sheet.pop("$schema")).read_text()))
    assert json.loads(doctrine("check", "bc26", "sheets/mine.json", "--json").stdout) == sheet
    link = json.loads(doctrine("new", "bc26").stdout)["$schema"]
    assert Path(url2pathname(link.removeprefix("file://"))).is_file()


@pytest.mark.parametrize(
    "command",
    [("new", "bc26"), ("maps", "bc26", "pantry"), ("match", "bc26", "mine.json", "standard")],
)
def test_a_sheet_is_never_overwritten_unasked(doctrine, tmp_path, command):
    (tmp_path / "mine.json").write_text('{"motto": "doctrine-replay"}')
    assert "exists" in doctrine(*command, "-o", "mine.json", expect=2).stderr
    assert (tmp_path / "mine.json").read_text() == '{"motto": "doctrine-replay"}'


def test_an_exported_map_plays_like_the_original(doctrine):
    doctrine("maps", "bc26", "mazy-7", "-o", "maze.json")
    match = ("match", "bc26", "standard", "standard", *SHORT, "--json", "--map")
    assert doctrine(*match, "maze.json").stdout == doctrine(*match, "mazy-7").stdout


@pytest.mark.parametrize(
    ("command", "shown"),
    [("games", "loyalist"), ("knobs bc26", "king_shell:"), ("maps bc26", "barnyard")],
)
def test_listings(doctrine, command, shown):
    assert shown in doctrine(*command.split()).stdout
    assert json.loads(doctrine(*command.split(), "--json").stdout)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("knobs bc62", 'Did you mean "bc26"?'),
        ("match bc26 standard", "takes 2 seats"),
        ("match bc26 loyalst missing.json", 'Did you mean "loyalist"?\nmissing.json: cannot read'),
        ("match bc26 standard standard --map meadw", 'Did you mean "meadow"?'),
        ("match bc26 standard standard --games 0", "1 to 500 games"),
        ("match bc26 standard standard --seed -1", "seed must be"),
        ("match bc26 standard standard --option rounds=5", "no such option"),
        ("match bc26 standard standard --chassis 2=a:B", "The seats are 0 to 1"),
        ("match bc26 standard standard --chassis 0=nowhere:B", "Cannot load"),
        ("match bc26 standard standard -o .", "is a folder"),
        ("match bc26 standard standard -o /dev/null/m.json", "cannot write here"),
        ("check bc26 " + "é" * 200, "too long" if sys.version_info < (3, 14) else "neither a file"),
        ("check bc26 .", "cannot read this sheet"),
    ],
)
def test_bad_usage_is_exit_2_with_the_cure(doctrine, command, message):
    done = doctrine(*command.split(), "--json", expect=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_text_from_a_sheet_stays_text(doctrine, tmp_path):
    motto = "[red]x[/] \x1b[2J\u202e :cheese:"
    (tmp_path / "[bold]odd.json").write_text(json.dumps({"motto": motto}))
    (tmp_path / "bad.json").write_text(json.dumps({motto: motto}))
    for done in (
        doctrine("check", "bc26", "[bold]odd.json"),
        doctrine("match", "bc26", "[bold]odd.json", "standard", *SHORT),
        doctrine("check", "bc26", "bad.json", expect=2),
    ):
        shown = done.stdout + done.stderr
        assert "[red]x[/]" in shown
        assert ":cheese:" in shown
        assert not {"\x1b", "\u202e"} & set(shown)


def test_a_users_class_takes_a_seat_and_its_faults_show(doctrine, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Clumsy:\n"
        "    def __init__(self, knobs, random): print('born')\n"
        "    def take_turn(self, rc): rc.do(1, 99)\n"
        "class Broken(Clumsy):\n"
        "    def take_turn(self, rc): 1 / 0\n"
    )
    match = ("match", "bc26", "standard", "standard", "--games", "1", *SHORT, "--chassis")
    results = json.loads(doctrine(*match, "1=mine:Clumsy", "--json", "-o", "m.json").stdout)
    assert [stats["faults"] for stats in results["games"][0]["stats"]] == [0, 80]
    assert "not a shipped chassis" in doctrine("verify", "m.json").stdout
    assert "80 illegal actions" in doctrine(*match, "1=mine:Clumsy").stdout
    assert "line 5): ZeroDivisionError" in doctrine(*match, "0=mine:Broken", expect=2).stderr


def test_a_closed_pipe_is_not_a_mismatch():
    command = [sys.executable, "-m", "doctrine", "verify", ROOT / "replays" / "bc26.json"]
    for extra in ([], ["--json"]):
        with subprocess.Popen([*command, *extra], stdout=subprocess.PIPE) as process:
            process.stdout.close()
        assert process.returncode == 141


def test_the_version_says_which_engine_runs(doctrine):
    assert ("(compiled" in doctrine("--version").stdout) == native.is_compiled(native.KIT)
    assert "(interpreted" in doctrine("--version", DOCTRINE_PURE="1").stdout


def test_every_command_has_an_example():
    assert all("Example: doctrine" in each.callback.__doc__ for each in app.registered_commands)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "doctrine", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & {"pydantic", "rich.console", "doctrine.games", "doctrine.kit.sim"}


@pytest.mark.parametrize(
    "command",
    [
        "match relic runner lurker -o",
        "new relic -o",
        "tune relic -o",
        "view match.json -o",
        "league replay league.toml 1 --output",
        "serve --port 0 --store",
    ],
)
def test_a_closing_slash_never_makes_a_file_of_that_name(doctrine, tmp_path, command):
    message = doctrine(*command.split(), "out/", expect=2).stderr
    assert "out/ is a folder. Name a file, such as out/" in message
    assert not (tmp_path / "out").exists()


def test_verify_gives_a_verdict_on_each_file_and_exits_with_the_worst(doctrine, tmp_path):
    good = ROOT / "replays" / "relic.json"
    (tmp_path / "edited.json").write_text(good.read_text().replace('"faults": 0', '"faults": 1', 1))
    assert doctrine("verify", good, good).stdout.count("OK: ") == 2
    done = doctrine("verify", "edited.json", good, expect=1)
    assert ("MISMATCH in edited.json" in done.stdout, "1 of 2" in done.stderr) == (True, True)
    done = doctrine("verify", "gone.json", "edited.json", good, "--json", expect=2)
    verdicts = [(each["file"], each["ok"], "error" in each) for each in json.loads(done.stdout)]
    assert verdicts == [
        ("gone.json", False, True),
        ("edited.json", False, False),
        (str(good), True, False),
    ]
