"""A prompt states a model's aim. It is a shipped name or a text file."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from doctrine._util.files import KB, decode, file_names, read_bytes
from doctrine._util.text import did_you_mean, find_name, quoted
from doctrine.errors import FileError, UsageError
from doctrine.games import names_a_file
from doctrine.kit.game import AnyGame
from doctrine.seats.local import shipped_files

DEFAULT_PROMPT = "default"
PROMPT_LIMIT = 64 * KB
_SUFFIX = ".prompt.md"


def shipped_prompts(game: AnyGame) -> dict[str, Traversable]:
    default = files("doctrine.doctrines") / f"{DEFAULT_PROMPT}{_SUFFIX}"
    return {DEFAULT_PROMPT: default} | shipped_files(game, _SUFFIX)


def load_prompt(game: AnyGame, typed: str, folder: Path = Path()) -> str:
    shipped = shipped_prompts(game)
    if name := find_name(typed, shipped):
        return shipped[name].read_text(encoding="utf-8").strip()
    path = folder / typed
    if not (typed and names_a_file(typed, folder)):
        raise UsageError(
            f"{quoted(typed)} is neither a file nor a shipped prompt "
            f"({', '.join(sorted(shipped))})."
            + did_you_mean(typed, [*shipped, *file_names(folder, ".md", ".txt")])
        )
    text = decode(read_bytes(path, PROMPT_LIMIT, "prompt"), str(path))
    if not text.strip():
        raise FileError(f"{path}: the prompt is empty.")
    return "\n".join(text.strip().splitlines())
