"""Claude on Amazon Bedrock, through the Anthropic SDK and the usual AWS credentials."""

import os
import re
from importlib.util import find_spec
from typing import Any

import anthropic
import httpx2

from doctrine.errors import ProviderError
from doctrine.seats.providers.anthropic import Anthropic, Client
from doctrine.seats.providers.exchange import Answer, Request
from doctrine.seats.providers.troubles import CallError, Trouble

# Such an id is served by Bedrock's Messages endpoint, Mantle. One with a region's prefix or a
# version, or an ARN, is served by InvokeModel.
_MANTLE_ID = re.compile(r"anthropic\.(?!.*-v\d)")


class Bedrock(Anthropic):
    base_url = "https://bedrock-runtime.REGION.amazonaws.com"
    url_variable = "ANTHROPIC_BEDROCK_BASE_URL"
    key_variable = None
    key_cure = "Check your AWS credentials, or set AWS_BEARER_TOKEN_BEDROCK"
    secret_variables = (
        "AWS_BEARER_TOKEN_BEDROCK",
        "ANTHROPIC_AWS_API_KEY",
        "AWS_SECRET_ACCESS_KEY",
        "AWS_SESSION_TOKEN",
    )

    def check_setup(self) -> None:
        if find_spec("boto3") is None:
            raise ProviderError("bedrock: needs an extra. In a clone: pip install '.[bedrock]'")

    def default_url(self, model: str) -> str:
        unused = httpx2.AsyncClient(transport=httpx2.AsyncBaseTransport())
        is_mantle = _MANTLE_ID.match(model) or os.environ.get("ANTHROPIC_BEDROCK_MANTLE_BASE_URL")
        return str(_client(bool(is_mantle), http_client=unused).base_url)

    def client(self, request: Request, **common: Any) -> Client:
        mantle_url = os.environ.get("ANTHROPIC_BEDROCK_MANTLE_BASE_URL", "").rstrip("/")
        is_mantle = request.url.endswith("/anthropic") or request.url == mantle_url
        return _client(is_mantle, api_key=request.key or None, **common)

    async def send(self, request: Request) -> Answer:
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            return await super().send(request)
        except (BotoCoreError, ClientError, RuntimeError, anthropic.AnthropicError) as error:
            raise CallError(Trouble.KEY, str(error)) from None


def _client(is_mantle: bool, **arguments: Any) -> Client:
    from botocore.exceptions import BotoCoreError

    kind = anthropic.AsyncAnthropicBedrockMantle if is_mantle else anthropic.AsyncAnthropicBedrock
    try:
        return kind(**arguments)
    except BotoCoreError as error:
        raise ProviderError(f"bedrock: {error}. Check AWS_PROFILE and its files.") from None
    except (ValueError, anthropic.AnthropicError):
        raise ProviderError("bedrock: needs a region. Set AWS_REGION, such as us-east-1.") from None
