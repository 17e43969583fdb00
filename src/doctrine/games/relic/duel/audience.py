"""Spectators and admins on the WebSocket, and the states that they are sent."""

import asyncio
import json
import math
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from doctrine.games.relic.duel import commands
from doctrine.games.relic.duel.duel import Duel, State
from doctrine.games.relic.duel.knowledge import public_knowledge, whole_truth
from doctrine.games.relic.duel.slot import Slot
from doctrine.games.relic.duel.spectating import game_view
from doctrine.games.relic.wording import SIDES

SLOTS = ("player_1", "player_2")
_BACKLOG = 64  # messages; a watcher that falls further behind loses the oldest
_IDS_KEPT = 64


@dataclass(eq=False)
class Watcher:
    """One spectator or admin, and the messages that wait to be sent to it."""

    role: str
    is_host: bool
    xray: bool = False
    outbox: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(_BACKLOG))

    def post(self, text: str) -> None:
        if self.outbox.full():
            self.outbox.get_nowait()
        self.outbox.put_nowait(text)

    def refuse(self, reason: str, **more: object) -> None:
        self.post(json.dumps({"type": "error", "error": reason, **more}))


class Audience:
    """Everyone who watches a duel. It sends them its state and hears their commands."""

    def __init__(self, duel: Duel) -> None:
        self._duel = duel
        self.watchers: set[Watcher] = set()
        self._done: deque[str] = deque(maxlen=_IDS_KEPT)

    def tell(self, watchers: set[Watcher] | None = None) -> None:
        """Send the state to some or to all, wording each kind of it once."""
        texts: dict[tuple[str, bool, bool], str] = {}
        for watcher in self.watchers if watchers is None else watchers:
            kind = role, is_host, xray = watcher.role, watcher.is_host, watcher.xray
            if kind not in texts:
                state = self._admin_state() if role == "admin" else self._spectator_state(xray)
                rights = {"role": role, "is_host": is_host, "xray": xray or role == "admin"}
                texts[kind] = json.dumps({"type": "state", **rights, "state": state})
            watcher.post(texts[kind])

    def hear(self, watcher: Watcher, text: str) -> None:
        try:
            message = json.loads(text)
            kind = message.get("type") if isinstance(message, dict) else None
            if kind == "set_xray":
                self._set_xray(watcher, message.get("xray"))
            elif kind == "admin" and watcher.role == "admin":
                self._command(watcher, message)
            else:
                watcher.refuse("Send set_xray or, from an admin's connection, admin.")
        except (ValueError, RecursionError) as error:
            watcher.refuse(str(error))

    def _command(self, watcher: Watcher, message: dict[str, Any]) -> None:
        """A command with an `id` is answered, and takes effect once however often it is sent."""
        key = message.get("id")
        if not isinstance(key, str):
            return commands.carry_out(self._duel, message)
        try:
            if key not in self._done:
                commands.carry_out(self._duel, message)
                self._done.append(key)
        except ValueError as error:
            return watcher.refuse(str(error), id=key)
        return watcher.post(json.dumps({"type": "done", "id": key}))

    def _set_xray(self, watcher: Watcher, wanted: object) -> None:
        if wanted and not watcher.is_host:
            raise ValueError("X-ray needs the host's token.")
        watcher.xray = bool(wanted)
        self.tell({watcher})

    def _shared(self) -> dict[str, Any]:
        duel, series = self._duel, self._duel.series
        countdown, is_counting = duel.countdown, duel.state is State.COUNTDOWN
        starts_at = round(1000 * (time.time() + countdown.seconds_left))
        return {
            "phase": duel.phase,
            "series_state": duel.state,
            "paused": duel.is_paused,
            "match": {
                "format": f"BO{series.best_of}",
                "best_of": series.best_of,
                "game_number": series.protocol_number,
                "names": _by_slot([duel.name_of(side) for side in (0, 1)]),
                "score": _by_slot(series.score),
                "decided": series.winner is not None,
                "series_winner": None if series.winner is None else SLOTS[series.winner],
            },
            "lobby": {
                "slots": _by_slot([_holder(slot) for slot in duel.slots]),
                "series_locked": not commands.lengths(duel),
            },
            "trash_talk": _by_slot([slot.talk for slot in duel.slots]),
            "next_round_at": starts_at if is_counting else None,
            # A page cannot count down to that time, since its own clock may be wrong.
            "countdown_seconds_remaining": countdown.seconds_left if is_counting else None,
        }

    def _game_view(self, xray: bool) -> dict[str, Any]:
        duel = self._duel
        sees_all = xray or duel.state is State.FINISHED  # the replay is public by then
        known = (whole_truth if sees_all else public_knowledge)(duel.series.play)
        players = [_player(*each, sees_all) for each in zip(SLOTS, duel.slots, strict=True)]
        seconds = math.ceil(duel.clock.seconds_left) if duel.phase == "match" else None
        return game_view(known, xray, players) | {
            "phase": duel.phase if duel.phase.endswith("_end") else "awaiting_action",
            "match": {"game_number": duel.series.protocol_number},
            "timer_seconds_remaining": seconds,
        }

    def _spectator_state(self, xray: bool) -> dict[str, Any]:
        return self._game_view(xray) | self._shared()

    def _admin_state(self) -> dict[str, Any]:
        by_side = dict(zip(SIDES, self._duel.slots, strict=True))
        admins = sum(watcher.role == "admin" for watcher in self.watchers)
        return self._shared() | {
            "current_game": self._game_view(xray=True),
            "commands": commands.offers(self._duel),
            "lengths": commands.lengths(self._duel),
            "diagnostics": {
                "pending_actions": [side for side, slot in by_side.items() if slot.pending],
                "invalid_attempts": {side: slot.strikes for side, slot in by_side.items()},
                "connections": {"spectators": len(self.watchers) - admins, "admins": admins},
            },
        }


def _by_slot(values: list[Any]) -> dict[str, Any]:
    return dict(zip(SLOTS, values, strict=True))


def _holder(slot: Slot) -> dict[str, Any]:
    return {
        "name": slot.shown_name,
        "ready": slot.is_ready,
        "connected": slot.name is not None,
        "open": slot.is_open,
    }


def _player(name: str, slot: Slot, sees_all: bool) -> dict[str, Any]:
    """A rival is never told an intent, and even a missing one would give a trap away."""
    return {
        "slot": name,
        "action_status": "ready" if slot.has_acted else "thinking",
        "action_thought": (slot.pending_intent or slot.last_intent) if sees_all else None,
    }
