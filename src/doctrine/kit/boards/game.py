"""All of a placement game but its position, its knobs and its strategy."""

import inspect
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from doctrine._util.native import source_digest
from doctrine.kit.boards.own_chassis import OwnMover
from doctrine.kit.boards.play import TURN, BoardPlay, Mover, StrategyMover
from doctrine.kit.boards.scene import BoardScene
from doctrine.kit.game import SCAFFOLD
from doctrine.kit.knobs import Knobs, Value
from doctrine.kit.listed_maps import Board, ListedMaps
from doctrine.kit.sim.position import PASS, Position, RandomStrategy, Strategy
from doctrine.kit.sim.search import LEVEL_NODES


class BoardOptions(Knobs):
    opening_plies: int = Field(
        0, ge=0, le=20, description="The first moves, which are drawn from the seed and not chosen."
    )


class SearchOptions(BoardOptions):
    level: int = Field(3, ge=1, le=len(LEVEL_NODES), description="How far the bots search.")

    @property
    def nodes(self) -> int:
        return LEVEL_NODES[self.level - 1]


class BoardGame(ListedMaps[Mover]):
    """A game in which sides take turns on a board. A subclass's docstring is its brief."""

    options: type[Knobs] = BoardOptions
    pair_options: ClassVar[Mapping[str, Value]] = {"opening_plies": 4}
    rules_version = 1
    statistics: ClassVar[Mapping[str, str]] = {}
    scene: BoardScene = BoardScene()

    @abstractmethod
    def position(self, board: Any, seed: int, sides: int, options: Any) -> Position:
        """Set up a game."""

    @abstractmethod
    def strategy(self, knobs: Any, options: Any) -> Strategy:
        """Make the standard chassis for one side of one game."""

    def tell_turn(
        self, before: Position, after: Position, moves: Sequence[int]
    ) -> Iterator[tuple[str, str]]:
        yield TURN, played(before, moves)

    def brief(self, options: Any) -> str:
        return inspect.getdoc(self) or self.title

    def chassis_version(self) -> str:
        """Unless the game names its editions, any change to its file makes a new one."""
        return source_digest([Path(inspect.getfile(type(self)))])

    def start(self, game_map: Board, seed: int, sides: int, options: Any) -> BoardPlay:
        start = self.position(game_map, seed, sides, options)
        return BoardPlay(start, seed, options.opening_plies, self.tell_turn)

    def player(self, chassis: str | type, knobs: Knobs, seed: int, options: Any) -> Mover:
        if isinstance(chassis, type):
            return OwnMover(chassis, knobs, seed)
        strategy = RandomStrategy() if chassis == SCAFFOLD else self.strategy(knobs, options)
        return StrategyMover(strategy, seed)


def played(position: Position, moves: Sequence[int]) -> str:
    names = [position.name_of(move) for move in moves if move != PASS]
    return f"played {' '.join(names)}" if names else "had no move, and passed"
