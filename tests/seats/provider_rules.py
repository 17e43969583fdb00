"""What each provider refuses, as its own documentation or source says, in its own words."""

import re

_NEVER = {"maxLength", "minLength", "oneOf", "not", "allOf", "if", "enumDescriptions", "default"}
_NOT_ANTHROPIC = {"minimum", "maximum", "multipleOf", "maxItems"}
_ANTHROPIC_MEMBERS = {"model", "messages", "max_tokens", "stream", "output_config", "thinking"}
_RESPONSES_MEMBERS = {"model", "input", "max_output_tokens", "store", "text", "reasoning"}
BUDGET_ONLY = re.compile("(haiku|sonnet|opus)-4-5")
THINKS_IF_TOLD = re.compile("-4-[5-8]")


def schema_of(call):
    body = call.body
    return {
        "messages": body.get("output_config", {}).get("format", {}).get("schema"),
        "chat": body.get("response_format", {}).get("json_schema", {}).get("schema"),
        "responses": body.get("text", {}).get("format", {}).get("schema"),
        "ollama": body.get("format"),
    }[call.api]


def breach(call):
    """Give an error that no user's setting can excuse, and that so fails the test."""
    messages = call.body.get("messages") or call.body["input"]
    if messages[-1]["role"] != "user":
        return "prefill is not supported"
    if not all(message["content"].strip() for message in messages):
        return "a message is empty"
    if any("<|channel|>" in message["content"] for message in messages):
        return "You have passed a message containing <|channel|> tags in the content field"
    if call.api == "chat" and len(call.body.keys() & {"max_tokens", "max_completion_tokens"}) != 1:
        return "exactly one token limit is needed"
    if call.api == "messages" and not call.streams:
        return "a long call must stream, or its idle connection is dropped"
    if call.api == "ollama" and call.body.get("stream", True):
        return "this server does not stream"
    banned = {"messages": _NEVER | _NOT_ANTHROPIC}.get(call.api, _NEVER)
    banned = banned - {"maxLength"} if call.provider == "llamacpp" else banned
    return (schema := schema_of(call)) and _schema_breach(schema, banned)


def _schema_breach(schema, banned):
    if used := banned & schema.keys():
        return f"unsupported schema keyword {used}"
    if schema.get("type") != "object":
        return None
    if schema.get("additionalProperties") is not False:
        return "schema objects must be closed"
    if set(schema["required"]) != set(schema["properties"]):
        return "schema properties must all be required"
    return next(
        filter(None, (_schema_breach(s, banned) for s in schema["properties"].values())), None
    )


def refusal(call):
    """Give the status and message with which this provider refuses the call's settings."""
    body, model = call.body, call.model
    if call.api == "messages":
        return (message := _anthropic_refusal(body, model)) and (400, message)
    if call.api == "responses":
        extra = body.keys() - _RESPONSES_MEMBERS - {"temperature", "top_p"}
        return extra and (400, f"Unknown parameter: '{min(extra)}'.")
    if call.provider in ("openai", "azure") and model.endswith("-pro"):
        return 404, "This model is only supported in v1/responses and not in v1/chat/completions."
    if call.provider == "openai" and model.startswith("o3") and body.get("temperature", 1) != 1:
        return 400, "Unsupported value: 'temperature' does not support that with this model."
    if call.provider == "gemini" and "seed" in body:
        return 400, 'Invalid JSON payload received. Unknown name "seed": Cannot find field.'
    if call.provider == "vllm" and call.prompt_tokens + call.max_tokens > call.context:
        return 400, (
            f"'max_tokens' or 'max_completion_tokens' is too large: {call.max_tokens}. "
            f"This model's maximum context length is {call.context} tokens and your request "
            f"has {call.prompt_tokens} input tokens"
        )
    if call.api == "ollama" and body.get("think") not in (None, False, "low", "medium", "high"):
        return 400, f'invalid think value: "{body["think"]}"'
    return None


def _anthropic_refusal(body, model):
    if extra := body.keys() - _ANTHROPIC_MEMBERS - {"anthropic_version", "metadata", "tools"}:
        return f"{min(extra)}: Extra inputs are not permitted"
    thinking, effort = body.get("thinking", {}), body.get("output_config", {}).get("effort")
    if effort and (effort in ("none", "minimal") or re.search("(haiku|sonnet)-4-5", model)):
        return "This model does not support the effort parameter."
    if BUDGET_ONLY.search(model):
        allowed = {"enabled", "disabled"}
    else:
        allowed = {"adaptive", "disabled"} if THINKS_IF_TOLD.search(model) else {"adaptive"}
    if thinking and thinking["type"] not in allowed:
        return f'"thinking.type.{thinking["type"]}" is not supported for this model.'
    if not 1024 <= thinking.get("budget_tokens", 1024) < max(1025, body["max_tokens"]):
        return "`max_tokens` must be greater than `thinking.budget_tokens`."
    return None
