"""Recipes for relic and the placement games, on their own boards."""

from functools import partial
from random import Random
from typing import Any

from doctrine.games import load_game
from doctrine.games.relic.rules import constants as relic
from doctrine.games.relic.rules.controller import Controller
from doctrine.games.relic.rules.geometry import beside, direction_of, distance
from doctrine.kit.boards.play import Note, as_move
from doctrine.kit.sim.position import PASS, Position
from tools.call_logs.callers import Recipe
from tools.call_logs.log import Setting

_FAULT_CHANCE = 0.05


class _Placer:
    def __init__(self, play: Any, random: Random) -> None:
        self._random = random

    def choose(self, position: Position) -> tuple[int, Note]:
        if self._random.random() < _FAULT_CHANCE:
            return self._random.randrange(PASS, 200), Note()
        return self._random.choice(sorted(position.legal_moves()) or [PASS]), Note()


class _Gardener(_Placer):
    """It draws straight lines and takes what it can, since scattered stones capture little."""

    def __init__(self, play: Any, random: Random) -> None:
        super().__init__(play, random)
        self._played = play.moves

    def choose(self, position: Position) -> tuple[int, Note]:
        def captured(state: Position) -> int:
            return state.stats(position.mover)["captured"]

        moves = sorted(position.legal_moves())
        wishes = [move for move in moves if captured(position.after(move)) > captured(position)]
        if not wishes and len(self._played) > 1:
            before, last = self._played[-2:]
            wishes = [move for move in moves if move == 2 * last - before] or [
                move for move in moves if abs(move - last) in (1, position.width + 2)
            ]
        if wishes and self._random.random() < 0.9:
            return self._random.choice(wishes), Note()
        return super().choose(position)


class _Reciter(_Gardener):
    """It opens with given moves, for shapes that chance never builds."""

    def __init__(self, opening: str, play: Any, random: Random) -> None:
        super().__init__(play, random)
        self._opening = iter(opening.replace(",", " ").split())

    def choose(self, position: Position) -> tuple[int, Note]:
        name = next(self._opening, None)
        return super().choose(position) if name is None else (as_move(position, name), Note())


class _Duellist:
    """It drifts towards a buff, the relic or the rival, since a random walk seldom meets one."""

    def __init__(self, play: Any, random: Random) -> None:
        self._position = play.position
        self._random = random

    def take_turn(self, rc: Controller) -> None:
        position, random = self._position, self._random
        here, rival = position.fighters[rc.id].tile, position.fighters[1 - rc.id].tile
        goals = [tile for tile, _ in position.buffs] if rc.round < 20 else []
        goals = goals or [position.relic if position.carrier < 0 else rival]
        goal = min(goals, key=lambda tile: distance(here, tile))
        closer = [
            action
            for action in rc.legal
            if relic.MOVE <= action < relic.DASH
            and distance(beside(here, direction_of(action)), goal) < distance(here, goal)
        ]
        if random.random() < _FAULT_CHANCE:
            rc.action = random.randrange(relic.UNKNOWN + 1)
        elif distance(here, rival) == 1 and random.random() < 0.6:
            rc.action = random.choice([relic.ATTACK, relic.ATTACK, relic.GUARD])
        else:
            rc.action = random.choice(closer if closer and random.random() < 0.6 else rc.legal)


def game_on(game: str, board: str, seed: int, sides: int = 2) -> Recipe:
    game_map = load_game(game).named_map(board)
    assert game_map is not None
    setting = Setting(game, game_map.document(), seed, {}, sides)
    player: Any = {"blossom": _Gardener, "relic": _Duellist}.get(game, _Placer)
    return Recipe(f"{board}-{seed}", setting, player)


def _blossom_opening(name: str, opening: str) -> Recipe:
    setting = game_on("blossom", "pot", seed=1).setting  # the seed puts the bases on c3 and h8
    return Recipe(name, setting, partial(_Reciter, opening))


_FENCE = "d4 b3 c2, g7 g8 h7, e4, f7 e6 d6, f4 g3 h3, c5 c4 b4, i3 i2 h2, d3 {} e1, j3 j2 j1, a4"
_FOUR_CAPTURES = (
    "b3 d4 b4 i7 h7 g8 d5 i8 f7 f9 c6 b7 d6 f8 g10 e9 c5 c4 a6 e6 g6 e5 b8 e4 b2 d9 c10 h10 d2 "
    "f3 f5 g7 d8 b9 e7 a8 a9 i10 j6 f4 a4 a2 g5 e3 f2 d3 a10 d1 e2 i6 c7 g2 c9 h6 f6 f1 f5 g3 "
    "c8"
)
RECIPES = [
    _blossom_opening("four-captures", _FOUR_CAPTURES),  # in one turn, so the last earns no bonus
    _blossom_opening("deep-cut", "d4 b2 d2, g8 h7 i8, a1, g7 f6 e5"),
    _blossom_opening("siege-of-10", _FENCE.format("d2")),
    _blossom_opening("siege-of-11", _FENCE.format("e2")),
    *(game_on("baghchal", "corners", seed) for seed in (5, 488)),  # each side wins one
    *(game_on("blossom", "pot", seed) for seed in (14, 15)),  # territories near the largest size
    game_on("blossom", "pot", 3, sides=4),
    *(game_on("relic", board, 1) for board in ("cloister", "courtyard", "forge", "thicket")),
    *(game_on("reversi", "historic", seed) for seed in (1, 2, 3, 4)),
]
