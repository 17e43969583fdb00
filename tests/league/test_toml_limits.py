"""A TOML file that would take long to parse is refused first, and no sound one is."""

import json
import re
import tomllib

import pytest
from hypothesis import example, given, strategies

from doctrine import FileError
from doctrine._util.toml_limits import DEPTH_LIMIT, NAME_LIMIT, depths
from doctrine._util.typed_toml import read_toml
from doctrine.league.file import SIZE_LIMIT
from tests.helpers import GAMES


def dotted(parts, part="a"):
    return ".".join([part] * parts)


def read(tmp_path, text):
    (tmp_path / "t.toml").write_text(text)
    return read_toml(tmp_path / "t.toml", SIZE_LIMIT, "league file")


DEEP = "nested more than 32 levels"
REFUSED = {
    "dotted": (f"x = 1\n{dotted(100_000)} = 1", f"line 2, column 65: this is {DEEP}"),
    "unfinished": (dotted(100_000), DEEP),
    "spaced": (dotted(9000, " a ") + "= 1", DEEP),
    "quoted": (dotted(9000, '"a"') + " = 1", DEEP),
    "empty": (dotted(9000, "''") + " = 1", DEEP),
    "header": (f"[{dotted(100_000)}]", DEEP),
    "list header": (f"[[{dotted(100_000)}]]", DEEP),
    "header and name": (f"[{dotted(20)}]\r\n\r\n{dotted(20)} = 1", "line 3, column 25"),
    "inline name": (f"x = [{{b = 1, {dotted(100_000)} = 1}}]", DEEP),
    "after a string": (f'x = {{b = """"a"""", c = "\\\\", {dotted(99)} = 1}}', DEEP),
    "lists": ("x = " + "[\n" * 9000, "line 32, column 1"),
    "tables": ("x = " + "{a = " * 9000, DEEP),
    "many": ("".join(f"k{n}.{dotted(24)} = 1\n" for n in range(4000)), "line 401, column 1: the"),
    "number": ("pairs = 0x" + "f" * 9000, "line 1, column 9: a name or number"),
    "prose": ("Dear reader" + ". And so on" * 99, "line 1, column 6: this is not TOML"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_an_excess_is_refused_with_its_place(tmp_path, case):
    text, complaint = REFUSED[case]
    with pytest.raises(FileError, match=rf"t\.toml, .*{re.escape(complaint)}"):
        read(tmp_path, text)


def test_a_file_at_the_limits_is_read(tmp_path):
    names = "".join(f"k{n} = 1\n" for n in range(NAME_LIMIT - DEPTH_LIMIT))
    assert "a" in read(tmp_path, f"{names}{dotted(DEPTH_LIMIT)} = 1").document


def test_a_large_league_has_line_numbers_but_a_mass_of_deep_names_has_none(tmp_path):
    seats = ", ".join(f'{game} = "standard"' for game in GAMES)
    largest_league = "entrants = [\n" + f'{{ name = "a", seats = {{ {seats} }} }},\n' * 100 + "]"
    assert read(tmp_path, largest_league).line_of("entrants", 99) == 101
    deep = "".join(f"{dotted(7)}.k{n} = 1\n" for n in range(1000))
    assert read(tmp_path, deep).line_of("a") is None


def test_both_kinds_of_file_are_refused_by_their_commands(tmp_path, doctrine):
    (tmp_path / "t.toml").write_text(f"{dotted(15_000)} = 1")
    for command in (("league", "run"), ("ask", "bc26")):
        assert DEEP in doctrine(*command, "t.toml", expect=2).stderr


NOISE = strategies.lists(strategies.sampled_from([*"a.[]{},=# ", "a.a.a"])).map("".join)
STRINGS = strategies.one_of(
    strategies.text("a.[{,=#\"'\\\n").map(json.dumps),
    NOISE.map("'{}\\'".format),
    NOISE.map('"""\n""{0}\\"""\\\n{0}"""""'.format),
    NOISE.map("'''\"\n''{0}\n{0}''''".format),
)
PARTS = strategies.lists(strategies.sampled_from([".a", ' . "b.c"', ".'[d'", ".1"])).map("".join)


def pairs(values):
    listed = strategies.lists(strategies.tuples(PARTS, values), max_size=3)
    return listed.map(lambda all_: [f"k{n}{k} = {v}" for n, (k, v) in enumerate(all_)])


VALUES = strategies.recursive(
    STRINGS | strategies.sampled_from(["1.5e-3", "true", "1979-05-27 07:32:00.5"]),
    lambda inner: (
        strategies.lists(inner, max_size=3).map(lambda v: "[" + ", # a.[{'\n".join(v) + "]")
        | pairs(inner).map(lambda v: "{" + ", ".join(v) + "}")
    ),
    max_leaves=8,
)


def depth(value):
    if isinstance(value, list):
        return 1 + max(map(depth, value), default=0)
    return max((1 + depth(v) for v in value.values()), default=0) if isinstance(value, dict) else 0


@given(strategies.lists(strategies.tuples(PARTS, NOISE, pairs(VALUES)), max_size=3))
@example([("", dotted(99), [f'k = "{dotted(99)}"'])])
def test_the_scan_finds_the_depth_that_the_parser_does(tables):
    text = "\n".join(
        line
        for n, (parts, comment, lines) in enumerate(tables)
        for line in (f"[t{n}{parts}] # {comment}", *lines)
    )
    assert max(depths(text), default=0) == depth(tomllib.loads(text))
