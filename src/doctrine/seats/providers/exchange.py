"""What every provider takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, NonNegativeInt

from doctrine._util.text import whole_characters

_Text = Annotated[str, BeforeValidator(lambda v: whole_characters(v) if isinstance(v, str) else v)]


@dataclass(frozen=True, kw_only=True)
class Request:
    """One call to a model, with the policy's variables already read."""

    model: str  # without the provider's prefix
    url: str
    key: str = field(repr=False)  # empty if there is none
    headers: Mapping[str, str] = field(repr=False)
    messages: list[dict[str, str]]  # each has a role and a content
    schema: dict[str, Any] | None  # None once the server has refused structured output
    max_tokens: int
    effort: str | None
    sampling: Mapping[str, float]  # those of temperature, top_p and seed that are set
    extra_body: Mapping[str, Any]
    game: str
    sample: int


class Answer(BaseModel):
    """What came back. `filtered` and `invalid` mean that the provider spoilt the reply."""

    text: _Text
    stop: Literal["complete", "cut_off", "refused", "filtered", "invalid"] = "complete"
    model: _Text = ""  # the version that the provider reports
    reasoning: _Text = ""  # if it came apart from the text
    input_tokens: NonNegativeInt = 0
    cached_tokens: NonNegativeInt = 0  # those of the input that the provider's cache served
    output_tokens: NonNegativeInt = 0
    reasoning_tokens: NonNegativeInt = 0  # those of the output that were thinking
    cost: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None  # as the provider says


class Provider(ABC):
    """A service that answers `NAME:MODEL` seats."""

    base_url = ""
    url_variable = ""  # overrides base_url
    key_variable: str | None = None

    # Only `send` and the three above are public. The rest serves our own providers.
    bounds_text = False  # whether a schema may limit the length of a string
    secret_variables: tuple[str, ...] = ()  # that its client library reads by itself
    key_cure = "Name its variable in key_env in a policy file"
    start_cure = "Start the server"
    context_cure = "Give the server a larger context"

    @abstractmethod
    async def send(self, request: Request) -> Answer:
        """Make one attempt, or raise `CallError`. Retries and the deadline are the caller's."""

    def default_url(self, model: str) -> str:
        return self.base_url

    def check_setup(self) -> None:
        """Raise ProviderError for whatever is missing, apart from the key."""
        return


def merged(base: Mapping[str, Any], extra: Mapping[str, Any]) -> dict[str, Any]:
    """Lay one request body over another, table by table."""
    whole = dict(base)
    for name, value in extra.items():
        are_tables = isinstance(value, Mapping) and isinstance(base.get(name), Mapping)
        whole[name] = merged(base[name], value) if are_tables else value
    return whole
