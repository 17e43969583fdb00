"""The installed providers, found through the `doctrine.providers` entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from doctrine.errors import ProviderError
from doctrine.seats.providers.exchange import Provider


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="doctrine.providers")}


def provider_names() -> list[str]:
    return sorted(_entry_points())


@cache
def load_provider(name: str) -> Provider:
    """Import only the provider that is needed, since a client library takes a while."""
    entry = _entry_points()[name]
    try:
        provider = entry.load()()
    except Exception as error:
        raise ProviderError(f"The provider {name} cannot be loaded: {error!r}.") from error
    if not isinstance(provider, Provider):
        raise ProviderError(f"{entry.value} must be a subclass of doctrine.providers.Provider.")
    return provider
