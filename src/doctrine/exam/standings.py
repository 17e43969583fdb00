"""Scores of runs beside the baselines. A ranking has one suite, track and set of questions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any, Literal, NamedTuple

from pydantic import Field

from doctrine._util.text import plural
from doctrine.exam.runs import Kind, Run, Track, Version
from doctrine.exam.scoring import Score, mean_lead, mean_score
from doctrine.exam.suite import Question, Suite
from doctrine.kit.knobs import Value
from doctrine.match.entry import version_changes
from doctrine.match.record import Record
from doctrine.seats.failures import CUT_OFF
from doctrine.seats.spending import spending

BASELINES = {
    "response": "tune's best responses",
    "learner": "a learner that reads the brief",
    "single": "the best single sheet",
    "swapped": "other questions' best responses",
    "shipped": "the best shipped sheet",
    "random": "random sheets",
}


class Row(Score):
    """The score of one run, or of a baseline."""

    name: str
    kind: Kind | Literal["baseline"]
    by_game: dict[str, Score]
    curve: list[Score] = Field(default=[])  # on the practice track, of each version
    lead_on_next: Score | None = None
    valid_rate: float = 1.0  # the share of questions that ended with a sheet
    repaired: int = 0
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    reasoning_tokens: int = 0
    cost: float | None = None
    model: str = ""  # as the provider reported it

    @property
    def is_baseline(self) -> bool:
        return self.kind in ("baseline", "tune")


class Lead(Score):
    """How far one row is ahead of another, taken question by question."""

    first: str
    second: str


class Ranking(Record):
    """Runs that can be compared, from the best to the worst, among the baselines."""

    suite: str
    digest: str
    track: str
    questions: list[str]
    partial: bool
    rows: list[Row]
    leads: list[Lead]  # of each two rows, unless both are baselines
    notes: list[str]

    @property
    def title(self) -> str:
        count = plural(len(self.questions), "question")
        return f"{self.suite}, {self.track}, " + (f"PARTIAL: {count}" if self.partial else count)


class Answer(Record):
    """How one question went."""

    id: str
    game: str
    score: float
    win_rate: float
    floor: float
    ceiling: float
    sheet: dict[str, Value] | None
    repairs: list[str]
    failure: str | None


def answer_of(question: Question, version: Version) -> Answer:
    return Answer(
        id=question.id,
        game=question.setting.game,
        score=round(question.score(version.win_rate), 2),
        win_rate=version.win_rate,
        floor=question.floor,
        ceiling=question.ceiling,
        sheet=version.sheet.sheet if version.sheet else None,
        repairs=version.repairs,
        failure=version.failure,
    )


def answers_of(suite: Suite, run: Run) -> Iterator[Answer]:
    for question in suite.questions:
        if attempt := run.attempts.get(question.id):
            yield answer_of(question, attempt.final)


def named_runs(runs: Sequence[Run]) -> list[tuple[str, Run]]:
    """Number the runs of one suite and track that share a name, the earliest first."""
    taken = {(r.suite, r.entrant.track, name) for r in runs for name in BASELINES.values()}
    named = []
    for run in runs:
        name, number = run.entrant.label, 1
        while (run.suite, run.entrant.track, name) in taken:
            number += 1
            name = f"{run.entrant.label} #{number}"
        taken.add((run.suite, run.entrant.track, name))
        named.append((name, run))
    return named


class Cohort(NamedTuple):
    """Runs on one track that answered the same questions, by name."""

    suite: Suite
    track: Track
    questions: Sequence[Question]
    runs: Mapping[str, Run]

    def ranking(self) -> Ranking:
        rates = {
            name: [question.baselines[key] for question in self.questions]
            for key, name in BASELINES.items()
            if all(key in question.baselines for question in self.questions)
        }
        rows = [Row(name=name, kind="baseline", **self._scores(r)) for name, r in rates.items()]
        rates |= {name: self._win_rates(run, -1) for name, run in self.runs.items()}
        rows += [self.row(name, run) for name, run in self.runs.items()]
        rows.sort(key=lambda row: -row.score)

        def lead(first: Row, second: Row) -> Score:
            return mean_lead(
                (question.setting.game, question.score(one) - question.score(other))
                for question, one, other in zip(
                    self.questions, rates[first.name], rates[second.name], strict=True
                )
            )

        return Ranking(
            suite=self.suite.name,
            digest=self.suite.digest,
            track=str(self.track),
            questions=[question.id for question in self.questions],
            partial=len(self.questions) < len(self.suite.questions),
            rows=[a.model_copy(update={"lead_on_next": lead(a, b)}) for a, b in pairwise(rows)]
            + rows[-1:],
            leads=[
                Lead(first=first.name, second=second.name, **dict(lead(first, second)))
                for first, second in combinations(rows, 2)
                if not (first.is_baseline and second.is_baseline)
            ],
            notes=[note for name, run in self.runs.items() for note in _notes(name, run)],
        )

    def _win_rates(self, run: Run, version: int) -> list[float]:
        return [run.attempts[each.id].versions[version].win_rate for each in self.questions]

    def _by_question(self, rates: Sequence[float]) -> list[tuple[str, float]]:
        return [(q.setting.game, q.score(r)) for q, r in zip(self.questions, rates, strict=True)]

    def _scores(self, rates: Sequence[float]) -> dict[str, Any]:
        scores = self._by_question(rates)
        by_game = {
            game: mean_score(own)
            for game in self.suite.games
            if (own := [each for each in scores if each[0] == game])
        }
        return {**dict(mean_score(scores)), "by_game": by_game}

    def row(self, name: str, run: Run) -> Row:
        attempts = run.attempts.values()
        calls = [call for each in attempts for version in each.versions for call in version.calls]
        versions = range(self.track.practice + 1) if self.track.practice else ()
        return Row(
            name=name,
            kind=run.entrant.kind,
            **self._scores(self._win_rates(run, -1)),
            curve=[mean_score(self._by_question(self._win_rates(run, n))) for n in versions],
            valid_rate=round(sum(bool(each.final.sheet) for each in attempts) / len(attempts), 4),
            repaired=sum(bool(each.final.repairs) for each in attempts),
            calls=len(calls),
            **spending(calls) if calls else {},
            model=", ".join(dict.fromkeys(call.model for call in calls)),
        )


def _notes(name: str, run: Run) -> Iterator[str]:
    versions = [version for attempt in run.attempts.values() for version in attempt.versions]
    yield from version_changes(call for version in versions for call in version.calls)
    if budget := run.entrant.budget:
        used = sum(attempt.budget_used for attempt in run.attempts.values())
        yield f"{name} played {used:,} of its {budget * len(run.attempts):,} practice games."
    if count := sum((version.failure or "").startswith(CUT_OFF) for version in versions):
        yield (
            f"{name} was cut off by max_tokens in {plural(count, 'call')}. Raise that in a policy "
            "file, which makes another run."
        )


def cohorts_of(suites: Mapping[str, Suite], named: Sequence[tuple[str, Run]]) -> list[Cohort]:
    """Put whole runs before partial ones, and the sealed track before practice and agents."""
    groups = defaultdict[tuple[str, Track, frozenset[str]], dict[str, Run]](dict)
    for name, run in named:
        if run.attempts and run.entrant.kind != "tune":
            groups[run.suite, run.entrant.track, frozenset(run.attempts)][name] = run
    cohorts = []
    for (digest, track, ids), runs in groups.items():
        for name, run in named:
            is_tunes = run.entrant.kind == "tune" and ids <= run.attempts.keys()
            if is_tunes and (run.suite, run.entrant.track) == (digest, track):
                runs[name] = run.of(list(ids))
        questions = [each for each in suites[digest].questions if each.id in ids]
        cohorts.append(Cohort(suites[digest], track, questions, runs))
    return sorted(cohorts, key=_place)


def _place(cohort: Cohort) -> tuple[str, str, int, int, int]:
    suite, (practice, budget) = cohort.suite, cohort.track
    return (
        suite.name,
        suite.digest,
        -len(cohort.questions),
        -1 if budget is None else budget,
        practice,
    )
