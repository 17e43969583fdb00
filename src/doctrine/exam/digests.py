"""Files that carry a digest of their own contents, by which an edit shows: suites and exports."""

import hashlib
import json
import re
from collections import Counter
from functools import partial
from typing import Literal, Self, TypeVar

from pydantic import Field, ValidationError

from doctrine._util.files import decode, validation_problems
from doctrine._util.text import quoted
from doctrine.errors import ExamError
from doctrine.match.record import Record

_FORMAT = 1


class Digested(Record):
    """A document whose digest covers its data, however that is laid out."""

    kind: str
    format: Literal[1] = 1
    digest: str = Field(
        default="", description="The SHA-256 of the other members, as canonical JSON."
    )

    def _true_digest(self) -> str:
        dumped = self.model_dump_json(exclude={"digest"}, exclude_unset=True)
        members = json.loads(dumped, parse_float=_plainest)
        text = json.dumps(members, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()

    @property
    def is_intact(self) -> bool:
        return self.digest == self._true_digest()

    def digested(self) -> Self:
        """A member that a later release adds is unset in older files, and so not in the digest."""
        whole = self.model_validate_json(self.model_dump_json())
        return whole.model_copy(update={"digest": whole._true_digest()})

    def text(self) -> str:
        """Give each member a line, and each item of a list of records."""
        lines = []
        for name, value in self.model_dump(mode="json", exclude_unset=True).items():
            text = json.dumps(value)
            if isinstance(value, list) and value and isinstance(value[0], dict):
                text = "[\n" + ",\n".join(f"  {json.dumps(each)}" for each in value) + "\n ]"
            lines.append(f" {json.dumps(name)}: {text}")
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def opening(cls) -> re.Pattern[bytes]:
        return re.compile(rb'\{\s*"kind": "%s"' % cls.model_fields["kind"].default.encode())


def _plainest(text: str) -> float:
    """Some programs save 1.0 as 1."""
    number = float(text)
    return int(number) if number.is_integer() else number


DigestedT = TypeVar("DigestedT", bound=Digested)


class _Header(Record, extra="ignore"):
    kind: object = None
    format: object = None


def parse_digested(model: type[DigestedT], data: bytes, source: str) -> DigestedT:
    text, kind = decode(data, source), model.model_fields["kind"].default
    try:
        header = _Header.model_validate_json(text)
        if header.kind != kind:
            found = f"It says that it is a {quoted(header.kind)}. " if header.kind else ""
            raise ExamError(f"{source} is no {kind}. {found}Is this the right file?")
        if isinstance(header.format, int) and header.format > _FORMAT:
            raise ExamError(
                f"{source} has format {header.format}, and this release reads up to {_FORMAT}. "
                "Upgrade doctrine-arena."
            )
        json.loads(text, object_pairs_hook=partial(_refuse_repeats, source))
        return model.model_validate_json(text)
    except ValidationError as error:
        message = f"{source} is damaged, or is no {kind}. Use an untouched copy."
        raise ExamError(message, validation_problems(error)) from None


def _refuse_repeats(source: str, members: list[tuple[str, object]]) -> None:
    """A reader might see one value, and the digest cover the other."""
    for name, count in Counter(name for name, _ in members).items():
        if count > 1:
            raise ExamError(f"{source} has been edited: it gives {quoted(name)} twice.")
