"""Plumbing that knows nothing of games: files, SQLite, text, charts, and choosing the engine."""
