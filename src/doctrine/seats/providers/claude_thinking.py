"""How each generation of Claude is told to think."""

import re
from typing import Any

from doctrine.seats.providers.exchange import Request
from doctrine.seats.providers.troubles import CallError, Trouble

# From the fifth generation on, models think unless told not to. These think only if told to.
_THINKS_ADAPTIVELY = re.compile(r"(opus|sonnet)-4[-.][678](?!\d)")
_THINKS_TO_A_BUDGET = re.compile(r"claude-3[-.]7|(opus|sonnet|haiku)-4(?![-.][6-9](?!\d)|\d)")
_ALSO_TAKES_EFFORT = re.compile(r"opus-4[-.]5(?!\d)")
_BUDGET_SHARES = {"minimal": 0, "low": 0.2, "medium": 0.5, "high": 0.8, "xhigh": 0.9, "max": 0.9}
_LEAST_BUDGET = 1024


def thinks_only_if_told(model: str) -> bool:
    return bool(_THINKS_ADAPTIVELY.search(model) or _THINKS_TO_A_BUDGET.search(model))


def thinking_for(request: Request) -> dict[str, Any]:
    """Turn `effort` into what makes this model think that hard."""
    if request.effort is None:
        return {}
    if request.effort == "none":
        return {"thinking": {"type": "disabled"}}
    effort = {"output_config": {"effort": request.effort}}
    if _THINKS_ADAPTIVELY.search(request.model):
        return effort | {"thinking": {"type": "adaptive"}}
    if not _THINKS_TO_A_BUDGET.search(request.model):
        return effort
    budget = max(_LEAST_BUDGET, int(_BUDGET_SHARES[request.effort] * request.max_tokens))
    if budget >= request.max_tokens:
        raise CallError(
            Trouble.SETTING,
            f"this model thinks for at least {_LEAST_BUDGET:,} tokens. Raise max_tokens above "
            "that, or remove effort",
        )
    thinking = {"thinking": {"type": "enabled", "budget_tokens": budget}}
    return effort | thinking if _ALSO_TAKES_EFFORT.search(request.model) else thinking
