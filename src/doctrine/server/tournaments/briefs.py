"""What an entrant is told of the tournament, and of the round before."""

import json

from doctrine._util.text import spelt
from doctrine.kit.game import STANDARD, AnyGame
from doctrine.lab.feedback import as_markdown
from doctrine.lab.play_report import PlayReport
from doctrine.lab.telling import Telling, counts_told
from doctrine.seats.brief import with_sections
from doctrine.server.tournaments.records import Round, Status
from doctrine.viewer.markdown import table

_SHEETS_TOLD = 30


def round_brief(brief: str, status: Status, name: str, report: str) -> str:
    terms = (
        f"You are {json.dumps(name, ensure_ascii=False)}, and this is round {status.round} of "
        f"{status.round_count}. In each round, your sheet plays {2 * status.pairs} games against "
        f"every other entrant's, and against {STANDARD}, which has every knob at its default. All "
        "sheets are then published, and every entrant may change its own for the next round."
    )
    return with_sections(brief, {"The tournament": terms, "The last round": report})


def own_report(game: AnyGame, results: Round, name: str, report: PlayReport) -> str:
    place = [row.name for row in results.rows].index(name)
    kept = " You had sent no new sheet, so your last one played." * (name in results.kept)
    sheet = json.dumps(results.sheets[name].model_dump(include={"sheet", "notes"}))
    return "\n\n".join(
        [
            f"In round {results.number}, you came in place {place + 1} of {len(results.rows)}, "
            f"with a rating of {results.rows[place].rating:.0f}: {counts_told(report)}.{kept}",
            f"Your sheet was {sheet}",
            f"The statistics and stages below are from {report.measured_games} of those games.",
            as_markdown(Telling(game, report, "your side", "the rivals")),
        ]
    )


def field_report(results: Round) -> str:
    """Rivals' notes are left out, since they could give a model orders."""
    rows, knobs = results.rows[:_SHEETS_TOLD], list(results.sheets[STANDARD].sheet)
    lines = []
    for row in rows:
        is_bot = row.name in results.seals and results.seals[row.name].chassis != STANDARD
        values = ("-" if is_bot else spelt(results.sheets[row.name].sheet[k]) for k in knobs)
        lines.append([row.name, f"{row.rating:.0f}", f"{row.win_rate:.0%}", *values])
    who = "field" if len(rows) == len(results.rows) else f"best {len(rows)}"
    return (
        f"This is what the {who} played in round {results.number}:\n\n"
        f"{table(['entrant', 'rating', 'wins', *knobs], lines)}"
    )
