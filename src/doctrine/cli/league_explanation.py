"""`league explain` and `league sheets` in the terminal."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from doctrine._util.grid import Grid
from doctrine._util.text import plural, spelt
from doctrine.cli.play_report import print_play_report
from doctrine.cli.terminal import out, print_grid, print_table, say
from doctrine.games import load_game
from doctrine.kit.knobs import Value
from doctrine.lab.telling import Telling, counts_told
from doctrine.league.explaining import Explanation
from doctrine.league.sheet_rows import SheetRow
from doctrine.league.standings import GameTable
from doctrine.match.entry import labelled

_STATISTICS_SHOWN = 8


def print_explanation(path: Path, game: str, table: GameTable, found: Explanation) -> None:
    row, labels = table.rows[found.place - 1], {each.name: each.label for each in table.rows}
    say(
        f"{row.label} in {game}: place {found.place} of {len(table.rows)}, rated {row.rating:.0f}",
        "bold",
    )
    for line in _counts(found):
        say(line)
    loss_id, rivals = found.typical_loss_id, [labels[name] for name in found.by_rival]
    replay = f"doctrine league replay {shlex.quote(str(path))} {loss_id}"
    report = found.model_copy(
        update={"by_rival": dict(zip(rivals, found.by_rival.values(), strict=True))}
    )
    rival = rivals[0] if len(rivals) == 1 else "its rivals"
    print_play_report(
        Telling(load_game(game), report, row.label, rival, _STATISTICS_SHOWN),
        f"{replay} && doctrine view game-{loss_id}.json" if loss_id else None,
    )
    if len(found.sheets) > 1:
        out.print()
        print_sheets(found.sheets)
    if found.knobs:
        out.print()
        names = [row.name, *found.leaders]
        lines = [[k, *(_values(values[n]) for n in names)] for k, values in found.knobs.items()]
        print_grid(Grid(["knobs unlike the leaders'", *(labels[n] for n in names)], lines))


def _counts(found: Explanation) -> Iterator[str]:
    played = found.won + found.drawn + found.lost
    yield f"It played {plural(played, 'game')}{': ' * bool(played)}{counts_told(found)}."
    forfeits = {
        "won": found.forfeits_won,
        "drew": found.forfeits_drawn,
        "lost": found.forfeits_lost,
    }
    if told := ", ".join(f"{verb} {count:,}" for verb, count in forfeits.items() if count):
        yield f"Besides, it {told} by forfeit, where a sample had no usable sheet."
    if 0 < found.measured_games < played:
        yield (
            f"Its mean figures and its typical loss are from {found.measured_games:,} of the "
            "games; --games takes more."
        )


def _values(values: Sequence[Value]) -> str:
    """Sum up the values that an entrant's sheets give a knob."""
    counts = Counter(values)
    if len(counts) == 1:
        return spelt(values[0])
    if isinstance(values[0], str | bool):
        return ", ".join(f"{spelt(value)} in {count}" for value, count in counts.most_common())
    return f"{min(values):g} to {max(values):g}"


def print_sheets(rows: Sequence[SheetRow]) -> None:
    columns = {
        "game": [row.game for row in rows],
        "entrant": [labelled(row.entrant, bool(row.mock)) for row in rows],
        "set of maps": [str(row.map_set) for row in rows],
    }
    columns = {header: cells for header, cells in columns.items() if len(set(cells)) > 1} | {
        "sample": [str(row.sample or "") for row in rows],
        "tokens out": [f"{row.output_tokens:,}" if row.sample else "" for row in rows],
        "games": [f"{row.games:,}" for row in rows],
        "wins": ["" if row.win_rate is None else f"{row.win_rate:.0%}" for row in rows],
        "remarks": [", ".join(_remarks(row)) for row in rows],
    }
    shown = {header: cells for header, cells in columns.items() if any(cells)}
    print_table(list(shown), zip(*shown.values(), strict=True))


def _remarks(row: SheetRow) -> Iterator[str]:
    if row.failure:
        yield f"no sheet ({row.failure.partition(':')[0]})"
    elif row.repairs:
        yield "repaired"
    if row.defaulted:
        yield f"{len(row.defaulted)} of {len(row.knobs)} knobs left at their defaults"
    if row.copy_of:
        yield f"like the shipped {row.copy_of}"
