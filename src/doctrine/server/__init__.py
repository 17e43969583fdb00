"""The arena server: sealed matches over HTTP, the sheet editor, and the routes that a game adds."""
