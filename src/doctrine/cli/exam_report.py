"""The exam in the terminal, and as JSON and CSV."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

from doctrine._util.text import plural
from doctrine.cli.csv_rows import write_csv
from doctrine.cli.options import print_json
from doctrine.cli.terminal import out, print_grid, print_table, remark, say
from doctrine.exam import columns
from doctrine.exam.export import Export
from doctrine.exam.runs import SEALED, Run
from doctrine.exam.seat import Seat
from doctrine.exam.standings import Cohort, Ranking, Row, answers_of, named_runs
from doctrine.exam.store import Store
from doctrine.exam.suite import Question, Suite
from doctrine.exam.tune_curve import tune_run
from doctrine.exam.workload import Workload

_SCORE = ("score", "low", "high")
_PARTIAL = "A partial score is on part of the suite. Do not compare it with a score on all of it."


def print_workload(
    suite: Suite, seat: Seat, work: Workload, limit: float | None, tell: Callable[[str], None]
) -> None:
    entrant = seat.run.entrant
    tell(
        f"{entrant.label} on {suite.name}, {entrant.track}: {work.questions:,} of its "
        f"{plural(len(suite.questions), 'question')}; {work.answered:,} in the store already."
    )
    for line in seat.remarks:
        tell(line)
    if work.calls:
        tell(
            f"{plural(work.calls, 'model call')} to make, with about {work.input_tokens:,} tokens "
            f"in and at most {work.most_output_tokens:,} out."
        )
        if work.most_cost is None:
            tell("The cost is unknown; `prices` in a policy file gives it.")
        elif entrant.kind == "mock":
            tell("A mock costs nothing.")
        else:
            tell(
                f"Their input will cost about ${work.input_cost:,.2f}, and they cost at most "
                f"${work.most_cost:,.2f}."
            )
        if limit is not None:
            tell(f"They stop before the run, earlier calls included, could cost over ${limit:g}.")
    if work.games:
        tell(f"Up to {plural(work.games, 'game')} to play.")


def print_run(
    suite: Suite, begun: Run, asked: Sequence[Question], store: Store, *, as_json: bool
) -> None:
    """Show the run on the questions that this command asked, beside the baselines."""
    name = next(name for name, each in named_runs(store.runs()) if each.key == begun.key)
    run, practice = store.filled(begun).of([each.id for each in asked]), begun.entrant.practice
    answered, runs = [each for each in asked if each.id in run.attempts], {name: run}
    if practice:
        tune = store.filled(tune_run(suite, practice)).of(list(run.attempts))
        runs[tune.entrant.name] = tune
    ranking = Cohort(suite, run.entrant.track, answered, runs).ranking() if answered else None
    rows = {row.name: row for row in ranking.rows} if ranking else {}
    if as_json:
        unscored: dict[str, object] = dict.fromkeys([*_SCORE, "valid_rate"]) | {"by_game": {}}
        print_json(
            {
                "suite": suite.name,
                "digest": suite.digest,
                "seat": run.seat,
                "track": str(run.entrant.track),
                "partial": len(answered) < len(suite.questions),
                **(rows[name].model_dump(exclude={"lead_on_next"}) if rows else unscored),
                "baselines": [row.model_dump() for row in rows.values() if row.is_baseline],
                "open": [each.id for each in asked if each.id not in run.attempts],
                "answers": [answer.model_dump() for answer in answers_of(suite, run)],
            }
        )
    elif ranking:
        print_rankings([ranking])
        partial = "a PARTIAL score" if ranking.partial else "a score"
        say(f"{name} has {partial} of {rows[name].told()}.", "bold")
        remark("For its replies and games: doctrine exam report")


def print_rankings(rankings: Sequence[Ranking]) -> None:
    for ranking in rankings:
        say(ranking.title, "bold")
        for grid in (columns.scores(ranking), columns.curves(ranking), columns.usage(ranking)):
            if grid.lines:
                print_grid(grid)
                out.print()
    say(columns.LEGEND)
    notes = [note for ranking in rankings for note in ranking.notes]
    for note in dict.fromkeys([*notes, *(_PARTIAL for each in rankings if each.partial)]):
        say(note, "yellow")


def print_rankings_csv(rankings: Sequence[Ranking]) -> None:
    games = list(dict.fromkeys(game for each in rankings for game in each.rows[0].by_game))
    nested = ("name", "kind", "by_game", "curve", "lead_on_next")
    members = ["name", "kind", *(member for member in Row.model_fields if member not in nested)]
    write_csv(
        [
            *("ranking", "suite", "digest", "track", "questions", "partial", *members),
            *(f"{game}_{member}" for game in games for member in _SCORE),
        ],
        (
            [
                *(number, each.suite, each.digest, each.track, len(each.questions), each.partial),
                *(getattr(row, member) for member in members),
                *(getattr(row.by_game.get(game), m, None) for game in games for m in _SCORE),
            ]
            for number, each in enumerate(rankings, 1)
            for row in each.rows
        ),
    )


def print_questions(suite: Suite, questions: Sequence[Question]) -> None:
    say(f"{suite.name}, with the digest {suite.digest[:12]}", "bold")
    print_table(
        ["id", "map and rules", "floor", "ceiling"],
        ([q.id, q.setting_told(), f"{q.floor:.0%}", f"{q.ceiling:.0%}"] for q in questions),
        figures=2,
    )


def print_new_suite(suite: Suite, path: Path, *, as_json: bool) -> None:
    ranking = Cohort(suite, SEALED, suite.questions, {}).ranking()
    if as_json:
        print_json({"file": str(path), **ranking.model_dump()})
        return
    print_rankings([ranking])
    say(f"The suite is in {path}. Sit it: doctrine exam run SEAT --suite {shlex.quote(str(path))}")


def export_told(export: Export) -> str:
    count = "PARTIAL: " * export.partial + plural(len(export.answers), "question")
    return (
        f"{export.entrant.label} scores {export.details.told()} on {export.suite}, "
        f"{export.track}, {count}."
    )
