"""`view` and `transcript` as a user runs them, on good replays and bad."""

import json
import sys
from pathlib import Path
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from doctrine.games import load_game
from doctrine.match.packing import pack_chain, pack_rounds, unpack_chain, unpack_rounds
from doctrine.match.replay import write_replay
from doctrine.seats.local import local_entry
from tests.helpers import plan_for, replay_of
from tests.match.forging import EXCUSES
from tests.pages import LAPTOP, PHONE

BC26 = load_game("bc26")
COMMANDS = pytest.mark.parametrize("command", [["view", "-o", "page.html"], ["transcript"]])


@pytest.fixture(scope="module")
def replay():
    plan = plan_for(BC26, seed=3, games=2, round_limit=40)
    return replay_of(plan, [local_entry(BC26, name) for name in ("loyalist", "scaffold")])


@pytest.fixture
def save(replay, tmp_path):
    def edited(edit=lambda document: None):
        document = replay.model_dump()
        edit(document)
        (tmp_path / "match.json").write_text(json.dumps(document))

    edited()
    return edited


def test_view_hands_the_browser_a_page(doctrine, save, tmp_path):
    opener = tmp_path / "opener"
    opener.write_text(f"#!{sys.executable}\nimport sys\nopen('address', 'w').write(sys.argv[1])")
    opener.chmod(0o755)
    done = doctrine("view", "match.json", BROWSER=str(opener))
    page = Path(urlparse((tmp_path / "address").read_text()).path)
    assert f"Opened {page}" in done.stdout
    doctrine("view", "match.json", "-o", "page.html")
    assert page.read_bytes() == (tmp_path / "page.html").read_bytes()


def test_without_a_browser_view_says_where_the_page_is(doctrine, save):
    done = doctrine("view", "match.json", BROWSER="", PATH="")
    assert Path(done.stdout.partition("The page is in ")[2].strip()).is_file()


def test_a_page_opens_at_a_chosen_moment(doctrine, save, tmp_path, watch):
    doctrine("view", "match.json", "--game", 2, "--round", 17, "-o", "page.html")
    viewer = watch(tmp_path / "page.html")
    assert viewer.ask("[show.game.number, show.round]") == [2, 17]
    sides = json.loads((tmp_path / "match.json").read_text())["results"]["games"][1]["sides"]
    expect(viewer.page.locator(".side")).to_have_text(sides)
    assert "from 0 to 40" in doctrine("view", "match.json", "--round", 41, expect=2).stderr


def test_a_transcript_is_written_over_nothing_unasked(doctrine, save, tmp_path):
    doctrine("transcript", "match.json", "-o", "match.md")
    assert (tmp_path / "match.md").read_text() == doctrine("transcript", "match.json").stdout
    assert "--force" in doctrine("transcript", "match.json", "-o", "match.json", expect=2).stderr


def test_a_replay_is_not_taken_for_a_sheet(doctrine, save):
    assert "is a replay, not a sheet" in doctrine("check", "bc26", "match.json", expect=2).stderr


def test_a_page_replaces_only_a_page(doctrine, save, tmp_path):
    before = (tmp_path / "match.json").read_bytes()
    done = doctrine("view", "match.json", "-o", "match.json", expect=2)
    assert "is not a viewer page" in done.stderr
    assert (tmp_path / "match.json").read_bytes() == before
    for _ in range(2):
        doctrine("view", "match.json", "-o", "page.html")
    assert "is a web page" in doctrine("view", "page.html", expect=2).stderr


def test_games_can_be_picked(doctrine, save, watch, tmp_path):
    text = doctrine("transcript", "match.json", "--game", 2).stdout
    assert ("## Game 1" in text, "## Game 2" in text) == (False, True)
    assert "has no game 3" in doctrine("transcript", "match.json", "--game", 3, expect=2).stderr
    doctrine("view", "match.json", "--game", 2, "-o", "page.html")
    assert "an excerpt" in watch(tmp_path / "page.html").text("h1")


def test_a_long_series_is_cut_with_a_notice_and_shows_the_current_tab(doctrine, watch, tmp_path):
    plan = plan_for(BC26, games=21, maps=["barnyard"], round_limit=2)
    write_replay(tmp_path / "long.json", replay_of(plan, [local_entry(BC26, "standard")] * 2))
    assert "first 20 of 21" in doctrine("view", "long.json", "-o", "page.html").stderr
    viewer = watch(tmp_path / "page.html", "game=17")
    expect(viewer.page.get_by_role("button", name="Game 17 on")).to_be_in_viewport()


def test_the_transcript_gives_the_command_and_the_result(doctrine, save):
    text = doctrine("transcript", "match.json").stdout
    assert "match bc26 loyalist scaffold --seed 3 --games 2 --option round_limit=40\n" in text
    assert "`loyalist` wins the match 2-0." in text
    assert "which ignores the sheet" in text
    assert "FAULT" not in text


def test_every_illegal_action_is_in_a_fault_line(doctrine, tmp_path):
    (tmp_path / "wild.py").write_text(
        "class Wild:\n"
        "    def __init__(self, knobs, random): pass\n"
        "    def take_turn(self, rc): rc.do(3, rc.tile)\n"
    )
    match = "match bc26 standard standard --chassis 0=wild:Wild --games 1 --option round_limit=103"
    doctrine(*match.split(), "-o", "match.json")
    lines = doctrine("transcript", "match.json").stdout.splitlines()
    faults = [line for line in lines if line.startswith("FAULT: ")]
    assert faults[0].startswith("FAULT: round 1: standard #0 made an illegal call: bite on")
    assert faults[100:] == ["FAULT: 3 more illegal actions, too many to list"]
    assert any(line.endswith("--chassis 0=wild:Wild") for line in lines)


def break_chain(document, round_=25):
    chain = list(unpack_chain(document["games"][0]["chain"]))
    document["games"][0]["chain"] = pack_chain(chain[:round_] + [7] * len(chain[round_:]))


def aged(edit):
    """Edit the first game's result in a replay that claims other rules."""
    return lambda document: (
        document.update(rules_version=0),
        edit(document["results"]["games"][0]),
    )


def break_notes(document):
    document["games"][0]["notes"] = pack_rounds([b"\x01"] * 40)


@COMMANDS
@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda d: d.update(format=2), "newer replay format 2"),
        (lambda d: d.update(seed=4), "changed after it was written"),
        (lambda d: d["results"].update(winner=1), "results.winner says 1"),
        (lambda d: d["results"]["games"][1]["stats"][0].update(kings=9), "kings says 9"),
        (lambda d: d["results"]["games"][0].update(points=[1]), "does not fit 2 seats"),
        (lambda d: d["seats"][0]["applied"].update(motto="Other."), "not the one that was sealed"),
        (lambda d: d["games"][0].update(actions=d["games"][0]["actions"][:-40]), "is damaged"),
        (break_chain, "game 1, round 25"),
        (aged(lambda game: game["shares"][0].update(name="<b>\x1b")), "shares[0].name"),
        (aged(lambda game: game["shares"][0].update(shares=[1e308, 0.0])), "shares[0].shares[0]"),
        (aged(lambda game: game.update(points=[10**400, 0])), "points[0]"),
        (aged(lambda game: game.update(map="other")), 'map says "other"'),
        (aged(lambda game: game.update(rounds=41)), "rounds says 41"),
    ],
)
def test_an_edited_replay_is_refused_with_the_cause(doctrine, save, tmp_path, command, edit, cause):
    save(edit)
    done = doctrine(*command, "match.json", expect=2)
    assert "match.json" in done.stderr
    assert cause in done.stderr
    assert done.stdout == ""
    assert not (tmp_path / "page.html").exists()


@COMMANDS
def test_a_truncated_replay_is_refused(doctrine, save, tmp_path, command):
    path = tmp_path / "match.json"
    path.write_bytes(path.read_bytes()[:-500])
    assert "cut short" in doctrine(*command, "match.json", expect=2).stderr


def test_damaged_notes_are_named(doctrine, save):
    save(break_notes)
    done = doctrine("view", "match.json", "-o", "page.html", expect=2)
    assert "notes of game 1, round 1 are damaged" in done.stderr


def test_a_game_under_other_rules_opens_with_a_warning_from_the_round_that_differs(
    doctrine, save, watch, tmp_path
):
    def age(document):
        document["rules_version"] = 0
        break_chain(document)
        rounds = list(unpack_rounds(document["games"][0]["actions"]))
        document["games"][0]["actions"] = pack_rounds([*rounds[:30], b"", *rounds[31:]])

    save(age)
    assert "From round 25" in doctrine("transcript", "match.json").stdout
    assert "From round 25" in doctrine("view", "match.json", "-o", "page.html").stderr
    viewer = watch(tmp_path / "page.html", "round=24")
    assert viewer.text(".warning") == ""
    viewer.seek(25)
    assert "rules version 0" in viewer.text(".warning")
    viewer.page.keyboard.press("End")
    assert viewer.ask("show.round") == 30
    assert "Round 40: play stopped at the round limit" in viewer.text(".end")


def spaced(text):
    return " ".join(text.replace("`", "").split())


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_terminal_the_page_and_the_transcript_say_what_was_not_checked(
    doctrine, save, watch, tmp_path, device
):
    printed = doctrine("view", "match.json", "-o", "page.html").stdout
    viewer = watch(tmp_path / "page.html", **device)
    expect(viewer.page.locator("#checks")).to_be_in_viewport()
    told = spaced(viewer.text("#checks"))
    assert told.startswith("Checked: the logged actions, replayed by the rules, give the results")
    assert told.endswith(
        "Not checked: that the sheets shown produced those actions. "
        "For that, run doctrine verify --strict on the replay."
    )
    assert told in spaced(printed)
    assert told in spaced(doctrine("transcript", "match.json").stdout.partition("## Result")[0])
    assert told in spaced(doctrine("transcript", "match.json", "-o", "match.md").stdout)


@COMMANDS
@pytest.mark.parametrize("excuse", EXCUSES)
def test_they_say_when_verify_cannot_check_the_sheets_either(doctrine, save, command, excuse):
    save(EXCUSES[excuse])
    told = doctrine(*command, "match.json").stdout
    assert "`doctrine verify --strict` checks that, but fails on this replay" in told


@COMMANDS
def test_they_vouch_for_no_result_that_they_did_not_check(doctrine, save, command):
    excerpt = doctrine(*command, "match.json", "--game", 1).stdout
    assert "Not checked: the match's other games, and that the sheets" in excerpt
    save(aged(lambda game: game["stats"][0].update(kings=9)))
    told = doctrine(*command, "match.json").stdout
    assert "Not checked: the results and events, and that the sheets" in told
    assert "give the results" not in told


def test_the_benchmark_measures_a_page(doctrine, save, browser):
    report = json.loads(doctrine("bench", "--viewer", "match.json", "--json").stdout)
    assert len(report) == 7
    assert all(figure > 0 for figure in report.values())
