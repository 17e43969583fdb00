"""What a run has still to do, and what that will cost."""

from collections.abc import Sequence

from doctrine.exam.challenge import SCORING_PAIRS
from doctrine.exam.draft import Draft
from doctrine.exam.marking import PRACTICE_PAIRS
from doctrine.exam.seat import Seat
from doctrine.exam.sitting import inquiry_for
from doctrine.exam.store import Store
from doctrine.exam.suite import Question, Suite
from doctrine.exam.tune_curve import tune_run
from doctrine.match.record import Record
from doctrine.seats.sending import Query, Reply
from doctrine.seats.spending import most_cost

_CHARACTERS_A_TOKEN = 3.3  # briefs are full of figures
_FEEDBACK_CHARACTERS = 3500


class Workload(Record):
    """A cost is None if the model has no prices. Replies that the cache holds are counted too."""

    questions: int
    answered: int
    calls: int
    input_tokens: int  # an estimate
    most_output_tokens: int
    input_cost: float | None
    most_cost: float | None
    games: int


def workload(suite: Suite, seat: Seat, questions: Sequence[Question], store: Store) -> Workload:
    practice, done = seat.run.entrant.practice, store.filled(seat.run).attempts
    to_do = [question for question in questions if question.id not in done]
    queries = _queries(suite, seat, to_do, store) if seat.policies else []
    tokens = [round(len("".join(query.turns)) / _CHARACTERS_A_TOKEN) for query in queries]
    bounds = list(map(most_cost, queries))
    input_cost = sum(
        query.rung.prices.of(count, 0)
        for query, count in zip(queries, tokens, strict=True)
        if query.rung.prices and not query.rung.is_mock
    )
    tuned = store.filled(tune_run(suite, practice)).attempts
    attempts = len(to_do) + sum(bool(practice) and each.id not in tuned for each in questions)
    return Workload(
        questions=len(questions),
        answered=len(questions) - len(to_do),
        calls=len(queries),
        input_tokens=sum(tokens),
        most_output_tokens=sum(query.rung.max_tokens for query in queries),
        input_cost=None if None in bounds else round(float(input_cost), 4),
        most_cost=None if None in bounds else round(float(sum(filter(None, bounds))), 4),
        games=2 * attempts * (SCORING_PAIRS * (practice + 1) + PRACTICE_PAIRS * practice),
    )


def _queries(suite: Suite, seat: Seat, questions: Sequence[Question], store: Store) -> list[Query]:
    replies, queries = store.ledger(seat.run).latest_replies(), []
    for question in questions:
        for step in range(seat.run.entrant.practice + 1):
            inquiry = inquiry_for(suite, seat, Draft(question), step)
            rung, stored = inquiry.policy.rungs[0], replies.get(inquiry.key)
            if stored is None or Reply.model_validate_json(stored).is_spoilt(rung.max_tokens):
                brief = inquiry.brief + " " * _FEEDBACK_CHARACTERS * bool(step)
                queries.append(Query(rung, inquiry.game, (brief,), inquiry.sample))
    return queries
