"""The course of a live series. It runs on the event loop, so nothing races.

`players.py` and `commands.py` say who may cause each step, and when.
"""

import asyncio
from collections.abc import Callable
from enum import StrEnum

from doctrine.games.relic.duel.clock import Clock
from doctrine.games.relic.duel.orders import TIMEOUT, Order
from doctrine.games.relic.duel.series import Series
from doctrine.games.relic.duel.slot import Slot
from doctrine.kit.live import Host

COUNTDOWN_SECONDS = 10
_SHEETS_PAUSE = 0.6  # seconds a turn when two sheets play, so that it can be watched


class State(StrEnum):
    """Where a series stands."""

    LOBBY = "lobby"  # a fresh board waits for both players to get ready
    PLAYING = "playing"
    PAUSED = "paused"
    BETWEEN = "between"  # a game is over, and a player is not yet ready for the next
    COUNTDOWN = "countdown"
    HELD = "held"  # paused between two games
    FINISHED = "finished"


# The protocol has coarser names for them.
_PHASES = {
    State.LOBBY: "lobby",
    State.PLAYING: "match",
    State.PAUSED: "match",
    State.BETWEEN: "game_end",
    State.COUNTDOWN: "game_end",
    State.HELD: "game_end",
    State.FINISHED: "series_end",
}


class Duel:
    """The state of the live duel, and the steps that change it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        names = [host.flags.sheet_names.get(side) for side in (0, 1)]
        self.slots = [Slot(name, name) for name in names]
        self.series = Series(host.new_log(), host.flags.best_of)
        self.state = State.LOBBY
        self.is_pre_lobby = not any(names)  # nobody has joined since the series was set up
        self.was_ready_after_end = False  # a player said so again once the series was finished
        self.clock, self.countdown = Clock(self._time_out), Clock(self._end_countdown)
        self.changed = asyncio.Event()
        self.on_change: Callable[[], None] = lambda: None

    def begin(self) -> None:
        self._unready()
        self.go_on()
        self.announce()

    def announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
        self.on_change()

    @property
    def phase(self) -> str:
        is_early = self.state is State.LOBBY and self.is_pre_lobby
        return "pre_lobby" if is_early else _PHASES[self.state]

    @property
    def is_paused(self) -> bool:
        return self.state in (State.PAUSED, State.HELD)

    @property
    def all_ready(self) -> bool:
        return all(slot.is_ready for slot in self.slots)

    def name_of(self, side: int) -> str:
        """Name all who have played a turn of the series in this slot, or else its holder."""
        return " / ".join(self.series.players[side]) or self.slots[side].shown_name or "nobody"

    def go_on(self) -> None:
        """Start the game or the countdown that waited only for both players to be ready."""
        if self.all_ready and self.state is State.LOBBY:
            self.is_pre_lobby = False
            for slot in self.slots:
                slot.talk = None
            self._start_turn()
        elif self.all_ready and self.state is State.BETWEEN:
            self.state = State.COUNTDOWN
            self.countdown.run()

    def submit(self, slot: Slot, order: Order, intent: str | None) -> None:
        slot.pending, slot.pending_intent = order, intent
        if all(each.has_acted for each in self.slots):
            self._resolve()

    def vacate(self, slot: Slot) -> None:
        slot.name, slot.is_left_over, slot.is_ready, slot.timed_out = None, False, False, False
        self.countdown.set(COUNTDOWN_SECONDS)
        if self.state is State.PLAYING:
            self.pause_game()
        elif self.state is State.COUNTDOWN:
            self.state = State.BETWEEN

    def pause_game(self) -> None:
        self.state = State.PAUSED
        self.clock.stop()

    def resume_game(self) -> None:
        self.state = State.PLAYING
        self.clock.run()

    def hold(self) -> None:
        self.state = State.HELD
        self.countdown.stop()

    def release(self) -> None:
        self.state = State.BETWEEN
        self.go_on()

    def restart_game(self) -> None:
        self.series.restart_game()
        self._forget_turn()
        self._start_turn()
        if any(slot.name is None for slot in self.slots):
            self.pause_game()

    def take_back_game(self) -> None:
        self.series.restart_game()
        self._enter_lobby()

    def skip_game(self) -> None:
        self._unready()
        self.next_game()

    def next_game(self) -> None:
        self.series.next_game()
        self._enter_lobby()

    def resize(self, best_of: int) -> None:
        self.series.best_of = best_of

    def new_series(self, best_of: int) -> None:
        self.series = Series(self._host.new_log(), best_of)
        self.was_ready_after_end = False
        self._unready()
        self._enter_lobby()

    def restart_series(self) -> None:
        if self.state is not State.FINISHED:  # whoever joined after the end came for this series
            self._open_slots()
        self.is_pre_lobby = True
        self.new_series(self.series.best_of)

    def _enter_lobby(self) -> None:
        self.state = State.LOBBY
        self.clock.stop()
        self.countdown.stop()
        self._forget_turn()
        self.go_on()

    def _forget_turn(self) -> None:
        """Strikes stay, as they do in the protocol."""
        for slot in self.slots:
            slot.pending = slot.pending_intent = slot.last_intent = None
            slot.timed_out = False

    def _unready(self) -> None:
        for slot in self.slots:
            slot.is_ready = slot.sheet_name is not None

    def _open_slots(self) -> None:
        for slot in self.slots:
            slot.is_left_over = slot.name is not None and slot.sheet_name is None

    def _start_turn(self) -> None:
        only_sheets = all(slot.sheet_name for slot in self.slots)
        self.clock.set(_SHEETS_PAUSE if only_sheets else self._host.flags.turn_seconds)
        self.resume_game()

    def _time_out(self) -> None:
        for slot in self.slots:
            if not slot.has_acted:
                slot.pending, slot.timed_out = TIMEOUT, True
        self._resolve()
        self.announce()

    def _resolve(self) -> None:
        self.series.note_players([slot.shown_name for slot in self.slots])
        self.series.log.step([slot.pending for slot in self.slots])
        for slot in self.slots:
            slot.last_intent = slot.pending_intent
            slot.pending, slot.pending_intent, slot.strikes = None, None, 0
        if self.series.play.outcome() is None:
            self._start_turn()
        else:
            self._end_game()

    def _end_game(self) -> None:
        self.clock.stop()
        self.series.count_game()
        if self.series.winner is None:
            self.state = State.BETWEEN
            self.countdown.set(COUNTDOWN_SECONDS)
            self._unready()
            self.go_on()
        else:
            self.state = State.FINISHED
            self.series.save([self.name_of(side) for side in (0, 1)])  # before anyone hears
            self._open_slots()

    def _end_countdown(self) -> None:
        self.next_game()
        self.announce()
