"""One game of relic, as the harness sees it."""

from collections import Counter
from collections.abc import Sequence
from numbers import Integral
from typing import Protocol

from doctrine.games.relic.rules.constants import TIMEOUT, TURN_CAP, UNKNOWN
from doctrine.games.relic.rules.controller import Controller
from doctrine.games.relic.rules.geometry import action_name, action_named, is_action
from doctrine.games.relic.rules.position import Layout, starting_position
from doctrine.games.relic.rules.turn import Happening, Turn
from doctrine.games.relic.rules.validity import objection
from doctrine.games.relic.wording import REASONS, deed
from doctrine.kit import ReplayError
from doctrine.kit.game import FAULT, Event, Outcome, Play, Step
from doctrine.kit.knobs import Knobs
from doctrine.kit.own_chassis import blaming
from doctrine.kit.sim.log import LogReader, LogWriter
from doctrine.kit.sim.position import NOBODY
from doctrine.kit.sim.random import Random

ENDINGS = {"relic_home": "the relic was brought home", "turn_cap": "the turn cap was reached"}
# Each statistic counts one kind of event.
STATISTICS = {
    "relic_picked_up": "times that it took the relic",
    "attack": "blows that it landed",
    "knockout": "times that it was knocked out",
    "trap_placed": "traps laid",
    "trap_triggered": "rival traps sprung",
    "wall_placed": "walls built",
    "scan_trap": "traps found by scanning",
    "buff_picked_up": "buffs taken",
}
_UNTOLD = ("move", "damage", "trap_stun", "attack_miss")


class Player(Protocol):
    """Anything that chooses a fighter's action each turn."""

    def take_turn(self, rc: Controller) -> None: ...


class OwnPlayer:
    """A user's class, made as `Class(knobs, random)`. Its `take_turn(rc)` returns an action."""

    def __init__(self, chassis: type, knobs: Knobs, seed: int) -> None:
        self._class = chassis
        with blaming(chassis, "at the start", "__init__(knobs, random)"):
            self._instance = chassis(knobs, Random(seed))

    def take_turn(self, rc: Controller) -> None:
        with blaming(self._class, f"in round {rc.round + 1}", "take_turn(rc)"):
            answer = self._instance.take_turn(rc)
        if isinstance(answer, str):
            answer = action_named(answer.strip().upper())
        is_sound = isinstance(answer, Integral) and 0 <= int(answer) < 1 << 16 and answer != TIMEOUT
        rc.action = int(answer) if is_sound else UNKNOWN


class RelicPlay(Play[Player]):
    def __init__(self, layout: Layout) -> None:
        self.position = starting_position(layout)
        self.happenings: list[Happening] = []
        self.last_turn: Turn | None = None
        self._faults: list[Event] = []
        self._log = LogWriter()

    @property
    def round(self) -> int:
        return self.position.turn

    @property
    def turns(self) -> int:
        return 2 * self.position.turn

    def to_move(self) -> Sequence[int]:
        return (0, 1)

    def controller(self, side: int) -> Controller:
        return Controller(self.position, side, self.happenings[-40:])

    def step(self, players: Sequence[Player]) -> Step:
        controllers = [self.controller(side) for side in (0, 1)]
        for player, rc in zip(players, controllers, strict=True):
            player.take_turn(rc)
        actions = [rc.action if is_action(rc.action) else UNKNOWN for rc in controllers]
        self.resolve(actions)
        for action in actions:
            self._log.write(action)
        return Step(self._log.take(), bytes(rc.intent & 0xFF for rc in controllers))

    def replay(self, actions: bytes) -> None:
        reader = LogReader(actions)
        both = [reader.read(), reader.read()]
        if not reader.at_end():
            raise ReplayError("a round holds more than two actions")
        self.resolve(both)

    def resolve(self, actions: Sequence[int]) -> None:
        for side, action in enumerate(actions):
            # A placement on a trap that a player cannot know of is bad luck, and no fault.
            if reason := self.apparent_objection(side, action):
                text = f"tried {action_name(action)}, but {REASONS[reason]}"
                self._faults.append(Event(self.round + 1, FAULT, side, text))
        self.last_turn = Turn(self.position, actions[0], actions[1])
        self.last_turn.resolve()
        self.happenings += self.last_turn.events

    def apparent_objection(self, side: int, action: int) -> str:
        return objection(self.position.as_it_appears(side), side, action)

    def digest(self) -> int:
        return self.position.digest()

    def outcome(self) -> Outcome | None:
        if self.position.winner != NOBODY:
            return Outcome(self.position.winner, "relic_home")
        return Outcome(None, "turn_cap") if self.position.is_void() else None

    def points(self) -> list[int]:
        winner = self.position.winner
        own = 100 - 25 * self.round // TURN_CAP
        return [50, 50] if winner == NOBODY else [own, 100 - own][:: -1 if winner else 1]

    def stats(self) -> list[dict[str, int]]:
        counts = Counter((event.actor, event.kind) for event in self.happenings)
        return [
            {"health": fighter.health} | {kind: counts[side, kind] for kind in STATISTICS}
            for side, fighter in enumerate(self.position.fighters)
        ]

    def faults(self) -> int:
        return len(self._faults)

    def events(self) -> list[Event]:
        told = [
            Event(
                min(each.turn + 1, self.round),
                each.kind,
                each.actor if each.actor >= 0 else None,
                deed(each),
            )
            for each in self.happenings
            if each.kind not in _UNTOLD
        ]
        return sorted([*self._faults, *told], key=lambda event: event.round)
