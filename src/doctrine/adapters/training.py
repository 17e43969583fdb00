"""Fresh questions and their reward, for reinforcement learning. This module is public."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict

from pydantic import ValidationError

from doctrine._util.extras import needing_extra
from doctrine.api.arguments import names, players, reply_text, whole
from doctrine.errors import UsageError
from doctrine.exam.challenge import Challenge
from doctrine.exam.drawing import drawable_games
from doctrine.exam.fresh import Stream
from doctrine.exam.reward import FULL_PAIRS, QUICK_PAIRS, rewards

if TYPE_CHECKING:
    from datasets import IterableDataset

__all__ = ["Reward", "dataset", "stream"]

Messages = Sequence[Mapping[str, Any]]


class Row(TypedDict):
    """A fresh question. The challenge holds the rival's sheet, so it is for the reward alone."""

    id: str
    game: str
    prompt: list[dict[str, str]]
    challenge: str


def stream(
    seed: int = 1,
    game: str | Sequence[str] | None = None,
    *,
    start: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
) -> Iterator[Row]:
    """Give fresh questions without end, from the one numbered `start`. A seed fixes them all."""
    questions = Stream(whole("seed", seed), drawable_games(names(game)))
    if whole("start", start) < 0:
        raise UsageError(f"start must be 0 or more, not {start}.")
    return (
        Row(
            id=each.id,
            game=each.challenge.setting.game,
            prompt=[{"role": "user", "content": each.prompt}],
            challenge=each.challenge.model_dump_json(),
        )
        for each in questions.endless(players(workers, cluster), start)
    )


def dataset(
    seed: int = 1,
    game: str | Sequence[str] | None = None,
    *,
    start: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
) -> "IterableDataset":
    """Give the stream as the `train_dataset` of TRL's GRPOTrainer."""
    with needing_extra("train", "A dataset for training"):
        from datasets import IterableDataset

    games = tuple(names(game))  # datasets would take a list for shards
    settings = {"seed": seed, "game": games, "start": start, "workers": workers, "cluster": cluster}
    stream(seed, games, start=start)  # a bad argument is refused now, and not in the first step
    made = IterableDataset.from_generator(stream, gen_kwargs=settings)
    # The order is random as it is, and a shuffle would make 1,000 questions before giving one.
    made.shuffle = lambda *_, **__: made
    return made


@dataclass(frozen=True, kw_only=True)
class Reward:
    """A reward function for TRL's GRPOTrainer: the win rate, and a little of the margin."""

    quick: bool = False
    workers: int | None = None
    cluster: str | None = None

    def __call__(
        self, completions: Sequence[str | Messages], challenge: Sequence[str], **_: object
    ) -> list[float]:
        """Take each completion, as text or as messages, with the `challenge` of its row."""
        if isinstance(challenge, str) or len(challenge) != len(completions):
            raise UsageError("challenge must be a list, with one item for each completion.")
        try:
            read = {text: Challenge.model_validate_json(text) for text in set(challenge)}
        except ValidationError:
            raise UsageError("A challenge is damaged. Pass it as its row gave it.") from None
        replies = zip(map(read.__getitem__, challenge), map(_text, completions), strict=True)
        pairs = QUICK_PAIRS if self.quick else FULL_PAIRS
        return rewards(replies, pairs, players(self.workers, self.cluster))


def _text(completion: str | Messages) -> str:
    """Of several messages, the model's last one counts."""
    if not isinstance(completion, list | tuple):
        return reply_text(completion)
    if not all(isinstance(each, Mapping) for each in completion):
        raise UsageError('A completion is text, or a list of dicts with "role" and "content".')
    own = [each.get("content") for each in completion if each.get("role") in ("assistant", None)]
    if isinstance(content := own[-1] if own else None, list):
        return "".join(part.get("text", "") for part in content if part.get("type") == "text")
    return reply_text(content)
