"""Claude on Google's Vertex AI, through the Anthropic SDK and Google's default credentials."""

import os
from typing import Any

import anthropic
import httpx2

from doctrine.errors import ProviderError
from doctrine.seats.providers.anthropic import Anthropic, Client
from doctrine.seats.providers.exchange import Answer, Request
from doctrine.seats.providers.troubles import CallError, Trouble

_NEEDED = {
    "CLOUD_ML_REGION": "a region, such as global",
    "ANTHROPIC_VERTEX_PROJECT_ID": "a project",
}


class Vertex(Anthropic):
    base_url = "https://aiplatform.googleapis.com/v1"
    url_variable = "ANTHROPIC_VERTEX_BASE_URL"
    key_variable = None
    key_cure = "Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS"

    def check_setup(self) -> None:
        try:
            import google.auth  # noqa: F401
        except ImportError:
            raise ProviderError(
                "vertex: needs an extra. In a clone: pip install '.[vertex]'"
            ) from None
        for variable, meaning in _NEEDED.items():
            if not os.environ.get(variable):
                raise ProviderError(f"vertex: needs {meaning}. Set {variable}.")

    def default_url(self, model: str) -> str:
        unused = httpx2.AsyncClient(transport=httpx2.AsyncBaseTransport())
        return str(anthropic.AsyncAnthropicVertex(http_client=unused).base_url)

    def client(self, request: Request, **common: Any) -> Client:
        return anthropic.AsyncAnthropicVertex(access_token=request.key or None, **common)

    async def send(self, request: Request) -> Answer:
        from google.auth.exceptions import GoogleAuthError, TransportError

        try:
            return await super().send(request)
        except GoogleAuthError as error:
            may_pass = isinstance(error, TransportError) or error.retryable
            raise CallError(Trouble.UNAVAILABLE if may_pass else Trouble.KEY, str(error)) from None
