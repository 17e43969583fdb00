"""One request to a model. Each provider is a module here, named in pyproject.toml."""
