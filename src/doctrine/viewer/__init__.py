"""Replays for people and models: the page and the transcript."""
