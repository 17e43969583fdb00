"""What a question asks, without its words: beat this rival, on this map, under these rules."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from statistics import fmean
from typing import Any

from doctrine.games import load_game
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Value
from doctrine.kit.sim.random import derive_seed
from doctrine.lab.trials import PlayPairs
from doctrine.match.pairs import BareEntry, Pair, PlayedPair, StoredSetting
from doctrine.match.record import Record

SCORING = "scoring"  # the stream of seeds that scores answers, and serves nothing else
SCORING_PAIRS = 10


class Challenge(Record):
    """A setting with one map, a rival's sheet, and the seed from which all its games' derive."""

    setting: StoredSetting
    map: dict[str, Any]
    rival: dict[str, Value]
    seed: int

    @property
    def game(self) -> AnyGame:
        return load_game(self.setting.game)

    @cached_property
    def map_text(self) -> str:
        return json.dumps(self.map, separators=(",", ":"))

    def pair(self, entry: BareEntry, stream: str, number: int) -> Pair:
        """No two streams share a seed."""
        seed = derive_seed("question", self.seed, stream, number)
        return Pair(self.setting, self.map_text, seed, entry, BareEntry(self.rival))

    def pairs(self, entry: BareEntry, stream: str, count: int) -> list[Pair]:
        return [self.pair(entry, stream, number) for number in range(count)]

    def scoring_pairs(self, entry: BareEntry) -> list[Pair]:
        return self.pairs(entry, SCORING, SCORING_PAIRS)


def play_groups(play: PlayPairs, groups: Sequence[Sequence[Pair]]) -> Iterator[list[PlayedPair]]:
    """Send all the groups' pairs off together, and give each group's results as they come."""
    played = play(chain.from_iterable(groups))
    return (list(islice(played, len(group))) for group in groups)


def win_rate(played: Iterable[PlayedPair]) -> float:
    return round(fmean(pair.score for pair in played), 4)
