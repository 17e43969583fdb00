"""How the server says no: in JSON to a program, and in a page to a person."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Scope

from doctrine._util.text import inert, inert_lines
from doctrine.errors import StoreError, UsageError, WorkerError
from doctrine.server.address import own_path

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src data:">
<title>Doctrine Arena</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{root}assets/site/site.css">
<h1><a href="{root}home">Doctrine Arena</a></h1>
<p class="panel">{reason}</p>
{more}
</html>
"""
_WAITING = '<meta http-equiv="refresh" content="5"><p class="dim">This page keeps trying.</p>'
_MAY_PASS = (409, 429, 503)
_PROBLEMS_TOLD = 20
_WORDINGS = {
    "missing": "is missing",
    "extra_forbidden": "is not a member that the server knows",
    "string_too_short": "must not be empty",
    "string_too_long": "may have at most {max_length} characters",
    "too_long": "may have at most {max_length} items",
}


def busy(what: str) -> HTTPException:
    return HTTPException(503, f"{what} Try again soon.", {"Retry-After": "5"})


def conflict(reason: str) -> HTTPException:
    return HTTPException(409, reason)


def unauthorised(reason: str) -> HTTPException:
    reason += " A program sends it as `Authorization: Bearer TOKEN`."
    return HTTPException(401, reason, {"WWW-Authenticate": "Bearer"})


def refusal(scope: Scope, error: HTTPException, problems: Sequence[str] | None = None) -> Response:
    status, path = error.status_code, own_path(scope)
    # Only browsers ask for this type. Some programs' libraries ask for text/html.
    is_browser = "application/xhtml+xml" in Headers(scope=scope).get("accept", "")
    if scope.get("method") == "GET" and is_browser:
        is_unknown = status == 422 or error.detail == "Not Found"
        page = _PAGE.format(
            root="../" * (path.count("/") - 1),
            reason=html.escape("There is no such page." if is_unknown else error.detail),
            more=_WAITING if status in _MAY_PASS else "",
        )
        return HTMLResponse(page, status, error.headers)
    listed = {} if problems is None else {"faults": list(map(inert, problems))}
    return JSONResponse({"error": error.detail, **listed}, status, error.headers)


def refuser(tell: Callable[[str], None]) -> Callable[[Request, Exception], Response]:
    """Give the handler of all errors. `tell` reaches the host alone."""

    def refuse(request: Request, error: Exception) -> Response:
        if isinstance(error, StoreError):
            tell(f"error: {error}")
            error = busy(
                "The server cannot use its store just now, so nothing was saved. Its disk may be "
                "full; tell its host."
            )
        if isinstance(error, HTTPException):
            return refusal(request.scope, error)
        if isinstance(error, RequestValidationError):
            is_object = isinstance(error.body, dict | None)
            hint = "" if is_object else " Send an object, as application/json."
            problems = list(map(_problem, error.errors()[:_PROBLEMS_TOLD]))
            error = UsageError(f"The request has problems.{hint}", problems)
        status = 503 if isinstance(error, WorkerError) else 422
        told = HTTPException(status, inert_lines(str(error)))
        return refusal(request.scope, told, getattr(error, "faults", ()))

    return refuse


def _problem(found: Mapping[str, Any]) -> str:
    """Name the member as the sender did, and count the items of a list from 1."""
    parts = [f"item {each + 1}" if isinstance(each, int) else each for each in found["loc"][1:3]]
    if found["type"] == "json_invalid":
        return "The body is not JSON."
    told = _WORDINGS.get(found["type"], "").format_map(found.get("ctx", {}))
    told = told or found["msg"].removeprefix("Input ").removeprefix("Value error, ")
    return f"{', '.join(parts) or 'The body'}: {told}."
