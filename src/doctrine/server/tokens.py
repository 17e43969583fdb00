"""Tokens are random, kept only as hashes, and compared in constant time."""

import hashlib
import hmac
import secrets

from fastapi import Depends, Request, params
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from doctrine.server.refusals import unauthorised

DOCUMENTED: params.Depends = Depends(HTTPBearer(auto_error=False))  # only for openapi.json


def new_token(prefix: str) -> str:
    return f"{prefix}.{secrets.token_urlsafe(24)}"


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def fits(token: str, known_hash: str) -> bool:
    return hmac.compare_digest(hash_of(token), known_hash)


def token_of(connection: HTTPConnection) -> str:
    """A browser's WebSocket cannot set a header, so the query will do as well."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else connection.query_params.get("token", "")


def for_host(host_token_hash: str) -> list[params.Depends]:
    """Give the dependencies of a route that only the host may use."""

    async def require_host(request: Request) -> None:
        if not fits(token_of(request), host_token_hash):
            raise unauthorised("This needs the host's token, and that is missing or wrong.")

    return [DOCUMENTED, Depends(require_host)]
