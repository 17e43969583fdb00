"""The address by which others know the server, which a reverse proxy hides from it."""

import ipaddress
import re
from collections.abc import Sequence
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.types import Scope

from doctrine._util.text import quoted
from doctrine.errors import UsageError

_HOST = r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?"
_PREFIX = r"(?:/[\w~-][\w.~-]*)*"
_OWN_FOLDERS = ("api", "assets", "matches", "tournaments", "trials")


class PublicUrl(NamedTuple):
    scheme: str
    host: str  # with any port
    prefix: str

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}{self.prefix}"


def read_public_url(typed: str) -> PublicUrl:
    pattern = rf"(?P<scheme>https?)://(?P<host>{_HOST})(?P<prefix>{_PREFIX})/?"
    if (found := re.fullmatch(pattern, typed.strip(), re.IGNORECASE | re.ASCII)) is None:
        raise UsageError(
            f"--public-url takes an address such as https://example.org/arena, not {quoted(typed)}."
        )
    if (first := f"{found['prefix']}/".split("/")[1]) in _OWN_FOLDERS:
        raise UsageError(
            f"--public-url: the server uses /{first} itself. Choose another path, such as /arena."
        )
    return PublicUrl(found["scheme"].lower(), found["host"].lower(), found["prefix"])


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ipaddress.ip_address(host).is_loopback)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _name_in(host: str) -> str:
    found = re.fullmatch(_HOST, host.lower())
    return (found[1] or found[2]) if found else ""


def own_path(scope: Scope) -> str:
    """Give a request's path without the proxy's prefix."""
    return str(scope["path"]).removeprefix(scope.get("root_path", ""))


class Address:
    """The names that the server answers to, and the URL that its links begin with."""

    def __init__(self, listens_on: str, allowed: Sequence[str], url: PublicUrl | None) -> None:
        self._url = url
        self._public_names = {name.lower() for name in allowed}
        self._public_names |= {_name_in(url.host)} if url else set()
        self._names = {"localhost", listens_on.lower(), *self._public_names}

    @property
    def is_public(self) -> bool:
        return bool(self._public_names)

    def answers_to(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but not a bare address."""
        return (name := _name_in(host)) in self._names or _is_address(name)

    def is_own_origin(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        origin = headers.get("origin", f"http://{host}").lower().partition("://")[2]
        if origin == host or (self._url and origin == self._url.host):
            return True
        # A proxy may have put another name in Host, or left out the port.
        is_rewritten = _name_in(host) not in self._public_names or host == _name_in(host)
        is_vouched_for = headers.get("sec-fetch-site") == "same-origin"
        return is_vouched_for or (is_rewritten and _name_in(origin) in self._public_names)

    def as_public(self, scope: Scope) -> Scope:
        """Give the request as it reached the proxy, whether or not that took the prefix off.

        Anyone may send the forwarded headers, since they change only the links in the answer.
        """
        headers = Headers(scope=scope)
        scheme, host = scope["scheme"], headers.get("x-forwarded-host", "")
        prefix = headers.get("x-forwarded-prefix", "").rstrip("/")
        if self._url is not None:
            scheme, host, prefix = self._url
        if not self.answers_to(host):
            host = headers.get("host", "")
        if not re.fullmatch(_PREFIX, prefix, re.ASCII):
            prefix = ""
        path = scope["path"] if scope["path"].startswith(f"{prefix}/") else prefix + scope["path"]
        others = [header for header in scope["headers"] if header[0] != b"host"]
        return {
            **scope,
            "scheme": scheme if scope["type"] == "http" else scope["scheme"],
            "headers": [(b"host", host.encode("latin-1")), *others],
            "root_path": prefix,
            "path": path,
        }
