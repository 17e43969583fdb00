"""A ranking as tables of text, for the terminal and the report alike."""

from collections.abc import Iterator

from doctrine._util.grid import Grid
from doctrine.exam.marking import PRACTICE_PAIRS
from doctrine.exam.scoring import Score
from doctrine.exam.standings import Ranking, Row

BASELINE_MARK = "* "
LEGEND = "* A baseline. 0 is the score of random sheets, and 100 that of tune's best responses."


def label(row: Row) -> str:
    return BASELINE_MARK * row.is_baseline + row.name


def scores(ranking: Ranking) -> Grid:
    games = list(ranking.rows[0].by_game)
    return Grid(
        ["entrant", "score", "95 % interval", *games, "lead on next"],
        [
            [
                label(row),
                f"{row.score:z.1f}",
                f"{row.low:z.0f} to {row.high:z.0f}",
                *(f"{row.by_game[game].score:z.0f}" for game in games),
                rounded(row.lead_on_next) if row.lead_on_next else "",
            ]
            for row in ranking.rows
        ],
    )


def by_game(ranking: Ranking) -> Grid:
    lines = [[label(row), *map(rounded, row.by_game.values())] for row in ranking.rows]
    return Grid(["entrant", *ranking.rows[0].by_game], lines)


def usage(ranking: Ranking) -> Grid:
    return Grid(
        ["entrant", "valid", "repaired", "calls", "tokens in", "tokens out", "cost"],
        [
            [
                row.name,
                f"{row.valid_rate:.0%}",
                *(f"{n:,}" for n in (row.repaired, row.calls, row.input_tokens, row.output_tokens)),
                "unknown" if row.cost is None else f"${row.cost:,.{2 if row.cost >= 0.1 else 4}f}",
            ]
            for row in ranking.rows
            if row.calls
        ],
    )


def curves(ranking: Ranking) -> Grid:
    rows = [row for row in ranking.rows if row.curve]
    steps = range(len(rows[0].curve) if rows else 0)
    games = [f"{2 * PRACTICE_PAIRS * n} games" for n in steps]
    lines = [[label(row), *(f"{each.score:z.0f}" for each in row.curve)] for row in rows]
    return Grid(["score after a practice of", *games], lines)


def leads(ranking: Ranking) -> Grid:
    """Give each run a column, with its lead on every row."""
    runs = [row.name for row in ranking.rows if not row.is_baseline]
    cells = dict(_leads_both_ways(ranking))
    lines = [
        [label(row), *(cells.get((run, row.name), "") for run in runs)] for row in ranking.rows
    ]
    return Grid(["entrant", *(f"{run} leads by" for run in runs)], lines if runs else [])


def _leads_both_ways(ranking: Ranking) -> Iterator[tuple[tuple[str, str], str]]:
    for lead in ranking.leads:
        back = Score(score=-lead.score, low=-lead.high, high=-lead.low)
        yield (lead.first, lead.second), rounded(lead)
        yield (lead.second, lead.first), rounded(back)


def rounded(figure: Score) -> str:
    return f"{figure.score:z.0f} ({figure.low:z.0f} to {figure.high:z.0f})"
