"""A model seat: who is asked, and with what aim."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationError

from doctrine._util.files import KB, validation_problems
from doctrine._util.text import find_name, inert, quoted
from doctrine._util.typed_toml import read_toml
from doctrine.errors import FileError, UsageError
from doctrine.kit.game import STANDARD, AnyGame
from doctrine.kit.knobs import describe
from doctrine.kit.typed_model import Number
from doctrine.seats.local import is_file
from doctrine.seats.prompts import DEFAULT_PROMPT, load_prompt, shipped_prompts
from doctrine.seats.providers.mock import mock_name
from doctrine.seats.rung import Rung, check_model

POLICY_LIMIT = 128 * KB
_OF_PROVIDERS = ("top_k", "min_p", "stop", "num_ctx", "frequency_penalty", "presence_penalty")
_MEANT = {
    **{name: f"Write extra_body = {{ {name} = ... }}." for name in _OF_PROVIDERS},
    **dict.fromkeys(
        ("reasoning_effort", "reasoning", "thinking"), 'Write effort = "high" or the like.'
    ),
}
_PROMPT_MARK = re.compile(r"@(?!\d{8}$)(?=[^@]*$)")  # Vertex writes a model's date after an @


class _PolicyFile(Rung):
    format: Annotated[Number, Field(ge=1, le=1)] = 1
    name: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    prompt: str = DEFAULT_PROMPT
    ladder: list[
        Annotated[Rung, BeforeValidator(lambda r: {"model": r} if isinstance(r, str) else r)]
    ] = Field([], max_length=10)


@dataclass(frozen=True)
class Policy:
    """A model seat: a prompt, the model to ask, and those to fall back on."""

    name: str
    prompt: str
    rungs: list[Rung]

    def alone(self) -> "Policy":
        """Give the policy without its ladder."""
        return replace(self, rungs=self.rungs[:1])


def names_a_model(typed: str, folder: Path = Path()) -> bool:
    if re.match(r"[A-Za-z][\w-]+:", typed) is None:
        return False
    return not any(is_file(folder / name) for name in (typed, typed.partition(",")[0]))


def parse_model_seat(game: AnyGame, typed: str, folder: Path = Path()) -> Policy:
    """Read PROVIDER:MODEL, or PROVIDER:MODEL@PROMPT."""
    model, prompt = [*_PROMPT_MARK.split(typed), DEFAULT_PROMPT][:2]
    _refuse_changes(game, typed, model if is_file(folder / prompt) else typed)
    try:
        rung = _for_game(game, Rung(model=check_model(model)))
    except ValueError as error:
        raise UsageError(f"{quoted(typed)}: {error}") from error
    name = rung.model if rung.is_mock else rung.model_id
    label = "" if prompt == DEFAULT_PROMPT else f"@{Path(prompt).stem}"
    return Policy(inert(name + label), load_prompt(game, prompt, folder), [rung])


def _refuse_changes(game: AnyGame, typed: str, searched: str) -> None:
    """A model's id may hold commas, so only the name of a knob or a setting counts as a change."""
    for written in re.findall(r",([^,=]*)=", searched):
        if knob := find_name(written, describe(game.knobs)):
            raise UsageError(
                f"{quoted(typed)}: a model writes its own sheet, so its seat cannot set {knob}. "
                f"Ask for that in a prompt, or change a sheet, as in {STANDARD},{knob}=VALUE."
            )
        if member := find_name(written, _PolicyFile.model_fields):
            raise UsageError(f"{quoted(typed)}: set {member} in a policy file, and seat that.")


def _for_game(game: AnyGame, rung: Rung) -> Rung:
    if not rung.is_mock:
        return rung
    return rung.model_copy(update={"model": f"mock:{mock_name(game, rung.model_id)}"})


def read_policy(game: AnyGame, path: Path) -> Policy:
    toml = read_toml(path, POLICY_LIMIT, "policy")
    document = toml.document
    if any(find_name(name, ["key", "api_key"]) for name in document):
        raise FileError(f"{path}: a key stays out of files. Name its variable in key_env.")
    for typed in document:
        if name := find_name(typed, _MEANT):
            raise FileError(f"{path}: {typed} is no member of a policy. {_MEANT[name]}")
    try:
        file = _PolicyFile.model_validate(document)
    except ValidationError as error:
        lines = (
            toml.line_of(*finding["loc"]) if finding["loc"] else None for finding in error.errors()
        )
        problems = [
            f"line {line}: {problem}" if line else problem
            for line, problem in zip(lines, validation_problems(error), strict=False)
        ]
        raise FileError(f"{path} is not a policy:", problems) from error
    if file.model.endswith(tuple(f"@{name}" for name in shipped_prompts(game))):
        raise FileError(f"{path}: model: move what follows the @ to a line `prompt = ...`.")
    first = Rung.model_validate(file.model_dump(include=set(Rung.model_fields)))
    try:
        rungs = [
            _for_game(game, rung) for rung in (first, *(_below(first, r) for r in file.ladder))
        ]
    except UsageError as error:
        raise FileError(f"{path}: model: {error}") from error
    return Policy(inert(file.name or path.stem), _prompt_of(game, file.prompt, path), rungs)


def _prompt_of(game: AnyGame, written: str, path: Path) -> str:
    if (len(written.split()) > 1 or not written.isascii()) and not written.endswith(
        (".md", ".txt")
    ):
        return written
    try:
        return load_prompt(game, written, path.parent)
    except UsageError as error:
        raise FileError(f"{path}: prompt: {error}") from error


def _below(first: Rung, rung: Rung) -> Rung:
    """Within one provider, the server, key and headers are shared, unless a rung names a server."""
    shared = {"max_tokens"}
    if rung.provider == first.provider and rung.base_url is None:
        shared |= {"base_url", "key_env", "headers"}
    return rung.model_copy(update=first.model_dump(include=shared - rung.model_fields_set))
