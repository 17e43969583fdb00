"""The seats' sheets side by side, in plain words."""

from collections.abc import Callable
from dataclasses import dataclass

from doctrine.kit.game import AGENT, NETWORK, PERSON, SCAFFOLD, STANDARD
from doctrine.kit.knobs import Value, describe
from doctrine.match.entry import Entry
from doctrine.match.opening import OpenReplay


@dataclass(frozen=True)
class KnobValue:
    value: str
    effect: str
    is_default: bool


@dataclass(frozen=True)
class KnobRow:
    """One knob, with each seat's value."""

    name: str
    meaning: str
    differs: bool
    seats: list[KnobValue]


def compare_sheets(opened: OpenReplay) -> list[KnobRow]:
    game = opened.plan.game
    sheets = [entry.sheet.knobs(game).model_dump() for entry in opened.entries]
    rows = []
    for name, knob in describe(game.knobs).items():
        values = [sheet[name] for sheet in sheets]
        seats = [
            KnobValue(_shown(value), knob.choices.get(value, ""), value == knob.default)
            for value in values
        ]
        rows.append(KnobRow(name, knob.meaning, len(set(values)) > 1, seats))
    return rows


def chassis_remark(entry: Entry, as_text: Callable[[str], str]) -> str:
    if entry.chassis == STANDARD:
        return ""
    if entry.chassis == SCAFFOLD:
        return "played by the weak example bot, which ignores the sheet"
    if entry.chassis == NETWORK:
        return "played by a trained network, which ignores the sheet"
    if entry.chassis == AGENT:
        return "played live, turn by turn"
    if entry.chassis == PERSON:
        return "played by hand"
    return f"played by the chassis {as_text(entry.chassis_name)}"


def _shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{round(value, 4):g}" if isinstance(value, float) else str(value)
