"""Reading the files that people type, and writing files so that nothing is lost."""

import json
import re
import secrets
import tempfile
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path, PurePath

from pydantic import ValidationError

from doctrine._util.text import did_you_mean, inert, quoted
from doctrine.errors import FileError

KB = 1024
MB = 1024 * KB
_PROBLEMS_SHOWN = 20
_OPENING_SIZE = 100
_ANYTHING = re.compile(b"")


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


def file_to_write(typed: str | PathLike[str], example: str) -> Path:
    """`Path` drops a closing slash, which would turn the folder that was meant into a file."""
    text = fspath(typed)
    if PurePath(text + "x").name in ("x", ".x", "..x"):
        raise FileError(f"{text or '.'} is a folder. Name a file, such as {Path(text, example)}.")
    return Path(text)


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
