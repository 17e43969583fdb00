import json
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies

from doctrine.errors import MapError
from doctrine.games.bc21.map_generator import GENERATOR, STYLES
from doctrine.games.bc21.maps import parse_map
from doctrine.games.bc21.official_maps import parse_official_map
from doctrine.kit.sim.symmetry import SYMMETRIES, mirrored
from tests.games.bc21.playing import GAME
from tests.reference import REFERENCE, needs_reference, reference_files

TOWNHALL = GAME.named_map("townhall")


@settings(max_examples=20)
@given(strategies.sampled_from(list(STYLES)), strategies.integers(0, 10**9))
def test_generated_maps_are_symmetric_and_repeatable_with_seeded_origins(style, seed):
    layout = GENERATOR.generate(style, seed).layout
    assert layout == GENERATOR.generate(style, seed).layout
    assert layout.origin != GENERATOR.generate(style, seed + 1).origin
    starts = {(start.tile, start.team, start.influence) for start in layout.starts}

    def holds(symmetry):
        twin = {
            tile: mirrored(tile, symmetry, layout.width, layout.height)
            for tile in layout.passability
        }
        is_even = all(layout.passability[tile] == layout.passability[twin[tile]] for tile in twin)
        return is_even and starts == {(twin[tile], (1, 0, 2)[team], n) for tile, team, n in starts}

    assert any(map(holds, SYMMETRIES))


def test_a_card_tells_the_sides_apart_where_they_differ():
    centers = [
        {"x": 1, "y": 1, "team": "a", "influence": 5000},
        {"x": 20, "y": 1, "team": "b"},
        {"x": 21, "y": 1, "team": "neutral", "influence": 70},
    ]
    lopsided = TOWNHALL.document() | {"rows": ["1 " * 32] * 32, "centers": centers}
    assert parse_map(lopsided, "x").card() == (
        "32x32, mean passability 1.00, rivals 19 tiles apart, 1 neutral Center of 70 influence; "
        "side A has 1 Center with 5,000 influence on passability 1.00, 20 tiles from a neutral; "
        "side B has 1 Center with 150 influence on passability 1.00, 1 tile from a neutral"
    )


def test_a_map_as_people_type_it_reads_like_the_clean_one(tmp_path):
    document = TOWNHALL.document()
    document["Rows"] = [
        f" {row} ".replace(" 0.", "  .").replace(" 1 ", " 1.0 ") for row in document.pop("rows")
    ]
    document["centers"] = [
        c | {"team": c["team"].upper(), "x": str(c["x"])} for c in document["centers"]
    ]
    text = "// mine\n" + json.dumps(document, indent=1)
    (tmp_path / "mine.json").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert GAME.read_map(tmp_path / "mine.json").layout == TOWNHALL.layout


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rows": ["1 " * 32] * 31 + ["1 " * 31]}, r"rows\[31\] has 31 tiles"),
        ({"rows": ["0,5 " * 32] * 32}, r'rows\[0\] holds "0,5"'),
        ({"rows": ["5 " * 32] * 32}, "from 0 to 1"),
        ({"rows": ["1" * 32] * 32}, "with spaces between"),
        ({"centers": [{"x": 1, "y": 1, "team": "a"}]}, 'team "b" needs at least one'),
        (
            {"centers": [{"x": 1, "y": 1, "team": team} for team in "ab"]},
            r"centers\[1\] at \(1, 1\)",
        ),
        ({"centers": [{"x": 40, "y": 1, "team": "a"}]}, r"centers\[0\] at \(40, 1\)"),
        ({"origin": [0, 0]}, "origin"),
    ],
)
def test_a_bad_map_is_refused_with_the_place(change, message):
    with pytest.raises(MapError, match=message):
        parse_map(TOWNHALL.document() | change, "mine.json")


@pytest.mark.parametrize("path", reference_files("bc21", "maps/*.map21"))
def test_an_official_map_survives_our_own_format(path):
    official = GAME.read_map(path)
    assert official.name == path.stem
    assert official.card()
    assert parse_map(json.loads(json.dumps(official.document())), "copy").layout == official.layout


@needs_reference("bc21", "maps/*.map21")
@given(strategies.integers(0, 400), strategies.integers(0, 255), strategies.booleans())
def test_a_damaged_official_map_is_refused_or_playable(place, byte, from_the_end):
    data = bytearray(min((REFERENCE / "bc21" / "maps").glob("*.map21")).read_bytes())
    data[-place if from_the_end else place] = byte
    with suppress(MapError):
        game_map = parse_official_map(bytes(data), "damaged.map21")
        assert GAME.start(game_map, 1, 2, GAME.options()).outcome() is None
