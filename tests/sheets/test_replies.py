import json

import pytest
from hypothesis import given, settings, strategies

from doctrine.games import load_game
from doctrine.sheets.loose_json import parse_at
from doctrine.sheets.replies import NoSheet, Unusable, read_reply
from tests.helpers import GAMES, legal_knobs

GAME = load_game("bc26")
KNOBS = {"spawn_curve": "swarm", "backstab_round": 700, "throw_rats_to_feed_cats": True}
FINAL = json.dumps(KNOBS)
DRAFT = '{"spawn_curve": "lean", "backstab_round": 1, "throw_rats_to_feed_cats": false}'
ASIDE = '{"backstab_round": 5}'
FULL_WIDTH = str.maketrans(":,{}", "\uff1a\uff0c\uff5b\uff5d")


def as_yaml(knobs):
    return "```yaml\n" + "".join(f"{k}: {json.dumps(v)}\n" for k, v in knobs.items()) + "```"


def short(value):
    return value[:40] if isinstance(value, str) else ""


@pytest.mark.parametrize(
    "reply",
    [
        f"Here's my plan {{in brief}}: {FINAL} That's it :-}}",
        f"Plan:\n```json\n{FINAL}\n```\nGood luck!",
        f"{FINAL}\nOnce more: {FINAL}",
        f"{FINAL}\n- **spawn_curve**: swarm, for numbers\n- king_count_target: as it comes",
        f"Perhaps I raise backstab_round to 900? No.\n{FINAL}",
        f"<think>maybe {DRAFT} or {{ 'a': </think>{FINAL}",
        f"{FINAL}<think>{DRAFT}</think>",
        f"so {DRAFT} or {{a: 1 </think>\n{FINAL}",
        f"[THINK]maybe {DRAFT[:-1]} or so[/THINK]{FINAL}",
        f"<|channel|>analysis<|message|>{DRAFT}<|end|><|channel|>final<|message|>{FINAL}",
        f"analysisWe try {DRAFT}.assistantfinal{FINAL}",
        f"Draft: {DRAFT}\nFinal: {FINAL}",
        f"{DRAFT}\n\n**Final answer:**\n```json\n{FINAL}\n```",
        f"{DRAFT}\nHere is my final answer:\n{FINAL}",
        f"<|channel|>analysis<|message|>{DRAFT}<|end|><|channel|>commentary to=functions.f {FINAL}",
        f"Plan:\n- Backstab round: late\n| spawn_curve | vital |\n{FINAL}",
        f"{FINAL}\n- backstab_round: 600 -> 700\n- cheese_ferry_ratio: 50%\n- spawn curve is swarm",
        f'{{"sheet": {FINAL}, "notes": "A spawn curve for a 3" step"}}',
        f"{DRAFT} <answer>{FINAL}</answer>",
        f'{FINAL}\nMy confidence: {{"level": 0.9}}',
        f'{{"doctrine": {FINAL}, "reasoning": "A }} and a <think>."}}',
        f'{{"response": [{{"knobs": {FINAL}}}]}}',
        f'{{"draft": {DRAFT}, "final": {FINAL}}}',
        f'{{"values": {FINAL}, "why": {{"spawn_curve": "more is more"}}}}',
        f"[{FINAL}]",
        f'{{"sheet": {FINAL}, "expected_opponent": {{"sheet": {DRAFT}}}}}',
        json.dumps({"sheet": [{name: value} for name, value in KNOBS.items()]}),
        json.dumps([{"name": name, "value": value, "why": "So."} for name, value in KNOBS.items()]),
        json.dumps({"sheet": [{"knob": name, "value": value} for name, value in KNOBS.items()]}),
        json.dumps([*KNOBS.items()]),
        json.dumps({name: {"value": value, "reason": "So."} for name, value in KNOBS.items()}),
        json.dumps({"arguments": FINAL}),
        """{ // it's {mine}
        'spawn_curve': 'swarm', /* } */ backstab_round: 700, "throw_rats_to_feed_cats": true,}""",
        '{"Spawn Curve": " SWARM", "backstab-round": "700", "throwRatsToFeedCats": "true"}',
        '{"spawn_curve": swarm, "backstab_round": 700.0 # late\n throw_rats_to_feed_cats: True}',
        FINAL.replace(",", ""),
        FINAL.replace("_", "\\_"),
        FINAL.translate(FULL_WIDTH),
        FINAL.replace(' "', " \u201c").replace('"', "\u201d"),
    ],
    ids=short,
)
def test_the_sheet_is_found_however_it_is_dressed(reply):
    reading = read_reply(GAME, reply)
    assert (reading.values, reading.problems, reading.is_unclear) == (KNOBS, [], False)


@pytest.mark.parametrize(
    "notes", ['a 3" wall', 'the "long" game', 'a 3" wall, then: {go} # now', 'not "{"a": 1}"']
)
@pytest.mark.parametrize(
    "form", ['{"notes": "NOTES", "sheet": SHEET}', '{sheet: SHEET, notes: "NOTES"}']
)
def test_a_stray_quote_stays_in_the_notes(notes, form):
    reading = read_reply(GAME, form.replace("SHEET", FINAL).replace("NOTES", notes))
    assert (reading.values, reading.texts, reading.problems) == (KNOBS, {"notes": notes}, [])


@pytest.mark.parametrize(
    ("member", "problem"),
    [
        ('"aggression": 3', "no such knob"),
        ('"king_count_target": "many"', "not allowed"),
        ('"king_count_target": true', "not allowed"),
        ('"king_count_target": 6', "from 1 to 5"),
        ('"cheese_ferry_ratio": NaN', "NaN"),
        ('"chassis": "awu"', "never selects"),
        ('"king_count_target": 1, "king_count_target": 2', "more than once"),
        ('"king_count_target": {"pantry": 1, "meadow": 2}', "not allowed"),
        ('"king_count_target": {"value": 1, "on_meadow": 2}', "not allowed"),
        ('"game": "bc20"', "is not bc26"),
        ('"notes": "Hi", "king_count_target" 2, "motto": "Ho"', "broken around king_count_target"),
    ],
)
def test_a_bad_field_is_named_and_the_rest_is_kept(member, problem):
    reading = read_reply(GAME, f"{FINAL[:-1]}, {member}}}")
    assert reading.values == KNOBS
    [repair] = reading.repairs(GAME)
    assert problem in repair


@pytest.mark.parametrize(
    "written",
    [
        *("2 * 30", "1%", "1,000", "0,5", "1/2", "10-20", "1 or 2", "~40", "1 000", "0x10", "1_0"),
        *("1.2.3", "40 (default)", "max(1, 2)", "2\n* 30", "2 /* twice */ * 30", "5, ...", "1k"),
        "80 // 2",
    ],
)
@pytest.mark.parametrize("form", ['{"KNOB": VALUE, REST', '{"notes": "", "KNOB": VALUE}'])
@pytest.mark.parametrize("knob", ["cat_trap_budget", "cheese_ferry_ratio"])
def test_a_value_that_is_no_number_is_quoted_and_never_mended(written, form, knob):
    reply = form.replace("KNOB", knob).replace("VALUE", written).replace("REST", FINAL[1:])
    reading = read_reply(GAME, reply)
    assert reading.values == (KNOBS if "REST" in form else {})
    [problem] = reading.problems
    assert problem.startswith(f"{knob}: {json.dumps(written)} is not allowed")


@pytest.mark.parametrize(
    "reply",
    [
        f"For comparison, the default is {DRAFT}. Mine: {FINAL}",
        f"{DRAFT}\nOn second thought:\n{as_yaml(KNOBS)}",
        f"{as_yaml(json.loads(DRAFT))}\nand so {FINAL}",
        f"{FINAL} On a small map I might use `{ASIDE}`.",
        f"{FINAL}\nActually, set backstab_round to 5.",
        f"{FINAL}\n| king_count_target | 5 |",
        f"{FINAL}\nspawn_curve: huge",
        f"Final: {DRAFT}\nNo, wait: {FINAL}",
        f"## pantry\nFinal: {DRAFT}\n## meadow\nFinal: {FINAL}",
        f'{FINAL} Better: {{"sheet": {{"spa',
        f"```\n{DRAFT[:-1]}, ...\n```\n```\n{FINAL}\n```",
        f"{DRAFT[:-1]}\nNo, this is better:\n{FINAL} }}",
        f'{{"pantry": {DRAFT}, "meadow": {FINAL}}}',
        f'[{{"map": "pantry", "sheet": {DRAFT}}}, {{"map": "meadow", "sheet": {FINAL}}}]',
        f'{{"sheet": {DRAFT}, "sheet_for_big_maps": {FINAL}}}',
        f'{{"sheet": {DRAFT}, "revised": {FINAL}}}',
        f'{{"sheet": {FINAL}, "overrides": {{"pantry": {ASIDE}}}}}',
        f'{FINAL}\nBetter: {{"sheet": {{"spawn_curv": "lean"}}}}',
        f"{FINAL}\nFinal answer:\nall the defaults",
        f"{FINAL}\nspawn_curve:\n  value: lean",
        f"{FINAL}\n- knob: spawn_curve\n  value: lean",
        f"{FINAL}\nbackstab policy: on first contact",
        f"{FINAL}\nWait, make backstab_round 4.",
        f"{FINAL}\nOr change backstab_round from 700 to 4.",
        f"{FINAL}\nOr backstab_round \u2192 4.",
        f"{FINAL}\nspawn_curve: swarm\nbackstab_round: 1,200\nthrow_rats_to_feed_cats: true",
        f"{FINAL}\nSpawn curve: lean is slow.\nBackstab round: 2 is soon.\nking_count_target: 1 no",
        f'{{"sheet": {DRAFT}, "sheet": {FINAL}}}',
        f"{DRAFT[:-1]}, {FINAL[1:]} or {FINAL}",
        f'{{"final_rounds": {ASIDE}, "sheet": {FINAL}}}',
    ],
    ids=short,
)
def test_several_sheets_are_unclear_and_the_last_complete_one_is_held_ready(reply):
    reading = read_reply(GAME, reply)
    assert (reading.is_unclear, reading.values) == (True, KNOBS)
    assert "last complete sheet" in reading.repairs(GAME)[0]


def test_groups_of_knobs_are_one_sheet_only_if_they_set_every_knob():
    knobs = [*GAME.knobs().model_dump().items()]
    whole = read_reply(GAME, json.dumps({"war": dict(knobs[:4]), "peace": dict(knobs[4:])}))
    assert (whole.values, whole.is_unclear) == (dict(knobs), False)
    astray = read_reply(GAME, json.dumps({"sheet": dict(knobs[1:]), **dict(knobs[:1])}))
    assert (astray.values, astray.problems) == (dict(knobs), [])
    assert read_reply(GAME, json.dumps({"a": dict(knobs[:4]), "b": dict(knobs[5:])})).is_unclear


def test_a_bad_final_sheet_is_not_replaced_by_its_draft():
    reading = read_reply(GAME, f'{{"draft": {DRAFT}, "final": {{"spawn_curve": "huge"}}}}')
    assert (reading.values, len(reading.problems)) == ({}, 1)


@pytest.mark.parametrize(
    ("reply", "cause", "detail"),
    [
        (" \n", Unusable.EMPTY, ""),
        ("I pick a swarm.", Unusable.UNPARSABLE, ""),
        (as_yaml(KNOBS), Unusable.UNPARSABLE, ""),
        (f"<think>{FINAL}", Unusable.UNPARSABLE, "Reasoning"),
        (f"{FINAL}</think>So be it.", Unusable.UNPARSABLE, "Reasoning"),
        (
            f"<|channel|>analysis<|message|>{FINAL}<|end|><|channel|>final<|message|>Done.",
            Unusable.UNPARSABLE,
            "Reasoning",
        ),
        ("{}", Unusable.NO_KNOBS, ""),
        (f'{{"sheet": {{}}, "alternatives": [{FINAL}]}}', Unusable.NO_KNOBS, ""),
        (f'{{"reasoning": {FINAL}, "answer": "None."}}', Unusable.NO_KNOBS, ""),
        ('{"sheet": {}, "notes": "spawn_curve as usual"}', Unusable.NO_KNOBS, ""),
        ('{"properties": {"spawn_curve": {"type": "string"}}}', Unusable.NO_KNOBS, ""),
        (f'{{"sheet": {FINAL}, "notes": "We }} will', Unusable.UNPARSABLE, 'We } will"'),
        ('{"spawn_curve":' * 60_000, Unusable.UNPARSABLE, "too many"),
        ('{"spawn_curve":' + "[" * 50_000 + "}", Unusable.UNPARSABLE, "unclosed"),
        ('{"spawn_curve": "lean",\nhello' + "\n" * 900_000, Unusable.UNPARSABLE, "unclosed"),
        (FINAL + " " * 2**20, Unusable.TOO_LARGE, ""),
    ],
    ids=short,
)
def test_a_reply_without_a_sheet_has_a_cause(reply, cause, detail):
    found = read_reply(GAME, reply)
    assert found.cause is cause
    assert detail in found.detail


def test_notes_and_motto_are_cut_between_characters():
    reply = json.dumps({"sheet": KNOBS, "notes": "🧀" * 300, "motto": "\ud800" + "é" * 60})
    reading = read_reply(GAME, reply)
    sheet = reading.sheet(GAME)
    assert (sheet.notes, sheet.motto) == ("🧀" * 280, "\ufffd" + "é" * 47)
    assert (reading.problems, len(reading.repairs(GAME))) == ([], 2)


@given(legal_knobs(GAME), strategies.text(max_size=40), strategies.data())
def test_a_whole_reply_reads_back_and_no_cut_of_it_does(knobs, notes, data):
    reply = json.dumps({"sheet": knobs, "notes": notes})
    assert read_reply(GAME, reply).values == knobs
    cut = data.draw(strategies.integers(0, len(reply) - 1))
    assert isinstance(read_reply(GAME, reply[:cut]), NoSheet)


DOCUMENTS = strategies.recursive(
    strategies.none()
    | strategies.booleans()
    | strategies.integers()
    | strategies.floats(allow_nan=False)
    | strategies.text("ab \n\\/*#{}[]\"',:`\u201c\uff0c🧀"),
    lambda inner: (
        strategies.lists(inner) | strategies.dictionaries(strategies.text(max_size=40), inner)
    ),
    max_leaves=12,
)


@settings(max_examples=200)
@given(DOCUMENTS, strategies.sampled_from([None, 2]), strategies.booleans())
def test_true_json_is_read_exactly(document, indent, in_ascii):
    text = json.dumps({"a": document}, indent=indent, ensure_ascii=in_ascii)
    assert parse_at(f"{text} and so on", 0) == ({"a": document}, text, [])


SPELLINGS = [
    json.dumps,
    repr,
    as_yaml,
    lambda knobs: json.dumps(knobs, indent=2).replace(",", ""),
    lambda knobs: json.dumps(knobs).replace("_", "\\_"),
    lambda knobs: json.dumps(knobs).translate(FULL_WIDTH),
    lambda knobs: json.dumps({name: {"value": v, "reason": "So."} for name, v in knobs.items()}),
    lambda knobs: json.dumps([{"name": name, "value": v} for name, v in knobs.items()]),
    lambda knobs: ", ".join(f"{name}={value}" for name, value in knobs.items()),
    lambda knobs: json.dumps(knobs)[:-1],
]
ENVELOPES = [
    "OWN",
    "```json\nOWN\n```",
    '{"sheet": OWN, "notes": "A 3" wall."}',
    '{"name": "submit", "arguments": {"sheet": OWN}}',
    '{"draft": OTHER, "final": OWN}',
    '{"sheet": OWN, "rival": {"sheet": OTHER}}',
    '{"mine": OWN, "default": {"sheet": OTHER}}',
    "[OWN, OTHER]",
]
REASONING = [
    "<think>OTHER</think>",
    "OTHER</think>",
    "<scratchpad>\nOTHER\n</scratchpad>",
    "<|channel|>analysis<|message|>OTHER<|end|><|start|>assistant<|channel|>final<|message|>",
]
REMARKS = ["", "Here it is :-}", "A draft:\nOTHER", "For comparison, the default is\nOTHER", "PART"]


@pytest.mark.parametrize("game", [load_game(name) for name in GAMES], ids=GAMES)
@settings(max_examples=150)
@given(data=strategies.data())
def test_a_wrapped_sheet_is_read_as_it_is_or_asked_for_again(game, data):
    def pick(choices):
        return data.draw(strategies.sampled_from(choices))

    own, other = data.draw(legal_knobs(game)), data.draw(legal_knobs(game))
    layers = [pick(["", *REASONING]), pick(REMARKS), pick(ENVELOPES), pick(REMARKS)]
    reply = (
        "\n\n".join(layers)
        .replace("OWN", pick(SPELLINGS)(own))
        .replace("OTHER", pick(SPELLINGS)(other))
        .replace("PART", json.dumps(dict([pick([*other.items()])])))
    )
    reading = read_reply(game, reply)
    is_asked_again = isinstance(reading, NoSheet) or reading.problems or reading.is_unclear
    assert is_asked_again or reading.values == own, reply


PIECES = [*"{}[]\"':,\\\n#\u201c", "spawn_curve", "/*", "1", "<think>", "</think>", "{a:", FINAL]


@settings(max_examples=300)
@given(strategies.lists(strategies.sampled_from(PIECES)))
def test_any_text_gives_a_legal_sheet_or_a_cause(pieces):
    reading = read_reply(GAME, "".join(pieces))
    assert isinstance(reading, NoSheet) or reading.sheet(GAME).knobs(GAME)
