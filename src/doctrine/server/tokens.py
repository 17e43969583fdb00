"""Tokens are random, kept only as hashes, and compared in constant time."""

import hashlib
import hmac
import secrets

from starlette.requests import HTTPConnection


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
