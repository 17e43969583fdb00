"""Finds, in a store, the runs that a user asks for."""

from collections.abc import Sequence
from pathlib import Path

from doctrine._util.text import did_you_mean, find_name, listed, quoted
from doctrine.errors import ExamError, UsageError
from doctrine.exam.runs import SEALED, Run, Track
from doctrine.exam.standings import Cohort, cohorts_of, named_runs
from doctrine.exam.store import store_to_read
from doctrine.exam.suite import DEFAULT_SUITE, Suite, first_of, load_suite


def read_cohorts(
    path: Path, suite: str | None = None, games: Sequence[str] = (), limit: int | None = None
) -> list[Cohort]:
    """Cut every run down to the chosen questions. With no run, give the baselines alone."""
    with store_to_read(path) as store:
        suites, named = store.suites(), named_runs(store.runs())
    if suite is not None or not suites:
        suites = _suites_named(suites, suite or DEFAULT_SUITE)
    if games:  # one suite of several may lack a game
        having = {d: s for d, s in suites.items() if all(find_name(g, s.games) for g in games)}
        suites = having or suites
    chosen = {digest: first_of(each.chosen(games), limit) for digest, each in suites.items()}
    ids = {digest: [question.id for question in each] for digest, each in chosen.items()}
    cut = [(name, run.of(ids[run.suite])) for name, run in named if run.suite in suites]
    return cohorts_of(suites, cut) or [
        Cohort(suites[d], SEALED, each, {}) for d, each in chosen.items()
    ]


def find_run(path: Path, typed: str, suite: str | None, practice: int | None) -> tuple[Suite, Run]:
    """Take a seat as it was typed, or a name in the table. Prefer sealed, whole, late runs."""
    with store_to_read(path) as store:
        suites, named, latest = store.suites(), named_runs(store.runs()), store.latest_keys()
    named = [(name, run) for name, run in named if run.attempts and run.entrant.kind != "tune"]
    if not named:
        raise ExamError(f"{path} holds no answers. Run `doctrine exam run` first.")
    names = list(dict.fromkeys(name for name, _ in named))
    found = [run for _, run in named if run.seat == typed and not run.entrant.sample]
    found = found or [run for name, run in named if find_name(typed, [name])]
    found = found or [run for _, run in named if run.seat == typed]
    if not found:
        raise UsageError(
            f"{path} has no run of {quoted(typed)}, only of {listed(names)}."
            + did_you_mean(typed, names)
        )
    wanted = suites if suite is None else _suites_named(suites, suite)
    fitting = [
        run
        for run in found
        if run.suite in wanted and (practice is None or run.entrant.track == Track(practice))
    ]
    if not fitting:
        has = {f"{suites[run.suite].name} ({run.entrant.track})" for run in found}
        raise UsageError(f"{quoted(typed)} has runs only on {listed(sorted(has))}.")
    run = min(
        fitting,
        key=lambda each: (
            each.entrant.track != SEALED,
            len(each.attempts) < len(suites[each.suite].questions),
            latest.index(each.key),
        ),
    )
    return suites[run.suite], run


def _suites_named(stored: dict[str, Suite], typed: str) -> dict[str, Suite]:
    """A stored suite is found by its name, so its file is not needed."""
    if named := {d: suite for d, suite in stored.items() if find_name(typed, [suite.name])}:
        return named
    suite = load_suite(typed)
    return {suite.digest: suite}
