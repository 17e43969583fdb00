"""Reading the files that people type, and writing files so that nothing is lost."""

import json
import re
import secrets
import tempfile
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

import json5
from pydantic import ValidationError

from doctrine._util.text import did_you_mean, inert, quoted
from doctrine.errors import FileError

KB = 1024
MB = 1024 * KB
NESTING_LIMIT = 16
_PROBLEMS_SHOWN = 20
_OPENING_SIZE = 100
_ANYTHING = re.compile(b"")

_BRACKETS = {"[": 1, "{": 1, "]": -1, "}": -1}
_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|//[^\r\n\u2028\u2029]*|/\*.*?(?:\*/|\Z)|[][{}]""",
    re.S,
)
_VALUE_END = re.compile(r'[\w"\]}]')
_SYNTAX_HINTS = {
    "#": "Comments start with //.",
    **dict.fromkeys("\u201c\u201d\u2018\u2019", "Replace curly quotes with straight ones."),
    "`": "Remove the code fence.",
    "%": "Leave the % out, and write a number in the knob's range, such as 70 or 0.7.",
    "=": "Write a colon between a name and its value.",
}
_SYNTAX_ADVICE = (
    "Check the commas, brackets and quotes there. Words need quotes, except lower-case true and "
    "false, and numbers are written like 1200 or 0.5."
)


class Members(dict[str, Any]):
    """A JSON object that also keeps its members as written, repeated names included."""

    def __init__(self, pairs: Iterable[tuple[str, Any]]) -> None:
        self.pairs = list(pairs)
        super().__init__(self.pairs)


def read_bytes(path: Path, limit: int, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        is_missing = isinstance(error, FileNotFoundError)
        hint = did_you_mean(path.name, file_names(path.parent)) if is_missing else ""
        raise FileError(f"{path}: cannot read this {what}: {error.strerror}.{hint}") from error
    if len(data) > limit:
        size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
        raise FileError(f"{path}: a {what} may be at most {size}. Is this the right file?")
    return data


def file_names(folder: Path, *suffixes: str) -> list[str]:
    """List what a mistyped name may have meant."""
    with suppress(OSError):
        return sorted(each.name for each in folder.iterdir() if each.name.endswith(suffixes or ""))
    return []


def decode(data: bytes, source: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cure = "Save it as UTF-8 text, or unpack it if it is an archive"
        raise FileError(f"{source}, line {line}: this is not UTF-8. {cure}.") from error


def parse_typed_json(text: str, source: str) -> Any:
    """Parse JSON with comments, trailing commas and single quotes. Objects become `Members`."""
    if not text.strip():
        raise FileError(f"{source}: the file is empty.")
    steps = (_BRACKETS.get(token[0], 0) for token in _TOKEN.finditer(text))
    if max(accumulate(steps), default=0) > NESTING_LIMIT:
        raise FileError(f"{source}: brackets are nested more than {NESTING_LIMIT} deep.")
    with suppress(ValueError):  # json5 is a thousand times slower, so plain JSON goes round it
        return json.loads(text, object_pairs_hook=Members)
    try:
        return json5.loads(text, object_pairs_hook=_json5_members)
    except ValueError as error:
        raise FileError(_syntax_message(str(error), text, source)) from error


def _json5_members(pairs: Iterable[tuple[str, Any]]) -> Members:
    """Make one character of each escaped surrogate pair, which json5 leaves as two."""

    def joined(text: str) -> str:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")

    return Members((key, joined(v) if isinstance(v, str) else v) for key, v in pairs)


def read_typed_json(path: Path, limit: int, what: str) -> Any:
    return parse_typed_json(decode(read_bytes(path, limit, what), str(path)), str(path))


def read_toml(path: Path, limit: int, what: str) -> tuple[dict[str, Any], str]:
    """Give the document and its text."""
    text = decode(read_bytes(path, limit, what), str(path))
    try:
        return tomllib.loads(text), text
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path}: this is not TOML: {error}.") from error


def _syntax_message(complaint: str, text: str, source: str) -> str:
    found = re.fullmatch(r'<string>:(\d+) Unexpected (?:"(.)"|.*) at column (\d+)', complaint, re.S)
    if found is None:
        return f"{source}: this is not JSON: {inert(complaint.partition(';')[0])}."
    line, char, column = found.groups()
    *above, row = text.split("\n")[: int(line)]
    before, advice = row[: int(column) - 1], _SYNTAX_ADVICE
    # The parser may stop one character past the culprit.
    if hinted := [c for c in row[max(0, int(column) - 2) : int(column)] if c in _SYNTAX_HINTS]:
        char, advice = hinted[0], _SYNTAX_HINTS[hinted[0]]
    elif char == '"' and not before.strip() and _VALUE_END.search("\n".join(above).rstrip()[-1:]):
        advice = "Is a comma missing at the end of the line before?"
    surprise = "end of file" if char is None else quoted(char)
    return f"{source}, line {line}, column {column}: unexpected {surprise}. {advice}"


def validation_problems(error: ValidationError) -> list[str]:
    """Word pydantic's findings as `place: complaint`."""
    problems = []
    for finding in error.errors(include_url=False)[:_PROBLEMS_SHOWN]:
        place = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in finding["loc"])
        complaint = finding["msg"].removeprefix("Value error, ")
        may_be_secret = "headers" in finding["loc"]
        if not (may_be_secret or isinstance(finding["input"], dict | list | bytes)):
            complaint += f" (found {quoted(finding['input'])})"
        problems.append(inert(f"{place.lstrip('.')}: {complaint}" if place else complaint))
    return problems


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write the whole file or leave the old one. A device or pipe is written to, not replaced."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"{path}: cannot write here: {error.strerror}.") from error


def write_new(path: Path, text: str, *, overwrite: bool) -> None:
    """Write a file that its owner will go on to edit."""
    check_new(path, overwrite=overwrite)
    write_atomically(path, text)


def check_new(path: Path, *, overwrite: bool) -> None:
    if path.is_file() and not overwrite:
        raise FileError(f"{path} exists already. Choose another name, or add --force.")
    refuse_to_overwrite(path, _ANYTHING, "file", "mine.json")


def refuse_to_overwrite(
    path: Path, own_opening: re.Pattern[bytes], what: str, example: str
) -> None:
    """An output may replace an older one of its kind, known by how it opens, and nothing else."""
    try:
        if path.is_dir():
            raise FileError(f"{path} is a folder. Name a file, such as {path / example}.")
        if not path.exists():  # find out now, not after the work, whether it can be written
            path.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path.parent).close()
        if not path.is_file():
            return
        with path.open("rb") as file:
            opening = file.read(_OPENING_SIZE)
    except OSError as error:
        raise FileError(f"{path}: cannot write here: {error.strerror}.") from error
    if opening and not own_opening.match(opening):
        raise FileError(f"{path} exists and is not a {what}. Choose another name, or remove it.")


def opens_with(path: Path, opening: re.Pattern[bytes]) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return opening.match(file.read(_OPENING_SIZE)) is not None
    return False


def readable_json(document: object) -> str:
    """Lay JSON out for editing: a member a line, but a list of numbers on one."""
    text = json.dumps(document, indent=2)
    numbers = re.compile(r"\[\n[\d\s,]+\]")  # a string cannot hold a raw line break
    return numbers.sub(lambda found: json.dumps(json.loads(found[0])), text) + "\n"
