"""Google's Gemini API, through its OpenAI-compatible route."""

from doctrine.seats.providers.chat import ChatProvider


class Gemini(ChatProvider):
    base_url = "https://generativelanguage.googleapis.com/v1beta/openai"
    url_variable = "GEMINI_BASE_URL"
    key_variable = "GEMINI_API_KEY"
