"""The arena server: sealed matches over HTTP, the sheet editor, and a live duel."""
