"""llama.cpp's server."""

from doctrine.seats.providers.chat import ChatProvider


class LlamaCpp(ChatProvider):
    base_url = "http://127.0.0.1:8080/v1"
    url_variable = "LLAMACPP_BASE_URL"
    bounds_text = True
    start_cure = "Start it with `llama-server -m FILE.gguf`"
    context_cure = "Start llama-server with a higher --ctx-size and no --n-predict"
