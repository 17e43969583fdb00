"""What a package needs to add a provider of models. docs/extending.md shows how."""

from doctrine.seats.providers.chat import ChatProvider
from doctrine.seats.providers.exchange import Answer, Provider, Request
from doctrine.seats.providers.troubles import CallError, Trouble

__all__ = ["Answer", "CallError", "ChatProvider", "Provider", "Request", "Trouble"]
