import hashlib
import json
import re
from contextlib import suppress

import json5
import pytest
from hypothesis import given, settings, strategies

from doctrine._util.typed_json import parse_typed_json
from doctrine.errors import DoctrineError, FileError, SheetError
from doctrine.games import load_game
from doctrine.seats.local import local_entry
from doctrine.sheets.reading import parse_sheet
from doctrine.sheets.sheet import make_sheet
from tests.helpers import legal_knobs

GAME = load_game("bc26")
KNOBS = {
    "backstab_policy": "at_round_N",
    "backstab_round": 700,
    "cheese_ferry_ratio": 1.0,
    "throw_rats_to_feed_cats": True,
}
CLEAN = json.dumps({"game": "bc26", "sheet": KNOBS, "motto": "Fromage é 🧀"}, indent=2)


def parse(text):
    return parse_sheet(GAME, parse_typed_json(text, "mine.json"), "mine.json")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_unicode_encoding_reads_alike(tmp_path, encoding):
    text = json.dumps(json.loads(CLEAN), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "mine.json").write_bytes(text.encode(encoding))
    assert local_entry(GAME, "mine.json", tmp_path).sheet == make_sheet(
        GAME, KNOBS, motto="Fromage é 🧀"
    )


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("700,", "700, // late\n /* very */"),
        ("true", "true,"),
        ('"backstab_round"', "Backstab_Round"),
        ('"backstab_round"', "' backstab round '"),
        ('"backstab_round"', '"backstabRound"'),
        ('"at_round_N"', '"AT-ROUND-n "'),
        ("700", '" 700"'),
        ("700", "700.0"),
        ("700", "7e2"),
        ("1.0", "1"),
        ("1.0", '"1.0"'),
        ("true", '"TRUE"'),
        ('"bc26"', '"BC26"'),
        ('"sheet"', '"format": 1, "$schema": "anywhere", "Sheet"'),
    ],
)
def test_a_sheet_as_people_type_it_reads_like_the_clean_one(clean, typed):
    assert parse(CLEAN.replace(clean, typed)).seal() == parse(CLEAN).seal()


def test_bare_knobs_are_a_sheet_and_missing_ones_take_their_defaults():
    assert parse('{"spawn_curve": "lean", "motto": "Less."}').model_dump() == {
        "game": "bc26",
        "sheet": {
            "backstab_policy": "retaliate_only",
            "backstab_round": 600,
            "cat_engagement": "opportunistic",
            "cat_trap_budget": 40,
            "rat_trap_budget": 60,
            "spawn_curve": "lean",
            "cheese_ferry_ratio": 0.5,
            "king_count_target": 3,
            "dirt_wall_policy": "king_shell",
            "throw_rats_to_feed_cats": False,
        },
        "notes": "",
        "motto": "Less.",
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"spawn_curv": "lean"}', 'Did you mean "spawn_curve"?'),
        ('{"spawn_curve": "swarn"}', 'one of lean, steady, swarm. Did you mean "swarm"?'),
        ('{"spawn_curve": "lean", "Spawn Curve": "lean"}', "more than once"),
        ('{"sheet": {}, "sheet": {}}', "more than once"),
        ('{"king_count_target": 6}', "a whole number from 1 to 5"),
        ('{"king_count_target": 2.5}', "a whole number"),
        ('{"king_count_target": true}', "true is not allowed"),
        ('{"king_count_target": null}', "null is not allowed"),
        ('{"cheese_ferry_ratio": NaN}', "NaN is not allowed"),
        ('{"cheese_ferry_ratio": "0,5"}', '"0,5" is not allowed'),
        ('{"backstab_round": "1.200"}', '"1.200" is not allowed'),
        ('{"backstab_round": 1e999}', "Infinity is not allowed"),
        ('{"throw_rats_to_feed_cats": 1}', "true or false"),
        ('{"chassis": "awu"}', "never selects the chassis"),
        ('{"game": "bc20", "sheet": {"opening": "rush"}}', 'for the game "bc20"'),
        ('{"format": 2}', "Upgrade"),
        ('{"sheet": {}, "spawn_curve": "lean"}', 'outside "sheet"'),
        ('{"sheet": {"motto": "x"}}', 'beside "sheet"'),
        ('{"sheet": []}', "must be an object"),
        ('{"motto": "' + "x" * 49 + '"}', "shorten it to 48"),
        ('{"notes": "\\ud800"}', "half of a"),
        ("[]", "one JSON object"),
    ],
)
def test_a_problem_is_named_and_never_repaired(text, message):
    with pytest.raises(SheetError, match=f"(?s)^mine.json.*{re.escape(message)}"):
        parse(text)


def test_all_problems_are_listed_at_once():
    with pytest.raises(SheetError, match="3 problems") as caught:
        parse('{"kings": 2, "backstab_round": 0, "notes": 5}')
    assert [problem.split(":")[0] for problem in caught.value.faults] == [
        '"kings"',
        "backstab_round",
        "notes",
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b'{\n"a": 1\n"b": 2}', "line 3, column 1.*comma missing at the end of the line"),
        (b"{a: 1\nb: 2}", 'unexpected "b". Is a comma missing'),
        (b'{"a": 70%, "b": 2}', 'unexpected "%". Leave the % out'),
        (b"PK\x03\x04\x14\x00\x08\x08\xff", "unpack it"),
        (b'{"a": 1', "end of file"),
        (b'{\r"a": "one\rtwo"}', "line 2, column 6.*Close this quote"),
        (b'{"notes": "C:\\users"}', "column 11.*backslash twice"),
        (b'/* a\n b */ {"a": hunt}', 'line 2, column 13: unexpected "hunt".*need quotes'),
        (b"# mine\n{}", "Comments start with //"),
        ("{\u201cmotto\u201d: 1}".encode(), "straight"),
        (b'{\n"motto": "caf\xe9"}', "line 2: this is not UTF-8"),
        (b"[" * 60_000, "nested"),
        (b"// it's\n" + b"[" * 20 + b"]" * 20, "nested"),
        (b" " * 70_000 + b"{}", "at most 64 KB"),
        (b'{"a": ' + b"9" * 5000 + b"}", "not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_names_the_cause(tmp_path, data, message):
    (tmp_path / "mine.json").write_bytes(data)
    with pytest.raises(FileError, match=f"mine.json.*{message}"):
        local_entry(GAME, "mine.json", tmp_path)


def test_a_name_too_long_for_the_system_is_a_file_error(tmp_path):
    with pytest.raises(FileError, match="cannot read this sheet"):
        local_entry(GAME, "x" * 300 + ".json", tmp_path)


@given(legal_knobs(GAME), strategies.text(max_size=48).map(str.strip))
def test_any_applied_sheet_reads_back_as_itself(knobs, motto):
    sheet = make_sheet(GAME, knobs, motto=motto)
    assert parse(json.dumps(sheet.model_dump())) == sheet


@given(strategies.integers(0, len(CLEAN)), strategies.text(max_size=3))
def test_a_slip_of_the_hand_gives_a_sheet_or_a_message(place, slip):
    with suppress(DoctrineError):
        parse(CLEAN[:place] + slip + CLEAN[place + 1 :]).knobs(GAME)


def test_the_seal_is_sha256_of_the_salt_and_the_canonical_sheet():
    sheet = make_sheet(load_game("toy"), {}, motto="é")
    canonical = b'pepper{"game":"toy","motto":"\\u00e9","notes":"","sheet":{"greed":2}}'
    assert sheet.seal("pepper") == hashlib.sha256(canonical).hexdigest()


PIECES = [
    *"{}[],:,: \n\r\t\u00a0\ufeff\"'\\/*.+-e0",
    *["a", "é", "$_1", "true", "null", "NaN", "Infinity", "12", "0x1F", "1.5", "// c\n", "/* ' */"],
    *["'it\\'s'", '"\\x41\\u00e9\\v\\0\\q"', '"a\\\nb"', "\\u0041", '"\\1"', '"//"', "a:", "'b':"],
]


@settings(max_examples=1500)
@given(
    strategies.sampled_from(["{}", "[{}]", "{{a: {}}}", "{{{}: 1}}", "{{a: 1{}}}", "['{}']"]),
    strategies.lists(strategies.sampled_from(PIECES), max_size=5).map("".join),
)
def test_typed_json_is_read_as_the_json5_library_reads_it(frame, filling):
    def outcome(read, refusal):
        try:
            return json.dumps(read(frame.format(filling)))
        except refusal:
            return "refused"

    ours = outcome(lambda text: parse_typed_json(text, "mine.json"), FileError)
    assert ours == outcome(json5.loads, ValueError)
