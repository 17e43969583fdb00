"""HTTP as all providers use it."""

import json
from collections.abc import AsyncIterator, Mapping
from typing import Any, TypeVar

import httpx2
from pydantic import BaseModel, ValidationError

from doctrine._util.files import MB
from doctrine._util.network import async_transport_to, is_local, proxy_for
from doctrine.seats.providers.exchange import Request, merged
from doctrine.seats.providers.troubles import (
    CallError,
    NotListeningError,
    OddBodyError,
    Trouble,
    error_in,
    http_error,
)

BODY_LIMIT = 16 * MB
TIMEOUT = httpx2.Timeout(None, connect=10)  # for the rest, the caller has a deadline

_Body = TypeVar("_Body", bound=BaseModel)


def http_client(request: Request, *, follow_redirects: bool = False) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        transport=async_transport_to(request.url),
        timeout=TIMEOUT,
        follow_redirects=follow_redirects,
    )


async def post(request: Request, url: str, payload: Mapping[str, Any], form: type[_Body]) -> _Body:
    """Send the payload with the policy's key, headers and extra body, and check the answer."""
    headers = httpx2.Headers({"Authorization": f"Bearer {request.key}"} if request.key else {})
    headers.update(request.headers)
    body = merged(payload, request.extra_body)
    try:
        async with (
            http_client(request) as client,
            client.stream("POST", url, json=body, headers=headers) as response,
        ):
            document = await read_document(response.aiter_bytes())
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise connection_error(request.url, error) from None
    if response.status_code != httpx2.codes.OK or error_in(document):
        raise http_error(response.status_code, error_in(document) or document, response.headers)
    if isinstance(document, str) and not document.strip():  # only the padding that keeps it open
        raise CallError(Trouble.UNAVAILABLE, "the reply broke off")
    return checked(form, document)


async def read_document(chunks: AsyncIterator[bytes]) -> object:
    """Give a body as JSON, or else as text."""
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        if len(body) > BODY_LIMIT:
            raise too_large()
    text = body.decode(errors="replace")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def checked(form: type[_Body], document: object) -> _Body:
    try:
        return form.model_validate(document)
    except ValidationError:
        raise OddBodyError() from None


def too_large() -> CallError:
    return CallError(Trouble.TOO_LARGE, f"the server sent over {BODY_LIMIT // MB} MB")


def connection_error(url: str, error: BaseException) -> CallError:
    """Tell what only the user can mend from what may pass."""
    proxy = proxy_for(url)
    way = "" if proxy is None else f" through the proxy {proxy.url}"
    detail = f"no answer from {url}{way} ({str(error) or type(error).__name__})"
    if "certificate" in str(error).lower():
        cure = "If you trust it, name its authority's certificate in SSL_CERT_FILE"
        return CallError(Trouble.UNREACHABLE, f"{detail}. {cure}")
    first_hop = url if proxy is None else str(proxy.url)
    is_down = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout) and is_local(first_hop)
    if proxy is not None and (is_down or "407" in str(error)):
        cure = "Check the proxy's variable, or add this host to NO_PROXY"
        return CallError(Trouble.UNREACHABLE, f"{detail}. {cure}")
    return NotListeningError(detail) if is_down else CallError(Trouble.UNAVAILABLE, detail)
