"""A leaderboard in words and figures, as the terminal and the report both show it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from doctrine._util.grid import Grid
from doctrine._util.text import listed
from doctrine.league.standings import GameTable, Row


def _grid(rows: Sequence[Row], columns: dict[str, Callable[[Row], str]]) -> Grid:
    """Leave out the columns that would be empty."""
    shown = {header: cell for header, cell in columns.items() if any(map(cell, rows))}
    return Grid(list(shown), [[cell(row) for cell in shown.values()] for row in rows])


def leaderboard(rows: Sequence[Row]) -> Grid:
    return _grid(
        rows,
        {
            "entrant": lambda row: row.label,
            "rating": lambda row: f"{row.rating:.0f}",
            "95 % interval": _interval,
            "lead on next": _lead,
            "valid only": lambda row: "" if row.valid_rate in (None, 1) else _valid_rating(row),
            "wins": lambda row: f"{row.win_rate:.0%}",
            "games": lambda row: f"{row.games:,}",
        },
    )


def against_equilibrium(rows: Sequence[Row], mixture: Mapping[str, float]) -> Grid:
    return _grid(
        sorted((r for r in rows if r.equilibrium is not None), key=lambda r: -(r.equilibrium or 0)),
        {
            "entrant": lambda row: row.label,
            "wins against the equilibrium": lambda row: f"{row.equilibrium:.0%}",
            "95 % interval": lambda r: f"{r.equilibrium_low:.0%} to {r.equilibrium_high:.0%}",
            "share of it": lambda row: f"{mixture[row.name]:.0%}" if row.name in mixture else "",
        },
    )


def model_usage(rows: Sequence[Row]) -> list[Grid]:
    """Give a grid of how the models replied and one of what that cost, or none without models."""
    models = [row for row in rows if row.samples]

    def if_any(member: str) -> Callable[[Row], str]:
        is_shown = any(getattr(row, member) for row in models)
        return lambda row: f"{getattr(row, member):,}" if is_shown else ""

    replies: dict[str, Callable[[Row], str]] = {
        "model": lambda row: row.label,
        "samples": lambda row: str(row.samples),
        "valid": lambda row: f"{row.valid_rate:.0%}",
        "cut off": if_any("cut_off"),
        "asked again": if_any("asked_again"),
        "asked twice": lambda row: str(row.asked_twice),
        "repaired": lambda row: str(row.repaired),
        "knobs left at default": lambda row: f"{row.knobs_defaulted:,} of {row.knobs:,}",
    }
    costs: dict[str, Callable[[Row], str]] = {
        "model": lambda row: row.label,
        "tokens in": lambda row: f"{row.input_tokens:,}",
        "of them cached": if_any("cached_tokens"),
        "tokens out": lambda row: f"{row.output_tokens:,}",
        "of them thinking": if_any("reasoning_tokens"),
        "cost": lambda row: "no prices" if row.cost is None else f"${row.cost:,.4f}",
    }
    return [_grid(models, replies), _grid(models, costs)] if models else []


def total_cost(tables: Iterable[GameTable]) -> str | None:
    """Count every model, whether or not it has an overall rating. Mocks cost nothing."""
    models = [row for table in tables for row in table.rows if row.samples and not row.mock]
    unpriced = list(dict.fromkeys(row.name for row in models if row.cost is None))
    if all(row.cost is None for row in models):
        return None
    total = f"These replies cost ${math.fsum(row.cost or 0 for row in models):,.4f} in all"
    return total + (
        f", without those of {listed(unpriced)}, for lack of prices." if unpriced else "."
    )


def exploitability(rows: Sequence[Row]) -> Grid:
    return _grid(
        sorted(
            (r for r in rows if r.exploitability is not None), key=lambda r: r.exploitability or 0
        ),
        {
            "entrant": lambda row: row.label,
            "best response wins": lambda row: f"{row.exploitability:.0%}",
            "95 % interval": lambda r: f"{r.exploitability_low:.0%} to {r.exploitability_high:.0%}",
        },
    )


def misfits(table: GameTable) -> list[str]:
    return [
        f"{each.first} wins {each.win_rate:.0%} against {each.second}, where the ratings say "
        f"{each.expected:.0%}."
        for each in table.matchups
        if each.misfit and each.win_rate > each.expected
    ]


def _interval(row: Row) -> str:
    if row.low == row.high:
        return "anchor"
    return f"{row.low:.0f} to {row.high:.0f}" + (", this sheet only" if row.this_sheet_only else "")


def _lead(row: Row) -> str:
    if row.lead is None:
        return ""
    return f"{row.lead:.0f} ({row.lead_low:.0f} to {row.lead_high:.0f})"


def _valid_rating(row: Row) -> str:
    if row.valid_rating is None:
        return "none"
    if row.valid_low is None:
        return f"{row.valid_rating:.0f}, this sheet only"
    return f"{row.valid_rating:.0f} ({row.valid_low:.0f} to {row.valid_high:.0f})"
