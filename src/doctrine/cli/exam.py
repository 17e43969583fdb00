"""The `exam` commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doctrine.cli.options import (
    AsCsv,
    AsJson,
    Cluster,
    Force,
    Sample,
    Workers,
    check_one_form,
    output_file,
    print_json,
)
from doctrine.errors import ProviderError, UsageError

if TYPE_CHECKING:
    from doctrine.lab.trials import PlayPairs

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Give a model a score that anyone can compare and check.\n\n"
    "Example: doctrine exam run mock:random --limit 6",
)

STORE = Path("exam.sqlite")
SUITE = "core-1"
_MISMATCHES_SHOWN = 20

SuiteName = Annotated[str, typer.Option(metavar="NAME|FILE", help="The suite of questions.")]
OnlySuite = Annotated[
    str | None, typer.Option("--suite", metavar="NAME|FILE", help="Only runs on this suite.")
]
Games = Annotated[
    list[str] | None,
    typer.Option("--game", metavar="GAME", help="Only this game's questions; repeat it for more."),
]
DrawnGames = Annotated[
    list[str] | None,
    typer.Option("--game", metavar="GAME", help="Repeat it; by default, the Battlecode years."),
]
Limit = Annotated[int | None, typer.Option(metavar="N", help="Only the first N questions.")]
StoreFile = Annotated[Path, typer.Option("--store", metavar="FILE", help="Where runs are kept.")]


@app.command()
def run(
    typed_seat: Annotated[
        str,
        typer.Argument(metavar="SEAT", help="PROVIDER:MODEL, a policy, a sheet or a shipped name."),
    ],
    suite: SuiteName = SUITE,
    games: Games = None,
    limit: Limit = None,
    practice: Annotated[
        int, typer.Option(metavar="N", help="Let the model play 10 games and revise, N times.")
    ] = 0,
    sample: Sample = 0,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Count the calls, tokens and cost, and stop.")
    ] = False,
    spend_limit: Annotated[
        float | None, typer.Option(metavar="DOLLARS", help="The most that this run may ever cost.")
    ] = None,
    concurrent_calls: Annotated[
        int, typer.Option(metavar="N", min=1, max=256, help="How many calls to make at once.")
    ] = 4,
    deadline: Annotated[
        float, typer.Option(metavar="SECONDS", help="For each call, retries included.")
    ] = 600,
    path: StoreFile = STORE,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Ask a model each question, play its sheets, and show its score.

    It may be stopped at any moment, and the same command goes on from there.

    Example: doctrine exam run mock:random --game bc26 --limit 5
    """
    from doctrine.batch.pool import open_pool
    from doctrine.batch.remembering import remembering
    from doctrine.cli.exam_report import print_run, print_workload
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import remark, say
    from doctrine.exam.marking import Marker
    from doctrine.exam.seat import read_exam_seat
    from doctrine.exam.sitting import Sitting
    from doctrine.exam.store import store_to_read, store_to_write
    from doctrine.exam.suite import first_of, load_suite
    from doctrine.exam.workload import workload
    from doctrine.seats.scheduler import Terms
    from doctrine.seats.seating import access_problems

    loaded = load_suite(suite)
    seat = read_exam_seat(loaded, typed_seat, practice, sample)
    questions = first_of(seat.fitting(loaded.chosen(games or ()), are_chosen=bool(games)), limit)
    seat.check_spend_limit(spend_limit)
    with store_to_read(path) as store:
        work = workload(loaded, seat, questions, store)
    print_workload(loaded, seat, work, spend_limit, say if dry_run and not as_json else remark)
    problems = access_problems(seat.policies.values()) if work.calls else []
    if dry_run:
        for problem in problems:
            remark(f"warning: {problem}")
        if as_json:
            print_json(work.model_dump())
        return
    if problems:
        raise ProviderError("\n".join(problems))
    terms = Terms(
        deadline=deadline,
        is_deadline_per_call=True,
        concurrent_calls=concurrent_calls,
        spend_limit=spend_limit,
    )
    with store_to_write(path) as store, open_pool(workers, cluster, remark) as pool:
        marker = Marker(remembering(pool, store), stage)
        try:
            still_open = Sitting(loaded, seat, store, marker, terms, remark).complete(questions)
        except KeyboardInterrupt:
            remark("Stopped. All that was finished is stored, and the same command goes on.")
            raise
        print_run(loaded, seat.run, questions, store, as_json=as_json)
    if still_open:
        raise ProviderError(
            "These questions are still open, and not scored. The same command goes on with them.",
            still_open,
        )


@app.command()
def questions(
    suite: SuiteName = SUITE,
    games: Games = None,
    limit: Limit = None,
    show: Annotated[
        str | None, typer.Option(metavar="ID", help="Print this question's brief instead.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List a suite's questions. --json adds each brief, and the JSON Schema of a reply.

    Example: doctrine exam questions --show bc26-01
    """
    from doctrine._util.text import inert_lines
    from doctrine.cli.exam_report import print_questions
    from doctrine.exam.suite import first_of, load_suite

    loaded = load_suite(suite)
    chosen = [loaded.find(show)] if show else first_of(loaded.chosen(games or ()), limit)
    if as_json:
        print_json([loaded.as_asked(question, suite) for question in chosen])
    elif show:
        print(inert_lines(loaded.prompt(chosen[0])), end="")
    else:
        print_questions(loaded, chosen)


@app.command()
def table(
    suite: OnlySuite = None,
    games: Games = None,
    limit: Limit = None,
    path: StoreFile = STORE,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Show every run beside the baselines, with 95 % intervals.

    Example: doctrine exam table --csv > scores.csv
    """
    from doctrine.cli.exam_report import print_rankings, print_rankings_csv
    from doctrine.exam.reading import read_cohorts

    check_one_form(as_json, as_csv)
    rankings = [
        cohort.ranking() for cohort in read_cohorts(_to_read(path), suite, games or (), limit)
    ]
    if as_json:
        print_json({"rankings": [ranking.model_dump() for ranking in rankings]})
    elif as_csv:
        print_rankings_csv(rankings)
    else:
        print_rankings(rankings)


@app.command()
def report(
    folder: Annotated[
        Path, typer.Option("-o", "--output", metavar="FOLDER", help="Where the site goes.")
    ] = Path("exam-report"),
    watch: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Show this run's games, not the leader's; repeat it."),
    ] = None,
    suite: OnlySuite = None,
    games: Games = None,
    limit: Limit = None,
    path: StoreFile = STORE,
) -> None:
    """Write a static site with the scores, and each question's brief, replies and a game.

    Example: doctrine exam report -o site
    """
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import say
    from doctrine.exam.reading import read_cohorts
    from doctrine.exam.report import write_report

    cohorts = read_cohorts(_to_read(path), suite, games or (), limit)
    index = write_report(cohorts, folder, watch or (), stage)
    say(f"The report is in {index}. Open it in a browser.")


@app.command()
def export(
    typed_seat: Annotated[
        str, typer.Argument(metavar="SEAT", help="As it was run, or its name in the table.")
    ],
    output: Annotated[Path, output_file("FILE", "run.json", "Where the export goes.")] = Path(
        "exam-export.json"
    ),
    suite: OnlySuite = None,
    practice: Annotated[
        int | None, typer.Option(metavar="N", help="Its run on this track; 0 is the sealed one.")
    ] = None,
    path: StoreFile = STORE,
) -> None:
    """Write a run, with its settings and replies, as one file that anyone can verify.

    Example: doctrine exam export mock:random -o run.json
    """
    from doctrine._util.files import refuse_to_overwrite, write_atomically
    from doctrine.cli.exam_report import export_told
    from doctrine.cli.terminal import say
    from doctrine.exam.export import Export, make_export
    from doctrine.exam.reading import find_run

    made = make_export(*find_run(_to_read(path), typed_seat, suite, practice))
    refuse_to_overwrite(output, Export.opening(), "run of the exam", "run.json")
    write_atomically(output, made.text())
    say(f"{export_told(made)} The run is in {output}.")


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From `exam export`.")],
    suite: Annotated[
        str | None, typer.Option(metavar="FILE", help="Its suite, if that is a private one.")
    ] = None,
    keep: Annotated[
        bool, typer.Option("--keep", help="If it holds, add the run to the store and its table.")
    ] = False,
    path: StoreFile = STORE,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Read an export's replies and play all its games again. It needs no key.

    Example: doctrine exam verify run.json
    """
    from doctrine.batch.pool import open_pool
    from doctrine.cli.exam_report import export_told
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import remark, say
    from doctrine.exam.export import find_edits, find_mismatches, keep_export, open_export
    from doctrine.exam.marking import Marker

    opened, its_suite = open_export(file, suite)
    if not (mismatches := find_edits(opened, its_suite)):
        with open_pool(workers, cluster, remark) as pool:
            mismatches = find_mismatches(opened, its_suite, Marker(pool.play, stage))
    if as_json:
        members = {"suite", "seat", "track", "partial", "score", "low", "high"}
        stated = opened.model_dump(include=members)
        print_json({"verified": not mismatches, "mismatches": mismatches, **stated})
    elif mismatches:
        say(f"{file} does not hold:", "bold red")
        for mismatch in mismatches[:_MISMATCHES_SHOWN]:
            say(f"  - {mismatch}")
    else:
        say(f"{file} holds: its replies give its sheets, and its sheets give its score.", "bold")
        say(export_told(opened))
    if mismatches:
        raise typer.Exit(1)
    if keep:
        keep_export(opened, its_suite, path)
        remark(f"The run is in {path}.")


@app.command()
def make(
    seed: Annotated[
        int, typer.Option(metavar="N", help="Choose a large number, and keep it to yourself.")
    ],
    output: Annotated[
        Path, output_file("FILE", "private.json", "The suite's file, which gives it its name.")
    ] = Path("private.json"),
    games: DrawnGames = None,
    count: Annotated[
        int, typer.Option("--questions", metavar="N", help="How many, for each game.")
    ] = 40,
    search_games: Annotated[
        int, typer.Option("--games", metavar="N", help="The budget of each best response.")
    ] = 500,
    force: Force = False,
    path: StoreFile = STORE,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Make a private suite by the method of core-1, which takes a few hours of CPU.

    It may be stopped at any moment, and the same command goes on from there.

    Example: doctrine exam make --seed 904172638815207 --game bc26 --questions 10 -o ours.json
    """
    from doctrine._util.files import check_new, write_new
    from doctrine.cli.exam_report import print_new_suite
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import remark
    from doctrine.exam.making import make_suite, read_order

    order = read_order(output.stem, seed, games or (), count, search_games)
    check_new(output, overwrite=force)
    with _resumable(path, workers, cluster) as play:
        made = make_suite(order, play, stage, remark)
    write_new(output, made.text(), overwrite=force)
    print_new_suite(made, output, as_json=as_json)


@app.command()
def dataset(
    output: Annotated[
        Path, output_file("FILE", "dataset.jsonl", "Where the JSON Lines go.")
    ] = Path("dataset.jsonl"),
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the stream of questions.")] = 1,
    games: DrawnGames = None,
    count: Annotated[
        int, typer.Option("--questions", "--limit", metavar="N", help="How many, in all.")
    ] = 60,
    search_games: Annotated[
        int, typer.Option("--games", metavar="N", help="The budget of each answer.")
    ] = 200,
    force: Force = False,
    path: StoreFile = STORE,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Write fresh questions with tuned answers, for fine-tuning. None of them is in any suite.

    It may be stopped at any moment, and the same command goes on from there.

    Example: doctrine exam dataset --questions 1000 -o train.jsonl
    """
    from doctrine._util.files import check_new, write_new
    from doctrine._util.text import plural
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import say
    from doctrine.exam.dataset import check_sizes, write_dataset
    from doctrine.exam.drawing import drawable_games
    from doctrine.exam.fresh import Stream

    stream = Stream(seed, drawable_games(games or ()))
    check_sizes(count, search_games)
    check_new(output, overwrite=force)
    with _resumable(path, workers, cluster) as play:
        text, rate = write_dataset(stream, count, search_games, play, stage)
    write_new(output, text, overwrite=force)
    if as_json:
        print_json({"file": str(output), "questions": count, "win_rate": rate})
    else:
        say(f"{output} has {plural(count, 'question')}. The answers win {rate:.0%} of their games.")


@contextmanager
def _resumable(path: Path, workers: int | None, cluster: str | None) -> Iterator["PlayPairs"]:
    from doctrine.batch.pool import open_pool
    from doctrine.batch.remembering import remembering
    from doctrine.cli.terminal import remark
    from doctrine.exam.store import store_to_write

    with store_to_write(path) as store, open_pool(workers, cluster, remark) as pool:
        try:
            yield remembering(pool, store)
        except KeyboardInterrupt:
            remark("Stopped. All the games so far are stored, and the same command goes on.")
            raise


def _to_read(path: Path) -> Path:
    """With no store yet there are still baselines to show, but a mistyped name is no such case."""
    if path != STORE and not path.exists():
        raise UsageError(f"There is no store {path}. `doctrine exam run` makes one.")
    return path
