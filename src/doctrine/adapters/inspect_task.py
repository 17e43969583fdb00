"""The exam as a task of Inspect AI: `inspect eval doctrine/exam`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai._util.package import get_installed_package_name
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser, ModelOutput, ResponseSchema, get_model
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import JSONSchema

from doctrine.api.arguments import names, whole
from doctrine.batch.warm import warm_pool
from doctrine.errors import ProviderError
from doctrine.exam.draft import Draft
from doctrine.exam.marking import Marker
from doctrine.exam.runs import Track, check_practice
from doctrine.exam.scoring import mean_score
from doctrine.exam.standings import answer_of
from doctrine.exam.suite import DEFAULT_SUITE, Question, load_suite, shipped_suites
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
    source = loaded.name if loaded.name in shipped_suites() else str(Path(suite).absolute())
    samples = [
        Sample(
            id=question.id,
            input=loaded.prompt(question),
            metadata={"game": question.setting.game, "setting": question.setting_told()},
        )
        for question in loaded.chosen(names(game))
    ]
    return Task(
        dataset=MemoryDataset(samples, name=loaded.name),
        solver=write_sheet(source, practice, structured, workers, cluster),
        scorer=play_sheet(source, practice, workers, cluster),
        metadata={"digest": loaded.digest, "track": str(Track(practice)), "canary": loaded.canary},
    )


@solver(name=f"{_PREFIX}write_sheet")
def write_sheet(
    suite: str, practice: int, structured: bool, workers: int | None, cluster: str | None
) -> Solver:
    """Make the calls that `exam run` makes: each is the brief, and then the sheet so far."""
    loaded = load_suite(suite)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        question = loaded.find(str(state.sample_id))
        draft, replies, system = Draft(question), [], state.messages[:-1]
        schema = JSONSchema.model_validate(reply_schema(question.game))
        form = ResponseSchema(name="sheet", json_schema=schema, strict=True)
        for step in range(practice + 1):
            if step and draft.sheet:
                await _with_marker(lambda marker: _practise(marker, draft), workers, cluster)
            state.messages = [*system, ChatMessageUser(content=state.input_text + draft.feedback())]
            state = await (generate(state, response_schema=form) if structured else generate(state))
            replies.append({"text": state.output.completion, "void": _why_void(state.output)})
            await to_thread.run_sync(_add_reply, draft, replies[-1])
        state.store.set(_REPLIES, replies)
        return state

    return solve


def _practise(marker: Marker, draft: Draft) -> None:
    assert draft.sheet is not None
    draft.add_practice(*marker.practised([(draft.question, draft.sheet)], len(draft.versions)))


def _why_void(output: ModelOutput) -> str | None:
    """Name a model's own failure. Inspect gives some of a provider's as output, so raise those."""
    if output.error or output.empty:
        raise ProviderError(f"The provider gave no reply: {output.error}")
    model, stop = get_model(), output.stop_reason
    if stop == "max_tokens":
        limit, used = model.config.max_tokens, output.usage.output_tokens if output.usage else 0
        reply = Reply(text="", model="", stop="cut_off", output_tokens=used, structured=False)
        if limit is None or not reply.is_spoilt(limit):
            return Unusable.CUT_OFF.name
    # Only from Anthropic's API does this stop, on a reply that was paid for, come from the model.
    if stop == "content_filter" and output.usage and str(model).startswith("anthropic/"):
        return Unusable.REFUSED.name
    if stop in ("max_tokens", "model_length", "content_filter"):
        raise ProviderError(
            f"The provider stopped the reply ({stop}) by its context, its filter or a limit of its "
            f"own, which is not scored: {output.completion[:300]}"
        )
    return None


def _add_reply(draft: Draft, reply: dict[str, Any]) -> None:
    game, text = draft.question.game, reply["text"]
    if reply.get("void"):
        entry = entry_of_failure(game, text, Failure.of_text(NoSheet(Unusable[reply["void"]])))
    else:
        entry = entry_of_reply(game, text, draft.sheet)
    draft.versions.append(draft.next_version(entry))


async def _with_marker(job: Callable[[Marker], T], workers: int | None, cluster: str | None) -> T:
    """Workers play the games and a thread waits for them, so Inspect's loop never does."""

    def run() -> T:
        with warm_pool(workers, cluster) as pool:
            return job(Marker(pool.play))

    return await to_thread.run_sync(run, abandon_on_cancel=True)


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
def play_sheet(suite: str, practice: int, workers: int | None, cluster: str | None) -> Scorer:
    """Play every version of the sheet on the scoring seeds. The last one counts."""
    loaded = load_suite(suite)

    async def score(state: TaskState, target: Target) -> Score:
        replies = state.store.get(_REPLIES)
        if replies is None:  # another solver answered, or an error or a limit stopped ours
            if practice or state.output.empty:
                return Score.unscored(explanation="The sample ended before its last reply.")
            try:
                replies = [{"text": state.output.completion, "void": _why_void(state.output)}]
            except ProviderError as error:
                return Score.unscored(explanation=str(error))
        question = loaded.find(str(state.sample_id))
        return await _with_marker(lambda m: _mark(m, question, replies), workers, cluster)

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
        value=question.score(final.win_rate),
        answer=final.sheet.model_dump_json(exclude={"game"}) if final.sheet else None,
        explanation="\n\n".join([*remarks, report]),
        metadata=answer.model_dump()
        | {"curve": [answer_of(question, version).score for version, _ in marked]},
    )
