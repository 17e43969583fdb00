"""One model to ask: its settings as they are typed, and the server and secrets that they name."""

import json
import os
import re
from collections.abc import Iterator
from string import Template
from typing import Annotated, Any, Literal, Protocol, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from doctrine._util.text import did_you_mean, find_name, quoted
from doctrine._util.typed_json import NESTING_LIMIT
from doctrine.errors import ProviderError
from doctrine.kit.typed_model import Number, Real, TypedModel, Word
from doctrine.match.entry import is_mock
from doctrine.seats.providers.exchange import Provider
from doctrine.seats.providers.registry import load_provider, provider_names

DEFAULT_MAX_TOKENS = 16_000  # thinking counts towards it
SAMPLING = ("temperature", "top_p", "seed")

_VARIABLE = re.compile(r"[A-Z_][A-Z0-9_]*")
_SECRET_HEADER = re.compile("auth|key|token|secret|cookie|password", re.IGNORECASE)
_OWN_HEADERS = ("host", "content-length", "content-type", "transfer-encoding")
# In TOML, a line that is added at the end of a file belongs to the last [table].
_MEMBERS = (
    *("model", "base_url", "key_env", "effort", "max_tokens"),
    *("prices", "headers", "prompt", "ladder"),
)
# What extra_body may not hold, since the record or the spend limit would then be untrue.
_NOT_EXTRA = {
    **{name: f"set {name} beside extra_body" for name in (*_MEMBERS, *SAMPLING)},
    **dict.fromkeys(
        ("max_completion_tokens", "max_output_tokens", "num_predict"), "set max_tokens instead"
    ),
    **dict.fromkeys(("messages", "input", "stream", "n"), "remove it, since every call sets it"),
    "api_key": "a key stays out of files, so name its variable in key_env",
}
# OpenRouter's `reasoning` table is the exception: it has a max_tokens of its own.
_NOT_EVEN_NESTED = (
    "max_tokens",
    "num_predict",
    "api_key",
    "key_env",
    "prices",
    "ladder",
    *SAMPLING,
)
_NAMES_OF_EFFORT = ("effort", "reasoning_effort", "think")
_LOWEST_PRICE = 0.001


def check_model(typed: str) -> str:
    prefix, _, model = typed.partition(":")
    names = provider_names()
    provider = find_name(prefix, names)
    if provider is None or not model.strip() or not model.isprintable():
        raise ValueError(
            f"write PROVIDER:MODEL, where the provider is one of {', '.join(names)}."
            + ("" if provider else did_you_mean(prefix, names))
        )
    return f"{provider}:{model.strip()}"


def _read_headers(typed: object) -> dict[str, str]:
    """No message here quotes a value, since it may be a secret."""
    if not isinstance(typed, dict):
        raise ValueError('write a table, such as { X-Team = "red", X-Api-Key = "$MY_KEY" }')
    headers = {}
    for written, value in typed.items():
        name = written.strip().lower()
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII) or name in _OWN_HEADERS:
            raise ValueError(f"{quoted(written)} is not a header that can be set")
        if find_name(name, (*_MEMBERS, *SAMPLING, "name")):
            raise ValueError(f"{written} is a member of the policy; move it above [headers]")
        if name in headers:
            raise ValueError(f"{written} is given more than once; keep one")
        text = Template(value.strip() if isinstance(value, str) else "")
        if not (re.fullmatch(r"[ -~]+", text.template) and text.is_valid()):
            raise ValueError(
                f'{written} takes plain text in quotes, with "$NAME" for a variable and $$ for a $'
            )
        if _SECRET_HEADER.search(name) and not text.get_identifiers():
            raise ValueError(
                f'{written}: a secret stays out of files. Write "$NAME" for a variable'
            )
        headers[name] = text.template
    return dict(sorted(headers.items()))


def _paths(table: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    for name, value in table.items():
        yield (name,)
        if isinstance(value, dict):
            yield from ((name, *path) for path in _paths(value))


def _read_extra_body(typed: object) -> dict[str, Any]:
    if not isinstance(typed, dict):
        raise ValueError("write a table, such as { top_k = 20 }")
    for *tables, written in _paths(typed):
        if len(tables) > NESTING_LIMIT:
            raise ValueError(f"tables are nested more than {NESTING_LIMIT} deep")
        name = find_name(written, _NOT_EXTRA)
        if name and (not tables or (name in _NOT_EVEN_NESTED and tables != ["reasoning"])):
            raise ValueError(f"{'.'.join([*tables, written])}: {_NOT_EXTRA[name]}")
    try:
        return dict(json.loads(json.dumps(typed, sort_keys=True, allow_nan=False)))
    except (TypeError, ValueError):
        raise ValueError("JSON has no dates, inf or nan; put such a value in quotes") from None


class Usage(Protocol):
    """The tokens of a call, and its cost if the provider states one."""

    @property
    def input_tokens(self) -> int: ...
    @property
    def cached_tokens(self) -> int: ...
    @property
    def output_tokens(self) -> int: ...
    @property
    def cost(self) -> float | None: ...


def _check_price(price: float) -> float:
    if 0 < price < _LOWEST_PRICE:
        raise ValueError(f"write dollars for a million tokens and not for one, so {price * 1e6:g}")
    return price


_Price = Annotated[Real, Field(ge=0), AfterValidator(_check_price)]


class Prices(TypedModel):
    """Dollars for a million tokens."""

    input: _Price
    output: _Price
    cached_input: _Price | None = None

    def of(self, input_tokens: int, output_tokens: int, cached_tokens: int = 0) -> float:
        cached = min(cached_tokens, input_tokens)
        cached_price = self.input if self.cached_input is None else self.cached_input
        sent = (input_tokens - cached) * self.input + cached * cached_price
        return (sent + output_tokens * self.output) / 1e6


class Rung(TypedModel):
    """One model to ask. A policy's first rung is its model, and the others are its ladder."""

    model: Annotated[str, AfterValidator(check_model)]
    base_url: str | None = None
    key_env: str | None = None
    effort: (
        Annotated[Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"], Word] | None
    ) = None
    max_tokens: Annotated[Number, Field(ge=1, le=1_000_000)] = DEFAULT_MAX_TOKENS
    prices: Prices | None = None
    temperature: Annotated[Real, Field(ge=0, le=10)] | None = None
    top_p: Annotated[Real, Field(ge=0, le=1)] | None = None
    seed: Annotated[Number, Field(ge=0, lt=2**53)] | None = None
    headers: Annotated[dict[str, str], BeforeValidator(_read_headers)] = Field(default={})
    extra_body: Annotated[dict[str, Any], BeforeValidator(_read_extra_body)] = Field(default={})

    @model_validator(mode="after")
    def _has_one_effort(self) -> Self:
        for path in _paths(self.extra_body):
            if self.effort is not None and path[-1] in _NAMES_OF_EFFORT:
                raise ValueError(f"effort is also set as extra_body.{'.'.join(path)}; keep one")
        return self

    @property
    def provider(self) -> Provider:
        return load_provider(self.model.partition(":")[0])

    @property
    def model_id(self) -> str:
        return self.model.partition(":")[2]

    @property
    def is_mock(self) -> bool:
        return is_mock(self.model)

    @property
    def key_variable(self) -> str | None:
        return self.key_env or self.provider.key_variable

    def settings(self) -> dict[str, Any]:
        """Give what can change an answer, apart from the server.

        Caches and stores are keyed by this, so a setting that is new appears only if it is set.
        """
        always = self.model_dump(include={"model", "effort", "max_tokens"})
        if_set = self.model_dump(
            include={*SAMPLING, "headers", "extra_body"}, exclude_defaults=True
        )
        return always | if_set

    def sampling(self, sample: int) -> dict[str, float]:
        """Each sample has a seed of its own, or a model's samples would all be one reply."""
        sampling = self.model_dump(include=set(SAMPLING), exclude_none=True)
        return sampling if self.seed is None else sampling | {"seed": self.seed + sample}

    def cost(self, usage: Usage) -> float | None:
        """Take the provider's own figure, or else price the tokens, if it counted them."""
        if usage.cost is not None or self.prices is None:
            return usage.cost
        if not usage.input_tokens + usage.output_tokens:
            return None
        return self.prices.of(usage.input_tokens, usage.output_tokens, usage.cached_tokens)

    def url(self) -> str:
        provider = self.provider
        chosen = self.base_url or os.environ.get(provider.url_variable, "").strip()
        url = chosen or provider.default_url(self.model_id)
        if url and not _is_plain_url(url):  # not quoted, since it may hold a password
            source = "base_url" if self.base_url else provider.url_variable if chosen else "its URL"
            raise ProviderError(
                f"{self.model}: {source} must look like {provider.base_url}, with no password or "
                "query in it."
            )
        return url.rstrip("/")

    def key(self) -> str:
        variable = self.key_variable
        if variable is None:
            return ""
        if not _VARIABLE.fullmatch(variable) and variable not in os.environ:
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

    def filled_headers(self) -> dict[str, str]:
        values = self._header_variables()
        return {name: Template(text).substitute(values) for name, text in self.headers.items()}

    def secrets(self) -> list[str]:
        own = (os.environ.get(name, "") for name in self.provider.secret_variables)
        return [self.key(), *self._header_variables().values(), *own]

    def _header_variables(self) -> dict[str, str]:
        values = {}
        for header, text in self.headers.items():
            for variable in Template(text).get_identifiers():
                values[variable] = os.environ.get(variable, "").strip()
                if not re.fullmatch(r"[ -~]+", values[variable]):
                    named = variable if _VARIABLE.fullmatch(variable) else "the variable it names"
                    raise ProviderError(
                        f"{self.model}: for the header {header}, set {named} to plain text."
                    )
        return values


def _is_plain_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return sound and re.fullmatch(r"[^\s@?#]+", url) is not None and url.isprintable()
