"""What a seat brings to a match."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import Field

from doctrine._util.text import plural, spelt
from doctrine.kit.game import STANDARD, AnyGame
from doctrine.kit.knobs import Value
from doctrine.match.record import Record
from doctrine.sheets.sheet import Sheet


class Call(Record):
    """One answered call to a model. A cached one repeats the figures of the original."""

    asked: str
    model: str
    outcome: str
    structured: bool
    cached: bool
    input_tokens: int
    output_tokens: int
    seconds: float
    cost: float | None
    cached_tokens: int = Field(0, description="Those of the input that the provider had cached.")
    reasoning_tokens: int = Field(0, description="Those of the output that were thinking.")
    settings: dict[str, Any] | None = Field(None, description="As sent; null from release 0.1.")

    def settings_told(self) -> str:
        return ", ".join(f"{name} {spelt(value)}" for name, value in (self.settings or {}).items())


def version_changes(calls: Iterable[Call]) -> list[str]:
    """Warn of each model that its provider reported under more than one version."""
    versions: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for call in calls:
        versions[call.asked][call.model] += 1
    return [
        f"{asked} answered as more than one version: "
        + ", ".join(f"{version} in {plural(count, 'call')}" for version, count in reported.items())
        + ". Name a dated version, if its provider has one."
        for asked, reported in versions.items()
        if len(reported) > 1
    ]


def is_mock(model: str) -> bool:
    return model.startswith("mock:")


def labelled(name: str, mock: bool) -> str:
    """Keep a mock from passing for a model under a name of its own."""
    return f"{name} (mock)" if mock and "mock" not in name.lower() else name


@dataclass(frozen=True)
class Entry:
    """What a seat brings to a match: a sheet and a chassis, and how they came about."""

    name: str
    sheet: Sheet
    chassis: str | type = STANDARD
    repairs: Sequence[str] = ()
    fallback: str | None = None
    salt: str = ""
    brief: str | None = None
    replies: Sequence[str] = ()
    model: str | None = None
    calls: Sequence[Call] = ()
    options: Mapping[str, Value] = field(default_factory=dict)  # its own, over the match's
    weights: Sequence[int] = ()

    def settled(self, game: AnyGame) -> "Entry":
        """Give the entry as it will be played, with any change to its sheet among the repairs."""
        knobs, changes = self.sheet.knobs(game).settled()
        sheet = self.sheet.model_copy(update={"sheet": knobs.model_dump()})
        return replace(self, sheet=sheet, repairs=[*self.repairs, *changes]) if changes else self

    @property
    def chassis_name(self) -> str:
        if isinstance(self.chassis, str):
            return self.chassis
        return f"{self.chassis.__module__}:{self.chassis.__qualname__}"


def distinct_names(names: Sequence[str]) -> list[str]:
    """Number the seats that share a name, so that a reader can tell them apart."""
    return [f"{name} #{seat}" if names.count(name) > 1 else name for seat, name in enumerate(names)]
