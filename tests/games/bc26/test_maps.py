import json
import re
from contextlib import suppress
from statistics import fmean

import pytest
from hypothesis import given, settings, strategies

from doctrine.errors import FileError, MapError
from doctrine.games.bc26.map_generator import GENERATOR, STYLES
from doctrine.games.bc26.official_maps import parse_official_map
from doctrine.kit.sim.symmetry import mirrored
from tests.games.bc26.playing import GAME
from tests.reference import REFERENCE, needs_reference, reference_files


def small_map(**changes):
    rows = ["." * 20] * 20
    rows[5] = ".....*........*....."
    return {
        "name": "small",
        "symmetry": "vertical",
        "rows": rows,
        "kings": [{"x": 2, "y": 2}, {"x": 17, "y": 2, "chirality": 1}],
        "cats": [{"x": 9, "y": 9, "waypoints": [[9, 9], [9, 15]]}],
    } | changes


def with_row(index, row):
    document = small_map()
    document["rows"][index] = row
    return document


@settings(max_examples=40)
@given(strategies.sampled_from(list(STYLES)), strategies.integers(0, 10**9))
def test_generated_maps_are_valid_symmetric_and_repeatable(style, seed):
    game_map = GENERATOR.generate(style, seed)
    assert (
        game_map
        == GENERATOR.generate(style, seed)
        == GAME.parse_map(game_map.document(), "generated")
    )
    layout = game_map.layout()
    assert 30 <= min(layout.width, layout.height) <= max(layout.width, layout.height) <= 60
    kings = [body.tile for body in layout.bodies[-2:]]
    waypoints = [tile for body in layout.bodies for tile in body.waypoints]
    for tiles in (layout.walls, layout.dirt, layout.mines, kings, waypoints):
        twins = {mirrored(tile, layout.symmetry, layout.width, layout.height) for tile in tiles}
        assert twins == set(tiles) != set()


def test_the_styles_differ_as_their_names_say():
    layouts = {
        style: [GENERATOR.generate(style, seed).layout() for seed in range(6)] for style in STYLES
    }

    def density(style, part):
        return fmean(len(getattr(m, part)) / (m.width * m.height) for m in layouts[style])

    assert density("mazy", "walls") > 3 * density("open", "walls")
    assert density("dirty", "dirt") > 3 * density("open", "dirt")
    assert (
        density("rich", "mines") > 1.5 * density("open", "mines") > 3 * density("starved", "mines")
    )
    assert {m.symmetry for maps in layouts.values() for m in maps} == {0, 1, 2}


def test_a_map_as_people_type_it_reads_like_the_clean_one(tmp_path):
    clean = json.dumps(small_map(), indent=1)
    typed = (
        clean.replace('"symmetry": "vertical"', "// mirrored\n Symmetry: ' Vertical',")
        .replace("',,", "',")
        .replace('"x": 17', '"X": "17"')
        .replace('*....."', '*..... "')
        .replace("\n", "\r\n")
    )
    (tmp_path / "map.json").write_bytes(typed.encode("utf-16"))
    assert GAME.read_map(tmp_path / "map.json") == GAME.parse_map(small_map(), "clean")


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (with_row(3, "." * 19), "rows[3] has 19 tiles"),
        (with_row(0, "." * 21), "rows[0] has 21 tiles and most have 20"),
        (with_row(3, "x" * 20), 'rows[3] holds "x"'),
        (with_row(19, "#" + "." * 19), "twin at (19, 0): character 20 of rows[19]"),
        (with_row(4, ".....#........#....."), "the mine at (5, 14) needs"),
        (with_row(7, ".....*........*....."), "5 or more tiles apart"),
        (with_row(17, "..#..............#.."), "the king needs the 3x3 tiles round (2, 2)"),
        (small_map(rows=["%" * 20] * 20), "dirt: 100.0% of the map"),
        (small_map(kings=[{"x": 0, "y": 0}, {"x": 17, "y": 2}]), "on the map"),
        (small_map(kings=[{"x": True, "y": 2}, {"x": 17, "y": 2}]), "kings[0].x: write a number"),
        (small_map(cats=[{"x": 9, "y": 9, "waypoints": [[30, 1]]}]), "(30, 1) is off the map"),
        (small_map(cats=[{"x": 9, "y": 9, "waypoints": []}]), "cats[0].waypoints"),
        (small_map(cheese=[[1, 9, 5], [1, 9, 6]]), "more than once"),
        (small_map(simmetry=1), 'Did you mean "symmetry"?'),
        (small_map(format=2), "format"),
        (small_map(game="bc20"), "game"),
    ],
)
def test_a_bad_map_is_refused_with_the_place(document, message):
    with pytest.raises(MapError, match=f"(?s)^mine.json.*{re.escape(message)}"):
        GAME.parse_map(document, "mine.json")


def test_an_oversized_map_is_refused(tmp_path):
    (tmp_path / "big.map26").write_bytes(bytes(600_000))
    with pytest.raises(FileError, match="at most 512 KB"):
        GAME.read_map(tmp_path / "big.map26")


@pytest.mark.parametrize("path", reference_files("bc26", "maps/*.map26"))
def test_an_official_map_survives_our_own_format(path):
    game_map = GAME.read_map(path)
    assert game_map.name == path.stem
    assert GAME.parse_map(json.loads(json.dumps(game_map.document())), "copy") == game_map


@given(strategies.binary(max_size=200))
def test_noise_is_not_an_official_map(data):
    with pytest.raises(MapError, match="noise"):
        parse_official_map(data, "noise")


@needs_reference("bc26", "maps/*.map26")
@settings(max_examples=150)
@given(strategies.floats(0, 1, exclude_max=True), strategies.integers(0, 255))
def test_a_damaged_official_map_is_refused_or_playable(place, byte):
    data = bytearray(min((REFERENCE / "bc26" / "maps").glob("*.map26")).read_bytes())
    data[int(place * len(data))] = byte
    with suppress(MapError):
        game_map = parse_official_map(bytes(data), "damaged")
        assert GAME.start(game_map, 1, 2, GAME.options()).outcome() is None
