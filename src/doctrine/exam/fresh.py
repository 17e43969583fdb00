"""An endless stream of fresh questions for training, which have no floor and no ceiling.

A question depends on the stream's seed, its game and its number alone. Its seeds derive from a
label that no suite uses, and its rival from the shipped sheets, so it holds nothing of a suite.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import NamedTuple

from doctrine.exam import brief
from doctrine.exam.candidates import crowned
from doctrine.exam.challenge import Challenge, play_groups
from doctrine.exam.drawing import draw_challenge
from doctrine.exam.workshop import shipped_sheets
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import random_values
from doctrine.kit.sim.random import Random, derive_seed
from doctrine.lab.search import Values
from doctrine.lab.trials import PlayPairs
from doctrine.match.plan import check_seed

_CONTENDERS = 8
_KNOBS_REDRAWN = 3
_LOT = 6  # questions that are made together, so that several workers have games to play


class FreshQuestion(NamedTuple):
    """A challenge with its words."""

    id: str
    prompt: str
    challenge: Challenge


@dataclass(frozen=True)
class Stream:
    """The questions of one seed. The games take turns."""

    seed: int
    games: Sequence[AnyGame]

    def __post_init__(self) -> None:
        check_seed(self.seed)

    def endless(self, play: PlayPairs, start: int = 0) -> Iterator[FreshQuestion]:
        for first in count(start, _LOT):
            yield from self.questions(range(first, first + _LOT), play)

    def questions(self, places: Sequence[int], play: PlayPairs) -> list[FreshQuestion]:
        ids, drawn, fields = [], [], []
        for place in places:
            number, turn = divmod(place, len(self.games))
            game = self.games[turn]
            seed = derive_seed("training", self.seed, game.name, number)
            ids.append(f"{game.name}-fresh-{self.seed}-{number}")
            fields.append(_contenders(game, seed))
            drawn.append(draw_challenge(game, seed, fields[-1][0]))
        challenges = crowned(lambda _, groups: play_groups(play, groups), drawn, fields)
        scouted = play_groups(play, [brief.scouting_pairs(each) for each in challenges])
        prompts = [
            brief.whole_brief(
                _shared_part(each.game),
                brief.write_own_part(each, brief.read_scouting(each.game, played)),
            )
            for each, played in zip(challenges, scouted, strict=True)
        ]
        return list(map(FreshQuestion, ids, prompts, challenges))


@cache
def _shared_part(game: AnyGame) -> str:
    return brief.write_shared_part(game, losses="most games")  # these rivals are not tuned


def _contenders(game: AnyGame, seed: int) -> list[Values]:
    """Vary the shipped sheets, so that a rival is strong but cannot be known by heart."""
    random, parents = Random(derive_seed("contenders", seed)), list(shipped_sheets(game).values())
    first, names, contenders = random.below(len(parents)), list(game.knobs.model_fields), []
    for number in range(_CONTENDERS):
        stranger = random_values(game.knobs, random)
        redrawn = (names[random.below(len(names))] for _ in range(_KNOBS_REDRAWN))
        values = parents[(first + number) % len(parents)] | {n: stranger[n] for n in redrawn}
        contenders.append(game.knobs(**values).settled()[0].model_dump())
    return contenders
