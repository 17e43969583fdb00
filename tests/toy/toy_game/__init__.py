"""A toy for three or four seats, found through its own entry point: take pebbles in turn.

Whoever holds the most when the heap is empty wins. The magpie may take one more than the crows.
It has what bc26 lacks: more than two seats, sides that differ, moves in turn, and draws. It uses
only the public names of `doctrine.kit`.
"""

import zlib
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import ClassVar

from pydantic import Field

from doctrine.kit import (
    SCAFFOLD,
    Event,
    Game,
    Gauge,
    Knobs,
    MapError,
    Outcome,
    Play,
    ReplayError,
    Scene,
    Step,
    TextBoard,
)

HEAPS = {"small": 40, "middling": 50, "large": 60}


class ToyKnobs(Knobs):
    greed: int = Field(2, ge=1, le=3, description="The most that it takes at once.")


class ToyOptions(Knobs):
    round_limit: int = Field(100, ge=1, le=100, description="The last round.")


@dataclass(frozen=True)
class Heap:
    name: str
    pebbles: int

    def document(self):
        return {"name": self.name, "pebbles": self.pebbles}

    def card(self):
        return f"{self.pebbles} pebbles"


class ToyPlay(Play):
    def __init__(self, heap, sides, round_limit):
        self.left = heap.pebbles
        self.held = [0] * sides
        self.round_limit = round_limit
        self.steps = 0
        self.illegal = []

    @property
    def round(self):
        return self.steps

    @property
    def turns(self):
        return self.steps

    def to_move(self):
        return [self.steps % len(self.held)]

    def step(self, players):
        actions = bytes([players[self.to_move()[0]](self.left)])
        self.replay(actions)
        return Step(actions, b"")

    def replay(self, actions):
        if len(actions) != 1:
            raise ReplayError("a move is one byte")
        [side], [taken] = self.to_move(), actions
        self.steps += 1
        if not 1 <= taken <= min(self.left, 4 if side == 0 else 3):
            self.illegal.append(Event(self.steps, "fault", side, f"tried to take {taken}"))
            taken = 1
        self.left -= taken
        self.held[side] += taken

    def digest(self):
        return zlib.crc32(repr((self.steps, self.left, self.held)).encode())

    def outcome(self):
        if self.left and self.steps < self.round_limit:
            return None
        if self.held.count(max(self.held)) > 1:
            return Outcome(None, "level")
        return Outcome(self.held.index(max(self.held)), "most")

    def points(self):
        return [100 * pebbles // max(1, sum(self.held)) for pebbles in self.held]

    def stats(self):
        return [{"pebbles": pebbles} for pebbles in self.held]

    def faults(self):
        return len(self.illegal)

    def events(self):
        return self.illegal


class ToyScene(Scene):
    """The heap is the bottom row, and each side's marker runs along a row of its own."""

    layers = ("pebbles",)
    gauges = (Gauge("pebbles", "pebbles"),)

    def size(self, play):
        return play.left + sum(play.held) + 1, len(play.held) + 1

    def camera(self, play, film):
        def shoot(notes):
            for x in range(self.size(play)[0]):
                film.tile(0, x, 0, int(x < play.left))
            for side, pebbles in enumerate(play.held):
                film.unit(side, 0, side, pebbles, side + 1)

        return shoot

    def text_board(self, play):
        rows = [("o" * count).ljust(self.size(play)[0], ".") for count in [play.left, *play.held]]
        return TextBoard(rows[::-1], "o pebble")


class Toy(Game):
    name = "toy"
    title = "Pebbles"
    knobs = ToyKnobs
    options = ToyOptions
    sides = ("magpie", "first crow", "second crow", "third crow")
    fewest_seats = 3
    rules_version = 1
    endings: ClassVar = {"most": "most pebbles", "level": "level on pebbles"}
    statistics: ClassVar = {"pebbles": "pebbles held"}
    shipped = Path(__file__).parent / "shipped"
    scene = ToyScene()

    def brief(self, options):
        return f"Take the most pebbles within {options.round_limit} rounds."

    def chassis_version(self):
        return "v1"

    def map_names(self):
        return list(HEAPS)

    def named_map(self, name):
        return Heap(name, HEAPS[name]) if name in HEAPS else None

    def read_map(self, path):
        if not (text := path.read_text().strip()).isdecimal():
            raise MapError(f"{path} must hold the number of pebbles.")
        return Heap(path.stem, int(text))

    def parse_map(self, document, source):
        if not isinstance(document, dict) or document.keys() != {"name", "pebbles"}:
            raise MapError(f"{source} is not a heap.")
        return Heap(**document)

    def start(self, game_map, seed, sides, options):
        return ToyPlay(game_map, sides, options.round_limit)

    def player(self, chassis, knobs, seed, options):
        random = Random(seed)
        if isinstance(chassis, type):
            return chassis(knobs, random)
        most = 1 if chassis == SCAFFOLD else knobs.greed
        return lambda left: min(left, 1 + int(most * random.random()))


GAME = Toy()
