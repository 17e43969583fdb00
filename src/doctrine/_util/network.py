"""How every HTTP client of ours reaches a server: the same proxy rules and certificates."""

import ipaddress
import socket
import urllib.request
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

import httpx2

from doctrine.errors import UsageError

_Transport = TypeVar("_Transport")
_PROXY_SCHEMES = ("http", "https", "socks5", "socks5h")
# A model may think for minutes in silence, and routers drop a connection that seems idle.
_KEEP_ALIVE = [
    (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
    *(
        (socket.IPPROTO_TCP, getattr(socket, option), 60)
        for option in ("TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPALIVE")
        if hasattr(socket, option)
    ),
]


def transport_to(url: str) -> httpx2.HTTPTransport:
    return _transport(httpx2.HTTPTransport, url)


def async_transport_to(url: str) -> httpx2.AsyncHTTPTransport:
    return _transport(httpx2.AsyncHTTPTransport, url)


def _transport(kind: Callable[..., _Transport], url: str) -> _Transport:
    try:
        return kind(proxy=proxy_for(url), socket_options=_KEEP_ALIVE)
    except OSError as error:
        raise UsageError(
            f"The certificates in SSL_CERT_FILE cannot be read: {error}. Correct or unset it."
        ) from None


def proxy_for(url: str) -> httpx2.Proxy | None:
    """Follow the usual proxy variables, but never send this machine's own traffic to a proxy."""
    parts, proxies = urlsplit(url), urllib.request.getproxies()
    kind = parts.scheme if parts.scheme in proxies else "all"
    if kind not in proxies or is_this_machine(url) or urllib.request.proxy_bypass(parts.netloc):
        return None
    try:
        return httpx2.Proxy(proxies[kind] if "://" in proxies[kind] else f"http://{proxies[kind]}")
    except (ValueError, httpx2.InvalidURL):  # not quoted, since it may hold a password
        raise UsageError(
            f"{kind.upper()}_PROXY must look like SCHEME://HOST:PORT, where the scheme is one of "
            f"{', '.join(_PROXY_SCHEMES)}. Correct it, or add {parts.hostname} to NO_PROXY."
        ) from None


def is_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    if (address := _address(host)) is None:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def is_local(url: str) -> bool:
    """Tell whether a server is on this machine or its own network, and so the user's to start."""
    host = urlsplit(url).hostname or ""
    if (address := _address(host)) is None:
        return "." not in host or host.endswith((".local", ".internal", ".localhost"))
    return not address.is_global


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
