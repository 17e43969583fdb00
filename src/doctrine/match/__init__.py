"""Matches: plan, play, score, replay and verify."""
