import json
import tomllib

import jsonschema
import pytest

from doctrine import FileError, LeagueError
from doctrine.league.league import load_league
from tests.helpers import ROOT

CLEAN = (
    'games = ["bc26"]\nentrants = ["loyalist", "scaffold"]\npairs = 3\nschedule = "round_robin"\n'
)


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "league.toml").write_bytes(text.encode(encoding))
    return load_league(tmp_path / "league.toml")


def problems(tmp_path, text):
    with pytest.raises(LeagueError) as caught:
        load(tmp_path, text)
    return caught.value.faults


def test_the_example_fits_the_schema_and_needs_no_key():
    path = ROOT / "examples" / "league.toml"
    schema = json.loads((ROOT / "schemas" / "league.schema.json").read_text())
    jsonschema.validate(tomllib.loads(path.read_text()), schema)
    assert not load_league(path).contents.inquiries


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_type_it_is_the_same_league(tmp_path, encoding):
    typed = (
        'Games = " BC26" # one\r\nENTRANTS = ["Standard", " Loyalist ", {Seat = "scaffold"}]\r\n'
        'pairs = "3"\r\nschedule = "Round Robin"'
    )
    assert load(tmp_path, typed, encoding).roster == load(tmp_path, CLEAN).roster


def test_every_problem_is_told_at_once_with_its_line(tmp_path):
    found = problems(
        tmp_path,
        'games = ["bc26", "bc62"]\nentrants = [\n"loyalst",\n"gone.json",\n"openai:x"]\npair = 3\n'
        'samples = true\nmaps = ["nowhere"]\nspend_limit = 2\n[options]\nround_limit = 0',
    )
    wanted = {1: '"bc26"?', 3: '"loyalist"?', 4: "gone.json", 6: '"pairs"?', 7: "write a number"}
    wanted |= {8: "nowhere", 9: "openai:x has no prices", 11: "from 1 to 2000"}
    assert [problem.partition(":")[0] for problem in found] == [f"line {line}" for line in wanted]
    assert all(text in problem for text, problem in zip(wanted.values(), found, strict=True))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "name at least one"),
        ('games = ["bc26"]\nentrants = ["standard"]', "besides standard"),
        ('games = ["toy"]\nentrants = ["scaffold"]', "needs 3 seats"),
        ('games = ["bc26"]\nentrants = ["loyalist", "Loyalist"]', "listed twice"),
        ('games = "bc26"\nentrants = [{name = "Standard", seat = "loyalist"}]', "is named"),
        ('games = "bc26"\nentrants = ["ollama:m", {name = "b", seat = "ollama:m"}]', "same model"),
        (CLEAN + 'opponents = ["opportunist"]', "gauntlet"),
        (CLEAN + 'maps = {bc21 = ["caucus"]}', "none of the league's games"),
        (CLEAN + 'maps = [["pantry"], ["Pantry"]]', "a set is listed twice"),
        (CLEAN + 'maps = ["pantry", ["belfry"]]', "list of lists"),
        (CLEAN + "[prices]\nseed = 4", "line 6: seed: stands inside [prices]"),
        (CLEAN + "round_limit = 500", "write options = { round_limit = ... }"),
        ('games = "bc26"\nentrants = ["mock"]', 'Did you mean "mock:random"?'),
        (CLEAN + "PAIRS = 4", "more than once"),
        (
            'games = "bc26"\nentrants = ["ollama:a", "ollama:b"]\nsamples = 100\npairs = 999',
            "limits",
        ),
    ],
)
def test_a_problem_names_its_cause(tmp_path, text, complaint):
    assert complaint in " ".join(problems(tmp_path, text))


def test_a_newer_format_and_broken_toml_are_refused(tmp_path):
    with pytest.raises(LeagueError, match="upgrade"):
        load(tmp_path, CLEAN + "format = 2\nnovelty = 1")
    with pytest.raises(FileError, match="line 1"):
        load(tmp_path, "games = [bc26]")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('games =\u00a0["bc26"]', r"line 1, column 8: there is a no-break space \(U\+00A0\)"),
        ("pairs = 3\r\n\u200bseed = 1", "line 2, column 1: there is a zero width space"),
        (f"```toml\n{CLEAN}```", "line 1, column 1.*Remove the code fence"),
        ("games = [\u201cbc26\u201d]", "curly quotes"),
        ("games = [bc26]", "Words need quotes"),
        ("pairs = 3\npairs = 4\n", "line 2.*given twice"),
        ('games = ["relic"', "bracket missing"),
        ("pairs: 3", "Write = between"),
        ("pairs = 3 // few", "Comments start with #"),
        ('{"pairs": 3}', "Is it JSON"),
        ('store = "C:\\Users\\x"', "single quotes"),
        ("pairs = 3\rseed = 1\r", "CR alone"),
    ],
)
def test_what_is_not_toml_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        load(tmp_path, text)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_line_is_the_values_own_and_not_one_that_looks_like_it(tmp_path, newline):
    lines = [
        'name = """',
        "pairs = 1",
        '"""',
        'games = ["bc26",',
        '  "bc21", # not "bc26" again',
        '  "bc26"]',  # 6
        "pairs = 0",  # 7
        "options.bc21.round_limit = 5",
        "options.bc26.round_limit = 0",  # 9
        "maps = {bc21 = [ # nowhere",
        '  "nowhere"]}',  # 11
        "[[entrants]]",
        'seat = "scaffold"',
        "[prices]",
        "'ollama:m' = {input = 1, output = 'dear'}",  # 15
        "[[entrants]]",
        'name = "gone.json"',
        "[[entrants]]",
        'name = "b"',
        'seat = "gone.json"',  # 20
    ]
    found = [problem.partition(":")[0] for problem in problems(tmp_path, newline.join(lines))]
    assert found == [f"line {line}" for line in (6, 7, 9, 11, 15, 17, 20)]


def test_equal_lines_in_tables_that_interleave_are_told_apart(tmp_path):
    tables = [("entrants", "scaffold"), ("opponents", "gone"), ("entrants", "gone")]
    text = "".join(f'[[{member}]]\nseat = "{seat}"\n' for member, seat in tables)
    found = problems(tmp_path, f'games = "relic"\nschedule = "gauntlet"\n{text}'.strip())
    assert [problem[:17] for problem in found] == ["line 6: opponents", "line 8: entrants["]


def test_an_entrant_plays_the_games_that_it_fits_from_beside_the_file(tmp_path):
    (tmp_path / "mine.json").write_text('{"game": "bc21", "muck_ratio": 5}')
    text = 'games = ["bc26", "bc21"]\nentrants = ["mine.json", "scaffold", {name = "pair", '
    league = load(tmp_path, text + 'seats = {bc26 = "loyalist", BC21 = "turtle"}}]')
    assert [[e.name for e in division.entrants] for division in league.roster.divisions] == [
        ["standard", "scaffold", "pair"],
        ["standard", "mine", "scaffold", "pair"],
    ]
    assert league.remarks == ["mine fits only bc21, so it gets no overall rating."]
    (tmp_path / "mine.json").write_text('{"game": "bc21", "muck_ratio": 500}')
    [problem] = problems(tmp_path, text + 'seat = "scaffold"}]')
    assert "muck_ratio: 500 is not allowed" in problem


def test_in_a_gauntlet_entrants_meet_only_the_opponents(tmp_path):
    text = CLEAN.replace("round_robin", "gauntlet") + 'opponents = ["opportunist"]'
    roster = load(tmp_path, text).roster
    met = {frozenset(e.name for e in meeting.entrants) for meeting in roster.all_meetings()}
    assert len(met) == 5
    assert {"loyalist", "scaffold"} not in met
