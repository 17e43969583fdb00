"""What `tune` learns from the games of the practice track, which is that track's baseline."""

from collections.abc import Sequence

from doctrine.exam.marking import PRACTICE_PAIRS, Marker, practice_pair
from doctrine.exam.runs import Attempt, Entrant, Run, Version
from doctrine.exam.store import Store
from doctrine.exam.suite import Question, Suite
from doctrine.lab.search import Search, worth_of
from doctrine.lab.trials import counting
from doctrine.match.pairs import BareEntry
from doctrine.sheets.sheet import make_sheet


def tune_run(suite: Suite, practice: int) -> Run:
    entrant = Entrant(name="tune, given the same games", kind="tune", practice=practice)
    return Run(suite=suite.digest, seat="tune", entrant=entrant)


def complete_tune_run(
    suite: Suite, practice: int, questions: Sequence[Question], store: Store, marker: Marker
) -> None:
    """It reads no brief. It begins with the default sheet, and tries another sheet in each pair."""
    run = store.filled(tune_run(suite, practice))
    store.begin_run(suite, run)
    questions = [question for question in questions if question.id not in run.attempts]
    searches = [Search(question.game.knobs, question.seed) for question in questions]
    best = [make_sheet(question.game, {}) for question in questions]
    steps = []
    for step in range(practice + 1):
        if step:
            _practise(questions, searches, step, marker)
            best = [
                make_sheet(question.game, search.ranked()[0])
                for question, search in zip(questions, searches, strict=True)
            ]
        answers = [(q, Version(sheet=sheet)) for q, sheet in zip(questions, best, strict=True)]
        steps.append(marker.scored(run.entrant, answers, f"games for tune's version {step}"))
    attempts = (
        Attempt(id=question.id, versions=versions)
        for question, *versions in zip(questions, *steps, strict=True)
    )
    store.add_attempts(run, attempts)


def _practise(
    questions: Sequence[Question], searches: Sequence[Search], step: int, marker: Marker
) -> None:
    tried = [
        (search, sheet, practice_pair(question, BareEntry(sheet), step, number))
        for question, search in zip(questions, searches, strict=True)
        for number, sheet in enumerate(
            search.propose(PRACTICE_PAIRS)
            if len(search)
            else search.opening([question.game.knobs().model_dump()], PRACTICE_PAIRS)
        )
    ]
    with marker.stage(f"games of tune's practice {step}", 2 * len(tried)) as advance:
        played = counting(marker.play, advance)(pair for _, _, pair in tried)
        for (search, sheet, _), pair in zip(tried, played, strict=True):
            search.add(sheet, worth_of(pair))
