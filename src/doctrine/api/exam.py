"""The public functions of the exam, for a program that asks its model by itself."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from os import fspath
from typing import Any, NotRequired, TypedDict, cast

from doctrine.api.arguments import Location, names, players, reply_text, whole
from doctrine.batch.worker import play_here
from doctrine.errors import UsageError
from doctrine.exam.draft import Draft
from doctrine.exam.marking import Marker
from doctrine.exam.standings import answer_of
from doctrine.exam.suite import DEFAULT_SUITE, Question, first_of, load_suite
from doctrine.kit.knobs import Value
from doctrine.lab.trials import PlayPairs
from doctrine.seats.interview import entry_of_reply


class Asked(TypedDict):
    """A question, as a contestant may see it."""

    id: str
    game: str
    prompt: str
    schema: dict[str, Any]
    suite: NotRequired[str]


class Scored(TypedDict):
    """How a reply did."""

    id: str
    game: str
    score: float
    win_rate: float
    floor: float
    ceiling: float
    sheet: dict[str, Value] | None
    repairs: list[str]
    failure: str | None
    report: str


def questions(
    suite: Location = DEFAULT_SUITE,
    game: str | Sequence[str] | None = None,
    *,
    limit: int | None = None,
) -> list[Asked]:
    """Give the questions of a suite, which is a shipped name or a file."""
    loaded = load_suite(fspath(suite))
    chosen = first_of(loaded.chosen(names(game)), None if limit is None else whole("limit", limit))
    return [cast(Asked, loaded.as_asked(question, fspath(suite))) for question in chosen]


def score(question: Mapping[str, object], reply: str | None) -> Scored:
    """Play the sheet in a reply's text, in this process. A bad reply scores, and never raises."""
    return _score([question], [reply], play_here)[0]


def score_all(
    questions: Iterable[Mapping[str, object]],
    replies: Iterable[str | None],
    *,
    workers: int | None = None,
    cluster: str | None = None,
) -> list[Scored]:
    """Score each reply on its question, on workers that stay ready for the next call."""
    if isinstance(questions, Mapping) or isinstance(replies, str):
        raise UsageError("score_all takes a list of questions and a list of replies; or use score.")
    asked, texts = list(questions), list(replies)
    if len(asked) != len(texts):
        raise UsageError(
            f"The numbers of questions and replies differ: {len(asked):,} and {len(texts):,}. "
            "Repeat a question for each reply to it."
        )
    return _score(asked, texts, players(workers, cluster))


def _score(
    asked: Sequence[Mapping[str, object]], replies: Sequence[str | None], play: PlayPairs
) -> list[Scored]:
    found = _find(asked)
    answers = [
        (question, Draft(question).next_version(entry_of_reply(question.game, reply_text(reply))))
        for question, reply in zip(found, replies, strict=True)
    ]
    return [
        cast(Scored, answer_of(question, version).model_dump() | {"report": report})
        for question, (version, report) in zip(found, Marker(play).reported(answers), strict=True)
    ]


def _find(asked: Sequence[Mapping[str, object]]) -> list[Question]:
    suite_named, found = cache(load_suite), []
    for each in asked:
        if not isinstance(each, Mapping) or "id" not in each:
            raise UsageError("A question is one of the dicts that doctrine.questions gives.")
        suite = suite_named(str(each.get("suite") or DEFAULT_SUITE))
        found.append(question := suite.find(str(each["id"])))
        # All suites use the same ids, so a lost "suite" would score the reply on another question.
        if isinstance(prompt := each.get("prompt"), str) and question.text.strip() not in prompt:
            raise UsageError(
                f"This prompt is not that of {question.id} in {suite.name}. Pass the question as "
                'doctrine.questions gave it, with its "suite" if it has one.'
            )
    return found
