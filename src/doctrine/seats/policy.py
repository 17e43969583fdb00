"""A model seat: who is asked, how, and with what aim."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from doctrine.errors import FileError, ProviderError, UsageError
from doctrine.files import KB, read_toml, validation_faults
from doctrine.game import AnyGame
from doctrine.seats.prompts import DEFAULT_PROMPT, load_prompt, shipped_prompts
from doctrine.text import did_you_mean, find_name, inert, quoted
from doctrine.typed_model import Number, Real, TypedModel, Word

POLICY_LIMIT = 128 * KB
DEFAULT_MAX_TOKENS = 16_000  # thinking counts towards it


@dataclass(frozen=True)
class Preset:
    url_variable: str
    base_url: str
    key_variable: str | None
    bounds_text: bool = False  # whether a schema may limit the length of a string


PRESETS = {
    "anthropic": Preset("ANTHROPIC_BASE_URL", "https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    "openai": Preset("OPENAI_BASE_URL", "https://api.openai.com/v1", "OPENAI_API_KEY"),
    "openrouter": Preset(
        "OPENROUTER_BASE_URL", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"
    ),
    "ollama": Preset("OLLAMA_BASE_URL", "http://127.0.0.1:11434/v1", None),
    "llamacpp": Preset("LLAMACPP_BASE_URL", "http://127.0.0.1:8080/v1", None, bounds_text=True),
}


def _check_model(typed: str) -> str:
    prefix, _, model = typed.partition(":")
    provider = find_name(prefix, PRESETS)
    if provider is None or not model.strip() or not model.isprintable():
        raise ValueError(
            f"write PROVIDER:MODEL, where the provider is one of {', '.join(PRESETS)}."
            + ("" if provider else did_you_mean(prefix, PRESETS))
        )
    return f"{provider}:{model.strip()}"


class Prices(TypedModel):
    """Dollars for a million tokens."""

    input: Annotated[Real, Field(ge=0)]
    output: Annotated[Real, Field(ge=0)]


class Rung(TypedModel):
    """One model to ask."""

    model: Annotated[str, AfterValidator(_check_model)]
    base_url: str | None = None
    key_env: str | None = None
    effort: (
        Annotated[Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"], Word] | None
    ) = None
    max_tokens: Annotated[Number, Field(ge=1, le=1_000_000)] = DEFAULT_MAX_TOKENS
    prices: Prices | None = None

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def model_id(self) -> str:
        return self.model.partition(":")[2]

    @property
    def key_variable(self) -> str | None:
        return self.key_env or PRESETS[self.provider].key_variable

    def settings(self) -> dict[str, Any]:
        """Give what can change an answer, apart from the server."""
        return self.model_dump(exclude={"base_url", "key_env", "prices"})

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        if self.prices is None:
            return None
        return (input_tokens * self.prices.input + output_tokens * self.prices.output) / 1e6

    def url(self) -> str:
        preset = PRESETS[self.provider]
        url = self.base_url or os.environ.get(preset.url_variable, "").strip() or preset.base_url
        if not _is_plain_url(url):  # not quoted, since it may hold a password
            raise ProviderError(
                f"{self.model}: {'base_url' if self.base_url else preset.url_variable} must look "
                f"like {preset.base_url}, with no password or query in it."
            )
        return url.rstrip("/")

    def key(self) -> str:
        variable = self.key_variable
        if variable is None:
            return ""
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", variable) and variable not in os.environ:
            raise ProviderError(
                f"{self.model}: key_env must be the name of a variable that is set, such as "
                "MY_API_KEY, and never the key itself."
            )
        key = os.environ.get(variable, "").strip()
        if not key:
            raise ProviderError(
                f"{self.model} needs a key: set {variable}. If the server takes none, any value "
                "will do."
            )
        if not re.fullmatch(r"[!-~]+", key):
            raise ProviderError(f"{variable} holds a space or an odd character. Set it again.")
        return key


def _is_plain_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return sound and re.fullmatch(r"[^\s@?#]+", url) is not None and url.isprintable()


class _PolicyFile(Rung):
    format: Annotated[Number, Field(ge=1, le=1)] = 1
    name: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    prompt: str = DEFAULT_PROMPT
    ladder: list[
        Annotated[Rung, BeforeValidator(lambda r: {"model": r} if isinstance(r, str) else r)]
    ] = Field([], max_length=10)


@dataclass(frozen=True)
class Policy:
    name: str
    prompt: str
    rungs: list[Rung]

    def alone(self) -> "Policy":
        """Give the policy without its ladder."""
        return replace(self, rungs=self.rungs[:1])


def names_a_model(typed: str, folder: Path = Path()) -> bool:
    return re.match(r"[A-Za-z]{2,}:", typed) is not None and not (folder / typed).is_file()


def parse_model_seat(game: AnyGame, typed: str, folder: Path = Path()) -> Policy:
    """Read PROVIDER:MODEL, or PROVIDER:MODEL@PROMPT."""
    model, prompt = typed.rsplit("@", 1) if "@" in typed else (typed, DEFAULT_PROMPT)
    try:
        rung = Rung(model=_check_model(model))
    except ValueError as error:
        raise UsageError(f"{quoted(typed)}: {error}") from error
    label = "" if prompt == DEFAULT_PROMPT else f"@{Path(prompt).stem}"
    return Policy(inert(rung.model_id + label), load_prompt(game, prompt, folder), [rung])


def read_policy(game: AnyGame, path: Path) -> Policy:
    document, _ = read_toml(path, POLICY_LIMIT, "policy")
    if any(find_name(name, ["key", "api_key"]) for name in document):
        raise FileError(f"{path}: a key stays out of files. Name its variable in key_env.")
    try:
        file = _PolicyFile.model_validate(document)
    except ValidationError as error:
        raise FileError(f"{path} is not a policy:", validation_faults(error)) from error
    if file.model.endswith(tuple(f"@{name}" for name in shipped_prompts(game))):
        raise FileError(f"{path}: model: move what follows the @ to a line `prompt = ...`.")
    first = Rung.model_validate(file.model_dump(include=set(Rung.model_fields)))
    rungs = [first, *(_below(first, rung) for rung in file.ladder)]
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
    """A further model of the same provider shares the server and key, unless it names a server."""
    shared = {"max_tokens"}
    if rung.provider == first.provider and rung.base_url is None:
        shared |= {"base_url", "key_env"}
    return rung.model_copy(update=first.model_dump(include=shared - rung.model_fields_set))
