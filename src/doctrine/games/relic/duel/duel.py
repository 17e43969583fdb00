"""The lobby, the turns and the admin's commands. It runs on the event loop, so nothing races."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from doctrine.games.relic.duel.clock import Clock
from doctrine.games.relic.duel.orders import TIMEOUT, WAIT, Order, objection, read_order
from doctrine.games.relic.duel.series import Series
from doctrine.kit.live import SERIES_LENGTHS, Host
from doctrine.kit.text import inert

Phase = Literal["pre_lobby", "lobby", "match", "game_end", "series_end"]

COUNTDOWN_SECONDS = 10
TALK_LIMIT = 200
INTENT_WORDS = 20
_NAME_SHOWN = 60
_SHEETS_PAUSE = 0.6  # seconds a turn when two sheets play, so that it can be watched


class Reply(NamedTuple):
    """An HTTP status, and a notice to put above the agent's view."""

    status: int
    text: str


@dataclass
class Slot:
    """One side's place in the duel, and what its holder has sent."""

    sheet_name: str | None = None  # if a sheet fills it, which is always joined and ready
    name: str | None = None
    is_ready: bool = False
    talk: str | None = None
    pending: Order | None = None
    pending_intent: str | None = None
    last_intent: str | None = None
    public_intent: str | None = None
    strikes: int = 0
    timed_out: bool = False

    @property
    def shown_name(self) -> str | None:
        return self.name and inert(self.name)[:_NAME_SHOWN]

    @property
    def has_acted(self) -> bool:
        return self.sheet_name is not None or self.pending is not None


class Duel:
    """The state of the live duel, which requests and the clock change."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.slots = [Slot(host.flags.sheet_names.get(side)) for side in (0, 1)]
        self.phase: Phase = "pre_lobby"
        self.is_paused = False
        self.last_winner: int | None = None
        self.clock, self.countdown = Clock(self._time_out), Clock(self._start_next_game)
        self.changed = asyncio.Event()
        self.on_change: Callable[[], None] = lambda: None
        self._new_series(host.flags.best_of)

    def begin(self) -> None:
        for side, slot in enumerate(self.slots):
            if slot.sheet_name is not None:
                self._seat(side, slot.sheet_name)
        self._unready()
        self._announce()

    def _announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
        self.on_change()

    @property
    def is_locked(self) -> bool:
        return all(slot.is_ready for slot in self.slots)

    def must_wait(self, side: int) -> bool:
        slot = self.slots[side]
        if slot.name is None or self.phase == "series_end":
            return False
        return (
            self.is_paused or slot.pending is not None if self.phase == "match" else slot.is_ready
        )

    def join(self, side: int, body: dict[str, Any]) -> Reply:
        slot, name = self.slots[side], _text(body, "name").strip()
        if not name:
            return Reply(400, 'Send JSON with a "name", labelled as application/json.')
        if slot.name not in (None, name):
            return Reply(409, "This slot is held under another name.")
        if slot.name is None:
            self._seat(side, name)
            self._announce()
        return Reply(200, "You have joined.")

    def _seat(self, side: int, name: str) -> None:
        self.slots[side].name, self.slots[side].pending_intent = name, None
        if self.phase == "pre_lobby":
            self.phase = "lobby"

    def ready(self, side: int, body: dict[str, Any]) -> Reply:
        slot, talk = self.slots[side], " ".join(_text(body, "trash_talk").split())
        if slot.name is None:
            return Reply(409, "Join first.")
        if self.phase == "game_end" and slot.is_ready:
            return Reply(409, "You are ready already.")
        if self.phase == "game_end" and not talk:
            return Reply(400, 'Between games, send a "trash_talk" line for the spectators.')
        slot.is_ready, slot.talk = True, inert(talk[:TALK_LIMIT]) or slot.talk
        self._go_on_if_ready()
        self._announce()
        return Reply(200, "You are ready.")

    def leave(self, side: int, _: dict[str, Any]) -> Reply:
        slot = self.slots[side]
        if slot.name is not None:
            slot.name, slot.is_ready, slot.timed_out = None, False, False
            self.countdown.stop()
            self._pause()
            self._announce()
        return Reply(200, "The slot is free.")

    def act(self, side: int, body: dict[str, Any]) -> Reply:
        slot, play = self.slots[side], self.series.play
        if refusal := self._refuse_action(slot):
            return refusal
        if not (intent := " ".join(_text(body, "intent").split()[:INTENT_WORDS])):
            return Reply(400, 'Add an "intent": a few words for the spectators. This is no strike.')
        try:
            order = read_order(play, side, body.get("action"), body.get("target"))
            complaint = objection(play, side, order)
        except ValueError as error:
            order, complaint = None, str(error)
        if slot.pending is not None:
            is_repeat = order == slot.pending
            return Reply(
                200 if is_repeat else 409, f"Your action is in already: {slot.pending.label}."
            )
        if order is not None and not complaint:
            self._submit(slot, order, intent)
            return Reply(200, f"Accepted: {order.label}.")
        slot.strikes += 1
        if slot.strikes == 1:
            return Reply(400, f"Invalid: {complaint}. This is a strike; a second makes you wait.")
        self._submit(slot, WAIT, None)
        return Reply(
            200, f"Invalid: {complaint}. That is the second strike, so you wait this turn."
        )

    def _refuse_action(self, slot: Slot) -> Reply | None:
        if slot.name is None:
            return Reply(409, "Join first.")
        if self.is_paused:
            return Reply(423, "The match is paused.")
        if self.phase != "match":
            return Reply(409, "No game is under way.")
        if slot.timed_out:
            slot.timed_out = False
            return Reply(409, "Your time ran out, so you waited. This action was discarded.")
        return None

    def _submit(self, slot: Slot, order: Order, intent: str | None) -> None:
        slot.pending, slot.pending_intent = order, intent and inert(intent)
        if all(each.has_acted for each in self.slots):
            self._resolve()
        self._announce()

    def _time_out(self) -> None:
        for slot in self.slots:
            if not slot.has_acted:
                slot.pending, slot.timed_out = TIMEOUT, True
        self._resolve()
        self._announce()

    def _resolve(self) -> None:
        orders = [slot.pending for slot in self.slots]
        for holders, slot in zip(self._holders, self.slots, strict=True):
            if slot.shown_name and slot.shown_name not in holders:
                holders.append(slot.shown_name)
        self.series.log.step(orders)
        for slot in self.slots:
            is_secret = slot.pending is not None and slot.pending.is_secret
            slot.last_intent = slot.pending_intent
            slot.public_intent = slot.public_intent if is_secret else slot.pending_intent
            slot.pending, slot.pending_intent, slot.strikes = None, None, 0
        if self.series.play.outcome() is not None:
            self._end_game()
        else:
            self._start_clock()

    def _start_clock(self) -> None:
        only_sheets = all(slot.sheet_name for slot in self.slots)
        self.clock.start(_SHEETS_PAUSE if only_sheets else self._host.flags.turn_seconds)

    def _end_game(self) -> None:
        self.clock.stop()
        self.last_winner = self.series.count_game()
        if self.series.winner is None:
            self.phase = "game_end"
            self._unready()
        else:
            self.phase = "series_end"
            self.series.log.save([self.name_of(side) for side in (0, 1)])  # before anyone hears

    def name_of(self, side: int) -> str:
        """Name all who have played a turn of the series in this slot, or else its holder."""
        return " / ".join(self._holders[side]) or self.slots[side].shown_name or "nobody"

    def _unready(self) -> None:
        for slot in self.slots:
            slot.is_ready = slot.sheet_name is not None
        self._go_on_if_ready()

    def _go_on_if_ready(self) -> None:
        if self.is_locked and self.phase in ("pre_lobby", "lobby"):
            self._start_game()
        elif self.is_locked and self.phase == "game_end":
            self.countdown.start(COUNTDOWN_SECONDS)

    def _start_next_game(self) -> None:
        self.series.number += self.last_winner is not None
        self._start_game()
        self._announce()

    def _start_game(self) -> None:
        self._clear_board()
        self.phase = "match"
        for slot in self.slots:
            slot.talk = None
        self._start_clock()

    def _clear_board(self) -> None:
        """Strikes stay, as they do in the protocol."""
        self.series.log.start_game()
        self.is_paused = False
        self.clock.stop()
        self.countdown.stop()
        for slot in self.slots:
            slot.pending = slot.pending_intent = slot.last_intent = slot.public_intent = None
            slot.timed_out = False

    def _new_series(self, best_of: int) -> None:
        self.series = Series(self._host.new_log(), best_of)
        self.last_winner = None
        self._holders: list[list[str]] = [[], []]
        self._clear_board()

    def _pause(self) -> None:
        if self.phase == "match":
            self.is_paused = True
            self.clock.stop()

    def command(self, action: object, best_of: object) -> None:
        """Carry out an admin's command, or raise ValueError."""
        if action == "pause":
            self._pause()
        elif action == "resume":
            if self.is_paused:
                self.is_paused = False
                self.clock.start(self.clock.seconds_left)
        elif action == "set_series_length":
            self._set_series_length(best_of)
        elif action == "restart_game":
            self._clear_board()
            self._carry_on()
        elif action == "next_game":
            self._skip_game()
        elif action == "restart_series":
            self._new_series(self.series.best_of)
            self.phase = "pre_lobby"
            self._unready()
        else:
            raise ValueError("There is no such admin action.")
        self._announce()

    def _set_series_length(self, best_of: object) -> None:
        if type(best_of) is not int or best_of not in SERIES_LENGTHS:
            raise ValueError("bestOf must be 1, 3, 5 or 7.")
        if self.is_locked:
            raise ValueError("The length is locked while both slots are ready.")
        self._new_series(best_of)
        if self.phase == "series_end":  # or it would be over before it began
            self.phase = "lobby"
        self._carry_on()

    def _carry_on(self) -> None:
        """After a fresh board, a match needs its clock, and a countdown begins again."""
        if self.phase == "match":
            self._start_clock()
        self._go_on_if_ready()

    def _skip_game(self) -> None:
        if self.series.winner is None:
            self.series.number += 1
            self._clear_board()
            self.phase = "lobby"
            self._unready()


def _text(body: dict[str, Any], member: str) -> str:
    value = body.get(member)
    return value if isinstance(value, str) else ""
