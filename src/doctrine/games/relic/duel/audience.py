"""Spectators and admins on the WebSocket, and the states that they are sent."""

import asyncio
import json
import math
import time
from dataclasses import dataclass, field
from typing import Any

from doctrine.games.relic.duel.duel import Duel, Slot
from doctrine.games.relic.duel.spectating import game_view
from doctrine.games.relic.wording import SIDES

SLOTS = ("player_1", "player_2")
_BACKLOG = 64  # messages; a watcher that falls further behind loses the oldest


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

    def refuse(self, reason: str) -> None:
        self.post(json.dumps({"type": "error", "error": reason}))


class Audience:
    """Everyone who watches a duel. It sends them its state and hears their commands."""

    def __init__(self, duel: Duel) -> None:
        self._duel = duel
        self.watchers: set[Watcher] = set()

    def tell(self, watchers: set[Watcher] | None = None) -> None:
        """Send the state to some or to all, wording each kind of it once."""
        texts: dict[tuple[str, bool], str] = {}
        for watcher in self.watchers if watchers is None else watchers:
            kind = role, xray = watcher.role, watcher.xray
            if kind not in texts:
                state = self._admin_state() if role == "admin" else self._spectator_state(xray)
                texts[kind] = json.dumps({"type": "state", "role": role, "state": state})
            watcher.post(texts[kind])

    def hear(self, watcher: Watcher, text: str) -> None:
        try:
            message = json.loads(text)
            kind = message.get("type") if isinstance(message, dict) else None
            if kind == "set_xray":
                self._set_xray(watcher, message.get("xray"))
            elif kind == "admin" and watcher.role == "admin":
                self._duel.command(message.get("action"), message.get("bestOf"))
            else:
                watcher.refuse("Send set_xray or, from an admin's connection, admin.")
        except (ValueError, RecursionError) as error:
            watcher.refuse(str(error))

    def _set_xray(self, watcher: Watcher, wanted: object) -> None:
        if wanted and not watcher.is_host:
            raise ValueError("X-ray needs the host's token.")
        watcher.xray = bool(wanted)
        self.tell({watcher})

    def _shared(self) -> dict[str, Any]:
        duel, series = self._duel, self._duel.series
        slots = [
            {"name": slot.shown_name, "ready": slot.is_ready, "connected": slot.name is not None}
            for slot in duel.slots
        ]
        return {
            "phase": duel.phase,
            "paused": duel.is_paused,
            "match": {
                "format": f"BO{series.best_of}",
                "best_of": series.best_of,
                "game_number": series.number,
                "score": _by_slot(series.score),
                "decided": series.winner is not None,
                "series_winner": None if series.winner is None else SLOTS[series.winner],
            },
            "lobby": {"slots": _by_slot(slots), "series_locked": duel.is_locked},
        }

    def _game_view(self, xray: bool) -> dict[str, Any]:
        duel = self._duel
        players = [_player(name, slot, xray) for name, slot in zip(SLOTS, duel.slots, strict=True)]
        seconds = math.ceil(duel.clock.seconds_left) if duel.phase == "match" else None
        return game_view(duel.series.play, xray, players) | {
            "phase": duel.phase if duel.phase.endswith("_end") else "awaiting_action",
            "match": {"game_number": duel.series.number},
            "timer_seconds_remaining": seconds,
        }

    def _spectator_state(self, xray: bool) -> dict[str, Any]:
        countdown = self._duel.countdown
        starts_at = round(1000 * (time.time() + countdown.seconds_left))
        return {
            **self._game_view(xray),
            **self._shared(),
            "trash_talk": _by_slot([slot.talk for slot in self._duel.slots]),
            "next_round_at": starts_at if countdown.is_running else None,
        }

    def _admin_state(self) -> dict[str, Any]:
        by_side = dict(zip(SIDES, self._duel.slots, strict=True))
        admins = sum(watcher.role == "admin" for watcher in self.watchers)
        return self._shared() | {
            "current_game": self._game_view(xray=True),
            "diagnostics": {
                "pending_actions": [side for side, slot in by_side.items() if slot.pending],
                "invalid_attempts": {side: slot.strikes for side, slot in by_side.items()},
                "connections": {"spectators": len(self.watchers) - admins, "admins": admins},
            },
        }


def _by_slot(values: list[Any]) -> dict[str, Any]:
    return dict(zip(SLOTS, values, strict=True))


def _player(name: str, slot: Slot, xray: bool) -> dict[str, Any]:
    return {
        "slot": name,
        "action_status": "ready" if slot.has_acted else "thinking",
        "action_thought": slot.pending_intent or slot.last_intent if xray else slot.public_intent,
    }
