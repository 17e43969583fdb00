"""An entrant's side of a sealed match."""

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
_PATIENCE = 20  # tries, for a server that is busy or restarting


class SeatClient:
    """Calls a server's routes with a seat's token, for `doctrine submit`."""

    def __init__(self, link: str, token: str | None, tell: Callable[[str], None]) -> None:
        """The link is the seat's own, or with a token, the server's address."""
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

    @property
    def key(self) -> str:
        """Stands for the seat where its token must not be kept."""
        return key_of("seat", self._token)

    def _request(self, method: str, path: str, tries: int = 1, **more: Any) -> httpx2.Response:
        headers = {"Authorization": f"Bearer {self._token}"}
        for tries_left in reversed(range(tries)):
            try:
                with httpx2.Client(transport=transport_to(self.address), timeout=_TIMEOUT) as http:
                    reply = http.request(method, self.address + path, headers=headers, **more)
                if reply.is_success:
                    return reply
                trouble = f"{self.address} refused, with {reply.status_code}: {_reason(reply)}"
                if reply.status_code not in (429, 503):
                    break
            except (httpx2.HTTPError, httpx2.InvalidURL) as error:
                trouble = (
                    f"Cannot reach {self.address}: {error}. Is `doctrine serve` running there?"
                )
            if tries_left:
                self._tell(f"{trouble} Trying again.")
                time.sleep(3)
        raise ServerError(trouble)

    def _json(self, method: str, path: str, member: str, **more: Any) -> dict[str, Any]:
        reply = self._request(method, path, **more)
        if not isinstance(document := _document(reply), dict) or member not in document:
            raise ServerError(f"{self.address} did not answer as `doctrine serve` does.")
        return document

    def seat(self) -> dict[str, Any]:
        return self._json("GET", "/api/seat", "brief")

    def submit(self, entry: Entry) -> dict[str, Any]:
        bot = {"bot": SCAFFOLD} if entry.chassis == SCAFFOLD else {}
        sheet = entry.sheet.model_dump()
        return self._json("POST", "/api/seat/sheet", "receipt", json=sheet, params=bot)

    def replay_when_finished(self, match: int) -> str:
        path, state = f"/api/matches/{match}", "waiting"
        while state in ("waiting", "playing"):
            status = self._json(
                "GET", path, "state", tries=_PATIENCE, params={"wait": _POLL_SECONDS}
            )
            state = status["state"]
        return self._request("GET", f"{path}/replay", _PATIENCE).text


def _document(reply: httpx2.Response) -> object:
    try:
        return reply.json()
    except ValueError:
        return None


def _reason(reply: httpx2.Response) -> str:
    document = _document(reply)
    return str(document.get("error")) if isinstance(document, dict) else reply.text[:200]
