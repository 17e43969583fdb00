"""The exam as a task of Inspect AI: `inspect eval doctrine/exam`."""

import json
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, TypeVar

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai._util.package import get_installed_package_name
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import (
    ChatMessageUser,
    ContentReasoning,
    GenerateConfigArgs,
    Model,
    ModelOutput,
    ResponseSchema,
    get_model,
)
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import JSONSchema, LimitExceededError

from doctrine.api.arguments import names, players, whole
from doctrine.errors import ProviderError
from doctrine.exam.draft import Draft
from doctrine.exam.marking import Marker
from doctrine.exam.runs import Track, check_practice
from doctrine.exam.scoring import mean_score
from doctrine.exam.standings import answer_of
from doctrine.exam.suite import DEFAULT_SUITE, Question, load_suite
from doctrine.seats.brief import reply_schema
from doctrine.seats.failures import Failure
from doctrine.seats.interview import entry_of_failure, entry_of_reply
from doctrine.seats.sending import Reply
from doctrine.sheets.replies import NoSheet, Unusable

T = TypeVar("T")

_REPLIES = "doctrine:replies"  # in a sample's store, so that `inspect score` can read them again
# Inspect puts the package's name before ours. It finds that name for an editable install only if
# the distribution has the same one.
_PREFIX = "" if get_installed_package_name(names) else "doctrine/"


@task(name=f"{_PREFIX}exam")
def exam(
    suite: str = DEFAULT_SUITE,
    game: str | list[str] | None = None,
    practice: int = 0,
    structured: bool = False,
    workers: int | None = None,
    cluster: str | None = None,
) -> Task:
    """The Doctrine Arena exam. Each sample asks for a sheet that beats one rival.

    Args:
        suite: A shipped suite's name, or a suite's file.
        game: Only the questions of this game, or of these.
        practice: How many times the model may play 10 games and revise. 0 is the sealed track.
        structured: Whether to have the provider hold each reply to the sheet's JSON Schema.
        workers: How many cores play the games. By default, all.
        cluster: The address of a Dask scheduler that plays them instead.
    """
    check_practice(whole("practice", practice), "practice")
    loaded = load_suite(suite)
    terms = {"suite": loaded.found_by(suite), "practice": practice}  # to score a log again
    samples = [
        Sample(
            id=question.id,
            input=loaded.prompt(question),
            metadata={"game": question.setting.game, "setting": question.setting_told(), **terms},
        )
        for question in loaded.chosen(names(game))
    ]
    return Task(
        dataset=MemoryDataset(samples, name=loaded.name),
        solver=write_sheet(structured, workers, cluster),
        scorer=play_sheet(workers, cluster),
        metadata={"digest": loaded.digest, "track": str(Track(practice)), "canary": loaded.canary},
    )


async def _question_of(state: TaskState) -> Question:
    return (await _apart(load_suite, state.metadata["suite"])).find(str(state.sample_id))


@solver(name=f"{_PREFIX}write_sheet")
def write_sheet(
    structured: bool = False, workers: int | None = None, cluster: str | None = None
) -> Solver:
    """Make the calls that `exam run` makes: each is the brief, and then the sheet so far."""
    marker = Marker(players(workers, cluster))

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        draft, system = Draft(await _question_of(state)), state.messages[:-1]
        replies: list[dict[str, Any]] = []
        schema = JSONSchema.model_validate(reply_schema(draft.question.game))
        form = ResponseSchema(name="sheet", json_schema=schema, strict=True)
        settings: GenerateConfigArgs = {"response_schema": form} if structured else {}
        for step in range(state.metadata["practice"] + 1):
            if step and draft.sheet:
                reports = await _apart(marker.practised, [(draft.question, draft.sheet)], step)
                draft.add_practice(*reports)
            state.messages = [*system, ChatMessageUser(content=state.input_text + draft.feedback())]
            try:
                state = await generate(state, **settings)
            except LimitExceededError:  # or the hardest questions would drop out of the score
                state.store.set(_REPLIES, [*replies, {"text": "", "void": Unusable.CUT_OFF.name}])
                raise
            replies.append(await _apart(_reply_in, draft.question, state.output, get_model()))
            await _apart(_add_reply, draft, replies[-1])
        state.store.set(_REPLIES, replies)
        return state

    return solve


def _reply_in(question: Question, output: ModelOutput, model: Model) -> dict[str, Any]:
    """Inspect gives some failures of a provider as output, so raise those. Name a model's own."""
    if output.error or output.empty:
        raise ProviderError(f"The provider gave no reply: {output.error}")
    text, stop, limit = output.completion, output.stop_reason, model.config.max_tokens
    if stop == "max_tokens":
        used = output.usage.output_tokens if output.usage else 0
        reply = Reply(text="", stop="cut_off", output_tokens=used, structured=False)
        if limit is None or not reply.is_spoilt(limit):
            return {"text": text, "void": Unusable.CUT_OFF.name}
    # Only from Anthropic's API does this stop, on a reply that was paid for, come from the model.
    if stop == "content_filter" and output.usage and str(model).startswith("anthropic/"):
        return {"text": text, "void": Unusable.REFUSED.name}
    is_unexplained = stop == "unknown" and entry_of_reply(question.game, text).fallback
    if is_unexplained or stop in ("max_tokens", "model_length", "content_filter"):
        raise ProviderError(
            f"The provider stopped the reply ({stop}) by its context, its filter, a limit or a "
            f"fault of its own, which is not scored: {text[:300]}"
        )
    parts = output.message.content
    thought = "\n".join(part.reasoning for part in parts if isinstance(part, ContentReasoning))
    if not text.strip() and not entry_of_reply(question.game, thought).fallback:
        raise ProviderError(
            "The reply was empty, and a sheet stood only in its reasoning. The server's reasoning "
            "parser is the likely cause."
        )
    return {"text": text}


def _add_reply(draft: Draft, reply: dict[str, Any]) -> None:
    game, text = draft.question.game, reply["text"]
    if reply.get("void"):
        entry = entry_of_failure(game, text, Failure.of_text(NoSheet(Unusable[reply["void"]])))
    else:
        entry = entry_of_reply(game, text, draft.sheet)
    draft.versions.append(draft.next_version(entry))


async def _apart(job: Callable[..., T], *arguments: object) -> T:
    """Workers play the games and a thread waits for them, so Inspect's loop never does."""
    return await to_thread.run_sync(job, *arguments, abandon_on_cancel=True)


@metric(name=f"{_PREFIX}exam_score")
def exam_score() -> Metric:
    """The score with its 95 % interval over questions, and each game's. Games weigh the same."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        values = [(str((s.sample_metadata or {})["game"]), s.score.as_float()) for s in scores]
        games = dict.fromkeys(game for game, _ in values)
        by_game = {game: mean_score(v for v in values if v[0] == game).score for game in games}
        return {**dict(mean_score(values)), **by_game} if values else {}

    return compute


@metric(name=f"{_PREFIX}valid_rate", scores="unreduced")
def valid_rate() -> Metric:
    """The share of answers that ended with a sheet."""

    def compute(scores: list[SampleScore]) -> float:
        return fmean([bool((each.score.metadata or {}).get("sheet")) for each in scores] or [0])

    return compute


@scorer(metrics=[exam_score(), valid_rate()], name=f"{_PREFIX}play_sheet")
def play_sheet(workers: int | None = None, cluster: str | None = None) -> Scorer:
    """Play every version of the sheet on the scoring seeds. The last one counts."""
    marker = Marker(players(workers, cluster))

    async def score(state: TaskState, target: Target) -> Score:
        question, replies = await _question_of(state), state.store.get(_REPLIES)
        if replies is None:  # another solver answered, or an error or a clock stopped ours
            if state.metadata["practice"]:
                return Score.unscored(explanation="The sample ended before its last reply.")
            try:
                replies = [await _apart(_reply_in, question, state.output, get_model())]
            except ProviderError as error:
                return Score.unscored(explanation=str(error))
        return await _apart(_mark, marker, question, replies)

    return score


def _mark(marker: Marker, question: Question, replies: Sequence[dict[str, Any]]) -> Score:
    draft = Draft(question)
    for reply in replies:
        _add_reply(draft, reply)
    marked = marker.reported([(question, version) for version in draft.versions])
    final, report = marked[-1]
    answer = answer_of(question, final)
    remarks = [
        f"It scores {answer.score:z.0f}: its win rate is {answer.win_rate:.0%}, where random "
        f"sheets have {answer.floor:.0%} and the best response {answer.ceiling:.0%}.",
        *(f"Repaired: {repair}" for repair in answer.repairs),
    ]
    return Score(
        value=round(question.score(final.win_rate), 4),
        answer=json.dumps(final.sheet.model_dump(exclude={"game"})) if final.sheet else None,
        explanation="\n\n".join([*remarks, _padded(report)]),
        metadata=answer.model_dump()
        | {"curve": [answer_of(question, version).score for version, _ in marked]},
    )


def _padded(markdown: str) -> str:
    """The log viewer sets a table's cells side by side with no gap."""
    return "\n".join(
        line if line.startswith("| ---") else line.replace(" | ", "&emsp; | ")
        for line in markdown.splitlines()
    )
