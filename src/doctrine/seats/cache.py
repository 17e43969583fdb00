"""Answers on disk, one file each, so that no call is paid for twice."""

import hashlib
import json
import os
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import ValidationError

from doctrine.files import write_atomically
from doctrine.seats.providers.exchange import Answer, Request

_VERSION = 1


def _path(request: Request, sample: int) -> Path:
    rung = request.rung
    question = [_VERSION, rung.url(), rung.settings(), request.turns, request.schema, sample]
    folder = Path(os.environ.get("DOCTRINE_CACHE") or user_cache_path("doctrine") / "replies")
    return folder / f"{hashlib.sha256(json.dumps(question).encode()).hexdigest()}.json"


def recall(request: Request, sample: int) -> Answer | None:
    try:
        return Answer.model_validate_json(_path(request, sample).read_bytes())
    except (OSError, ValidationError):
        return None


def remember(request: Request, sample: int, answer: Answer) -> None:
    write_atomically(_path(request, sample), answer.model_dump_json())
