from typing import Literal

import pytest
from hypothesis import given, strategies
from pydantic import Field, create_model

from doctrine.kit import Knobs, choice
from doctrine.kit.knobs import describe, random_values
from doctrine.kit.sim.random import Random


def model(kind, field):
    return create_model("Own", __base__=Knobs, knob=(kind, field))


def knob(kind, field):
    return describe(model(kind, field))["knob"]


def test_a_value_gets_the_effect_that_bears_its_name():
    own = model(Literal["fast", "all-in"], choice("fast", "Pace.", all_in="Bets.", fast="Runs."))
    assert describe(own)["knob"].choices == {"fast": "Runs.", "all-in": "Bets."}
    assert own.model_json_schema()["properties"]["knob"]["enumDescriptions"] == ["Runs.", "Bets."]


def test_release_0_1s_choices_by_position_still_load():
    assert knob(Literal[1, 2], choice(1, "Size.", one="A.", two="B.")).choices == {1: "A.", 2: "B."}
    found = knob(Literal["fast", "slow"], choice("fast", "Pace.", slow="Waits.", quick="Runs."))
    assert found.choices == {"fast": "Runs.", "slow": "Waits."}


def test_a_value_that_no_keyword_can_spell_goes_by_its_place():
    found = knob(Literal["2x", "off"], choice("off", "Boost.", double="Twice.", off="None."))
    assert found.choices == {"2x": "Twice.", "off": "None."}


@pytest.mark.parametrize("keywords", ["slow", "slow fast more"])
def test_keywords_that_do_not_fit_the_values_are_refused(keywords):
    effects = dict.fromkeys(keywords.split(), "Does.")
    with pytest.raises(TypeError, match="values are fast, slow"):
        knob(Literal["fast", "slow"], choice("fast", "Pace.", **effects))


@pytest.mark.parametrize(
    ("kind", "bounds", "words", "legal", "illegal"),
    [
        (float, {"gt": 0, "lt": 1}, "a number above 0 and below 1", [1e-9, 0.999], [0, 1]),
        (float, {"ge": 0, "lt": 1}, "a number not below 0 and below 1", [0], [-1, 1]),
        (float, {"ge": 0, "le": 1}, "a number from 0 to 1", [0, 1], [1.01, float("nan")]),
        (int, {"gt": 0, "lt": 5}, "a whole number from 1 to 4", [1, 4], [0, 5]),
        (int, {"ge": 0, "gt": 2, "le": 9}, "a whole number from 3 to 9", [3], [1, 2]),
        (float, {"ge": 0}, "a number not below 0", [0, 1e9], [-1, 10**400]),
        (int, {"ge": 1}, "a whole number not below 1", [1, 10**9], [0, float("inf")]),
    ],
)
def test_bounds_are_told_and_kept_as_declared(kind, bounds, words, legal, illegal):
    found = knob(kind, Field(kind(legal[0]), description="Much.", **bounds))
    assert found.allowed == words
    assert [found.read(value) for value in legal] == legal
    for value in illegal:
        with pytest.raises(ValueError, match=words):
            found.read(value)


@given(strategies.integers(-999, 999), strategies.integers(1, 999), strategies.integers(0, 5))
def test_searches_stay_inside_open_bounds(start, width, decimals):
    low, high = start / 10**decimals, (start + width) / 10**decimals
    own = model(float, Field((low + high) / 2, gt=low, lt=high, description="Much."))
    found = describe(own)["knob"]
    drawn = random_values(own, Random(start))["knob"]
    for value in (found.low, found.high, found.nearest(low - 1), found.nearest(high), drawn):
        assert low < own(knob=value).knob < high
