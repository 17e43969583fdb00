import json

import pytest
from hypothesis import given, strategies

from doctrine.catalog import load_game
from doctrine.sheets.replies import Unusable, read_reply
from tests.helpers import legal_knobs

GAME = load_game("bc26")
KNOBS = {"spawn_curve": "swarm", "backstab_round": 700, "throw_rats_to_feed_cats": True}
FINAL = json.dumps(KNOBS)
DRAFT = '{"spawn_curve": "lean", "backstab_round": 1, "king_count_target": 1, "cat_trap_budget": 1}'


@pytest.mark.parametrize(
    "reply",
    [
        f"Here's my plan {{in brief}}: {FINAL} That's it :-}}",
        f"Plan:\n```json\n{FINAL}\n```\nGood luck!",
        f"<think>maybe {DRAFT} or {{ 'a': </think>{FINAL}",
        f"{FINAL}<think>{DRAFT}</think>",
        f"so {DRAFT} or {{a: 1 </think>\n{FINAL}",
        f"Draft: {DRAFT}\nFinal: {FINAL}",
        f"```\n{DRAFT[:-1]}, ...\n```\n```\n{FINAL}\n```",
        f"{DRAFT[:-1]}\nNo, this is better:\n{FINAL}",
        f'{FINAL}\nMy confidence: {{"level": 0.9}}',
        f'{{"doctrine": {FINAL}, "reasoning": "A }} and a <think>."}}',
        f'{{"response": [{{"knobs": {FINAL}}}]}}',
        f'{{"draft": {DRAFT}, "final": {FINAL}}}',
        f'{{"sheet": {FINAL}, "why": {{"spawn_curve": "more is more"}}}}',
        f"[{FINAL}]",
        f'{{"sheet": {FINAL}, "expected_opponent": {DRAFT}}}',
        json.dumps({"sheet": [{name: value} for name, value in KNOBS.items()]}),
        json.dumps([{name: value} for name, value in KNOBS.items()]),
        json.dumps({"arguments": FINAL}),
        f"[THINK]maybe {DRAFT[:-1]} or so[/THINK]{FINAL}",
        """{ // it's {mine}
        'spawn_curve': 'swarm', /* } */ backstab_round: 700, "throw_rats_to_feed_cats": true,}""",
        '{"Spawn Curve": " SWARM", "backstab-round": "700", "throwRatsToFeedCats": "true"}',
        '{"spawn_curve": "swarm", "backstab_round": 700.0, "throw_rats_to_feed_cats": "True"}',
    ],
)
def test_the_final_sheet_is_found_however_it_is_dressed(reply):
    reading = read_reply(GAME, reply)
    assert (reading.values, reading.faults) == (KNOBS, [])


@pytest.mark.parametrize(
    ("member", "fault"),
    [
        ('"aggression": 3', "no such knob"),
        ('"king_count_target": "many"', "not allowed"),
        ('"king_count_target": true', "not allowed"),
        ('"king_count_target": 6', "from 1 to 5"),
        ('"cheese_ferry_ratio": NaN', "NaN"),
        ('"chassis": "awu"', "never selects"),
        ('"king_count_target": 1, "king_count_target": 2', "more than once"),
        ('"game": "bc20"', "is not bc26"),
    ],
)
def test_a_faulty_field_is_named_and_the_rest_is_kept(member, fault):
    reading = read_reply(GAME, f"{FINAL[:-1]}, {member}}}")
    assert reading.values == KNOBS
    [repair] = reading.repairs(GAME)
    assert fault in repair


@pytest.mark.parametrize(
    "reply",
    [
        f'{{"mine": {FINAL}, "theirs": {{"spawn_curve": "lean"}}}}',
        f'{FINAL} Against a rush I would use {{"spawn_curve": "lean"}} instead.',
        '{"draft": {"spawn_curve": "lean"}, "final": {"spawn_curve": "huge"}}',
        '{"sheet": {"spawn_curve": {"value": "swarm"}}}',
    ],
)
def test_a_doubtful_reply_is_a_fault_and_never_silent(reply):
    assert read_reply(GAME, reply).faults


def test_broken_json_is_mended_and_that_is_a_fault():
    reading = read_reply(GAME, FINAL.replace("true", "True").replace(",", ""))
    assert (reading.values, len(reading.faults)) == (KNOBS, 1)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (" \n", Unusable.EMPTY),
        ("I pick a swarm.", Unusable.UNPARSABLE),
        (f"<think>{FINAL}", Unusable.UNPARSABLE),
        ("{}", Unusable.NO_KNOBS),
        ('{"sheet": {}, "notes": "spawn_curve as usual"}', Unusable.NO_KNOBS),
        ('{"properties": {"spawn_curve": {"type": "string"}}}', Unusable.NO_KNOBS),
        (f'{{"sheet": {FINAL}, "notes": "We will', Unusable.CUT_OFF),
        (f"{DRAFT} Final: {FINAL[:-8]}", Unusable.CUT_OFF),
        (f'{DRAFT} Final: {{"sheet": {{"spa', Unusable.CUT_OFF),
        ('{"spawn_curve":' * 60_000, Unusable.CUT_OFF),
        ('{"spawn_curve":' + "[" * 50_000 + "}", Unusable.UNPARSABLE),
        ('{"spawn_curve": "lean",\nhello' + "\n" * 900_000, Unusable.CUT_OFF),
        (FINAL + " " * 2**20, Unusable.TOO_LARGE),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_reply_without_a_sheet_has_a_cause(reply, cause):
    assert read_reply(GAME, reply) is cause


def test_notes_and_motto_are_cut_between_characters():
    reply = json.dumps({"sheet": KNOBS, "notes": "🧀" * 300, "motto": "\ud800" + "é" * 60})
    reading = read_reply(GAME, reply)
    sheet = reading.sheet(GAME)
    assert (sheet.notes, sheet.motto) == ("🧀" * 280, "\ufffd" + "é" * 47)
    assert (reading.faults, len(reading.repairs(GAME))) == ([], 2)


@given(legal_knobs(GAME), strategies.text(max_size=40), strategies.data())
def test_a_whole_reply_reads_back_and_no_cut_of_it_does(knobs, notes, data):
    reply = json.dumps({"sheet": knobs, "notes": notes})
    assert read_reply(GAME, reply).values == knobs
    cut = data.draw(strategies.integers(0, len(reply) - 1))
    assert isinstance(read_reply(GAME, reply[:cut]), Unusable)


@given(
    strategies.lists(strategies.sampled_from([*"{}[]\"':,\\\n", "spawn_curve", "/*", "1", FINAL]))
)
def test_any_text_gives_a_legal_sheet_or_a_cause(pieces):
    reading = read_reply(GAME, "".join(pieces))
    assert isinstance(reading, Unusable) or reading.sheet(GAME).knobs(GAME)
