"""One request to a model, through its provider's API."""
