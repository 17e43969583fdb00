"""The report of how a sheet played, as a model is given it."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from doctrine._util.grid import Grid
from doctrine._util.text import inert
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Value
from doctrine.lab.play_report import PlayReport
from doctrine.lab.telling import Telling, counts_told
from doctrine.sheets.sheet import Sheet
from doctrine.viewer.markdown import table

_VERSIONS_RECALLED = 10


class Practice(NamedTuple):
    """A version of a model's sheet, and how its practice games went."""

    number: int
    sheet: Sheet
    changed: dict[str, tuple[Value, Value]]
    report: PlayReport

    def changes_told(self) -> str:
        told = [f"{k} {json.dumps(a)} to {json.dumps(b)}" for k, (a, b) in self.changed.items()]
        return f" (changed {', '.join(told)})" if told else ""


def changes(before: Sheet, after: Sheet) -> dict[str, tuple[Value, Value]]:
    return {k: (before.sheet[k], new) for k, new in after.sheet.items() if before.sheet[k] != new}


def write_feedback(game: AnyGame, history: Sequence[Practice]) -> str:
    """Tell what a player would have seen. It is given nothing of the rival's sheet or name."""
    *earlier, latest = history
    report, rivals = latest.report, "rivals" if len(latest.report.by_rival) > 1 else "rival"
    recalled = [
        f"- Version {each.number}{each.changes_told()}: {counts_told(each.report)}"
        for each in earlier[-_VERSIONS_RECALLED:]
    ]
    paragraphs = [
        f"This is version {latest.number} of your sheet{latest.changes_told()}:",
        json.dumps(latest.sheet.model_dump(include={"sheet", "notes"})),
        f"It has just played {report.measured_games} games against the {rivals} that your next "
        f"version will meet: {counts_told(report)}.",
        as_markdown(Telling(game, report, "your side")),
        *(["\n".join(["Earlier versions:", *recalled])] if recalled else []),
        'Write the next version. In "notes", say what you changed and why.',
    ]
    return "\n\n".join(paragraphs)


def write_report(game: AnyGame, report: PlayReport) -> str:
    opening = f"The sheet played {report.measured_games} games: {counts_told(report)}."
    return f"{opening}\n\n{as_markdown(Telling(game, report, 'your side'))}"


def as_markdown(telling: Telling) -> str:
    return "\n\n".join(
        table(part.headers, [list(map(inert, line)) for line in part.lines])
        if isinstance(part, Grid)
        else "\n".join(map(inert, part))
        for part in telling.parts()
    )
