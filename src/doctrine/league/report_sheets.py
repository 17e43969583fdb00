"""Each entrant's sheets as the report lists them, with how a model was asked and what it said."""

from typing import Any

from doctrine._util.text import spelt
from doctrine.league.evidence import Evidence
from doctrine.league.likeness import known_knobs
from doctrine.league.roster import StoredEntry
from doctrine.league.sheet_rows import SheetRow, sheet_rows
from doctrine.league.standings import GameTable
from doctrine.match.entry import labelled
from doctrine.seats.brief import aim_of

_REPLY_SHOWN = 2000  # characters from each end


def entrant_details(table: GameTable, evidence: Evidence) -> list[dict[str, Any]]:
    """List the rated entrants in the table's order, and then those with no rated sample."""
    sheets: dict[str, list[tuple[SheetRow, StoredEntry]]] = {row.name: [] for row in table.rows}
    for row, unit in zip(sheet_rows(evidence), sorted(evidence.sheets), strict=True):
        sheets.setdefault(row.entrant, []).append((row, evidence.sheets[unit]))
    return [
        {
            "label": labelled(name, bool(own[0][0].mock)),
            "asked": _asked([entry for _, entry in own if entry.calls]),
            "sheets": [_sheet(row, entry) for row, entry in own],
        }
        for name, own in sheets.items()
    ]


def _asked(entries: list[StoredEntry]) -> dict[str, str] | None:
    if not entries:
        return None
    return {
        "model": entries[0].calls[0].asked,
        "versions": ", ".join(dict.fromkeys(call.model for each in entries for call in each.calls)),
        "settings": entries[-1].calls[-1].settings_told(),
        "aim": aim_of(entries[0].brief or ""),
    }


def _sheet(row: SheetRow, entry: StoredEntry) -> dict[str, Any]:
    """A model's knob is marked if it gave no value; another sheet's, if it has the default."""
    known = known_knobs(row.game)
    at_default = [k for k, value in row.knobs.items() if k in known and known[k].default == value]
    marked = row.defaulted if row.sample else at_default
    return {
        "row": row,
        "knobs": [(name, spelt(value), name in marked) for name, value in row.knobs.items()],
        "replies": list(map(_shortened, entry.replies)) if row.failure or row.repairs else [],
    }


def _shortened(reply: str) -> str:
    if (left_out := len(reply) - 2 * _REPLY_SHOWN) <= 0:
        return reply
    return f"{reply[:_REPLY_SHOWN]}\n[{left_out:,} characters left out]\n{reply[-_REPLY_SHOWN:]}"
