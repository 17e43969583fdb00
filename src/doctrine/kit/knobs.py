"""Knobs: a game declares them once, as a pydantic model, and all else derives from that."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from doctrine._util.text import did_you_mean, find_name, quoted

Value = bool | int | float | str

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_FRACTION_STEPS = 100
_GROUPED_NUMBER = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class Knobs(BaseModel):
    """Base of a game's knobs: bounded numbers, booleans and `choice`s, all with defaults."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    def settled(self) -> tuple[Self, list[str]]:
        """Reconcile knobs that are each legal but do not fit together, and say what was changed."""
        return self, []


def choice(default: str, meaning: str, **effects: str) -> Any:
    """Declare a `Literal` knob with the effect of each value, given in the Literal's order."""
    return Field(
        default, description=meaning, json_schema_extra={"enumDescriptions": [*effects.values()]}
    )


@dataclass(frozen=True)
class Knob:
    name: str
    kind: Literal["string", "integer", "number", "boolean"]
    default: Value
    meaning: str
    choices: dict[str, str]
    low: float
    high: float

    @property
    def allowed(self) -> str:
        if self.kind == "string":
            return "one of " + ", ".join(self.choices)
        if self.kind == "boolean":
            return "true or false"
        whole = "whole " if self.kind == "integer" else ""
        return f"a {whole}number from {self.low} to {self.high}"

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
        digits = math.ceil(math.log10(_FRACTION_STEPS / (self.high - self.low)))
        return min(self.high, max(self.low, round(number, digits))) + 0.0

    def _read_number(self, written: object) -> int | float | None:
        if isinstance(written, str):
            digits = written.strip()
            if self.kind == "integer" and _GROUPED_NUMBER.fullmatch(digits):
                return None  # "1.000" is one to some people and a thousand to others
            written = float(digits) if _NUMBER.fullmatch(digits) else None
        if isinstance(written, bool) or not isinstance(written, int | float):
            return None
        if not self.low <= written <= self.high:
            return None
        if self.kind == "number":
            return float(written) + 0.0  # -0.0 would change the seal
        return int(written) if written == math.floor(written) else None


def _read_boolean(written: object) -> bool | None:
    if isinstance(written, str):
        return {"true": True, "false": False}.get(written.strip().lower())
    return written if isinstance(written, bool) else None


def describe(model: type[Knobs]) -> Mapping[str, Knob]:
    return _described(model)


@cache
def _described(model: type[Knobs]) -> Mapping[str, Knob]:
    return {
        name: Knob(
            name=name,
            kind=field["type"],
            default=field["default"],
            meaning=field["description"],
            choices=dict(
                zip(field.get("enum", ()), field.get("enumDescriptions", ()), strict=True)
            ),
            low=field.get("minimum", 0),
            high=field.get("maximum", 0),
        )
        for name, field in model.model_json_schema()["properties"].items()
    }
