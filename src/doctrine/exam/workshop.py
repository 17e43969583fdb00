"""What the steps that make one game's questions have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

from doctrine.exam.challenge import play_groups
from doctrine.kit.game import SCAFFOLD, AnyGame
from doctrine.kit.sim.random import derive_seed
from doctrine.lab.search import Values
from doctrine.lab.trials import PlayPairs, Stage, counting
from doctrine.lab.tune import Quest, pursue
from doctrine.match.pairs import Pair, PlayedPair
from doctrine.seats.local import built_in_entry, shipped_names


@dataclass(frozen=True)
class Workshop:
    """A game, the suite's seed, and the means to play pairs and show progress."""

    game: AnyGame
    seed: int
    search_pairs: int  # for one best response; the other budgets are shares of it
    play: PlayPairs
    stage: Stage

    def seed_of(self, *labels: int | str) -> int:
        return derive_seed("suite", self.seed, self.game.name, *labels)

    def pairs(self, share: float) -> int:
        return max(1, round(share * self.search_pairs))

    def run(self, purpose: str, groups: Sequence[Sequence[Pair]]) -> list[list[PlayedPair]]:
        with self.stage(self._noun(purpose), 2 * sum(map(len, groups))) as advance:
            return list(play_groups(counting(self.play, advance), groups))

    def search(self, purpose: str, quests: Sequence[Quest], pairs: int) -> list[Values]:
        with self.stage(self._noun(purpose), 2 * pairs * len(quests)) as advance:
            pursue(quests, pairs, counting(self.play, advance))
        return [quest.search.ranked()[0] for quest in quests]

    def _noun(self, purpose: str) -> str:
        return f"games of {self.game.name} {purpose}"


def shipped_sheets(game: AnyGame) -> dict[str, Values]:
    entries = (built_in_entry(game, name) for name in shipped_names(game) if name != SCAFFOLD)
    return {e.name: e.settled(game).sheet.sheet for e in entries if e and not e.weights}
