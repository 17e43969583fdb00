"""OpenRouter, which passes a call on to one of a model's backends."""

from typing import Any

from pydantic import BaseModel, NonNegativeFloat

from doctrine.seats.providers.chat import ChatProvider, Usage
from doctrine.seats.providers.exchange import Request
from doctrine.seats.providers.wire import checked


class _Upstream(BaseModel):
    upstream_inference_cost: NonNegativeFloat | None = None


class _Bill(BaseModel):
    cost: NonNegativeFloat | None = None
    is_byok: bool | None = None
    cost_details: _Upstream | None = None


class OpenRouter(ChatProvider):
    base_url = "https://openrouter.ai/api/v1"
    url_variable = "OPENROUTER_BASE_URL"
    key_variable = "OPENROUTER_API_KEY"
    context_cure = "Choose a backend with higher limits, through `provider` in extra_body"

    def payload(self, request: Request) -> dict[str, Any]:
        payload = super().payload(request)
        if effort := payload.pop("reasoning_effort", None):
            payload["reasoning"] = {"effort": effort}
        if request.sampling:  # or a backend would ignore those that it lacks
            payload["provider"] = {"require_parameters": True}
        return payload

    def billed(self, usage: Usage) -> float | None:
        bill = checked(_Bill, usage.model_extra)
        if bill.cost is None or not (bill.is_byok and bill.cost_details):
            return bill.cost
        # With the user's own key for the backend, `cost` is only OpenRouter's fee.
        return bill.cost + (bill.cost_details.upstream_inference_cost or 0)
