"""Replies on disk, one file each, so that no call is paid for twice."""

import hashlib
import json
import os
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import ValidationError

from doctrine._util.files import write_atomically
from doctrine.seats.sending import Query, Reply

_VERSION = 1


def _path(query: Query) -> Path:
    rung = query.rung
    asked = [_VERSION, rung.url(), rung.settings(), query.turns, query.schema(), query.sample]
    folder = Path(os.environ.get("DOCTRINE_CACHE") or user_cache_path("doctrine") / "replies")
    return folder / f"{hashlib.sha256(json.dumps(asked).encode()).hexdigest()}.json"


def _is_worth_keeping(query: Query, reply: Reply) -> bool:
    """What spoils a reply is the server's set-up, which the key does not hold and may be mended."""
    # Release 0.1 took a sheet in a tool call, or in the reasoning, for an empty reply.
    may_have_lost_its_text = reply.settings is None and reply.stop == "complete" and not reply.text
    return not (
        query.rung.is_mock or reply.is_spoilt(query.rung.max_tokens) or may_have_lost_its_text
    )


def recall(query: Query) -> Reply | None:
    try:
        reply = Reply.model_validate_json(_path(query).read_bytes())
    except (OSError, ValidationError):
        return None
    return reply if _is_worth_keeping(query, reply) else None


def remember(query: Query, reply: Reply) -> None:
    if _is_worth_keeping(query, reply):
        write_atomically(_path(query), reply.model_dump_json())
