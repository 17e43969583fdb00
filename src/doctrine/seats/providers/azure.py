"""Azure OpenAI, through its v1 API. The model's name is that of a deployment."""

import os
from dataclasses import replace
from urllib.parse import urlsplit

from doctrine.errors import ProviderError
from doctrine.seats.providers.exchange import Answer, Request
from doctrine.seats.providers.openai import OpenAI


class Azure(OpenAI):
    base_url = "https://RESOURCE.openai.azure.com"
    url_variable = "AZURE_OPENAI_BASE_URL"
    key_variable = "AZURE_OPENAI_API_KEY"

    def default_url(self, model: str) -> str:
        if endpoint := os.environ.get("AZURE_OPENAI_ENDPOINT", "").strip():
            return endpoint
        raise ProviderError(f"azure:{model} needs AZURE_OPENAI_ENDPOINT, such as {self.base_url}.")

    async def send(self, request: Request) -> Answer:
        is_bare = not urlsplit(request.url).path  # as Azure's portal shows it
        return await super().send(replace(request, url=request.url + "/openai/v1" * is_bare))
