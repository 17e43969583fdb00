"""python -m tools.habits spar|tune GAME ...; --help tells the rest."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from doctrine.cli.play_report import print_play_report
from doctrine.lab.evidence import fixed_rate
from doctrine.lab.tally import Tally
from doctrine.lab.telling import Telling
from tools.habits.bouts import Bouts, add_row, year
from tools.habits.search import Span, search

app = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)

Maps = Annotated[
    list[str] | None, typer.Option("--map", help="A map, or named, tuning (default) or unseen.")
]
Sheets = Annotated[list[str] | None, typer.Option("--sheet", help="Both sides play it.")]
Options = Annotated[list[str] | None, typer.Option("--option", metavar="NAME=VALUE")]


def _row(game: str, typed: str) -> str:
    edition, *changes = typed.split(",")
    values = {habit: int(value) for habit, _, value in (c.partition("=") for c in changes)}
    return add_row(year(game), edition, values)


@app.command()
def spar(
    game: str,
    rows: Annotated[list[str], typer.Argument(metavar="EDITION[,HABIT=NUMBER]...")],
    against: str = "v1",
    pairs: int = 100,
    maps: Maps = None,
    sheets: Sheets = None,
    options: Options = None,
    seed: int = 1,
    report: bool = False,
) -> None:
    """Play each row against one rival, on the same seeds and with the same sheet on both sides."""
    bouts = Bouts.read(game, maps or ["tuning"], sheets or (), options or [], seed)
    rival = _row(game, against)
    for own in (_row(game, typed) for typed in rows):
        tally, scores, seconds, faults = Tally(bouts.setting.game), defaultdict(list), 0.0, 0
        for number in range(pairs):
            pair = bouts.play(number, own, rival, is_watched=report)
            scores[bouts.sheet(number)].append(pair.score)
            seconds, faults = seconds + pair.seconds, faults + sum(g.faults for g in pair.games)
            if report:
                tally.add(pair, rival)
        rate = fixed_rate([score for each in scores.values() for score in each])
        print(f"{own} wins {rate.told()} against {rival}; {seconds:.0f} s, {faults} faults.")
        print("  " + ", ".join(f"{sheet} {fmean(each):.0%}" for sheet, each in scores.items()))
        if report:
            print_play_report(Telling(bouts.setting.game, tally.report(), "own", "rival"), None)


@app.command()
def tune(
    game: str,
    row: Annotated[str, typer.Argument(metavar="EDITION[,HABIT=NUMBER]")],
    spans: Annotated[list[str], typer.Argument(metavar="HABIT=LOW:HIGH...")],
    state: Annotated[Path, typer.Option(help="Keeps the search, so that it can go on.")],
    pairs: int = 2000,
    maps: Maps = None,
    sheets: Sheets = None,
    options: Options = None,
    seed: int = 2,
) -> None:
    """Search for better numbers, and print the row for `spar` to confirm."""
    bouts = Bouts.read(game, maps or ["tuning"], sheets or (), options or [], seed)
    found = search(bouts, _row(game, row), [Span.read(each) for each in spans], pairs, state)
    print(json.dumps(found, indent=1))
    print(add_row(year(game), row, found))


app()
