import json
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies

from doctrine.errors import MapError
from doctrine.games.bc20.map_generator import GENERATOR, STYLES
from doctrine.games.bc20.maps import parse_map
from doctrine.games.bc20.official_maps import parse_official_map
from doctrine.kit.sim.symmetry import SYMMETRIES, mirrored
from doctrine.match.entry import Entry
from doctrine.match.plan import make_plan
from doctrine.match.replay import play_to_replay
from doctrine.seats.brief import write_brief
from doctrine.sheets.sheet import make_sheet
from tests.games.bc20.playing import GAME
from tests.reference import REFERENCE, needs_reference, reference_files

SAUCER = GAME.named_map("saucer")


@settings(max_examples=15)
@given(strategies.sampled_from(list(STYLES)), strategies.integers(0, 10**9))
def test_generated_maps_are_symmetric_repeatable_and_flood_by_their_style(style, seed):
    game_map = GENERATOR.generate(style, seed)
    layout = game_map.layout
    assert game_map == GENERATOR.generate(style, seed)

    def features(tile):
        return layout.elevation[tile], tile in layout.flooded, layout.soup.get(tile)

    assert any(
        all(
            features(t) == features(mirrored(t, s, layout.width, layout.height))
            for t in layout.elevation
        )
        for s in SYMMETRIES
    )
    assert game_map.flood_rounds()[0] >= {2: 464, 3: 677, 4: 931}[STYLES[style].ground]


def test_a_card_tells_elevation_flood_round_distance_and_soup():
    rows = ["2 " * 32] * 31 + ["~ " * 32]
    hqs, soup = [{"x": 2, "y": 10}, {"x": 29, "y": 10}], [[3, 3, 700], [28, 3, 700]]
    assert parse_map({"name": "x", "rows": rows, "hqs": hqs, "soup": soup}, "x").card() == (
        "32x32, 3% water, 0 cows; each HQ is at elevation 2 and floods in round 473 if left alone; "
        "HQs 27 tiles apart; 1,400 soup, 700 of it within 12 tiles of each HQ"
    )


@pytest.mark.parametrize(("middle", "is_barred"), [("5", False), ("6", True), ("~", True)])
def test_a_card_tells_of_a_cliff_or_water_between_the_hqs(middle, is_barred):
    rows = ["2 " * 15 + f"{middle} " * 2 + "2 " * 15] * 32
    hqs = [{"x": 2, "y": 10}, {"x": 29, "y": 10}]
    card = parse_map({"name": "x", "rows": rows, "hqs": hqs}, "x").card()
    assert ("no way on foot" in card) == is_barred


def test_a_card_tells_the_sides_apart_where_they_differ():
    hq = SAUCER.hqs[0]
    lopsided = parse_map(SAUCER.document() | {"soup": [[hq.x, hq.y, 5000]]}, "x")
    assert "5,000 (side A) or 0 (side B) of it" in lopsided.card()


def test_a_map_as_people_type_it_reads_like_the_clean_one(tmp_path):
    document = SAUCER.document()
    document["Rows"] = ["  " + row.replace(" ", " \t ") for row in document.pop("rows")]
    document["HQs"] = [{"X": str(hq["x"]), "y": float(hq["y"])} for hq in document.pop("hqs")]
    text = "// mine\n" + json.dumps(document, indent=1)
    (tmp_path / "mine.json").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert GAME.read_map(tmp_path / "mine.json").layout == SAUCER.layout


def with_row(index, edit):
    rows = list(SAUCER.rows)
    rows[index] = edit(rows[index].split())
    return {"rows": rows}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (with_row(3, lambda words: " ".join(words[1:])), r"rows\[3\] has 31 tiles"),
        (with_row(3, lambda words: " ".join(["3.5", *words[1:]])), r'rows\[3\] holds "3.5"'),
        (with_row(3, lambda words: " ".join(["9999999999", *words[1:]])), "elevations run from"),
        (with_row(0, lambda words: " ".join(["77", *words[1:]])), r"\(0, 31\) and its .* twin"),
        ({"rows": ["3" * 32] * 32}, "with spaces between them"),
        ({"hqs": [{"x": 1, "y": 1}, {"x": 2, "y": 5}]}, r"put it at \(30, 30\) or"),
        ({"cows": [{"x": 50, "y": 1}]}, r"cow at \(50, 1\) needs a dry, empty tile"),
        ({"cows": [{"x": 1, "y": 1, "id": 0}]}, "same id"),
        ({"soup": [[40, 1, 5]]}, r"soup at \(40, 1\) is off the map"),
        ({"soup": [[1, 1, 5], [1, 1, 6]]}, "more than once"),
        ({"hqs": [[5, 5], [26, 26]]}, 'write an object, such as {"x": ..., "y": ...}'),
        ({"soup": [{"x": 1, "y": 1, "amount": 5}]}, r"as \[x, y, amount\]"),
        ({"game": "bc26"}, "game"),
    ],
)
def test_a_bad_map_is_refused_with_the_place(change, message):
    with pytest.raises(MapError, match=message):
        parse_map(SAUCER.document() | change, "mine.json")


@pytest.mark.parametrize("path", reference_files("bc20", "maps/*.map20"))
def test_an_official_map_survives_our_own_format(path):
    official = GAME.read_map(path)
    assert official.name == path.stem
    assert parse_map(json.loads(json.dumps(official.document())), "copy").layout == official.layout
    assert 257 <= official.flood_rounds()[0] <= 1249


@needs_reference("bc20", "maps/*.map20")
@given(strategies.integers(0, 400), strategies.integers(0, 255), strategies.booleans())
def test_a_damaged_official_map_is_refused_or_playable(place, byte, from_the_end):
    data = bytearray(min((REFERENCE / "bc20" / "maps").glob("*.map20")).read_bytes())
    data[-place if from_the_end else place] = byte
    with suppress(MapError):
        game_map = parse_official_map(bytes(data), "damaged.map20")
        assert GAME.start(game_map, 1, 2, GAME.options()).outcome() is None


@pytest.mark.parametrize("speed", [60, 140])
def test_a_brief_gives_the_round_in_which_an_hq_floods_at_the_speed_in_force(speed):
    class Idle:
        def __init__(self, *_):
            self.take_turn = lambda rc: None

    plan = make_plan(GAME, 2, 1, [GAME.named_map("saucer")], 1, GAME.options(flood_speed=speed))
    idle = Entry("idle", make_sheet(GAME, {}), Idle)
    [game] = play_to_replay(plan, [idle, idle]).results.games
    told = f"floods in round {game.rounds} if" if game.rounds < 1499 else "floods never if"
    assert told in write_brief(plan, 0, "Win.")
    assert told not in plan.maps[0].card()
