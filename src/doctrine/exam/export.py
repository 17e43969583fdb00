"""A run as one file, which anyone can score again with no key."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

import doctrine
from doctrine._util.files import MB, read_bytes
from doctrine._util.text import find_name, quoted
from doctrine.errors import ExamError
from doctrine.exam.digests import Digested, parse_digested
from doctrine.exam.marking import Marker
from doctrine.exam.runs import Attempt, Entrant, Run, Version
from doctrine.exam.standings import Cohort, Row
from doctrine.exam.store import store_to_write
from doctrine.exam.suite import QUESTION_LIMIT, Question, Suite, load_suite, shipped_suites
from doctrine.kit.game import STANDARD
from doctrine.match.entry import is_mock
from doctrine.seats.interview import entry_of_reply, sheet_of_reply
from doctrine.sheets.sheet import Sheet

_SIZE_LIMIT = 256 * MB
_FIGURE_LIMIT = 10**9
_FOLDERS = re.compile(r"^(/|[A-Za-z]:\\)(.*[/\\])?")


class Export(Digested):
    """A run of the Doctrine Arena exam, with its settings and every reply."""

    kind: Literal["doctrine exam export"] = "doctrine exam export"
    release: str = Field(description="Of doctrine-arena, which wrote this file.")
    canary: str
    suite: str
    suite_digest: str
    seat: str
    track: str
    partial: bool
    score: float
    low: float
    high: float
    entrant: Entrant
    details: Row = Field(description="The run's row in the table.")
    answers: list[Attempt] = Field(min_length=1, max_length=QUESTION_LIMIT)

    def run(self) -> Run:
        attempts = {attempt.id: attempt for attempt in self.answers}
        return Run(suite=self.suite_digest, seat=self.seat, entrant=self.entrant, attempts=attempts)


def make_export(suite: Suite, run: Run) -> Export:
    return Export(release=doctrine.__version__, **_members(suite, _without_folders(run))).digested()


def _without_folders(run: Run) -> Run:
    """A local server may report its model by the file's path, and the folder stays private."""
    run = run.model_copy(deep=True)
    for version in (each for attempt in run.attempts.values() for each in attempt.versions):
        version.calls[:] = [
            call.model_copy(update={"model": _FOLDERS.sub("", call.model)})
            for call in version.calls
        ]
    return run


def _members(suite: Suite, run: Run) -> dict[str, Any]:
    questions = [each for each in suite.questions if each.id in run.attempts]
    row = Cohort(suite, run.entrant.track, questions, {}).row(run.entrant.label, run)
    is_file = Path(run.seat).name != run.seat and ":" not in run.seat  # its folder stays private
    return {
        "canary": suite.canary,
        "suite": suite.name,
        "suite_digest": suite.digest,
        "seat": Path(run.seat).name if is_file else run.seat,
        "track": str(run.entrant.track),
        "partial": len(questions) < len(suite.questions),
        **row.model_dump(include={"score", "low", "high"}),
        "entrant": run.entrant,
        "details": row,
        "answers": [run.attempts[question.id] for question in questions],
    }


def open_export(path: Path, typed_suite: str | None) -> tuple[Export, Suite]:
    export = parse_digested(Export, read_bytes(path, _SIZE_LIMIT, "export"), str(path))
    name = typed_suite or find_name(export.suite, shipped_suites())
    if name is None:
        raise ExamError(
            f"{path} is a run on the suite {quoted(export.suite)}, which does not come with this "
            "release. Name that suite's file with --suite."
        )
    suite = load_suite(name)
    if suite.digest != export.suite_digest:
        raise ExamError(
            f"{path} is a run on {quoted(export.suite)} with the digest "
            f"{quoted(export.suite_digest[:12])}, but {name} has {suite.digest[:12]}. Name the "
            "suite that it was run on with --suite."
        )
    return export, suite


def find_edits(export: Export, suite: Suite) -> list[str]:
    """Check all that needs no game: the digest, each sheet against its reply, and the totals."""
    edits = list(_misfits(export, suite))
    if not edits:
        for member, right in _members(suite, export.run()).items():
            if member != "answers" and (stated := getattr(export, member)) != right:
                told = "" if member == "details" else f", not {quoted(stated)} but {quoted(right)}"
                edits.append(f"{member}: the answers and the suite give another value{told}.")
    if not export.is_intact:
        edits.insert(0, "Its contents do not match its digest, so it was edited or damaged.")
    return edits


def _misfits(export: Export, suite: Suite) -> Iterator[str]:
    questions, entrant = dict(suite.by_id), export.entrant
    calls = [call for each in export.answers for version in each.versions for call in version.calls]
    kinds = {"mock" if is_mock(call.asked) else "model" for call in calls}
    kinds = kinds or {"sheet" if entrant.budget is None else "agent"}
    if kinds != {entrant.kind} or (entrant.kind != "sheet" and entrant.chassis != STANDARD):
        yield f"entrant: its calls and its chassis do not fit its kind, {entrant.kind}."
    if entrant.budget is not None and (calls or entrant.practice):
        yield "entrant: only an agent has a budget."
    figures = (x for call in calls for _, x in call if isinstance(x, int | float))
    if not all(0 <= figure < _FIGURE_LIMIT for figure in figures):
        yield "A call has tokens, seconds or a cost that cannot be true."
    for attempt in export.answers:
        if (question := questions.pop(attempt.id, None)) is None:
            yield f"{quoted(attempt.id)} is answered twice, or is no question of {suite.name}."
        elif len(attempt.versions) != entrant.practice + 1:
            yield f"{attempt.id}: its number of versions does not fit {export.track}."
        elif attempt.budget_used > (entrant.budget or 0):
            yield f"{attempt.id}: it used more practice games than its budget."
        else:
            sheet = None
            for version in attempt.versions:
                sheet = _sheet_of(entrant, question, version, sheet)
                if sheet != version.sheet:
                    source = "the entrant's" if entrant.kind == "sheet" else "what the reply gives"
                    yield f"{attempt.id}: its sheet is not {source}."


def _sheet_of(
    entrant: Entrant, question: Question, version: Version, before: Sheet | None
) -> Sheet | None:
    if entrant.kind == "agent":
        entry = entry_of_reply(question.game, "".join(version.replies))
        return None if entry.fallback else entry.sheet
    if entrant.kind != "sheet":
        if not (version.calls and version.replies):
            return before
        reply, call = version.replies[-1], version.calls[-1]
        return sheet_of_reply(question.game, reply, call, before) or before
    sheet = entrant.by_game.get(question.setting.game)
    try:
        return sheet if isinstance(sheet, Sheet) and sheet.knobs(question.game) else None
    except ValueError:
        return None


def find_mismatches(export: Export, suite: Suite, marker: Marker) -> list[str]:
    """Play every game again."""
    questions = suite.by_id
    stated = [(questions[each.id], version) for each in export.answers for version in each.versions]
    return [
        f"{question.id}: the file has a win rate of {said.win_rate:g}, and the games give "
        f"{found.win_rate:g}."
        if said.win_rate != found.win_rate
        else f"{question.id}: the games went otherwise than the file says."
        for (question, said), found in zip(
            stated, marker.scored(export.entrant, stated), strict=True
        )
        if said != found
    ]


def keep_export(export: Export, suite: Suite, path: Path) -> None:
    """Add a verified run to a store. It never replaces answers, so a second such run is refused."""
    run = export.run()
    with store_to_write(path) as store:
        stored = store.filled(run).attempts
        if any(stored.get(each.id, each) != each for each in export.answers):
            raise ExamError(
                f"{path} has other answers from {run.entrant.label}, with the same settings. Keep "
                "this run in another --store."
            )
        store.begin_run(suite, run)
        store.add_attempts(run, export.answers)
