"""The driver of a placement game: it asks a strategy for each move, and the rules judge it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from numbers import Integral
from typing import NamedTuple, Protocol

from doctrine.errors import ReplayError
from doctrine.kit.game import FAULT, Event, Outcome, Play, Step
from doctrine.kit.sim.log import LogReader, LogWriter
from doctrine.kit.sim.position import NOBODY, PASS, Position, Strategy, random_move
from doctrine.kit.sim.random import Random, derive_seed

TURN = "turn"  # the kind of the event that tells a turn
NONSENSE = -2  # stands in the log for an answer that is no move at all
MOVE_LIMIT = 1 << 40
OPENING_INTENT = -1
_FAULTS_TOLD = 100
_NAMED_MOVES = 1024  # the numbers tried for the name of an illegal move


class Note(NamedTuple):
    """How a move was found."""

    intent: int = 0
    nodes: int = 0
    depth: int = 0
    value: int = 0

    @classmethod
    def read(cls, notes: bytes) -> "Note":
        reader = LogReader(notes)
        return cls(*(reader.read_signed() for _ in cls._fields)) if notes else cls()


def _name_if_any(position: Position, move: int) -> str:
    """A game's `name_of` may look the move up, and so know only those that can be legal."""
    try:
        return position.name_of(move)
    except LookupError:
        return ""


def as_move(position: Position, answer: object) -> int:
    """Take a move's number or name, or None for a pass."""
    if answer is None:
        return PASS
    if isinstance(answer, str):
        name = answer.strip().lower()
        moves = chain([PASS], position.legal_moves(), range(_NAMED_MOVES))
        return next(
            (move for move in moves if name and _name_if_any(position, move) == name), NONSENSE
        )
    if isinstance(answer, bool) or not isinstance(answer, Integral):
        return NONSENSE
    return int(answer) if PASS <= int(answer) < MOVE_LIMIT else NONSENSE


class Mover(Protocol):
    """A board game's player: it chooses one side's moves."""

    def choose(self, position: Position) -> tuple[int, Note]: ...


class StrategyMover:
    """The player that asks a strategy, and gives it a random stream of its own."""

    def __init__(self, strategy: Strategy, seed: int) -> None:
        self._strategy = strategy
        self._random = Random(seed)

    def choose(self, position: Position) -> tuple[int, Note]:
        own = self._strategy
        move = as_move(position, own.next_placement(position.copy(), self._random))
        return move, Note(own.intent, own.nodes, own.depth, own.value)


# Gives the kinds and words of a turn's events, from the positions round it and its moves.
Teller = Callable[[Position, Position, Sequence[int]], Iterator[tuple[str, str]]]


class BoardPlay(Play[Mover]):
    """A round is one move. The log holds what was asked for, so a replay has the same faults."""

    def __init__(self, start: Position, seed: int, opening_plies: int, teller: Teller) -> None:
        self._start = start
        self._seed = seed
        self._opening_plies = opening_plies
        self._teller = teller
        self._log = LogWriter()
        self._faults: list[Event] = []
        self.position = start.copy()
        self.moves: list[int] = []

    @property
    def round(self) -> int:
        return len(self.moves)

    @property
    def turns(self) -> int:
        return len(self.moves)

    def to_move(self) -> Sequence[int]:
        return (self.position.mover,)

    def is_in_opening(self) -> bool:
        return len(self.moves) < self._opening_plies

    def step(self, players: Sequence[Mover]) -> Step:
        if self.is_in_opening():
            move, note = self._drawn_move(), Note(OPENING_INTENT)
        else:
            move, note = players[self.position.mover].choose(self.position)
        self._apply(move)
        return Step(self._packed([move]), self._packed(note if any(note) else ()))

    def replay(self, actions: bytes) -> None:
        reader = LogReader(actions)
        move = reader.read_signed()
        if not reader.at_end():
            raise ReplayError("a round holds more than one move")
        self._apply(move)

    def _packed(self, numbers: Sequence[int]) -> bytes:
        for number in numbers:
            self._log.write_signed(number)
        return self._log.take()

    def _drawn_move(self) -> int:
        return random_move(self.position, Random(derive_seed(self._seed, len(self.moves))))

    def _apply(self, move: int) -> None:
        position = self.position
        if not position.is_legal(move):
            name = _name_if_any(position, move)
            offence = f"tried the illegal move {name}" if name else "gave something that is no move"
            if move == PASS:
                offence = "passed, though it had a move"
            move = self._drawn_move()
            text = f"{offence}; {position.name_of(move)} was played for it"
            self._faults.append(Event(len(self.moves) + 1, FAULT, position.mover, text))
        position.play(move)
        self.moves.append(move)

    def digest(self) -> int:
        return self.position.digest()

    def outcome(self) -> Outcome | None:
        if not (ending := self.position.ending()):
            return None
        winner = self.position.winner()
        return Outcome(None if winner == NOBODY else winner, ending)

    def points(self) -> list[int]:
        return self.position.points()

    def stats(self) -> list[dict[str, int]]:
        return [self.position.stats(side) for side in range(self.position.sides)]

    def faults(self) -> int:
        return len(self._faults)

    def events(self) -> list[Event]:
        """Tell each turn. That is left until now, since a league never asks."""
        events = self._faults[:_FAULTS_TOLD]
        before, position, first = self._start, self._start.copy(), 0
        for number, move in enumerate(self.moves, start=1):
            position.play(move)
            if position.mover != before.mover or number == len(self.moves):
                told = self._teller(before, position, self.moves[first:number])
                events += [Event(number, kind, before.mover, text) for kind, text in told]
                before, first = position.copy(), number
        return sorted(events, key=lambda event: event.round)
