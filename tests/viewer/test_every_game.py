"""What the page and the transcript must do for every registered game."""

import random
import re
import shlex
from dataclasses import replace

import pytest

from doctrine.games import all_map_names, game_names, load_game
from doctrine.kit.knobs import describe
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import open_document, open_replay
from doctrine.viewer.rematch import rematch
from doctrine.viewer.transcript import write_transcript
from tests.helpers import ROOT, entry, plan_for, replay_of, short_plan
from tests.pages import LAPTOP, PHONE, write_page

NOUNS = {
    "bc21": r"votes?|influence|slanderers?|muckrakers?|politicians?",
    "bc20": r"soup|HQ|drones?|landscapers?|miners?|water",
    "bc26": r"rats?|cats?|cheese|kings?|truce|backstab",
    "baghchal": r"sheep|tigers?",
    "blossom": r"stones",
    "relic": r"relic",
    "reversi": r"discs?",
    "toy": r"pebbles?|magpie",
}


@pytest.fixture(params=game_names(), scope="module")
def game(request):
    return load_game(request.param)


@pytest.fixture(scope="module")
def replay(game):
    example = ROOT / "replays" / f"{game.name}.json"
    if example.is_file():
        return open_replay(example).replay
    plan = plan_for(game, games=1)
    return replay_of(plan, [entry(game)] * plan.seats)


@pytest.fixture(scope="module")
def path(replay, tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("page") / "match.html", replay)


def standings(replay):
    """Give the points and gauges by seat after each round, straight from the engine."""
    opened = open_document(replay, "memory")
    logged, gauges = LoggedPlay(opened.plan, 0), opened.plan.game.scene.gauges
    found = []
    for _ in opened.rerun(logged):
        points, stats = logged.play.points(), logged.play.stats()
        found.append(
            [f"{points[side]}" for side in logged.sides]
            + [f"{stats[side][gauge.statistic]:,}" for gauge in gauges for side in logged.sides]
        )
    return found


def test_the_figures_after_a_seek_are_the_engines(replay, path, watch):
    expected, viewer = standings(replay), watch(path)
    for round_ in [len(expected) - 1, 0, *random.Random(1).sample(range(len(expected)), 8)]:
        viewer.seek(round_)
        assert viewer.texts(".points, figcaption b") == expected[round_]


def test_a_round_looks_the_same_however_it_is_reached(replay, path, watch):
    last = replay.results.games[0].rounds
    middle = last * 2 // 3
    direct = watch(path, f"round={middle}")
    viewer = watch(path)
    pictures = set()
    for round_ in (last, middle - 1, 1):
        viewer.seek(round_)
        pictures.add(viewer.picture())
        viewer.seek(middle)
        assert viewer.picture() == direct.picture()
    assert len(pictures) == 3


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_it_plays_to_the_end_card_in_its_own_words_and_fits(game, replay, path, watch, device):
    viewer = watch(path, **device)
    viewer.page.get_by_label("Speed").select_option("64")
    viewer.page.get_by_role("button", name="Watch game 1").click()
    card = viewer.page.locator(".end").inner_text()
    assert game.endings[replay.results.games[0].end_reason] in card.lower() + card
    size = device["viewport"]
    assert viewer.ask("document.documentElement.scrollWidth") == size["width"]
    for part in ("#stage", "#transport", ".end"):
        box = viewer.page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= size["height"]
    viewer.page.get_by_role("button", name="Help").click()
    assert game.name == "toy" or re.search(NOUNS[game.name], viewer.text(".primer"))
    text = viewer.text()
    assert not re.search(r"\d\.\d{5}|undefined|NaN|null|\[object", text)
    assert re.search(NOUNS[game.name], text)
    for other in NOUNS.keys() - {game.name}:
        assert not re.search(rf"\b({NOUNS[other]})\b", text, re.I)


def test_the_transcript_has_every_statistic_and_the_whole_board(game, replay):
    opened = open_document(replay, "memory")
    text = write_transcript(opened, [0])
    assert all(f"| {meaning} |" in text for meaning in game.statistics.values())
    width, height = game.scene.size(LoggedPlay(opened.plan, 0).play)
    board = text.partition("### Board after round")[2]
    assert len(re.findall(rf"^ *\w+ \S{{{width}}}$", board, re.M)) == height


def test_the_transcripts_command_plays_the_same_match(game, doctrine, tmp_path):
    knob = next(k for k in describe(game.knobs).values() if k.kind == "integer")
    plan = short_plan(game, seed=5, maps=all_map_names(game)[1:3], games=2)
    own = replace(entry(game, **{knob.name: knob.low}), options=dict.fromkeys(game.seat_options, 1))
    entries = [own] + [entry(game)] * (plan.seats - 1)
    replay = replay_of(plan, entries)
    again = rematch(open_document(replay, "memory"))
    for name, sheet in again.sheets.items():
        (tmp_path / name).write_text(sheet)
    doctrine(
        *shlex.split(again.command)[1:], "-o", "again.json", PYTHONPATH=str(ROOT / "tests/toy")
    )
    assert open_replay(tmp_path / "again.json").replay.results.games == replay.results.games
