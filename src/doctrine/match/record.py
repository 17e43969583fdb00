"""Base of the documents that we write and read back, and the keys that they are kept under."""

import hashlib
import json

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """A document of ours, which is read back strictly."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]
