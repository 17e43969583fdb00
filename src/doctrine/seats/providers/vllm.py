"""A vLLM server."""

from doctrine.seats.providers.chat import ChatProvider


class Vllm(ChatProvider):
    base_url = "http://127.0.0.1:8000/v1"
    url_variable = "VLLM_BASE_URL"
    start_cure = "Start it with `vllm serve MODEL`"
    context_cure = "Start vLLM with a higher --max-model-len"
