"""A seat's side of a sealed match, and an entrant's side of a tournament."""

import re
import time
from collections.abc import Callable
from typing import Any

import httpx2

from doctrine._util.network import transport_to
from doctrine.errors import ServerError, UsageError
from doctrine.kit.game import SCAFFOLD
from doctrine.match.entry import Entry
from doctrine.match.record import key_of

_TIMEOUT = 45
_POLL_SECONDS = 30
_ROUND_POLL_SECONDS = 1
_PATIENCE, _LONG_PATIENCE = 40, 400  # tries, for a server that is busy or restarting
_PAUSE_SECONDS = 3
_BUSY = (429, 503)
_BEHIND = (502, 504)  # a proxy's word for a server that is out of reach


class TooLateError(ServerError):
    """The sheet is in already, or its deadline or round has passed."""


class SeatClient:
    """Calls a server's routes with a seat's token, for `doctrine submit`."""

    def __init__(self, link: str, token: str | None, tell: Callable[[str], None]) -> None:
        """The link is the seat's own, or with a token, the server's address."""
        if "#invitation=" in link:
            raise UsageError(
                "That is an invitation. Open it in a browser and choose a name, or add --name. "
                "Either gives you a link of your own."
            )
        found = re.fullmatch(
            r"(https?://[^\s#?@]+?)(?:/editor)?/?(?:#seat=([\w.-]+))?", link.strip()
        )
        token = (found and found[2]) or (token or "").strip()
        if found is None or not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise UsageError(
                "Give the seat's link from the host, which ends in /editor#seat=TOKEN, "
                "or the server's address with the token in DOCTRINE_SEAT_TOKEN."
            )
        self.address, self._token, self._tell = found[1], token, tell

    @classmethod
    def joining(
        cls, link: str, name: str, check: Callable[[str], None], tell: Callable[[str], None]
    ) -> "SeatClient":
        """Take up an invitation, unless `check` of its game raises. A name is given only once."""
        found = re.fullmatch(r"(\S+)/tournaments/([0-9]+)#invitation=([\w.-]+)", link.strip())
        if found is None:
            raise UsageError("--name is for an invitation, whose link has #invitation=TOKEN in it.")
        invited, path = cls(found[1], found[3], tell), f"/api/tournaments/{found[2]}"
        check(invited._json("GET", f"{path}/status", "game")["game"])
        token = invited._json("POST", f"{path}/entrants", "token", json={"name": name})["token"]
        tell(f"You have joined. From now on, use your own link: {found[1]}/editor#seat={token}")
        return cls(found[1], token, tell)

    @property
    def key(self) -> str:
        """Stands for the seat where its token must not be kept."""
        return key_of("seat", self._token)

    def _request(self, method: str, path: str, waits: bool = False, **more: Any) -> httpx2.Response:
        """A busy server is always asked again. With `waits`, so is one that is out of reach."""
        headers = {"Authorization": f"Bearer {self._token}"}
        for tries_left in reversed(range(_LONG_PATIENCE if waits else _PATIENCE)):
            pause, may_pass = _PAUSE_SECONDS, waits
            try:
                with httpx2.Client(transport=transport_to(self.address), timeout=_TIMEOUT) as http:
                    reply = http.request(method, self.address + path, headers=headers, **more)
                if reply.is_success:
                    return reply
                trouble = f"{self.address} refused, with {reply.status_code}: {_reason(reply)}"
                if reply.status_code == 409:
                    raise TooLateError(trouble)
                may_pass = reply.status_code in _BUSY or (waits and reply.status_code in _BEHIND)
                if re.fullmatch(r"[0-9]{1,2}", asked := reply.headers.get("retry-after", "")):
                    pause = int(asked)
            except (httpx2.HTTPError, httpx2.InvalidURL) as error:
                trouble = (
                    f"Cannot reach {self.address}: {error}. Is `doctrine serve` running there?"
                )
            if not (may_pass and tries_left):
                break
            self._tell(f"{trouble} Trying again.")
            time.sleep(pause)
        raise ServerError(trouble)

    def _json(self, method: str, path: str, member: str, **more: Any) -> dict[str, Any]:
        reply = self._request(method, path, **more)
        if not isinstance(document := _document(reply), dict) or member not in document:
            raise ServerError(f"{self.address} did not answer as `doctrine serve` does.")
        return document

    def seat(self, waits: bool = False) -> dict[str, Any]:
        return self._json("GET", "/api/seat", "brief", waits=waits)

    def submit(self, entry: Entry, for_round: int | None = None) -> dict[str, Any]:
        """A round's sheet may be replaced, so it does no harm to send that one twice."""
        query = {"bot": SCAFFOLD} if entry.chassis == SCAFFOLD else {}
        query |= {"round": str(for_round)} if for_round else {}
        sheet, waits = entry.sheet.model_dump(), bool(for_round)
        return self._json(
            "POST", "/api/seat/sheet", "receipt", waits=waits, json=sheet, params=query
        )

    def replay_when_finished(self, match: int) -> str:
        path, state = f"/api/matches/{match}", "waiting"
        while state in ("waiting", "playing"):
            status = self._json("GET", path, "state", waits=True, params={"wait": _POLL_SECONDS})
            state = status["state"]
        return self._request("GET", f"{path}/replay", waits=True).text

    def round_when_finished(self, tournament: int, number: int) -> dict[str, Any] | None:
        """Give None if the host ends the tournament first."""
        path, error = f"/api/tournaments/{tournament}", None
        while True:
            status = self._json("GET", f"{path}/status", "state", waits=True)
            is_over = status["state"] == "finished"
            if status["round"] + is_over > number:
                return self._json("GET", f"{path}/rounds/{number}", "rows", waits=True)
            if is_over:
                return None
            if status["error"] not in (None, error):
                self._tell(error := status["error"])
            time.sleep(_ROUND_POLL_SECONDS)


def game_of(own: dict[str, Any]) -> str:
    """A server of release 0.1 names the game only in the match."""
    return str(own.get("game") or own["match"]["game"])


def _document(reply: httpx2.Response) -> object:
    try:
        return reply.json()
    except ValueError:
        return None


def _reason(reply: httpx2.Response) -> str:
    document = _document(reply)
    return str(document.get("error")) if isinstance(document, dict) else reply.text[:200]
