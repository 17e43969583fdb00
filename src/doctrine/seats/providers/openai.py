"""OpenAI, and any server that is compatible with it."""

import re

from doctrine.seats.providers.chat import ChatProvider
from doctrine.seats.providers.exchange import Answer, Request
from doctrine.seats.providers.responses import respond
from doctrine.seats.providers.troubles import CallError, Trouble

_ONLY_RESPONSES = re.compile(
    r"v1/responses|responses api|not a chat model|chatcompletion operation does not work"
    r"|requested operation is unsupported"
)
_UNKNOWN_FIELD = re.compile("unknown|unrecogni|unsupported|not supported|extra|unexpected")


class OpenAI(ChatProvider):
    base_url = "https://api.openai.com/v1"
    url_variable = "OPENAI_BASE_URL"
    key_variable = "OPENAI_API_KEY"

    async def send(self, request: Request) -> Answer:
        # OpenAI's reasoning models refuse max_tokens, and some other servers know nothing else.
        payload = self.payload(request)
        payload["max_completion_tokens"] = payload.pop("max_tokens")
        try:
            return await self.complete(request, payload)
        except CallError as error:
            complaint = str(error).lower()
            if error.trouble not in (Trouble.BAD_REQUEST, Trouble.UNKNOWN_MODEL):
                raise
            if _ONLY_RESPONSES.search(complaint):
                return await respond(request)
            if "max_completion_tokens" in complaint and _UNKNOWN_FIELD.search(complaint):
                return await super().send(request)
            raise
