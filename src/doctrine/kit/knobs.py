"""Knobs: a game declares them once, as a pydantic model, and all else derives from that."""

import math
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from doctrine._util.text import did_you_mean, find_name, quoted
from doctrine.kit.sim.random import Random

Value = bool | int | float | str

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_HOUSE = "houseRule"
_FRACTION_STEPS = 100
_FINENESS = 1_000_000
_GROUPED_NUMBER = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class Knobs(BaseModel):
    """Base of a game's knobs: bounded numbers, booleans and `choice`s, all with defaults."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    def settled(self) -> tuple[Self, list[str]]:
        """Reconcile knobs that are each legal but do not fit together, and say what was changed."""
        return self, []


def choice(default: str, meaning: str, **effects: str) -> Any:
    """Declare a `Literal` knob. Each keyword is one of its values, and tells its effect."""
    return Field(default, description=meaning, json_schema_extra=Effects(effects))


def house_rule(default: int, low: int, high: int, meaning: str) -> Any:
    """Declare an option that changes a number of the rules. Its default is the official one."""
    return Field(default, ge=low, le=high, description=meaning, json_schema_extra={_HOUSE: True})


@dataclass(frozen=True)
class Effects:
    """The keywords of a `choice`. Pydantic calls this to put them into the knob's schema."""

    by_keyword: Mapping[str, str]

    def __call__(self, field: dict[str, Any]) -> None:
        values = _values_of(field)
        if len(values) != len(self.by_keyword):
            raise TypeError(
                f"choice() describes {', '.join(self.by_keyword) or 'nothing'}, but the knob's "
                f"values are {', '.join(map(str, values))}. Give one keyword for each value."
            )
        keywords = self.keywords_of(values)
        # The rest go in order, as all did in release 0.1. No keyword can spell a value like "2x".
        rest = iter(keyword for keyword in self.by_keyword if keyword not in keywords)
        field["enumDescriptions"] = [self.by_keyword[each or next(rest)] for each in keywords]

    def keywords_of(self, values: Sequence[object]) -> list[str | None]:
        """Give the keyword that names each value, if one does."""
        spare = [keyword for keyword in self.by_keyword if keyword not in values]
        keywords: list[str | None] = []
        for value in map(str, values):
            unused = (keyword for keyword in spare if keyword not in keywords)
            keywords.append(value if value in self.by_keyword else find_name(value, unused))
        return keywords


def _values_of(field: Mapping[str, Any]) -> list[Any]:
    return list(field.get("enum", [field["const"]] if "const" in field else []))


class _Bound(NamedTuple):
    """An end of a knob's range, and whether that very number is allowed."""

    number: float
    is_allowed: bool


@dataclass(frozen=True)
class Knob:
    """One knob as its model declares it, with the way to read a typed value for it."""

    name: str
    kind: Literal["string", "integer", "number", "boolean"]
    default: Value
    meaning: str
    choices: dict[str, str]  # each value, and its effect
    floor: _Bound | None
    ceiling: _Bound | None
    is_house_rule: bool = False

    @property
    def low(self) -> float:
        """The lowest value that a search tries. Without a bound, that is the default."""
        return self._inside(self.floor, +1)

    @property
    def high(self) -> float:
        return self._inside(self.ceiling, -1)

    def _inside(self, bound: _Bound | None, inward: int) -> float:
        if bound is None:
            return 0 if isinstance(self.default, str) else self.default
        if bound.is_allowed:
            return bound.number
        if self.kind == "integer":
            return bound.number + inward
        span = self.ceiling.number - self.floor.number if self.floor and self.ceiling else 1
        return round(bound.number + inward * 10.0 ** -_digits(span), _digits(span) + 6)

    @property
    def allowed(self) -> str:
        if self.kind == "string":
            return "one of " + ", ".join(self.choices)
        if self.kind == "boolean":
            return "true or false"
        whole = "whole " if self.kind == "integer" else ""
        floor, ceiling = self.floor, self.ceiling
        if floor and ceiling and (whole or (floor.is_allowed and ceiling.is_allowed)):
            return f"a {whole}number from {self.low} to {self.high}"
        limits = [
            f"{words[bound.is_allowed]} {bound.number}"
            for bound, words in ((floor, ("above", "not below")), (ceiling, ("below", "not above")))
            if bound
        ]
        return f"a {whole}number {' and '.join(limits)}".strip()

    def read(self, written: object) -> Value:
        """Take a value however it is spelt, or raise ValueError with the cure."""
        value: Value | None
        if self.kind == "string":
            value = find_name(written, self.choices) if isinstance(written, str) else None
        elif self.kind == "boolean":
            value = _read_boolean(written)
        else:
            value = self._read_number(written)
        if value is None:
            hint = did_you_mean(written, self.choices) if isinstance(written, str) else ""
            raise ValueError(f"{quoted(written)} is not allowed; write {self.allowed}.{hint}")
        return value

    def nearest(self, number: float) -> int | float:
        """Give the closest legal number that a person would type."""
        if self.kind == "integer":
            return int(min(self.high, max(self.low, round(number))))
        return min(self.high, max(self.low, round(number, _digits(self.high - self.low)))) + 0.0

    def _read_number(self, written: object) -> int | float | None:
        if isinstance(written, str):
            digits = written.strip()
            if self.kind == "integer" and _GROUPED_NUMBER.fullmatch(digits):
                return None  # "1.000" is one to some people and a thousand to others
            written = float(digits) if _NUMBER.fullmatch(digits) else None
        if isinstance(written, bool) or not isinstance(written, int | float):
            return None
        if not self._is_within_bounds(written):
            return None
        if self.kind == "number":
            return float(written) + 0.0  # -0.0 would change the seal
        return int(written) if written == math.floor(written) else None

    def _is_within_bounds(self, number: float) -> bool:
        low, at_low = self.floor or (-sys.float_info.max, False)
        high, at_high = self.ceiling or (sys.float_info.max, False)
        return low < number < high or (at_low and number == low) or (at_high and number == high)


def _digits(span: float) -> int:
    """Give the decimals that cut a range into a hundred steps or more."""
    return math.ceil(math.log10(_FRACTION_STEPS / (span or 1)))


def _read_boolean(written: object) -> bool | None:
    if isinstance(written, str):
        return {"true": True, "false": False}.get(written.strip().lower())
    return written if isinstance(written, bool) else None


def random_values(model: type[Knobs], random: Random) -> dict[str, Value]:
    """Draw each knob uniformly from its legal values."""

    def draw(knob: Knob) -> Value:
        if knob.kind == "integer":
            return random.between(int(knob.low), int(knob.high))
        if knob.kind == "number":
            step = int(random.below(_FINENESS))
            return knob.nearest(knob.low + (knob.high - knob.low) * step / _FINENESS)
        values: list[Value] = [*knob.choices] or [False, True]
        return values[random.below(len(values))]

    return {name: draw(knob) for name, knob in describe(model).items()}


def house_rules(options: Knobs) -> dict[str, Value]:
    """Give the house rules that are not at their defaults."""
    declared, changed = describe(type(options)), options.model_dump(exclude_defaults=True)
    return {name: value for name, value in changed.items() if declared[name].is_house_rule}


def house_rules_told(options: Knobs) -> list[str]:
    declared = describe(type(options))
    return [
        f"{name} is {value}, in place of the official {declared[name].default}. "
        f"{declared[name].meaning}"
        for name, value in house_rules(options).items()
    ]


def stored_options(options: Knobs) -> dict[str, Value]:
    """Leave out the house rules at their defaults, so that a new one changes no key or replay."""
    declared = describe(type(options))
    others = {
        name: v for name, v in options.model_dump().items() if not declared[name].is_house_rule
    }
    return others | house_rules(options)


def describe(model: type[Knobs]) -> Mapping[str, Knob]:
    return _described(model)


@cache
def _described(model: type[Knobs]) -> Mapping[str, Knob]:
    fields = model.model_json_schema()["properties"]
    return {name: _knob(model, name, field) for name, field in fields.items()}


def _knob(model: type[Knobs], name: str, field: Mapping[str, Any]) -> Knob:
    def bound(closed: str, open_: str, inward: int) -> _Bound | None:
        given = [_Bound(field[key], key == closed) for key in (open_, closed) if key in field]
        return max(given, key=lambda each: inward * each.number, default=None)

    values = _values_of(field)
    is_described = {"type", "default", "description"} <= field.keys()
    if not is_described or ("enum" in field and "enumDescriptions" not in field):
        raise TypeError(
            f"{model.__name__}.{name} must be an int, a float or a bool with "
            "Field(default, description=...), or a Literal of strings with choice(...)."
        )
    return Knob(
        name=name,
        kind=field["type"],
        default=field["default"],
        meaning=field["description"],
        choices=dict(zip(values, field.get("enumDescriptions", ()), strict=False)),
        floor=bound("minimum", "exclusiveMinimum", +1),
        ceiling=bound("maximum", "exclusiveMaximum", -1),
        is_house_rule=_HOUSE in field,
    )
